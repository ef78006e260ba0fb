import { badInput, checkWatchers, show } from "../../arguments.js";

export interface WatchOptions {
  /** Aborting rejects the promise with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Gets the share that is done, from 0 to 1. */
  readonly onProgress?: (done: number) => void;
}

export function checkWatchOptions({ signal, onProgress, onMessage }: WatchOptions & { onMessage?: unknown }): void {
  if (onMessage !== undefined && typeof onMessage !== "function")
    badInput(`onMessage must be a function, not ${show(onMessage)}`);
  checkWatchers(signal, onProgress ?? (() => {}));
}
