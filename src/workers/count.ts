import { checkInteger } from "../arguments.js";

const MOST_DEFAULT_WORKERS = 8;
const MAX_WORKERS = 256;

export const countWorkers = (cores: number, workers = Math.min(cores, MOST_DEFAULT_WORKERS)): number =>
  checkInteger(workers, "workers", 1, MAX_WORKERS);
