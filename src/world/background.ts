import { badInput, show } from "../arguments.js";
import { showSize } from "../constraints/areas.js";
import type { Canvas } from "../constraints/constraint.js";
import { namesOf, showNames, type Names } from "../constraints/names.js";
import { TilewaveError } from "../errors.js";
import { checkMap, type MapData } from "../model/map.js";
import type { Model } from "../model/model.js";
import { Cache, remember } from "../remember.js";
import { LONG_PERIODS, LONGEST_SHORT, nextTiling, shortPeriods } from "../search/periodic.js";
import { finish } from "../search/task.js";
import { boxOfCell, boxOfSize, eachLine } from "../topology/geometry.js";
import { USUAL_BLOCK_SIZE } from "./options.js";
import { repeated, type Tiling } from "../search/patterns.js";
import type { Footing } from "./block.js";
import { withFittedWeights } from "./mix.js";
import { freeTrials, probe, strainOver, type Trials } from "./probe.js";
import type { Terms } from "./terms.js";

/** Of so many tilings of a long period, the liveliest is taken. */
const DRAWS = 6;
const MOST_PROBED = 8;
/** Free trials go by entropy, so lines differ from them somewhat over any background. */
const FAITHFUL_ENOUGH = { usual: 0.87, narrow: 0.75 };
/** Where a rim moves the shares of a trial's tiles by more, small blocks would not have the mix of a single solve. */
const MOST_DRIFT = 0.1;
/** Large blocks make a first view four times as slow. Larger rule sets cannot afford that, and drift little in a world. */
const MOST_QUICK_PATTERNS = 128;
/** Large blocks are for models with large features, of which a shorter period is no fair sample. */
const WIDE_PERIOD = { width: 90, height: 90 };
/** What a later choice must gain over an earlier one, which has the longer period or the cheaper method. */
const CLEAR_GAIN = 1.1;
/** Above so many repairs for each decision, they take a third of the time or more. */
const MOST_STRAIN = 0.01;
/** The blocks that it takes to see whether rules are hard, and to compare backgrounds, whose bad places are few. */
const GLANCE = 3;
const SURVEY = 60;

/** On a torus a cell is not kept apart from itself, but in the plane it must be from its copies. */
function holdsWhenRepeated(tiling: Tiling, terms: Terms): boolean {
  const { rim, waveDepth: depth } = terms;
  return terms.holdIn(repeated(tiling, boxOfSize({ width: tiling.width + rim, height: tiling.height + rim, depth })));
}

/** A long period looks like any other map of the model, so it leans on the blocks above less than a plain one does. */
function* tilings(
  terms: Terms,
  limit?: (canvas: Canvas) => void,
  periods = [...LONG_PERIODS, ...shortPeriods(terms.model)],
  draws = DRAWS,
): Generator<Tiling> {
  for (let tiling; (tiling = finish(nextTiling((period) => terms.torus(period, limit), periods, draws)));) {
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

type Method = Omit<Footing, "background">;

/** Those worth a try, in that order. Where a pinned rim is hard to meet, small blocks come first, swept narrowly. */
function methodsFor(background: Tiling, terms: Terms, sizes: readonly number[]): Method[] {
  const usual = sizes
    .filter((size) => size >= USUAL_BLOCK_SIZE || sizes.length === 1)
    .map((blockSize): Method => ({ blockSize }));
  if (sizes[0] > USUAL_BLOCK_SIZE) return usual;
  if (strainOver({ background, blockSize: USUAL_BLOCK_SIZE }, terms, GLANCE) <= MOST_STRAIN) return usual;
  // Stamps are discs, which lines would cut up.
  return [{ blockSize: sizes[0], narrow: !terms.model.examples }, usual[0]];
}

/** Takes the first footing that keeps the model's look with ease. Otherwise the look counts first, and then ease. */
function searchFooting(terms: Terms, given: Names | MapData | undefined, sizes: readonly number[]): Footing {
  let methods: Method[] | undefined;
  let free: Trials | undefined;
  let nearest: { footing: Footing; look: number } | undefined;
  let easiest: { footing: Footing; strain: number } | undefined;
  let probed = 0;
  for (const background of candidates(given, terms)) {
    methods ??= methodsFor(background, terms, sizes);
    free ??= freeTrials(terms, USUAL_BLOCK_SIZE * Math.ceil(terms.rim / 4));
    for (const method of methods) {
      const footing = { background, ...method };
      const { look, drift } = probe(footing, terms, free);
      if (!nearest || look > CLEAR_GAIN * nearest.look) nearest = { footing, look };
      if (look < FAITHFUL_ENOUGH[method.narrow ? "narrow" : "usual"]) continue;
      if (
        drift > MOST_DRIFT &&
        terms.model.weights.length <= MOST_QUICK_PATTERNS &&
        methods.at(-1)!.blockSize > USUAL_BLOCK_SIZE
      )
        return { background, ...methods.at(-1)! };
      const strain = methods[0].narrow ? strainOver(footing, terms, SURVEY) : 0;
      if (strain <= MOST_STRAIN) return footing;
      if (!easiest || strain < easiest.strain) easiest = { footing, strain };
      break;
    }
    // A short period leans on the mix of tiles, so ease alone is no reason to go on to those.
    if (++probed >= (easiest ? LONG_PERIODS.length : MOST_PROBED)) break;
  }
  return (easiest ?? nearest)?.footing ?? noBackground(given as Names | undefined, terms);
}

/** Makes the mix of a world's tiles that of a single solve, as far as a background or weights can. */
function refined(footing: Footing, terms: Terms, ownBackground: boolean): Footing {
  if (footing.narrow) return withFittedWeights(footing, terms);
  if (footing.blockSize <= USUAL_BLOCK_SIZE || ownBackground) return footing;
  const [wide] = tilings(terms, undefined, [WIDE_PERIOD], 1);
  if (!wide) return footing;
  const widened = { ...footing, background: wide };
  const free = freeTrials(terms, footing.blockSize / 2);
  const lookOf = (each: Footing): number => probe({ ...each, blockSize: each.blockSize / 2 }, terms, free).look;
  const look = lookOf(widened);
  return look >= FAITHFUL_ENOUGH.usual || CLEAR_GAIN * look >= lookOf(footing) ? widened : footing;
}

/** Of models that nothing else has a say in. They do not depend on the seed. */
const footings = new WeakMap<Model, Cache<Footing>>();

export function findFooting(terms: Terms, given: Names | MapData | undefined, sizes: readonly number[]): Footing {
  const { model, depth, isEmpty } = terms;
  const find = (): Footing => refined(searchFooting(terms, given, sizes), terms, given !== undefined);
  if (given !== undefined || !isEmpty) return find();
  const known = remember(footings, model, () => new Cache<Footing>(4));
  return known.get(`${depth} ${sizes}`, find);
}
