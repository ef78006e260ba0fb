import type { Bias } from "../../constraints/board.js";
import type { Scope } from "../../constraints/constraint.js";
import type { Kernel, Observer } from "../../kernel/kernel.js";
import { wordsPerSet } from "../../kernel/pattern-set.js";
import { volume } from "../../topology/geometry.js";
import type { Layout } from "../layout.js";
import type { Search } from "../problem.js";
import { contextWeigher } from "./context.js";

/** What a tile of weight 0 weighs, against the heaviest, once a count insists on it. */
const FEATHER = 1e-6;

/** A weighted draw with the model's contexts and with biases. A bias counts once for each of its tiles in a window. */
export function biasedDraw(
  kernel: Kernel,
  { model, space }: Scope,
  layout: Layout,
  biases: readonly Bias[],
  { band }: Search,
): Observer["draw"] {
  const { weights, patterns, window } = model;
  const words = wordsPerSet(weights.length);
  const size = volume(window);
  const hitsOf = biases.map(({ tiles }) => {
    const hits = new Int32Array(weights.length);
    for (let at = 0; at < patterns.length; at++) hits[Math.floor(at / size)] += tiles[patterns[at]];
    return hits;
  });
  const heaviest = weights.reduce((a, b) => Math.max(a, b)) || 1;
  const relative = weights.map((weight) => weight / heaviest);
  const weighByContext = model.contexts && contextWeigher(kernel, model, layout.size, space.wrap, band);
  const factors = new Float64Array(biases.length);
  const options = new Uint16Array(weights.length);
  const shares = new Float64Array(weights.length);

  /** Scales the other options down rather than these up, so that nothing overflows. */
  function apply(count: number, hits: Int32Array, factor: number, insists: boolean | undefined): void {
    const sign = factor > 1 ? 1 : -1;
    const step = factor > 1 ? 1 / factor : factor;
    let best = -size;
    for (let at = 0; at < count; at++) {
      const found = hits[options[at]];
      if (insists && factor > 1 && found > 0 && relative[options[at]] === 0) shares[at] = FEATHER;
      if (shares[at] > 0 && sign * found > best) best = sign * found;
    }
    for (let at = 0; at < count; at++)
      for (let left = best - sign * hits[options[at]]; left > 0; left--) shares[at] *= step;
  }

  return (cell, random) => {
    let biased = false;
    if (biases.length > 0) {
      // A window is weighed at its middle.
      const corner = band.placeOf(cell);
      const x = (corner.x + (window.width >> 1)) % space.width;
      const y = (corner.y + (window.height >> 1)) % space.height;
      const z = (corner.z + (window.depth >> 1)) % space.depth;
      for (let at = 0; at < biases.length; at++) if ((factors[at] = biases[at].factorAt(x, y, z)) !== 1) biased = true;
    }
    if (!biased && !weighByContext) return -1;

    const sets = kernel.sets();
    let count = 0;
    for (let index = 0, start = cell * kernel.setStride; index < words; index++) {
      for (let word = sets[start + index] | 0; word; word &= word - 1) {
        const pattern = index * 32 + 31 - Math.clz32(word & -word);
        options[count] = pattern;
        shares[count++] = relative[pattern];
      }
    }
    weighByContext?.(cell, options, shares, count);
    for (let at = 0; at < biases.length; at++)
      if (factors[at] !== 1) apply(count, hitsOf[at], factors[at], biases[at].insists);
    let total = 0;
    for (let at = 0; at < count; at++) total += shares[at];
    let left = random * total;
    for (let at = 0; at < count; at++) if ((left -= shares[at]) < 0) return options[at];
    return -1;
  };
}
