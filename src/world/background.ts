import { badInput, show } from "../arguments.js";
import { showSize } from "../constraints/areas.js";
import type { Canvas } from "../constraints/constraint.js";
import { namesOf, showNames, type Names } from "../constraints/names.js";
import { TilewaveError } from "../errors.js";
import { checkMap, type MapData } from "../model/map.js";
import type { Model } from "../model/model.js";
import { remember } from "../remember.js";
import {
  fillPeriod,
  LONGEST_PERIOD,
  shortPeriods,
  type Period,
  type PeriodicFill,
  type Torus,
} from "../solver/periodic.js";
import { finish } from "../solver/task.js";
import { boxOfCell, boxOfSize, eachLine } from "../topology/geometry.js";
import { Cache } from "./cache.js";
import { rankMethods, USUAL_BLOCK_SIZE, type Method } from "./methods.js";
import { repeated } from "./patch.js";
import { faithfulness, freeTrials, liveliness, type Trials } from "./probe.js";
import type { Terms } from "./terms.js";

/**
 * A large period looks like any other map of the model, so it leans on the blocks above less than a plain one does.
 * These have many divisors, for rules with a rhythm, and none divides a block size, so neighbouring blocks differ.
 */
const LARGE_PERIODS = [30, 24, 28].map((side) => ({ width: side, height: side }));
/** Of so many fills of a large period, the liveliest is taken. */
const DRAWS = 6;
const MOST_PROBED = 8;
const FAITHFUL_ENOUGH = 0.87;
/** What a later choice must gain over an earlier one, which has the larger period or the cheaper method. */
const CLEAR_GAIN = 1.1;

/** What a world is built on. */
export interface Footing extends Method {
  readonly background: PeriodicFill;
}

/** On a torus a cell is not kept apart from itself, but in the plane it must be from its copies. */
function holdsWhenRepeated(fill: PeriodicFill, terms: Terms): boolean {
  const { rim, waveDepth: depth } = terms;
  return terms.holdIn(repeated(fill, boxOfSize({ width: fill.width + rim, height: fill.height + rim, depth })));
}

function* fills(terms: Terms, limit?: (canvas: Canvas) => void): Generator<PeriodicFill> {
  const torus: Torus = (period) => terms.torus(period, limit);
  const draw = (period: Period, seed: number): PeriodicFill[] => {
    const fill = finish(fillPeriod(torus, period, `${seed} ${period.width} ${period.height}`));
    return fill && holdsWhenRepeated(fill, terms) ? [fill] : [];
  };
  for (const period of LARGE_PERIODS) {
    const drawn: PeriodicFill[] = [];
    // A second failure ends it, since the period may be impossible and each failure is slow.
    for (let seed = 0; seed < Math.min(DRAWS, drawn.length + 2); seed++) drawn.push(...draw(period, seed));
    if (drawn.length > 0) yield drawn.reduce((best, fill) => (liveliness(fill) > liveliness(best) ? fill : best));
  }
  for (const period of shortPeriods(terms.model)) yield* draw(period, 0);
}

function fillOfMap(map: MapData, terms: Terms): PeriodicFill {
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
  const fill = finish(fillPeriod((period) => terms.torus(period, limit), { width, height }));
  if (fill && holdsWhenRepeated(fill, terms)) return fill;
  return badInput(
    `the background, a map of ${showSize(map)}, breaks a rule or a constraint when it is repeated; ` +
      "make it with periodic: true, and find the place with verify",
  );
}

function candidates(given: Names | MapData | undefined, terms: Terms): Iterable<PeriodicFill> {
  if (given === undefined) return fills(terms);
  if (typeof given === "string" || Array.isArray(given)) {
    const tiles = namesOf(terms.model).flags(given, "background");
    return fills(terms, (canvas) => canvas.allow(canvas.box, tiles));
  }
  if (typeof given !== "object")
    badInput(`background must be a tile name, a list of names or a map, not ${show(given)}`);
  return [fillOfMap(given as MapData, terms)];
}

function noBackground(given: Names | undefined, terms: Terms): never {
  const tiles = given === undefined ? "" : ` of ${showNames(given)} alone`;
  throw new TilewaveError(
    "no-map",
    `a World starts from a background that repeats, and no such pattern${tiles} was found with a period of up to ` +
      `${LONGEST_PERIOD}×${LONGEST_PERIOD}, or of ${LARGE_PERIODS.map(({ width }) => `${width}²`).join(", ")}. ` +
      `Either the rules${terms.isEmpty ? "" : " and constraints"} cannot fill an endless plane ` +
      `${terms.model.kind === "tiled" ? "" : "(a sample learned with periodicInput: false often cannot) "}` +
      "or they need another period: then pass a map solved with periodic: true as background",
  );
}

/** Takes the first background that keeps the model's look, with the first method that does, or else the best. */
function searchFooting(terms: Terms, given: Names | MapData | undefined, sizes: readonly number[]): Footing {
  let methods: Method[] | undefined;
  let free: Trials | undefined;
  let best: (Footing & { score: number }) | undefined;
  let probed = 0;
  for (const background of candidates(given, terms)) {
    methods ??= rankMethods(background, terms, sizes);
    free ??= freeTrials(terms, USUAL_BLOCK_SIZE * Math.ceil(terms.rim / 4));
    for (const method of methods) {
      const score = faithfulness(background, terms, method, free);
      if (score >= FAITHFUL_ENOUGH) return { background, ...method };
      if (!best || score > CLEAR_GAIN * best.score) best = { background, ...method, score };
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
