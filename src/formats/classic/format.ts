import type { Format } from "../format.js";
import { tiledKindOfXml } from "../tiled/sniff.js";
import { readClassicTileset } from "./tileset.js";

const title = "a classic tile set";

export const format: Format = {
  title,
  claims: (file) => tiledKindOfXml(file) === undefined,
  tileSet: {
    title,
    keys: ["subset", "images"],
    isIn: (inputs) => inputs.length === 1,
    read: ([file], files, options) => readClassicTileset(file, files, options),
  },
};
