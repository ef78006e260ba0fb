/** The host decodes and encodes pictures. As samples, they are cut by `model.ts`, so that several share their tiles. */
import type { Format, Input } from "../format.js";
import { givesAny, PICTURE_TILE_KEYS, READ_KEYS, type ReadOptions } from "../options.js";
import { CUT_KEYS } from "./cut-sheet.js";
import type { NamedPicture } from "./pieces.js";

/** Fewer pictures of one size are more often samples. */
const FEWEST_TILES = 4;

function areTiles(inputs: readonly Input[], options: ReadOptions): boolean {
  if (options.model !== undefined) return options.model === "tiled";
  if (givesAny(options, ["autotile", "tolerance", "rotate"])) return true;
  const sizes = new Set(inputs.map(({ image }) => `${image!.width} ${image!.height}`));
  const ofSamples = READ_KEYS.filter((key) => key !== "tags" && key !== "weights");
  return inputs.length >= FEWEST_TILES && sizes.size === 1 && !givesAny(options, ofSamples);
}

export const format: Format = {
  title: "a picture",
  mapKeys: CUT_KEYS,
  tileSet: {
    title: "tiles that are joined by their edges",
    keys: PICTURE_TILE_KEYS,
    isIn: areTiles,
    read: async (inputs, files, options) =>
      (await import("./tiles.js")).modelOfPictures(inputs as readonly NamedPicture[], files, options),
  },
};
