/** x grows to the east, y to the south and z upward. On a graph, x is the number of the node. */
export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z?: number;
}

/** A box of cells. Without `z` and `depth` it runs through every layer; with `z` alone it is one layer. */
export interface Area extends Point {
  readonly width: number;
  readonly height: number;
  readonly depth?: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
  readonly depth: number;
}

/** An area with nothing left out. */
export type Box = Required<Area>;

/** The axes on which a map's edges meet. */
export interface Wrapping {
  readonly x: boolean;
  readonly y: boolean;
  readonly z: boolean;
}

export const NO_WRAPPING: Wrapping = { x: false, y: false, z: false };

export const boxOfSize = ({ width, height, depth }: Size): Box => ({ x: 0, y: 0, z: 0, width, height, depth });

export const boxOfCell = ({ x, y, z = 0 }: Point): Box => ({ x, y, z, width: 1, height: 1, depth: 1 });

export const moveBox = ({ x, y, z, width, height, depth }: Box, dx: number, dy: number, dz: number): Box => ({
  x: x + dx,
  y: y + dy,
  z: z + dz,
  width,
  height,
  depth,
});

/** A box, and its copies one turn of the map away where x or y wraps. */
export function copiesOf(box: Box, { width, height }: Size, wrap: Wrapping): Box[] {
  const shifts = (wraps: boolean, length: number): number[] => (wraps ? [0, -length, length] : [0]);
  return shifts(wrap.y, height).flatMap((dy) => shifts(wrap.x, width).map((dx) => moveBox(box, dx, dy, 0)));
}

export const volume = ({ width, height, depth }: Size): number => width * height * depth;

/** The part that two boxes share. It subtracts corners first, since in a world far edges may be past the safe integers. */
export function overlap(a: Box, b: Box): Box | undefined {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const z = Math.max(a.z, b.z);
  const width = Math.min(a.x - x + a.width, b.x - x + b.width);
  const height = Math.min(a.y - y + a.height, b.y - y + b.height);
  const depth = Math.min(a.z - z + a.depth, b.z - z + b.depth);
  return width > 0 && height > 0 && depth > 0 ? { x, y, z, width, height, depth } : undefined;
}

/** The least box that holds some boxes or single places. Empty without any. It subtracts corners first, as `overlap` does. */
export function boundsOf(parts: readonly (Required<Point> & Partial<Size>)[]): Box {
  let { x, y, z } = parts[0] ?? { x: 0, y: 0, z: 0 };
  for (const part of parts) [x, y, z] = [Math.min(x, part.x), Math.min(y, part.y), Math.min(z, part.z)];
  const bounds = { x, y, z, width: 0, height: 0, depth: 0 };
  for (const part of parts) {
    bounds.width = Math.max(bounds.width, part.x - x + (part.width ?? 1));
    bounds.height = Math.max(bounds.height, part.y - y + (part.height ?? 1));
    bounds.depth = Math.max(bounds.depth, part.z - z + (part.depth ?? 1));
  }
  return bounds;
}

/** Visits each line of a box: its cells with one y and one z. */
export function eachLine(box: Box, visit: (y: number, z: number) => void): void {
  for (let y = box.y; y < box.y + box.height; y++) for (let z = box.z; z < box.z + box.depth; z++) visit(y, z);
}

/** The remainder that is never negative. */
export const modulo = (value: number, length: number): number => ((value % length) + length) % length;

export const showPoint = ({ x, y, z }: Point): string => (z === undefined ? `${x},${y}` : `${x},${y},${z}`);

export const showSize = ({ width, height, depth }: Size): string =>
  depth > 1 ? `${width}×${height}×${depth}` : `${width}×${height}`;

export const isInside = (box: Box, x: number, y: number, z: number): boolean =>
  x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height && z >= box.z && z < box.z + box.depth;
