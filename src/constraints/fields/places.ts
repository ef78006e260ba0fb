/** Every place with one of these x, one of these y and one of these z. Values for it run x fastest, then z, then y. */
export interface Places {
  readonly xs: readonly number[];
  readonly ys: readonly number[];
  readonly zs: readonly number[];
}

export type Sampler = (places: Places) => Float64Array;

export const countOf = ({ xs, ys, zs }: Places): number => xs.length * ys.length * zs.length;

export function range(first: number, length: number): number[] {
  const positions = [];
  for (let at = 0; at < length; at++) positions.push(first + at);
  return positions;
}

/** The multiples of `step` around some positions. Each position lies a share of the way from one to the next. */
function bracket(
  positions: readonly number[],
  step: number,
): { points: number[]; firsts: Int32Array; shares: Float64Array } {
  const points: number[] = [];
  const firsts = new Int32Array(positions.length);
  const shares = new Float64Array(positions.length);
  for (let at = 0; at < positions.length; at++) {
    const before = Math.floor(positions[at] / step) * step;
    if (points[points.length - 2] !== before) {
      if (points[points.length - 1] !== before) points.push(before);
      points.push(before + step);
    }
    firsts[at] = points.length - 2;
    shares[at] = (positions[at] - before) / step;
  }
  return { points, firsts, shares };
}

/** Samples something smooth only at every `step` columns and rows, and fills in between, where that is less work. */
export function coarsely(step: number, sample: Sampler): Sampler {
  if (step < 2) return sample;
  return (places) => {
    const [x, y] = [bracket(places.xs, step), bracket(places.ys, step)];
    const grid = { xs: x.points, ys: y.points, zs: places.zs };
    if (countOf(grid) >= countOf(places)) return sample(places);
    const coarse = sample(grid);
    const values = new Float64Array(countOf(places));
    const line = new Float64Array(x.points.length);
    const { firsts, shares } = x;
    const layers = places.zs.length;
    for (let row = 0, start = 0; start < values.length; row++, start += firsts.length) {
      const above = line.length * ((row % layers) + layers * y.firsts[Math.floor(row / layers)]);
      const [below, share] = [above + line.length * layers, y.shares[Math.floor(row / layers)]];
      for (let at = 0; at < line.length; at++)
        line[at] = coarse[above + at] + (coarse[below + at] - coarse[above + at]) * share;
      for (let at = 0; at < firsts.length; at++) {
        const west = line[firsts[at]];
        values[start + at] = west + (line[firsts[at] + 1] - west) * shares[at];
      }
    }
    return values;
  };
}
