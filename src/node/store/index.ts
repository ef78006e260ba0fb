// "tilewave/store": maps larger than memory.

export { generateStore, type StoreOptions, type StoreReport } from "./generate.js";
export { openStore, type Store, type WindowOptions } from "./store.js";
export { runWorker, type WorkerOptions } from "../cluster/worker.js";

export type { CheckOptions, StoreCheck } from "./check.js";
export type { WatchOptions } from "./options.js";
