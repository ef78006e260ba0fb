import type { MapData } from "../../index.js";
import type { Format } from "../format.js";
import { KIT_KEYS } from "../options.js";
import type { Files, Output } from "../source.js";

/** A map of a kit's pieces as one scene. `files` gives the kit's files again. */
export const writeGlb = async (map: MapData, files: Files): Promise<Output> =>
  (await import("./write.js")).writeScene(map, files);

export const format: Format = {
  title: "a glTF model",
  tileSet: {
    title: "a glTF kit",
    keys: KIT_KEYS,
    isIn: () => true,
    read: async (inputs, files, options) => (await import("./kit.js")).readKit(inputs, files, options),
  },
  write: (_, map, files) => writeGlb(map, files),
};
