// The rules add to a share or take from it: a mountain needs a slope, and a road cannot fill a patch. So what is asked
// for is corrected by what came of it.

/** The most by which one correction multiplies or divides what is asked for. */
const MOST_CORRECTION = 4;

/** Scales a fraction by the ratio of two others. Above one half, it scales what they leave over. */
export function scaled(fraction: number, to: number, from: number): number {
  if (fraction > 0.5) return 1 - scaled(1 - fraction, 1 - to, 1 - from);
  return Math.min(1, fraction * Math.max(1 / MOST_CORRECTION, Math.min(MOST_CORRECTION, to === from ? 1 : to / from)));
}

export interface Trial {
  readonly asked: readonly number[];
  readonly reached: readonly number[];
}

/** What to ask for next: between the nearest tries on either side, or in proportion while all fall short. */
export const corrected = (wanted: readonly number[], tries: readonly Trial[]): number[] =>
  wanted.map((fraction, index) => {
    let [low, high] = [
      { asked: 0, reached: 0 },
      { asked: 1, reached: 1 },
    ];
    for (const each of tries) {
      const [asked, reached] = [each.asked[index], each.reached[index]];
      if (reached <= fraction && asked >= low.asked) low = { asked, reached };
      if (reached > fraction && asked <= high.asked) high = { asked, reached };
    }
    if (fraction % 1 === 0) return fraction;
    if (high.reached === 1 && high.asked === 1 && low.asked > 0 && low.asked <= 0.5)
      return scaled(low.asked, fraction, low.reached);
    return low.asked + ((high.asked - low.asked) * (fraction - low.reached)) / (high.reached - low.reached);
  });

/** How far a share may be missed: by 2% of its area, or a small one by a quarter of itself. */
export const toleranceOf = (fraction: number): number => Math.min(0.02, fraction / 4, (1 - fraction) / 4);
