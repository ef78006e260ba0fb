import type { Model } from "../model/model.js";
import { Kernel, type Ranking } from "./kernel.js";

// An instance reserves much address space, and its caches are warm only for the rules that it holds.
// So a few are kept, the least recently used first.

const MOST_IDLE = 4;
/** An instance's memory never shrinks, so one that a large solve has grown is let go. */
const MOST_IDLE_BYTES = 128 << 20;

const idle: Kernel[] = [];

export function borrowKernel(model: Model, ranking: Ranking): Kernel {
  for (let index = idle.length - 1; index >= 0; index--) {
    if (idle[index].holds(model, ranking)) return idle.splice(index, 1)[0];
  }
  const kernel = idle.length < MOST_IDLE ? new Kernel() : idle.shift()!;
  kernel.load(model, ranking);
  return kernel;
}

export function returnKernel(kernel: Kernel): void {
  kernel.dropConstraints();
  if (kernel.bytes <= MOST_IDLE_BYTES && idle.push(kernel) > MOST_IDLE) idle.shift();
}
