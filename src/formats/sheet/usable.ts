/** Which tiles of a sheet make maps together, and how often each should be drawn. */
import type { Model } from "../../model/model.js";
import { allowedBeside, allows, classify, singleTilePatterns } from "../../model/rules.js";
import { edgeOf, unevenness } from "./edges.js";

/** The tiles that can have a neighbour on every side, which can in turn. */
export function surroundable({ tiles, rules }: Model): Set<number> {
  const left = new Set(tiles.keys());
  for (let before = Infinity; left.size < before;) {
    before = left.size;
    for (const tile of left)
      if (!rules.every((side) => allowedBeside(side, tile).some((other) => left.has(other)))) left.delete(tile);
  }
  return left;
}

/** The most tiles that can lie in one map. A sheet also holds pieces that join nothing else, and each would fill a map. */
export function largestFamily(model: Model): number[] {
  const unseen = surroundable(model);
  let largest = new Set<number>();
  for (const first of unseen) {
    const family = new Set([first]);
    for (const tile of family) {
      unseen.delete(tile);
      for (const side of model.rules)
        for (const other of allowedBeside(side, tile)) if (unseen.has(other)) family.add(other);
    }
    if (family.size > largest.size) largest = family;
  }
  return [...largest].sort((a, b) => a - b);
}

/** `kept` is in rising order. */
export function withOnly(model: Model, kept: readonly number[]): Model {
  const numbers = new Int32Array(model.tiles.length).fill(-1);
  kept.forEach((tile, number) => (numbers[tile] = number));
  const renumbered = (list: Uint16Array): Uint16Array =>
    list.filter((tile) => numbers[tile] >= 0).map((tile) => numbers[tile]);
  return {
    ...model,
    ...singleTilePatterns(kept.length),
    tiles: kept.map((tile) => model.tiles[tile]),
    weights: Float64Array.from(kept, (tile) => model.weights[tile]),
    rules: model.rules.map((side) => classify(kept.length, (tile) => renumbered(allowedBeside(side, kept[tile])))),
  };
}

/** How far the colours along an edge of ground may vary. A road that crosses the edge makes them vary more. */
const MOST_UNEVEN = 0.1;

/** Ground can fill an area alone, and nothing runs out of it. */
function isGround({ tiles, rules, topology }: Model, tile: number): boolean {
  return rules.every(
    (side, index) =>
      allows(side, tile, tile) && unevenness(edgeOf(tiles[tile].image!, topology.steps[0][index])) <= MOST_UNEVEN,
  );
}

/** A sheet has many borders for each ground, and a map few. So the grounds together weigh as much as all other tiles. */
export function groundWeights(model: Model): Float64Array {
  const areGround = model.tiles.map((_, tile) => isGround(model, tile));
  const grounds = areGround.filter(Boolean).length;
  const weight = Math.max(1, Math.round((areGround.length - grounds) / grounds));
  return Float64Array.from(areGround, (is) => (is ? weight : 1));
}
