// Which tiles each cell of a sketch stands for.

import { refuseWord } from "../model/tags.js";
import type { Model, Tile } from "../model/model.js";
import { coreOf, distancesTo, twinsOf } from "../model/nearness.js";
import { pixelOfColor } from "../model/pixels.js";
import { meanColorsOf } from "../model/render/stamps.js";
import { fillsAlone } from "../model/rules.js";
import { remember } from "../remember.js";
import type { Sample } from "../model/learned/sample.js";
import type { Scope } from "./constraint.js";

const isColor = (name: string): boolean => /^#[\da-f]{8}$/.test(name);
/** Whether a word is that of a transparent pixel. */
export const isClear = (name: string): boolean => isColor(name) && pixelOfColor(name) >>> 31 === 0;
const channelsOf = (color: string): number[] => [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));

const groundsOfModels = new WeakMap<Model, number[]>();

/** The tiles that can cover an area alone. In an overlapping model, whose tiles have no rules, all count. */
export const groundsOf = (model: Model): number[] =>
  remember(groundsOfModels, model, () =>
    [...model.tiles.keys()].filter((tile) => model.kind === "overlapping" || fillsAlone(model.rules, tile)),
  );

/** Gives a function that finds the ground whose picture is nearest to a colour, with the tiles that can replace it. */
function colorMatcher(model: Model): (color: string) => readonly number[] {
  const colors = meanColorsOf(model.tiles).map(channelsOf);
  const grounds = groundsOf(model).length > 0 ? groundsOf(model) : [...model.tiles.keys()];
  const twins = new Map<number, number[]>();
  return (color) => {
    const wanted = channelsOf(color);
    const gaps = grounds.map((tile) => colors[tile].reduce((sum, value, at) => sum + Math.abs(value - wanted[at]), 0));
    const tile = grounds[gaps.reduce((best, gap, at) => (gap < gaps[best] ? at : best), 0)];
    return remember(twins, tile, () => (model.kind === "overlapping" ? [tile] : twinsOf(model, tile)));
  };
}

/** Tiles that cannot cover an area, such as a corner of a shore, stand for the grounds that lie nearest to them. */
function asGround(model: Model, tiles: readonly number[]): readonly number[] {
  const grounds = groundsOf(model);
  if (model.kind === "overlapping" || grounds.length === 0 || coreOf(model, tiles).length > 0) return tiles;
  const distances = distancesTo(model, tiles);
  const least = grounds.reduce((best, tile) => Math.min(best, distances[tile]), Infinity);
  return grounds.filter((tile) => distances[tile] === least);
}

/** A map whose list of tiles has such a form means each tile as it is. In any other sketch, a name covers all its forms. */
export const formIn = (sketch: Sample): Tile | undefined =>
  typeof sketch === "object" && "tiles" in sketch
    ? sketch.tiles.find(({ rotation, flipped, part }) => rotation || flipped || part)
    : undefined;

export function tilesOfWords(
  words: readonly Tile[],
  hasForms: boolean,
  { model, names }: Scope,
  stretched: boolean,
  user: string,
): (readonly number[])[] {
  let matchColor: ReturnType<typeof colorMatcher> | undefined;
  function tilesOf(word: Tile): readonly number[] {
    const { name } = word;
    const form = hasForms ? names.find(word) : undefined;
    if (form !== undefined) return [form];
    // A piece at its own size may be a map, whose words are names even where they are tags too.
    if (!stretched && names.formsOf(name).length > 0) return names.formsOf(name);
    if (stretched && names.has(`all:${name}`)) return names.indexesOf(`all:${name}`, user);
    if (names.has(name)) return names.indexesOf(name, user);
    if (!isColor(name)) refuseWord(name, user, model.tiles);
    return isClear(name) ? [] : (matchColor ??= colorMatcher(model))(name);
  }
  const grounds = new Map<readonly number[], readonly number[]>();
  return words
    .map(tilesOf)
    .map((tiles) => (stretched && tiles.length > 0 ? remember(grounds, tiles, () => asGround(model, tiles)) : tiles));
}
