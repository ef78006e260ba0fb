// A cell of a layered map is a stack of tiles, and an example shows few of the stacks that could lie side by side.
// Each layer shows what fits on it, so two stacks may touch if they fit on every layer.

import { remember } from "../../remember.js";
import type { Model, SideRules, Tile } from "../model.js";
import { allowedBeside, classify } from "../rules.js";

/** Every pair of stacks is tried, so a model with more keeps the pairs that its examples have. */
const MOST_STACKS = 2048;

/** What the reader of Tiled maps puts in a tile's `data`. Numbers mean the same tiles only within one layout. */
interface Stacked {
  readonly tiled?: { readonly layout?: unknown; readonly gids?: readonly number[] };
}

/** For each layer, a number for what each tile has on it. */
function layersOf(tiles: readonly Tile[]): Uint16Array[] {
  const stacks = tiles.map(({ data }) => (data as Stacked | undefined)?.tiled);
  if (!stacks.every((stack) => stack?.gids && stack.layout === stacks[0]!.layout)) return [];
  return stacks[0]!.gids!.map((_, layer) => {
    const numbers = new Map<string, number>();
    return Uint16Array.from(tiles, ({ rotation, flipped }, tile) =>
      remember(numbers, `${stacks[tile]!.gids![layer]} ${rotation} ${flipped}`, () => numbers.size),
    );
  });
}

export function rulesByLayer({ tiles, rules }: Model): readonly SideRules[] {
  const layers = tiles.length <= MOST_STACKS ? layersOf(tiles) : [];
  if (layers.length < 2) return rules;
  const all = Uint16Array.from(tiles.keys());
  return rules.map((side) => {
    const seen = layers.map((layer) => {
      const beside: Set<number>[] = [];
      for (const tile of all)
        for (const other of allowedBeside(side, tile)) (beside[layer[tile]] ??= new Set()).add(layer[other]);
      return beside;
    });
    return classify(tiles.length, (tile) =>
      layers.reduce((left, layer, index) => left.filter((other) => seen[index][layer[tile]]?.has(layer[other])), all),
    );
  });
}
