import { badInput } from "../../arguments.js";
import type { Size } from "../../topology/geometry.js";
import type { Ground } from "../model.js";
import { rowOf, type Rows } from "../sequences.js";
import { UNPAINTED } from "./palette.js";
import type { SampleGrid } from "./sample.js";

/** What an overlapping model has found in its samples. */
export interface Findings {
  readonly solid: boolean;
  readonly window: Size;
  readonly samples: readonly SampleGrid[];
  /** The patterns, of which the first are the distinct windows as they stand in the samples. */
  readonly windows: Rows;
  /** For each sample, the window at each place. */
  readonly places: readonly SampleGrid[];
  /** For each copy that `symmetry` asks for, the pattern that each window becomes. */
  readonly becomes: readonly Int32Array[];
  readonly patternCount: number;
}

const [BOTTOM, ABOVE, SEAM] = [1, 2, 4];

/** For each window, where it was found: at the bottom of a sample, clear of it, or wrapping from it to the top. */
function levelsOf({ solid, window, samples, places, becomes }: Findings): Uint8Array {
  const levels = new Uint8Array(becomes[0].length);
  places.forEach(({ width, height, cells }, i) => {
    cells.forEach((found, place) => {
      if (found === UNPAINTED) return;
      const z = Math.floor(place / (width * height));
      const y = Math.floor(place / width);
      const rise = solid ? z : samples[i].height - window.height - y;
      const wraps = solid ? z > 0 && z + window.depth > samples[i].depth : rise < 0;
      levels[found] |= wraps ? SEAM : rise === 0 ? BOTTOM : ABOVE;
    });
  });
  return levels;
}

export function groundOf(findings: Findings): Ground {
  const { solid, samples, windows, becomes, patternCount } = findings;
  const bottom = new Uint8Array(patternCount);
  const above = new Uint8Array(patternCount);
  const seam = new Uint8Array(patternCount);
  const soil = new Set(solid ? [] : samples.flatMap(({ cells, width }) => [...cells.subarray(-width)]));
  levelsOf(findings).forEach((level, found) => {
    // Turning a picture tips its ground over, so only windows without any soil may turn. A volume turns upright.
    const tips = rowOf(windows, found).some((tile) => soil.has(tile));
    becomes.forEach((patternOf, copy) => {
      const upright = solid || copy < 2;
      if (level & BOTTOM && upright) bottom[patternOf[found]] = 1;
      if (level & SEAM && upright) seam[patternOf[found]] = 1;
      if (level & ABOVE && (upright || !tips)) above[patternOf[found]] = 1;
    });
  });
  if (!bottom.includes(1)) badInput("ground needs a whole window, without holes, at the bottom of the sample");
  return seam.includes(1) ? { bottom, above, seam } : { bottom, above };
}
