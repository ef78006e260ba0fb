/** A seed's map depends on the order of the tiles, and a JSON object has none. So a file's tiles go by name, or by a list. */
import type { Model } from "../../model/model.js";
import { allowedBeside, classify } from "../../model/rules.js";
import { remember } from "../../remember.js";

const isRising = (order: readonly number[]): boolean => order.every((tile, place) => tile === place);

/** The same tile set, in which the tile that was `order[i]` is tile i. */
export function reordered(model: Model, order: readonly number[]): Model {
  if (isRising(order)) return model;
  const placeOf = new Uint16Array(order.length);
  order.forEach((tile, place) => (placeOf[tile] = place));
  return {
    ...model,
    tiles: order.map((tile) => model.tiles[tile]),
    weights: Float64Array.from(order, (tile) => model.weights[tile]),
    rules: model.rules.map((side) => {
      const byClass = new Map<number, Uint16Array>();
      return classify(order.length, (place) =>
        remember(byClass, side.classOf[order[place]], () =>
          allowedBeside(side, order[place])
            .map((tile) => placeOf[tile])
            .sort(),
        ),
      );
    }),
  };
}

/** The indexes of the tiles in the order of these names. Others come last, and the first `fixed` stay where they are. */
export function orderOfNames({ tiles }: Model, names: readonly string[], fixed = 0): number[] {
  const ranks = new Map(names.map((name, rank) => [name, rank]));
  const rankOf = (tile: number): number => (tile < fixed ? -1 : (ranks.get(tiles[tile].name) ?? names.length));
  return [...tiles.keys()].sort((a, b) => rankOf(a) - rankOf(b));
}

/** Up to 0.2.0, the tiles that the examples list came first, and the others had the order of the file's `keys`. */
export function withEarlierOrder(model: Model, keys: readonly string[], ofExamples: readonly string[] = []): Model {
  const listed = new Set(ofExamples);
  const fixed = new Set(model.tiles.map(({ name }) => name).filter((name) => listed.has(name))).size;
  const earlierOrder = orderOfNames(model, keys, fixed);
  return isRising(earlierOrder) ? model : { ...model, earlierOrder };
}

/** Whether these keys are read in this order without a list. An object puts whole numbers first. */
export const isReadInOrder = (keys: readonly string[]): boolean =>
  Object.keys(Object.fromEntries(keys.toSorted().map((key) => [key, 0]))).every((key, place) => key === keys[place]);
