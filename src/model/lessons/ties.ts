// Tiles that always keep one offset from each other are one thing, such as a trunk and its crown. The rules hold those
// that share a side. These are the others.

import { remember } from "../../remember.js";
import { boxOfSize, eachLine, volume } from "../../topology/geometry.js";
import { UNPAINTED } from "../learned/palette.js";
import type { Ingredient, Tie } from "./data.js";
import { ingredientsOf, sumOver, type SampleFacts } from "./sample-facts.js";

const FURTHEST = 4;
/** Two things that occur less often may lie alike by chance. */
const LEAST_TIMES = 3;
/** More is a ground, and not a thing. */
const MOST_SHARE = 0.1;
const MOST_TIMES = 10_000;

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

/** The pairs of ingredients whose places have one shape, and begin near each other. */
function linksAmong(ingredients: readonly Ingredient[], places: readonly Place[][], layers: number): Tie[] {
  const shapes = new Map<string, number>();
  const starting = new Map<string, Ingredient[]>();
  const near = { x: 0, y: -FURTHEST, z: -layers, width: 1, height: 2 * FURTHEST + 1, depth: 2 * layers + 1 };
  const links: Tie[] = [];
  ingredients.forEach((one, at) => {
    const [[x, y, z, grid]] = places[at];
    const outline = places[at].map((place) => [place[0] - x, place[1] - y, place[2] - z, place[3]]).join();
    const isFirst = !shapes.has(outline);
    const shape = remember(shapes, outline, () => shapes.size);
    const keyAt = (dx: number, dy: number, dz: number): string => [shape, x + dx, y + dy, z + dz, grid].join();
    if (!isFirst) {
      eachLine(near, (dy, dz) => {
        for (let dx = -FURTHEST; dx <= FURTHEST; dx++)
          for (const other of starting.get(keyAt(dx, dy, dz)) ?? []) links.push({ one, other, offset: [dx, dy, dz] });
      });
    }
    remember(starting, keyAt(0, 0, 0), () => []).push(one);
  });
  return links;
}

const lengthOf = ({ offset }: Tie): number => offset.reduce((sum, step) => sum + Math.abs(step), 0);

export function findTies(facts: SampleFacts): Tie[] {
  const { model, grids, counts } = facts;
  // An offset on hexagons depends on the row.
  if (model.topology.name === "hex") return [];
  const most = Math.min(MOST_TIMES, MOST_SHARE * grids.reduce((sum, grid) => sum + volume(grid), 0));
  const rare = ingredientsOf(model, true).filter(({ tiles }) => {
    const times = sumOver(tiles, counts);
    return times >= LEAST_TIMES && times <= most;
  });
  const links = linksAmong(rare, placesOf(facts, rare), model.topology.name === "cube" ? FURTHEST : 0);
  // The shortest links that make each thing one are enough.
  const things = new Map<Ingredient, Ingredient[]>(rare.map((each) => [each, [each]]));
  function joins({ one, other }: Tie): boolean {
    const [small, large] = [things.get(one)!, things.get(other)!].sort((a, b) => a.length - b.length);
    if (small === large) return false;
    for (const each of small) things.set(each, large).get(each)!.push(each);
    return true;
  }
  return links.sort((a, b) => lengthOf(a) - lengthOf(b)).filter((tie) => joins(tie) && lengthOf(tie) > 1);
}
