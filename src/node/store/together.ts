import { setMaxListeners } from "node:events";

/** `stop` ends all the tasks without a failure. */
export type Task = (signal: AbortSignal, stop: () => void) => Promise<void>;

/** Runs tasks side by side. The first to fail stops the others, and none is still at work when this ends. */
export async function together(tasks: readonly Task[], outer?: AbortSignal): Promise<void> {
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
