import type { Model } from "../model.js";

/** A line may be this many times as long as the longest of its pattern in the examples, and at least so long. */
const STRETCH = 4;
const LEAST = 16;
const MOST = 0xffff;
/** A line across this share of its example is a background or a layer, and may go on for ever. */
const SPANNING = 0.6;

/** For each pattern, along x and then y: how long a line of it should get in a map, or 0 for any length. */
export function runLimitsOf({ examples, weights, topology }: Model): Uint16Array {
  const longest = new Float64Array(2 * weights.length);
  for (const { width, height, cells } of examples!.grids) {
    for (const [axis, step, extent] of [
      [0, 1, width],
      [1, width, height],
    ]) {
      // The layers of a side view are stretched to the height of the map.
      const stretched = axis === 1 && examples!.upright && topology.name !== "cube";
      const runs = new Uint32Array(cells.length);
      cells.forEach((pattern, cell) => {
        if (pattern < 0) return;
        const goesOn = Math.floor(cell / step) % extent > 0 && cells[cell - step] === pattern;
        const run = (runs[cell] = goesOn ? runs[cell - step] + 1 : 1);
        const at = 2 * pattern + axis;
        longest[at] = Math.max(longest[at], stretched || run >= SPANNING * extent ? Infinity : run);
      });
    }
  }
  return Uint16Array.from(longest, (run) => (run > 0 && run * STRETCH <= MOST ? Math.max(LEAST, run * STRETCH) : 0));
}
