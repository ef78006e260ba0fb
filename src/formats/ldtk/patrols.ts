/** The point fields of entities, which must lie where their owner can stand. */
import type { MapData } from "../../model/map.js";
import { fitted, footingOf, type Footing, type GroundAt } from "../footing.js";
import type { Point } from "../layered/lattice.js";
import { changeFields, valuesIn } from "./fields.js";
import { hashText } from "./ids.js";
import type { Mark } from "./layout.js";
import { layerDefinition, type Source } from "./project.js";
import type { Entity, Field, Layer } from "./schema.js";

type Extent = Pick<Layer, "__cWid" | "__cHei">;

/** In the grid of its layer. */
export const cellOf = ({ px, __pivot }: Entity, gridSize: number): [number, number] =>
  [0, 1].map((axis) => Math.trunc((px[axis] - Number(__pivot[axis] === 1)) / gridSize)) as [number, number];

function pointOf(value: unknown): Point {
  const { cx, cy } = value as { cx: number; cy: number };
  return [Math.round(cx) || 0, Math.round(cy) || 0];
}

/** The fields with each point moved, and kept within a layer. */
export function movePoints(fields: Field[], { __cWid, __cHei }: Extent, move = (point: Point) => point): Field[] {
  const within = (cell: number, count: number): number => Math.max(0, Math.min(count - 1, cell));
  return changeFields(fields, "Point", (value) => {
    const [x, y] = move(pointOf(value));
    const [cx, cy] = [within(x, __cWid), within(y, __cHei)];
    return [{ cx, cy }, `${cx},${cy}`];
  });
}

/** The IntGrid values of a map, or its tiles if it has none, in a grid of any size. `marks` are those of each tile. */
export function groundsIn(
  { width, height, cells }: MapData,
  marks: readonly (readonly Mark[])[],
  source: Source & { readonly cellSize: number; readonly layers: readonly number[] },
): (gridSize: number) => GroundAt {
  const valued = source.layers.filter((uid) => layerDefinition(source, uid).type === "IntGrid");
  const layers = valued.length > 0 ? valued : source.layers;
  const grounds = marks.map((stack) =>
    hashText(
      `${stack.flatMap((mark) => ("layer" in mark && layers.includes(mark.layer) ? [mark.layer, mark.value] : []))}`,
    ),
  );
  return (gridSize) => (column, row) => {
    const [x, y] = [column, row].map((own) => Math.floor(((own + 0.5) * gridSize) / source.cellSize));
    return x >= 0 && y >= 0 && x < width && y < height ? grounds[cells[x + y * width]] : undefined;
  };
}

const pointsOf = (entity: Entity, field: Field, gridSize: number): Point[] => [
  cellOf(entity, gridSize),
  ...valuesIn(field, "Point").map(pointOf),
];

/** For each field of a sample's entity, if it has points. */
export const footingsOf = (entity: Entity, gridSize: number, groundAt: GroundAt): (Footing | null)[] =>
  entity.fieldInstances.map((field) => {
    const points = pointsOf(entity, field, gridSize);
    return points.length > 1 ? footingOf([{ points, groundAt }]) : null;
  });

interface Destination {
  readonly cell: Point;
  readonly layer: Extent;
  readonly gridSize: number;
  readonly groundAt: GroundAt;
}

/** The fields of an entity for its copy. Without `footings`, which release 0.2.0 did not store, points only move along. */
export function fieldsAt(entity: Entity, footings: readonly (Footing | null)[] | undefined, to: Destination): Field[] {
  return entity.fieldInstances.flatMap((field, nth) => {
    const old = pointsOf(entity, field, to.gridSize);
    const points = old.map(([x, y]): Point => [x - old[0][0] + to.cell[0], y - old[0][1] + to.cell[1]]);
    const footing = footings?.[nth];
    const moved = footing ? fitted({ points, groundAt: to.groundAt }, footing) : points;
    let next = 1;
    return movePoints([field], to.layer, () => moved[next++]);
  });
}
