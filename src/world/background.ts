// The patterns that repeat under a world: the ones that a search finds, or the one that the user gives.

import { badInput, show } from "../arguments.js";
import type { Canvas } from "../constraints/constraint.js";
import { range } from "../constraints/fields/places.js";
import { namesOf, showNames, type Names } from "../constraints/names.js";
import { TilewaveError } from "../errors.js";
import { checkMap, type MapData } from "../model/map.js";
import { LONG_PERIODS, LONGEST_SHORT, nextTiling, shortPeriods } from "../search/periodic.js";
import { finish } from "../task.js";
import { boxOfCell, boxOfSize, showSize } from "../topology/geometry.js";
import type { Period, Tiling } from "../search/patterns.js";
import { eachCell } from "./grid.js";
import type { Terms } from "./terms.js";

/** A ring is cheap, and many fail for want of a way. One whose width divides a block's needs a way at the fewest joints. */
const RING_WIDTHS = [32, 30, 24, 28, 16, 12, 8, 6, 4, 2, 1];
const TRIES_PER_RING = 6;

/** The periods to try. A ring of a strip has all the rows, so its height only tells one try from another. */
function periodsOf({ model, isStrip }: Terms): Period[] {
  if (!isStrip) return [...LONG_PERIODS, ...shortPeriods(model)];
  return [
    ...RING_WIDTHS.flatMap((width) => range(1, TRIES_PER_RING).map((height) => ({ width, height }))),
    ...shortPeriods(model),
  ];
}

/** A long period looks like any other map of the model, so it leans on the blocks above less than a plain one does. */
export function* tilings(
  terms: Terms,
  limit?: (canvas: Canvas) => void,
  periods = periodsOf(terms),
): Generator<Tiling> {
  for (let tiling; (tiling = finish(nextTiling((period) => terms.torus(period, limit), periods)));) {
    const found = { ...tiling, height: terms.whole(boxOfSize({ ...tiling, depth: 1 })).height };
    if (terms.holdWhenRepeated(found)) yield found;
  }
}

const periodicOf = ({ isStrip }: Terms): string => (isStrip ? "{ x: true }" : "true");

function tilingOfMap(map: MapData, terms: Terms): Tiling {
  checkMap(map, "background");
  const { model, depth } = terms;
  const { width, height } = map;
  if (map.depth !== depth) badInput(`background has ${map.depth} layers, but the world has ${depth}`);
  if (terms.isStrip && height !== terms.height)
    badInput(`background has ${height} rows, but the world has ${terms.height}`);
  if (model.topology.name === "hex" && height % 2 && !terms.isStrip)
    badInput(`a hex background needs an even height, not ${height}`);
  const names = namesOf(model);
  const flags = map.tiles.map((tile) => names.single(names.find(tile) ?? names.blank));
  const limit = (canvas: Canvas): void =>
    eachCell(boxOfSize(map), (x, y, z, at) => canvas.allow(boxOfCell({ x, y, z }), flags[map.cells[at]]));
  for (const tiling of tilings(terms, limit, [{ width, height }])) return tiling;
  return badInput(
    `the background, a map of ${showSize(map)}, breaks a rule or a constraint when it is repeated; ` +
      `make it with periodic: ${periodicOf(terms)}, and find the place with verify`,
  );
}

export function backgroundsFor(given: Names | MapData | undefined, terms: Terms): Iterable<Tiling> {
  if (given === undefined) return tilings(terms);
  if (typeof given === "string" || Array.isArray(given)) {
    const tiles = namesOf(terms.model).flags(given, "background");
    return tilings(terms, (canvas) => canvas.allow(canvas.box, tiles));
  }
  if (typeof given !== "object")
    badInput(`background must be a tile name, a list of names or a map, not ${show(given)}`);
  return [tilingOfMap(given as MapData, terms)];
}

export function noBackground(given: Names | undefined, terms: Terms): never {
  const tiles = given === undefined ? "" : ` of ${showNames(given)} alone`;
  throw new TilewaveError(
    "no-map",
    `a World starts from a background that repeats, and no such pattern${tiles} was found with a period of up to ` +
      `${LONGEST_SHORT}×${LONGEST_SHORT}, or of ${LONG_PERIODS.map(({ width }) => `${width}²`).join(", ")}. ` +
      `Either the rules${terms.isEmpty ? "" : " and constraints"} cannot fill an endless ${terms.isStrip ? `strip of ${terms.height} rows` : "plane"} ` +
      `${terms.hasWay ? "with a way that these moves can take, " : ""}` +
      `${terms.model.kind === "tiled" || terms.isStrip ? "" : "(a sample learned with periodicInput: false often cannot) "}` +
      `or they need another period: then pass a map solved with periodic: ${periodicOf(terms)} as background`,
  );
}
