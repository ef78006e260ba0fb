import { badInput, show } from "../arguments.js";
import { showSize } from "../constraints/areas.js";
import type { Canvas } from "../constraints/constraint.js";
import { namesOf, showNames, type Names } from "../constraints/names.js";
import { TilewaveError } from "../errors.js";
import { checkMap, type MapData } from "../model/map.js";
import type { Model } from "../model/model.js";
import { remember } from "../remember.js";
import { LONG_PERIODS, LONGEST_SHORT, nextTiling, shortPeriods } from "../search/periodic.js";
import { finish } from "../search/task.js";
import { boxOfCell, boxOfSize, eachLine } from "../topology/geometry.js";
import { Cache } from "./cache.js";
import { USUAL_BLOCK_SIZE } from "./options.js";
import { repeated, type Tiling } from "../search/patterns.js";
import { freeVariety, suitableSizes, varietyOver } from "./probe.js";
import type { Terms } from "./terms.js";

/** Of so many tilings of a long period, the liveliest is taken. */
const DRAWS = 6;
const MOST_PROBED = 8;
/** The share of a model's variety that a background must leave it. */
const VARIED_ENOUGH = 0.75;

/** What a world is built on. */
export interface Footing {
  readonly blockSize: number;
  readonly background: Tiling;
}

/** On a torus a cell is not kept apart from itself, but in the plane it must be from its copies. */
function holdsWhenRepeated(tiling: Tiling, terms: Terms): boolean {
  const { rim, waveDepth: depth } = terms;
  return terms.holdIn(repeated(tiling, boxOfSize({ width: tiling.width + rim, height: tiling.height + rim, depth })));
}

/** A long period looks like any other map of the model, so it leans on the blocks above less than a plain one does. */
function* tilings(terms: Terms, limit?: (canvas: Canvas) => void): Generator<Tiling> {
  const periods = [...LONG_PERIODS, ...shortPeriods(terms.model)];
  for (let tiling; (tiling = finish(nextTiling((period) => terms.torus(period, limit), periods, DRAWS)));) {
    if (holdsWhenRepeated(tiling, terms)) yield tiling;
  }
}

function tilingOfMap(map: MapData, terms: Terms): Tiling {
  checkMap(map, "background");
  const { model, depth } = terms;
  const { width, height } = map;
  if (map.depth !== depth) badInput(`background has ${map.depth} layers, but the world has ${depth}`);
  if (model.topology.name === "hex" && height % 2) badInput(`a hex background needs an even height, not ${height}`);
  const names = namesOf(model);
  const flags = map.tiles.map((tile) => names.single(names.find(tile) ?? names.blank));
  const limit = (canvas: Canvas): void =>
    eachLine(boxOfSize(map), (y, z) => {
      const line = width * (y + height * z);
      for (let x = 0; x < width; x++) canvas.allow(boxOfCell({ x, y, z }), flags[map.cells[line + x]]);
    });
  const tiling = finish(nextTiling((period) => terms.torus(period, limit), [{ width, height }]));
  if (tiling && holdsWhenRepeated(tiling, terms)) return tiling;
  return badInput(
    `the background, a map of ${showSize(map)}, breaks a rule or a constraint when it is repeated; ` +
      "make it with periodic: true, and find the place with verify",
  );
}

function candidates(given: Names | MapData | undefined, terms: Terms): Iterable<Tiling> {
  if (given === undefined) return tilings(terms);
  if (typeof given === "string" || Array.isArray(given)) {
    const tiles = namesOf(terms.model).flags(given, "background");
    return tilings(terms, (canvas) => canvas.allow(canvas.box, tiles));
  }
  if (typeof given !== "object")
    badInput(`background must be a tile name, a list of names or a map, not ${show(given)}`);
  return [tilingOfMap(given as MapData, terms)];
}

function noBackground(given: Names | undefined, terms: Terms): never {
  const tiles = given === undefined ? "" : ` of ${showNames(given)} alone`;
  throw new TilewaveError(
    "no-map",
    `a World starts from a background that repeats, and no such pattern${tiles} was found with a period of up to ` +
      `${LONGEST_SHORT}×${LONGEST_SHORT}, or of ${LONG_PERIODS.map(({ width }) => `${width}²`).join(", ")}. ` +
      `Either the rules${terms.isEmpty ? "" : " and constraints"} cannot fill an endless plane ` +
      `${terms.model.kind === "tiled" ? "" : "(a sample learned with periodicInput: false often cannot) "}` +
      "or they need another period: then pass a map solved with periodic: true as background",
  );
}

/** Takes the first background that keeps the model's look, with the first block size that does, or else the best. */
function searchFooting(terms: Terms, given: Names | MapData | undefined, sizes: readonly number[]): Footing {
  let suitable: readonly number[] | undefined;
  let free: number | undefined;
  let best: (Footing & { variety: number }) | undefined;
  let probed = 0;
  for (const background of candidates(given, terms)) {
    free ??= freeVariety(terms, USUAL_BLOCK_SIZE * Math.ceil(terms.rim / 4));
    for (const blockSize of (suitable ??= suitableSizes(background, terms, sizes))) {
      const variety = varietyOver(background, terms, blockSize);
      if (variety > VARIED_ENOUGH * free) return { background, blockSize };
      if (!best || variety > best.variety) best = { background, blockSize, variety };
    }
    if (++probed === MOST_PROBED) break;
  }
  return best ?? noBackground(given as Names | undefined, terms);
}

/** Of models that nothing else has a say in. They do not depend on the seed. */
const footings = new WeakMap<Model, Cache<Footing>>();

export function findFooting(terms: Terms, given: Names | MapData | undefined, sizes: readonly number[]): Footing {
  const { model, depth, isEmpty } = terms;
  if (given !== undefined || !isEmpty) return searchFooting(terms, given, sizes);
  const known = remember(footings, model, () => new Cache<Footing>(4));
  return known.get(`${depth} ${sizes}`, () => searchFooting(terms, given, sizes));
}
