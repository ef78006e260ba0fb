// What each example has exactly once, such as a start.

import { remember } from "../../remember.js";
import { volume } from "../../topology/geometry.js";
import { eachNeighbour, pointOfIndex } from "../../topology/space.js";
import { countTiles } from "../learned/learning.js";
import { UNPAINTED } from "../learned/palette.js";
import { allows } from "../rules.js";
import { indexWords, refuseWord } from "../tags.js";
import type { Ingredient, OneOff } from "./data.js";
import { ingredientsOf, MANY_TILES, spaceOfGrid, sumOver, type SampleFacts } from "./sample-facts.js";

/** A tile that occurs so often is ordinary. */
const LEAST_ORDINARY = 4;
/** In a large tile set, more lone tiles than these may be decorations, and then surely are. */
const AMONG_MANY = { markers: 2, decorations: 8 };
/** A smaller example is a swatch of rules, in which most tiles occur once. */
const LEAST_CELLS = 60;
/** With more tiles that occur once, the example is a picture. */
const MOST_SINGLES = 300;

function located({ model, grids }: SampleFacts, ingredient: Ingredient): OneOff[] {
  for (const [grid, each] of grids.entries()) {
    const place = ingredient.tiles.map((tile) => each.cells.indexOf(tile)).find((found) => found >= 0);
    if (place !== undefined)
      return [{ ...ingredient, grid, at: { z: 0, ...pointOfIndex(spaceOfGrid(each, model), place) } }];
  }
  return [];
}

/** It is no part of something larger if an ordinary tile could take its place. */
function isLone({ model, grids, counts }: SampleFacts, { grid, at }: OneOff): boolean {
  const { cells } = grids[grid];
  let fitting = [...counts.keys()].filter((tile) => counts[tile] >= LEAST_ORDINARY);
  eachNeighbour(spaceOfGrid(grids[grid], model), at.x, at.y, at.z, (place, side) => {
    if (cells[place] !== UNPAINTED) fitting = fitting.filter((tile) => allows(model.rules[side], tile, cells[place]));
  });
  return fitting.length > 0;
}

export function findOneOffs(facts: SampleFacts, given?: readonly string[]): OneOff[] {
  const { model, grids, counts } = facts;
  const words = indexWords(model.tiles);
  if (given) {
    const tilesOf = (name: string): number[] => words.get(name) ?? refuseWord(name, "once", model.tiles);
    return given.flatMap((name) => located(facts, { name, tiles: tilesOf(name) }));
  }
  const countsInEach = new Map<number, Float64Array>();
  const isOnceInEach = ({ tiles }: Ingredient): boolean =>
    sumOver(tiles, counts) === grids.length &&
    grids.every(
      (grid, at) =>
        sumOver(
          tiles,
          remember(countsInEach, at, () => countTiles([grid], counts.length)),
        ) === 1,
    );
  const kinds = new Map(
    model.tiles.flatMap(({ objects = [] }) => objects.map(({ tag, most }) => [tag, most] as const)),
  );
  const objects = [...kinds.keys()]
    .map((name) => ({ name, tiles: words.get(name) ?? [] }))
    .filter((ingredient) => kinds.get(ingredient.name) === 1 || isOnceInEach(ingredient));
  const taken = new Set(objects.flatMap(({ tiles }) => tiles));
  const singles = ingredientsOf(model, false).filter(
    (ingredient) =>
      isOnceInEach(ingredient) && !ingredient.tiles.some((tile) => taken.has(tile) || model.tiles[tile].part),
  );
  const lone = (volume(grids[0]) < LEAST_CELLS || singles.length > MOST_SINGLES ? [] : singles)
    .flatMap((ingredient) => located(facts, ingredient))
    .filter((each) => isLone(facts, each) && !taken.has(each.tiles[0]) && taken.add(each.tiles[0]));
  const mayRecur = counts.length > MANY_TILES && lone.length > AMONG_MANY.markers;
  const kept = mayRecur && lone.length > AMONG_MANY.decorations ? [] : lone.map((each) => ({ ...each, mayRecur }));
  return [...objects.flatMap((ingredient) => located(facts, ingredient)), ...kept];
}
