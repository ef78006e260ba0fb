/** Where a reader has found sockets, the rules that are saved have those: they are far easier to edit than lists of neighbours. */
import { tiledModel, type Model, type TiledOptions, type TileOptions } from "../../index.js";

interface TileSet extends Pick<TiledOptions, "topology" | "exclude"> {
  readonly tiles: Readonly<Record<string, TileOptions>>;
}

const tileSets = /* @__PURE__ */ new WeakMap<Model["rules"], { weights: Model["weights"]; tileSet: TileSet }>();

export function modelOfTileSet(tileSet: TileSet): Model {
  const model = tiledModel(tileSet);
  tileSets.set(model.rules, { weights: model.weights, tileSet });
  return model;
}

/** What the model was made of, unless it has been given other rules or weights since. */
export function tileSetOf({ rules, weights }: Model): TileSet | undefined {
  const kept = tileSets.get(rules);
  return kept?.weights === weights ? kept.tileSet : undefined;
}
