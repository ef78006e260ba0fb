// Chooses a world's background, blocks and weights, so that it looks like a single solve of its model.

import type { Names } from "../constraints/names.js";
import type { MapData } from "../model/map.js";
import type { Model } from "../model/model.js";
import { Cache, remember } from "../remember.js";
import { LONG_PERIODS } from "../search/periodic.js";
import { boxOfSize, type Box } from "../topology/geometry.js";
import { backgroundsFor, noBackground, tilings } from "./background.js";
import { fill, type Footing } from "./block.js";
import { partsOf } from "./grid.js";
import { Layers } from "./layers.js";
import { USUAL_BLOCK_SIZE } from "./options.js";
import { freeTrials, mixOf, probe, strainOver, type Trials } from "./probe.js";
import type { Terms } from "./terms.js";

/** Backgrounds. Each costs about as much as a first view. */
const MOST_PROBED = 8;
/** Free trials go by entropy, so lines differ from them over any background. A wide one need only be no trap. */
const LEAST_LOOK = { usual: 0.87, narrow: 0.75, wide: 0.65 };
/** Where a rim moves the shares of a trial's tiles by more, usual blocks would not have the mix of a single solve. */
const MOST_DRIFT = 0.1;
/** Large blocks make a first view four times as slow. Larger rule sets drift little, and try another background first. */
const MOST_QUICK_PATTERNS = 128;
/** Large blocks are for models with large features, of which a shorter period is no fair sample. */
const WIDE_PERIOD = { width: 90, height: 90 };
/** What a later choice must gain over an earlier one, which has the longer period or the cheaper blocks. */
const CLEAR_GAIN = 1.1;
/** Above so many repairs for each decision, they take a third of the time or more. */
const MOST_STRAIN = 0.01;
/** The sides of the flat solve that is imitated, and of the piece of world on which each set of weights is tried. */
const SOLVE_SIDE = 256;
const PIECE_SIDE = 96;
/** Each takes as long as a piece of world. After a few, what is left to correct is chance. */
const FITTINGS = 4;
/** Added to both shares of a pattern, so that chance does not move the weight of a rare one. */
const RARE = 0.002;

type Given = Names | MapData | undefined;

interface Piece {
  readonly squares: readonly Uint16Array[];
  readonly work: number;
}

/** Those worth a try, in that order, each with the least look and the most drift that will do. */
function* candidates(terms: Terms, given: Given, sizes: readonly number[]): Generator<[Footing, number, number]> {
  const [usual = sizes[0], large] = sizes.filter((size) => size >= USUAL_BLOCK_SIZE);
  const quick = terms.model.weights.length <= MOST_QUICK_PATTERNS;
  const wide = tilings(terms, undefined, given === undefined && !terms.isStrip ? [WIDE_PERIOD] : []);
  let strained: boolean | undefined;
  let probed = 0;
  for (const background of backgroundsFor(given, terms)) {
    // The blocks of a strip have little rim for their size, so only the background is in question.
    strained ??= !terms.isStrip && usual <= USUAL_BLOCK_SIZE && strainOver(background, terms) > MOST_STRAIN;
    // Where a rim is hard to meet, small blocks come first. Stamps are discs, which a narrow sweep would cut up.
    const narrow = !terms.model.examples;
    if (strained) {
      const small = { background, blockSize: sizes[0], narrow };
      const chooses = narrow && probed === 0 && given === undefined;
      yield [chooses ? onEasiestBackground(small, terms) : small, LEAST_LOOK[narrow ? "narrow" : "usual"], 1];
    }
    const grows = large && !terms.isStrip && !strained && (quick || probed > 0 || given !== undefined);
    for (const blockSize of grows ? [usual, large] : [usual]) {
      if (blockSize > USUAL_BLOCK_SIZE)
        for (const background of wide) yield [{ background, blockSize }, LEAST_LOOK.wide, 1];
      yield [{ background, blockSize }, LEAST_LOOK.usual, grows && quick && blockSize < large ? MOST_DRIFT : 1];
    }
    if (++probed === MOST_PROBED) return;
  }
}

/** Takes the first footing that will do, or else the one that comes nearest to the model's look. */
function searchFooting(terms: Terms, given: Given, sizes: readonly number[]): Footing {
  const tried = terms.withoutWay();
  let free: Trials | undefined;
  let nearest: { footing: Footing; look: number } | undefined;
  for (const [footing, leastLook, mostDrift] of candidates(terms, given, sizes)) {
    const { look, drift } = probe(footing, tried, (free ??= freeTrials(tried)));
    if (look >= leastLook && drift <= mostDrift) return footing;
    if (!nearest || look > CLEAR_GAIN * nearest.look) nearest = { footing, look };
  }
  return nearest?.footing ?? noBackground(given as Names | undefined, terms);
}

const squareOf = (flatSide: number, { waveDepth: depth }: Terms): Box => {
  const side = Math.ceil(flatSide / Math.sqrt(depth));
  return boxOfSize({ width: side, height: side, depth });
};

/** The patterns of a small piece of a world, and the work that it took. It ends early once that is past `mostWork`. */
function pieceOn(footing: Footing, terms: Terms, seed: string, mostWork = Infinity): Piece {
  const layers = new Layers(terms, footing, seed);
  const squares: Uint16Array[] = [];
  for (const { x, y } of partsOf(squareOf(PIECE_SIDE, terms), footing.blockSize))
    if (layers.solver.work <= mostWork) squares.push(layers.square(x, y).patterns);
  return { squares, work: layers.solver.work };
}

/** Where rules conserve something, such as the height of land, some backgrounds are ten times as hard to meet as others. */
function onEasiestBackground(footing: Footing, terms: Terms): Footing {
  let easiest = { footing, work: pieceOn(footing, terms, "ease").work };
  const others = LONG_PERIODS.filter(({ width }) => width < footing.background.width);
  for (const background of tilings(terms, undefined, others)) {
    const { work } = pieceOn({ ...footing, background }, terms, "ease", easiest.work);
    if (CLEAR_GAIN * work < easiest.work) easiest = { footing: { ...footing, background }, work };
  }
  return easiest.footing;
}

/**
 * Inside a small rim, lines have to end sooner than in a single solve, so a world of small blocks has another mix of
 * tiles. Each round makes up for that: it scales every weight by how far its pattern fell short.
 */
function withFittedWeights(footing: Footing, terms: Terms): Footing {
  const { model } = terms;
  const single = footing.narrow && fill(terms.block(squareOf(SOLVE_SIDE, terms)), "mix");
  if (!single) return footing;
  const wanted = mixOf(model, [single.subarray(single.length >> 1)]);
  let fitted = model;
  for (let round = 0; round < FITTINGS; round++) {
    const found = mixOf(model, pieceOn({ ...footing, fitted }, terms, `mix ${round}`).squares);
    fitted = { ...model, weights: fitted.weights.map((old, at) => (old * (wanted[at] + RARE)) / (found[at] + RARE)) };
  }
  return { ...footing, fitted };
}

/** Of models that nothing else has a say in. They do not depend on the seed. */
const footings = new WeakMap<Model, Cache<Footing>>();

export function findFooting(terms: Terms, given: Given, sizes: readonly number[]): Footing {
  const find = (): Footing => withFittedWeights(searchFooting(terms, given, sizes), terms);
  if (given !== undefined || !terms.isEmpty) return find();
  return remember(footings, terms.model, () => new Cache<Footing>(4)).get(
    `${terms.height} ${terms.depth} ${sizes}`,
    find,
  );
}
