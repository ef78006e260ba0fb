// Which tiles each cell of a sketch stands for.

import { refuseWord } from "../model/tags.js";
import type { Model, Tile } from "../model/model.js";
import { coreOf, distancesTo, twinsOf } from "../model/nearness.js";
import { pixelOfColor } from "../model/pixels.js";
import { tileStamps } from "../model/render/stamps.js";
import { allowedBeside } from "../model/rules.js";
import { remember } from "../remember.js";
import type { Scope } from "./constraint.js";

const USER = "prefer";
const channelsOf = (pixel: number): number[] => [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255];

const groundsOfModels = new WeakMap<Model, number[]>();

/** The tiles that can cover an area alone. In an overlapping model, whose tiles have no rules, all count. */
const groundsOf = (model: Model): number[] =>
  remember(groundsOfModels, model, () =>
    [...model.tiles.keys()].filter((tile) => model.kind === "overlapping" || model.rules.every((rule) => allowedBeside(rule, tile).includes(tile))),
  );

/** Gives a function that finds the ground whose picture is nearest to a colour, with the tiles that can replace it. */
function colorMatcher(model: Model): (color: string) => readonly number[] {
  const stamps = tileStamps(model.tiles, "square");
  const grounds = groundsOf(model);
  const looks = (grounds.length > 0 ? grounds : [...model.tiles.keys()]).map((tile) => {
    const mean = [0, 0, 0];
    const pixels = stamps.of(tile);
    for (const pixel of pixels) channelsOf(pixel).forEach((value, channel) => (mean[channel] += value / pixels.length));
    return { tile, mean };
  });
  const twins = new Map<number, number[]>();
  return (color) => {
    const wanted = channelsOf(pixelOfColor(color));
    const gaps = looks.map(({ mean }) => mean.reduce((sum, value, at) => sum + Math.abs(value - wanted[at]), 0));
    const { tile } = looks[gaps.reduce((best, gap, at) => (gap < gaps[best] ? at : best), 0)];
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

/** A sketch that has turned tiles or modules means each form as it is. Otherwise a name covers all of its forms. */
export function tilesOfWords(words: readonly Tile[], { model, names }: Scope, stretched: boolean): (readonly number[])[] {
  const hasForms = words.some(({ rotation, flipped, part }) => rotation || flipped || part);
  let matchColor: ReturnType<typeof colorMatcher> | undefined;
  function tilesOf(word: Tile): readonly number[] {
    const { name, color } = word;
    const form = hasForms ? names.find(word) : undefined;
    if (form !== undefined) return [form];
    if (names.has(name)) return names.indexesOf(name, USER);
    if (name !== color) refuseWord(name, USER, model.tiles);
    return pixelOfColor(name) >>> 31 ? (matchColor ??= colorMatcher(model))(name) : [];
  }
  const grounds = new Map<readonly number[], readonly number[]>();
  return words
    .map(tilesOf)
    .map((tiles) => (stretched && tiles.length > 0 ? remember(grounds, tiles, () => asGround(model, tiles)) : tiles));
}
