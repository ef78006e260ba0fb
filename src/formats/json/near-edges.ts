/** `matchEdges` for art whose edges are not quite equal. */
import { tiledModel, type Model, type TiledOptions, type TileOptions } from "../../index.js";
import { allowedBeside, classify } from "../../model/rules.js";
import { nearRules } from "../sheet/edges.js";
import { surroundable } from "../sheet/usable.js";

type TileSet = TiledOptions & { readonly tiles: Readonly<Record<string, TileOptions>> };

/** The model in which all may touch, but for what is excluded and what meets inside a module. */
function mostPermissive(tileSet: TileSet): Model {
  const tiles = Object.entries(tileSet.tiles).map(([name, tile]): [string, TileOptions] => [
    name,
    { ...tile, sockets: "any", parts: tile.parts?.map((part) => ({ ...part, sockets: undefined })) },
  ]);
  return tiledModel({ ...tileSet, tiles: Object.fromEntries(tiles) });
}

/** Edges that nearly match fit too if there is a tolerance, or if equal edges alone give no map. */
export function tiledModelWithin(tileSet: TileSet, tolerance: number | undefined): Model {
  const model = tiledModel(tileSet);
  if (!tileSet.matchEdges || (tolerance === undefined && surroundable(model).length > 0)) return model;
  const [near, permitted] = [nearRules(model, tolerance), mostPermissive(tileSet).rules];
  const rules = model.rules.map((written, side) =>
    classify(model.tiles.length, (tile) => {
      const fitting = new Set([...allowedBeside(written, tile), ...allowedBeside(near[side], tile)]);
      return allowedBeside(permitted[side], tile).filter((other) => fitting.has(other));
    }),
  );
  return { ...model, rules };
}
