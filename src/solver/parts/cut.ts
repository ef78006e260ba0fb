// Cuts a large wave into parts that are solved as a wavefront: each one meets the finished parts to its north and west.
// The cut depends on the problem alone, so it does not matter how many parts are solved at once.

import type { Problem } from "../../search/problem.js";
import { boxOfSize, copiesOf, moveBox, overlap, type Box } from "../../topology/geometry.js";

/** A map is a little different near a free edge, and may not go on from it. So a part runs over, and that is thrown away. */
const OVERRUN = 8;
/** The most that a part solves again of the finished ones. More hides a joint better. */
export const WANDER = 20;
/** Smaller parts keep more cores busy, and solve more cells twice. A larger map gets both more parts and larger ones. */
const [LEAST_SIDE, MOST_SIDE, SIDE_PER_ROOT] = [256, 512, 7];
const LEAST_SIDE_IN_3D = 96;
/** Where a map wraps, so many columns or rows are left for last, to join its ends. */
const SEAM = 96;
/** With fewer parts for each of the longest chain, the overruns cost what more cores gain. */
const LEAST_BREADTH = 1.6;

/** Boxes of the wave, which start on even rows unless the sweep is northward. They may reach past an edge that wraps. */
export interface Part {
  readonly index: number;
  /** The cells that it adds. */
  readonly core: Box;
  /** All that it may read or change: the core, the overrun, and the finished cells in which its joint lies. */
  readonly box: Box;
}

export interface PlannedPart extends Part {
  /** The earlier parts whose boxes meet its own, in order. */
  readonly after: readonly number[];
  /** The parts in the longest chain that ends with it. */
  readonly chain: number;
}

const even = (length: number): number => 2 * Math.ceil(length / 2);

/** The cores in the order of a southward sweep, row by row, with the seams last. */
function coresOf({ size, wrap }: Problem, side: number, skew: number): Box[][] {
  const [width, height] = [size.width - SEAM * +wrap.x, wrap.y ? even(size.height - SEAM) : size.height];
  const count = Math.round(height / side);
  const tops = Array.from({ length: count }, (_, row) => even((row * height) / count));
  const ys = [...tops, height, ...(wrap.y ? [size.height] : [])];
  return ys.slice(0, -1).map((y, row) => {
    const xs = [0];
    // Each row lies further west than the last, so that no part has to wait for the one to its northeast.
    for (let x = side - ((row * skew) % side); x < width - side / 4; x += side) if (x >= side / 4) xs.push(x);
    xs.push(width, ...(wrap.x ? [size.width] : []));
    return xs
      .slice(0, -1)
      .map((x, at) => ({ ...boxOfSize(size), x, y, width: xs[at + 1] - x, height: ys[row + 1] - y }));
  });
}

/** `rim` is how thick a rim of finished cells must be. Undefined if parts would gain nothing. */
export function cutUp(problem: Problem, rim: number): PlannedPart[] | undefined {
  const { size, wrap, northward } = problem;
  const least = size.depth > 1 ? LEAST_SIDE_IN_3D : LEAST_SIDE;
  const fitting = 32 * Math.round((SIDE_PER_ROOT * Math.sqrt(Math.sqrt(size.width * size.height))) / 32);
  const side = Math.max(least, Math.min(fitting, MOST_SIDE / Math.sqrt(size.depth)) & ~31);
  const [back, over] = [even(rim + WANDER), even(Math.max(OVERRUN, rim))];
  if (Math.min(size.width, size.height) < 2 * side + SEAM || back + over > Math.min(SEAM, side)) return undefined;

  const bounds = { x: -size.width * +wrap.x, y: -size.height * +wrap.y };
  const all = { ...boxOfSize(size), ...bounds, width: size.width - 2 * bounds.x, height: size.height - 2 * bounds.y };
  const turned = (box: Box): Box => (northward ? { ...box, y: size.height - box.y - box.height } : box);
  const grown = (core: Box): Box => ({
    ...moveBox(core, -back, -back, 0),
    width: back + core.width + over,
    height: back + core.height + over,
  });

  const rows = coresOf(problem, side, back + over);
  const isSeam = ({ x, width }: Box): boolean => wrap.x && x + width === size.width;
  const cores = [...rows.flat().filter((core) => !isSeam(core)), ...rows.flat().filter(isSeam)];
  const parts: PlannedPart[] = [];
  /** For each row, its parts so far. A box reaches no further than into the next row. */
  const planned = new Map(rows.map(([{ y }], row) => [y, { row, parts: [] as PlannedPart[] }]));
  const byRow = [...planned.values()];
  for (const core of cores) {
    const box = turned(overlap(grown(core), all)!);
    const copies = copiesOf(box, size, wrap);
    const { row, parts: own } = planned.get(core.y)!;
    const met = [...new Set([-1, 0, 1].map((step) => byRow.at((row + step) % byRow.length)!))]
      .flatMap((each) => each.parts)
      .filter((other) => copies.some((copy) => overlap(copy, other.box)));
    const after = met.map(({ index }) => index).sort((a, b) => a - b);
    const chain = 1 + Math.max(0, ...met.map((other) => other.chain));
    const part = { index: parts.length, core: turned(core), box, after, chain };
    parts.push(part);
    own.push(part);
  }
  const longest = parts.reduce((most, { chain }) => Math.max(most, chain), 0);
  return parts.length >= LEAST_BREADTH * longest ? parts : undefined;
}
