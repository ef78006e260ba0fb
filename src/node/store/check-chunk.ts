// The check of one chunk. It touches no file, so that any thread can do it.

import type { MessagePort } from "node:worker_threads";
import { indexIn } from "../../constraints/areas.js";
import { bindConstraint } from "../../constraints/bind.js";
import { FREE, type BoundConstraint, type Piece } from "../../constraints/constraint.js";
import { BLANK, TileNames } from "../../constraints/names.js";
import { tileIn } from "../../constraints/pieces.js";
import { keep, useEveryConstraint, verify } from "../../index.js";
import type { Constraint, MapData, Model, Point, Violation } from "../../index.js";
import {
  boxOfSize,
  eachLine,
  isInside,
  NO_WRAPPING,
  overlap,
  showPoint,
  volume,
  type Box,
} from "../../topology/geometry.js";
import type { Tiles } from "../../world/grid.js";

export const MOST_PROBLEMS = 1000;

/** What a store was made with. */
export interface Demands {
  readonly model: Model;
  readonly constraints: readonly Constraint[];
  readonly height: number;
}

/** The cells of the chunk `own`, with a margin of its neighbours. */
export interface Surroundings extends Tiles {
  readonly own: Box;
}

export interface Breaches {
  readonly count: number;
  /** The first of them, in the store's coordinates. */
  readonly problems: readonly Violation[];
}

/** The constraints of a store, as they apply to a box of it. */
function bindTo(box: Box, { model, constraints, height }: Demands): BoundConstraint[] {
  const space = { ...box, topology: model.topology, wrap: NO_WRAPPING };
  const scope = {
    model,
    space,
    names: new TileNames(model.tiles),
    seed: 0,
    origin: box,
    isStrip: box.height === height,
  };
  // A way cannot be judged from some of the rows.
  const judged = constraints.filter(({ kind }) => scope.isStrip || kind !== "reachable");
  return judged.map((constraint, index) => bindConstraint(constraint, index, scope));
}

/** Frees the part of a map under a piece from the rules. Whether it holds the right tiles is the piece's own check. */
function exemption(piece: Piece, map: MapData): Constraint[] {
  const part = overlap(piece.box, boxOfSize(map));
  if (!part) return [];
  const cells = new Uint16Array(volume(part));
  eachLine(part, (y, z) => {
    const line = indexIn(part, { x: 0, y: y - part.y, z: z - part.z });
    for (let x = part.x; x < part.x + part.width; x++)
      cells[line + x - part.x] =
        tileIn(piece, x, y, z) === FREE ? map.tiles.length : map.cells[indexIn(map, { x, y, z })];
  });
  const { x, y, z, ...size } = part;
  return [keep({ ...map, ...size, cells, tiles: [...map.tiles, BLANK] }, { x, y, z })];
}

/** How far around a chunk its rules look. It is even, so that the rows of hexagons keep their parity. */
export function marginOf(demands: Demands, chunk: Box): number {
  const { width, height } = demands.model.window;
  const reach = bindTo(chunk, demands).reduce((most, { reach = 1 }) => Math.max(most, reach), Math.max(width, height));
  return reach + (reach % 2);
}

export function checkChunk(demands: Demands, { own, box, cells }: Surroundings): Breaches {
  const { width, height, depth } = box;
  const showsGround = demands.model.topology.name === "cube" || box.y + height === demands.height;
  const model = showsGround ? demands.model : { ...demands.model, ground: undefined };
  const map = { width, height, depth, cells, tiles: model.tiles, topology: model.topology.name };
  const problems: Violation[] = [];
  let count = 0;
  function report(local: Point, message: string): void {
    const at = { ...local, x: box.x + local.x, y: box.y + local.y };
    if (isInside(own, at.x, at.y, 0) && ++count <= MOST_PROBLEMS)
      problems.push({ at, message: `at ${showPoint(at)}: ${message}` });
  }
  const bound = bindTo(box, demands);
  const exemptions = bound.flatMap(({ piece }) => (piece ? exemption(piece, map) : []));
  for (const { at, message } of verify(model, map, { constraints: exemptions, cropped: true }))
    report(at, message.slice(`at ${showPoint(at)}: `.length));
  for (const each of bound)
    each.check(map, (at, detail) => report(at, `${each.describe()} does not hold${detail ? `: ${detail}` : ""}`));
  return { count, problems };
}

/** What runs in a thread: it gets the demands, and then answers one chunk after another. */
export function serve(port: MessagePort): void {
  useEveryConstraint();
  let demands: Demands;
  port.on("message", (message: Demands | Surroundings) => {
    if ("model" in message) demands = message;
    else port.postMessage(checkChunk(demands, message));
  });
}
