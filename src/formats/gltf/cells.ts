/** Finds the grid that a kit was made for, and the cells that each piece takes. */
import type { RgbaImage } from "../../model/model.js";
import type { Spot, Surface } from "./surface.js";

/** Lengths that differ by less than this part of a cell are the same. */
const LOOSENESS = 0.03;
/** A piece that is larger than its cells by more than this part of one has something that hangs over, or is no tile. */
const MOST_OVERHANG = 0.75;
/** A longer piece is a scene, such as an earlier output that lies beside the kit. */
const MOST_CELLS = 6;
const PICTURE_SIDE = 32;
const ROOT_3 = 1.7320508075688772;

export interface Grid {
  readonly topology: "square" | "hex";
  readonly cellSize: number;
  /** Its hexagons have a side to the north, where those of a map have a point. */
  readonly isFlatTopped: boolean;
  /** The middle of a piece of one cell. */
  readonly center: Spot;
}

/** The cells of one piece. */
export interface Footprint {
  readonly width: number;
  readonly height: number;
  readonly center: Spot;
}

const AXES = [0, 1];
const extentOf = ({ low, high }: Surface, axis: number): number => high[axis] - low[axis];
const middleOf = ({ low, high }: Surface, axis: number): number => (high[axis] + low[axis]) / 2;
const lengthOf = (surface: Surface): number => Math.max(extentOf(surface, 0), extentOf(surface, 1));
const isNear = (a: number, b: number, size: number): boolean => Math.abs(a - b) <= LOOSENESS * size;
export const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[(values.length - 1) >> 1];

/** The middle of the largest group of values that are near each other. */
function commonest(values: readonly number[], sizeAt: (value: number) => number): number {
  const groups = values.map((value) => values.filter((other) => isNear(value, other, sizeAt(value))));
  // Small props outnumber tiles in some kits, and there are always fewer tiles of several cells than of one.
  const scores = groups.map((group, at) => group.length * Math.sqrt(sizeAt(values[at])));
  return median(groups[scores.indexOf(Math.max(...scores))]);
}

/** Its box has the proportions of a hexagon that points along this axis, and nothing in its corners. */
function isHexagon(surface: Surface, axis: number): boolean {
  const length = extentOf(surface, axis);
  if (!isNear(extentOf(surface, 1 - axis), (length * ROOT_3) / 2, length)) return false;
  const diagonal = surface.hitsAlong(surface.low as never, surface.high as never, 16);
  return diagonal[0].length + diagonal[15].length === 0;
}

/** A kit's tiles are its commonest size of piece, unless `cellSize` is given. */
export function findGrid(surfaces: readonly Surface[], cellSize?: number): Grid {
  const length = commonest(surfaces.map(lengthOf), (value) => value);
  const typical = surfaces.filter((surface) => isNear(lengthOf(surface), length, length));
  const pointing = AXES.find((axis) => 2 * typical.filter((each) => isHexagon(each, axis)).length > typical.length);
  const size =
    cellSize ?? (pointing === undefined ? length : median(typical.map((each) => extentOf(each, 1 - pointing))));
  const [x, z] = AXES.map((axis) => {
    const span = axis === pointing ? (2 * size) / ROOT_3 : size;
    const spanning = surfaces.filter((surface) => isNear(extentOf(surface, axis), span, span));
    const middles = spanning.map((surface) => middleOf(surface, axis));
    return middles.length > 0 ? commonest(middles, () => size) : 0;
  });
  return {
    topology: pointing === undefined ? "square" : "hex",
    // Exporters round, and pieces of 0.9999 are meant for a grid of 1.
    cellSize: cellSize ?? Number(size.toPrecision(4 - Number(isNear(size, Number(size.toPrecision(3)), size / 100)))),
    isFlatTopped: pointing === 0,
    center: [x, z],
  };
}

/** Nothing for a piece that is too large to be a tile. */
export function footprintOf(surface: Surface, { topology, cellSize, center }: Grid): Footprint | undefined {
  if (topology === "hex") {
    const isCell = AXES.some((axis) => isHexagon(surface, axis)) && lengthOf(surface) >= cellSize;
    const own: Spot = [middleOf(surface, 0), middleOf(surface, 1)];
    return lengthOf(surface) < 2 * cellSize ? { width: 1, height: 1, center: isCell ? own : center } : undefined;
  }
  const [across, down] = AXES.map((axis) => {
    const [extent, middle] = [extentOf(surface, axis), middleOf(surface, axis)];
    const whole = Math.max(1, Math.round(extent / cellSize));
    if (isNear(extent, whole * cellSize, cellSize / 8)) return { cells: whole, middle };
    // Something hangs over or falls short, so the box misleads. The kit's pieces mostly share an origin.
    const cells = isNear(extent, whole * cellSize, cellSize) ? whole : Math.ceil(extent / cellSize - MOST_OVERHANG);
    const halfSteps = cells > 1 ? Math.round((2 * (middle - center[axis])) / cellSize) : 0;
    const isAstray = cells <= 1 && Math.abs(middle - center[axis]) > cellSize / 2;
    return { cells: Math.max(1, cells), middle: isAstray ? middle : center[axis] + (halfSteps * cellSize) / 2 };
  });
  if (Math.max(across.cells, down.cells) > MOST_CELLS) return undefined;
  return { width: across.cells, height: down.cells, center: [across.middle, down.middle] };
}

/** From a place in a tile, in cells east and south of its middle, to one in its file. */
export function spotOf({ cellSize, isFlatTopped }: Grid, { center }: Footprint, [east, south]: Spot): Spot {
  const [x, z] = isFlatTopped ? [(ROOT_3 * east + south) / 2, (ROOT_3 * south - east) / 2] : [east, south];
  return [center[0] + x * cellSize, center[1] + z * cellSize];
}

/** A cell's corners, such that its side n runs clockwise from corner n to the next. */
export const CORNERS: Record<Grid["topology"], readonly Spot[]> = {
  square: [
    [-0.5, -0.5],
    [0.5, -0.5],
    [0.5, 0.5],
    [-0.5, 0.5],
  ],
  hex: [
    [0, -0.57735],
    [0.5, -0.288675],
    [0.5, 0.288675],
    [0, 0.57735],
    [-0.5, 0.288675],
    [-0.5, -0.288675],
  ],
};

/** The piece as seen from above. */
export function topView(surface: Surface, grid: Grid, footprint: Footprint): RgbaImage {
  const [across, down] = [footprint.width, grid.topology === "hex" ? 2 / ROOT_3 : footprint.height];
  const [width, height] = [across * PICTURE_SIDE, Math.round(down * PICTURE_SIDE)];
  const data = new Uint8ClampedArray(4 * width * height);
  for (let y = 0; y < height; y++) {
    const [from, to] = [-0.5, 0.5].map((end) =>
      spotOf(grid, footprint, [end * across, ((y + 0.5) / height - 0.5) * down]),
    );
    surface.hitsAlong(from, to, width).forEach((hits, x) => {
      const color = hits.at(-1)?.color();
      if (color) data.set([...color.map((value) => 255 * value), 255], 4 * (x + y * width));
    });
  }
  return { width, height, data };
}
