// Tiles that always keep one offset from each other are one thing, such as a trunk and its crown. The rules hold those
// that share a side. These are the others.

import { boxOfSize, eachLine, volume } from "../../topology/geometry.js";
import { UNPAINTED } from "../learned/palette.js";
import type { Ingredient, Tie } from "./data.js";
import { ingredientsOf, sumOver, type SampleFacts } from "./sample-facts.js";

const FURTHEST = 4;
/** Two things that occur less often may lie alike by chance. */
const LEAST_TIMES = 3;
/** More is a ground, and not a thing. */
const MOST_SHARE = 0.1;

type Place = readonly [x: number, y: number, z: number, grid: number];

/** In the order of the cells, so that two ingredients that are tied have their places in the same order. */
function placesOf({ grids, counts }: SampleFacts, ingredients: readonly Ingredient[]): Place[][] {
  const places = ingredients.map((): Place[] => []);
  const listsOf = Array.from(counts, (): Place[][] => []);
  ingredients.forEach(({ tiles }, at) => tiles.forEach((tile) => listsOf[tile].push(places[at])));
  grids.forEach(({ cells, ...size }, grid) =>
    eachLine(boxOfSize(size), (y, z) => {
      for (let x = 0, at = size.width * (y + size.height * z); x < size.width; x++, at++)
        if (cells[at] !== UNPAINTED) for (const list of listsOf[cells[at]]) list.push([x, y, z, grid]);
    }),
  );
  return places;
}

export function findTies(facts: SampleFacts): Tie[] {
  const { model, grids, counts } = facts;
  // An offset on hexagons depends on the row.
  if (model.topology.name === "hex") return [];
  const most = MOST_SHARE * grids.reduce((sum, grid) => sum + volume(grid), 0);
  const rare = ingredientsOf(model, true).filter(
    ({ tiles }) => sumOver(tiles, counts) >= LEAST_TIMES && sumOver(tiles, counts) <= most,
  );
  const ingredients = rare.filter(({ tiles }) =>
    rare.some((other) => other.tiles !== tiles && sumOver(other.tiles, counts) === sumOver(tiles, counts)),
  );
  const places = placesOf(facts, ingredients);
  const links: (Tie & { length: number })[] = [];
  places.forEach((first, a) =>
    places.slice(0, a).forEach((second, b) => {
      if (first.length !== second.length) return;
      const [x, y, z, grid] = second[0].map((value, axis) => value - first[0][axis]);
      if (grid || Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > FURTHEST) return;
      if (first.every((place, at) => [x, y, z, 0].every((step, axis) => place[axis] + step === second[at][axis])))
        links.push({
          one: ingredients[a],
          other: ingredients[b],
          offset: [x, y, z],
          length: Math.abs(x) + Math.abs(y) + Math.abs(z),
        });
    }),
  );
  // The shortest links that make each thing one are enough.
  const things = new Map(ingredients.map((ingredient) => [ingredient, ingredient]));
  const thingOf = (ingredient: Ingredient): Ingredient =>
    things.get(ingredient) === ingredient ? ingredient : thingOf(things.get(ingredient)!);
  return links
    .sort((a, b) => a.length - b.length)
    .filter(({ one, other }) => thingOf(one) !== thingOf(other) && things.set(thingOf(one), thingOf(other)))
    .flatMap(({ length, ...tie }) => (length > 1 ? tie : []));
}
