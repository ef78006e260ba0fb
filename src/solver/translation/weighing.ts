import type { Bias, Scope } from "../../constraints/constraint.js";
import type { Kernel, Observer } from "../../kernel/kernel.js";
import { volume } from "../../topology/geometry.js";
import type { Band } from "../band.js";
import { contextWeigher } from "./context.js";
import type { Layout } from "./layout.js";

/** Applies the model's contexts and some biases to each draw. A bias counts once for each of its tiles in a window. */
export function weigher(
  kernel: Kernel,
  { model, space }: Scope,
  layout: Layout,
  biases: readonly Bias[],
  band: Band,
): Observer["weigh"] {
  const weighByContext =
    model.contexts && contextWeigher(kernel, model, layout.size, space.wrap, band, biases.length === 0);
  if (biases.length === 0) return weighByContext;
  const { weights, patterns, window } = model;
  const size = volume(window);
  const hitsOf = biases.map(({ tiles }) => {
    const hits = new Int32Array(weights.length);
    for (let at = 0; at < patterns.length; at++) hits[Math.floor(at / size)] += tiles[patterns[at]];
    return hits;
  });

  return (cell, options, shares, count) => {
    weighByContext?.(cell, options, shares, count);
    // A window is weighed at its middle.
    const corner = band.placeOf(cell);
    const x = (corner.x + (window.width >> 1)) % space.width;
    const y = (corner.y + (window.height >> 1)) % space.height;
    const z = (corner.z + (window.depth >> 1)) % space.depth;
    for (let index = 0; index < biases.length; index++) {
      const factor = biases[index].factorAt(x, y, z);
      if (factor === 1) continue;
      // The options that lose are scaled down, so that nothing overflows.
      const hits = hitsOf[index];
      const sign = factor > 1 ? 1 : -1;
      const step = factor > 1 ? 1 / factor : factor;
      let best = -size;
      for (let at = 0; at < count; at++) if (shares[at] > 0) best = Math.max(best, sign * hits[options[at]]);
      for (let at = 0; at < count; at++) {
        for (let left = best - sign * hits[options[at]]; left > 0; left--) shares[at] *= step;
      }
    }
  };
}
