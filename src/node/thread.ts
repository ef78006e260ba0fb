import { Worker } from "node:worker_threads";

// Flags such as --input-type reach workers, so this must run as a script or as a module.
const SERVE = 'import("node:worker_threads").then(({ parentPort }) => tilewave.serve(parentPort));';

/** Runs the text of a `?worker-source` import, and calls its `serve` with the port. */
export const startThread = (script: string): Worker => new Worker(script + SERVE, { eval: true, name: "tilewave" });
