/**
 * - `bad-input`: an argument or a file is wrong.
 * - `too-large`: it is past a stated limit.
 * - `no-map`: a call that has no status to return, such as `World.region`, found no valid map.
 */
export type ErrorCode = "bad-input" | "too-large" | "no-map";

/** Everything that tilewave throws on purpose. The message names the cause and, where there is one, the fix. */
export class TilewaveError extends Error {
  override readonly name = "TilewaveError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
