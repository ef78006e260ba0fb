import { badInput } from "../arguments.js";
import type { Constraint } from "../constraints/kinds.js";
import type { MapData } from "../model/map.js";
import type { Model, Tile } from "../model/model.js";
import { meanColorsOf } from "../model/render/stamps.js";
import type { SolveOptions } from "../solver/options.js";
import type { WorldOptions } from "../world/options.js";
import type { Setup } from "./worker.js";

/** Pictures are large and a tile's data may be anything, and a worker needs neither. */
const bare = (tiles: readonly Tile[]): Tile[] =>
  tiles.map(({ name, rotation, flipped, part, tags, objects }) => ({ name, rotation, flipped, part, tags, objects }));

/** Leaves anything but a map as it is. */
function bareMap<Value>(value: Value): Value {
  if (typeof value !== "object" || !value || !("cells" in value)) return value;
  const { width, height, depth, cells, tiles, topology } = value as Value & MapData;
  return { width, height, depth, cells, tiles: bare(tiles), topology } as Value;
}

function postable(constraint: Constraint): Constraint {
  if ("map" in constraint) return { ...constraint, map: bareMap(constraint.map) };
  return "piece" in constraint ? { ...constraint, piece: bareMap(constraint.piece) } : constraint;
}

const hasFunction = (constraint: Constraint): boolean =>
  Object.values(constraint).some((value) => typeof value === "function");

function bareModel(model: Model, constraints: readonly Constraint[] | undefined): Model {
  // A painted sketch finds its tiles by their colours.
  const colors = constraints?.some(({ kind }) => kind === "prefer") ? meanColorsOf(model.tiles) : [];
  return { ...model, tiles: bare(model.tiles).map((tile, index) => ({ ...tile, color: colors[index] })) };
}

/** A copy that can be posted, and that later changes to the caller's objects do not reach. */
export function setupOfWorld(model: Model, options: WorldOptions): Setup {
  const { background, constraints } = options;
  if (constraints?.some((constraint) => constraint.kind === "weigh" && hasFunction(constraint)))
    badInput("a function cannot be sent to a worker; give weigh a field, such as { noise: 100 }");
  const world = { ...options, background: bareMap(background), constraints: constraints?.map(postable) };
  return { model: bareModel(model, constraints), world: structuredClone(world) };
}

/** The same for one map. Undefined if a constraint has a function, which cannot be posted. */
export function setupOfMap(model: Model, options: SolveOptions): Setup | undefined {
  const { constraints } = options;
  if (constraints?.some(hasFunction)) return undefined;
  const map = { ...options, constraints: constraints?.map(postable) };
  return { model: bareModel(model, constraints), map: structuredClone(map) };
}
