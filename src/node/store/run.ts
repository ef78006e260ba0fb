import { setMaxListeners } from "node:events";
import { badInput, checkWatchers, show } from "../../arguments.js";
import type { Plan } from "./plan.js";

export interface WatchOptions {
  /** Aborting rejects the promise with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Gets the share that is done, from 0 to 1. */
  readonly onProgress?: (done: number) => void;
}

/** The work that is left on a store. */
export interface Run {
  readonly plan: Plan;
  readonly todo: Iterator<number>;
  readonly signal?: AbortSignal;
  save(chunk: number, bytes: Uint8Array): Promise<void>;
  say(message: string): void;
}

export function checkWatchOptions({ signal, onProgress, onMessage }: WatchOptions & { onMessage?: unknown }): void {
  if (onMessage !== undefined && typeof onMessage !== "function")
    badInput(`onMessage must be a function, not ${show(onMessage)}`);
  checkWatchers(signal, onProgress ?? (() => {}));
}

/** Runs tasks side by side. The first to fail stops the others, and none is still at work when this settles. */
export async function together(
  tasks: readonly ((signal: AbortSignal, stop: () => void) => Promise<void>)[],
  outer?: AbortSignal,
): Promise<void> {
  outer?.throwIfAborted();
  const controller = new AbortController();
  const { signal } = controller;
  setMaxListeners(0, signal);
  const stopped = Symbol("stopped");
  const abort = (): void => controller.abort(outer!.reason);
  outer?.addEventListener("abort", abort);
  await Promise.all(
    tasks.map((task) => task(signal, () => controller.abort(stopped)).catch((error) => controller.abort(error))),
  );
  outer?.removeEventListener("abort", abort);
  if (signal.reason !== stopped) signal.throwIfAborted();
}
