import type { Blueprint } from "./blueprint.js";

/** The work that is left on a store. */
export interface Backlog {
  readonly blueprint: Blueprint;
  readonly todo: Iterator<number>;
  readonly signal?: AbortSignal;
  save(chunk: number, bytes: Uint8Array): Promise<void>;
  say(message: string): void;
}
