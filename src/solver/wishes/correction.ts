// The rules add to a share or take from it: a mountain needs a slope, and a road cannot fill a patch. So what is asked
// for is corrected by what came of it.

/** The most by which one correction multiplies or divides what is asked for. */
const MOST_CORRECTION = 4;
/** A step between two tries says something about the slope only if it is larger than chance. */
const LEAST_STEP = 0.03;

/** Scales a fraction by the ratio of two others. Above one half, it scales what they leave over. */
export function scaled(fraction: number, to: number, from: number): number {
  if (fraction > 0.5) return 1 - scaled(1 - fraction, 1 - to, 1 - from);
  return Math.min(1, fraction * Math.max(1 / MOST_CORRECTION, Math.min(MOST_CORRECTION, to === from ? 1 : to / from)));
}

export interface Try {
  readonly asked: readonly number[];
  readonly reached: readonly number[];
}

/** What to ask for next: along the line through the last two tries where that is sound, and else in proportion. */
export const corrected = (wanted: readonly number[], last: Try, before?: Try): number[] =>
  wanted.map((fraction, index) => {
    const [asked, reached] = [last.asked[index], last.reached[index]];
    const step = before ? asked - before.asked[index] : 0;
    const slope = Math.abs(step) < LEAST_STEP ? 0 : (reached - before!.reached[index]) / step;
    if (slope < 1 / MOST_CORRECTION || fraction % 1 === 0) return scaled(asked, fraction, reached);
    return Math.max(asked / MOST_CORRECTION, Math.min(1, asked + (fraction - reached) / slope));
  });

/** How far a share may be missed on so many cells: by about 2% of them, or a small one by a quarter of itself. */
export const toleranceOf = (fraction: number, cells: number): number =>
  Math.min(0.022, fraction / 4, (1 - fraction) / 4) + 0.6 / Math.sqrt(cells);
