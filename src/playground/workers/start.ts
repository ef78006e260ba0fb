import { wrap, type Remote } from "comlink";
import { notice } from "../state.js";

export interface Started<Api> {
  /** The functions that the worker exposes. */
  readonly api: Remote<Api>;
  /** Calls that are under way never settle, so nothing that was waiting for them goes on. */
  stop(): void;
}

export function startWorker<Api>(name: string): Started<Api> {
  const worker = new Worker(new URL(`${name}-worker.js`, document.baseURI), { type: "module" });
  worker.onerror = ({ message = "it could not be loaded" }) =>
    (notice.value = `The solver stopped (${message}); reload the page.`);
  return { api: wrap<Api>(worker), stop: () => worker.terminate() };
}
