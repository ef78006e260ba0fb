import type { Format } from "../format.js";
import { KIT_KEYS } from "../options.js";

export const format: Format = {
  title: "a glTF model",
  tileSet: {
    title: "a glTF kit",
    keys: KIT_KEYS,
    isIn: () => true,
    read: async (inputs, files, options) => (await import("./kit.js")).readKit(inputs, files, options),
  },
  write: async (_, map, files) => (await import("./write.js")).writeGlb(map, files),
};
