import { badInput, checkNumber } from "../arguments.js";
import { variation, type Original } from "../goals/variation.js";
import { Palette, UNPAINTED } from "../model/learned/palette.js";
import { readSample, type Sample } from "../model/learned/sample.js";
import { flagsOf } from "../model/lessons/sample-facts.js";
import { seedBits } from "../seed.js";
import { boxOfSize, showSize } from "../topology/geometry.js";
import { linksOf } from "../topology/links.js";
import { nearest, type Space } from "../topology/space.js";
import { withKind, type Kind } from "./bind.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import { noiseOf } from "./fields/noise.js";
import { range } from "./fields/places.js";
import { wordsOver } from "./prefer.js";
import { formIn, tilesOfWords } from "./sketch-words.js";
import { joinWishes } from "./wishes/wishes.js";

export interface VaryConstraint {
  readonly kind: "vary";
  readonly map: Sample;
  readonly fraction: number;
}

export const VARY: Kind<VaryConstraint> = {
  name: "vary",
  bind: bindVary,
  keys: "map fraction",
  whyGlobal: "needs a map with edges",
};

const USUAL_VARIATION = 0.3;

/** The map is a variation of this one, in which about this part is made anew, in patches that the seed chooses. */
export const vary = /* @__PURE__ */ withKind(VARY, (map: Sample, fraction = USUAL_VARIATION): VaryConstraint => ({
  kind: "vary",
  map,
  fraction,
}));

/** In cells. Larger patches have room for other things than the old ones, and smaller ones spread the change. */
const PATCH_SIZE = 20;
/** A side view up to so high is cut into whole columns, since what stands on the ground needs the air above it. */
const MOST_COLUMN_HEIGHT = 2 * PATCH_SIZE;
/** Patches are drawn up to so many times, until their area is this near to the fraction. */
const DRAWS = 8;
const AREA_TOLERANCE = 0.05;
/** The places around a one-off that stay, which hold every window that shows it. */
const SPARED = 13;

/** Flags what makes a map this map: the places beside a commoner tile. In a blank map, that is all of them. */
function detailsOf(cells: Int32Array, space: Space): Uint8Array {
  const counts = new Int32Array(cells.reduce((most, word) => Math.max(most, word), 0) + 1);
  for (const word of cells) if (word !== UNPAINTED) counts[word]++;
  const { first, moves, sides } = linksOf(space);
  const details = new Uint8Array(cells.length);
  cells.forEach((word, place) => {
    for (let link = first[place]; sides[link] >= 0 && !details[place]; link++) {
      const other = cells[place + moves[link]];
      details[place] = +(other !== word && counts[other] >= counts[word]);
    }
  });
  return details.includes(1) ? details : details.fill(1);
}

/** Smooth numbers. Those of a place are at its index modulo their length, so that a patch runs through every layer. */
function levelsOf({ model, space }: Scope, seed: number): Float64Array {
  const { width, height, graph } = space;
  if (graph) {
    const levels = new Float64Array(width).fill(width);
    nearest(space, (seed >>> 0) % width, width).forEach((node, rank) => (levels[node] = rank));
    return levels;
  }
  const isUpright = space.topology.name !== "cube" && (model.ground ?? model.examples?.upright);
  const rows = isUpright && height <= MOST_COLUMN_HEIGHT ? 1 : height;
  const size = Math.min(PATCH_SIZE, Math.max(width, rows) / 2);
  const noise = noiseOf(size, seed, { ...space, depth: 1 }, { octaves: 1 });
  return noise({ xs: range(0, width), ys: range(0, rows), zs: [0] });
}

/** Flags patches that hold this part of the details, since patches of bare sky or sea would change nothing. */
function patchesOver(details: Uint8Array, fraction: number, scope: Scope): Uint8Array {
  if (fraction % 1 === 0) return details.map(() => fraction);
  const count = details.reduce((sum, flag) => sum + flag, 0);
  let best = { patches: details, miss: Infinity };
  for (let draw = 0; draw < DRAWS && best.miss > AREA_TOLERANCE; draw++) {
    const levels = levelsOf(scope, seedBits(`vary ${scope.seed}`, draw)[0]);
    const found = new Float64Array(count);
    for (let place = 0, at = 0; at < count; place++) if (details[place]) found[at++] = levels[place % levels.length];
    const cut = found.sort()[Math.floor(fraction * count)];
    const patches = details.map((_, place) => +(levels[place % levels.length] <= cut));
    const miss = Math.abs(patches.reduce((sum, flag) => sum + flag, 0) / patches.length - fraction);
    if (miss < best.miss) best = { patches, miss };
  }
  return best.patches;
}

/** A variation has the start and the goal of its map, on the same ground. */
function spareOneOffs(
  patches: Uint8Array,
  tilesAt: (place: number) => readonly number[],
  { model, space }: Scope,
): void {
  const oneOffs = new Set(model.examples?.lessons?.oneOffs.flatMap(({ tiles }) => tiles));
  for (let place = 0; oneOffs.size > 0 && place < patches.length; place++)
    if (tilesAt(place).some((tile) => oneOffs.has(tile)))
      for (const near of nearest(space, place, SPARED)) patches[near] = 0;
}

function bindVary({ map, fraction = USUAL_VARIATION }: VaryConstraint, scope: Scope): BoundConstraint {
  const { space } = scope;
  const palette = new Palette();
  const grid = readSample(map, "the map of vary", palette);
  if (showSize(grid) !== showSize(space))
    badInput(`the map of vary is ${showSize(grid)}, not ${showSize(space)}; a variation has the size of its map`);
  checkNumber(fraction, "the fraction of vary (0.3 is 30%)", 0, 1);
  const words = tilesOfWords(palette.tiles, formIn(map) !== undefined, scope, false, "vary");
  const details = detailsOf(grid.cells, space);
  const patches = patchesOver(details, fraction, scope);
  if (fraction < 1) spareOneOffs(patches, (place) => words[grid.cells[place]] ?? [], scope);
  const kept = grid.cells.map((word, place) => (patches[place] ? UNPAINTED : word));
  const flags = words.map((tiles) => (tiles.length > 0 ? flagsOf(tiles, scope.model) : undefined));
  const original: Original = { tilesAt: (place) => flags[grid.cells[place]], patches, details };
  const box = boxOfSize(space);
  return {
    describe: () => `vary(${showSize(grid)}, ${fraction})`,
    sketch: {
      box,
      stretched: false,
      words,
      wordsAt: wordsOver({ ...grid, cells: kept }, box, scope),
      goal: (site) => variation(site, original),
    },
    joinWishes,
    check(): void {},
  };
}
