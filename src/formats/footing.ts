/** Keeps the points of a patrol on ground like that which they had in the samples. */
import type { Point } from "./layered/lattice.js";

/** A number for what a cell is made of, or undefined outside the map. */
export type GroundAt = (x: number, y: number) => number | undefined;

/** It is stored with LDtk's entities, as plain JSON. */
export interface Footing {
  /** The grounds that the points lie on. */
  readonly stops: number[];
  /** Those on the lines between them. */
  readonly crossed: number[];
  /** -1 and 1 where the cell above or below the lines is always another ground, as the floor of a side view is. */
  readonly walls: number[];
}

/** The cells of a line, after its first. It may lead far out of the map, so they are made as they are asked for. */
function* lineOf([x, y]: Point, [toX, toY]: Point): Generator<Point> {
  const length = Math.max(Math.abs(toX - x), Math.abs(toY - y));
  for (let step = 1; step <= length; step++)
    yield [x + Math.round(((toX - x) * step) / length), y + Math.round(((toY - y) * step) / length)];
}

/** A patrol of a sample. Its points are cells, and the first is where its owner stands. */
export interface Patrol {
  readonly points: readonly Point[];
  readonly groundAt: GroundAt;
}

export function footingOf(patrols: readonly Patrol[]): Footing {
  const lines = patrols.map(({ points, groundAt }) => {
    const inside = points.filter((point) => groundAt(...point) !== undefined);
    return { groundAt, points: inside.flatMap((point, nth) => (nth ? [...lineOf(inside[nth - 1], point)] : [point])) };
  });
  const groundsOf = (all: readonly Patrol[], dy = 0): number[] => [
    ...new Set(all.flatMap(({ points, groundAt }) => points.flatMap(([x, y]) => groundAt(x, y + dy) ?? []))),
  ];
  const stops = groundsOf(patrols);
  const walls = [-1, 1].filter((dy) => !groundsOf(lines, dy).some((ground) => stops.includes(ground)));
  return { stops, crossed: groundsOf(lines), walls };
}

/** Walks a patrol, and ends each leg at the last cell on which its owner could stand. The first point stays. */
function walked({ points, groundAt }: Patrol, { stops, crossed, walls }: Footing): Point[] {
  const isOn = (grounds: readonly number[], x: number, y: number): boolean => grounds.includes(groundAt(x, y)!);
  let reached = points[0];
  return points.map((point) => {
    for (const [x, y] of lineOf(reached, point)) {
      if (!isOn(crossed, x, y) || walls.some((dy) => isOn(stops, x, y + dy))) break;
      if (isOn(stops, x, y)) reached = [x, y];
    }
    return reached;
  });
}

/** In cells. */
export const lengthOf = (points: readonly Point[]): number =>
  points.reduce(
    (sum, [x, y], nth) => sum + (nth && Math.abs(x - points[nth - 1][0]) + Math.abs(y - points[nth - 1][1])),
    0,
  );

/** The points of a patrol that was moved to other ground. One that is cut short goes the other way, if that is longer. */
export function fitted(patrol: Patrol, footing: Footing): Point[] {
  const { points, groundAt } = patrol;
  const mirrored = points.map(([x, y]): Point => [2 * points[0][0] - x, y]);
  const [onward, back] = [walked(patrol, footing), walked({ points: mirrored, groundAt }, footing)];
  return lengthOf(back) > lengthOf(onward) ? back : onward;
}
