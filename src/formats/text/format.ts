import type { Format } from "../format.js";
import { exactLabel } from "../labels.js";
import { checkOutputLimit, extensionOf, LIMITS } from "../source.js";
import { MAX_ROW } from "./lines.js";
import { adviseOnLevels, readLevels } from "./read.js";
import { writeCsv, writeText } from "./write.js";

export const format: Format = {
  title: "a grid of text",
  mapKeys: ["separator"],
  readMaps: (file, _, { partial, separator }) =>
    readLevels(file, extensionOf(file.name) === "txt" ? "text" : "csv", { partial, separator }),
  adviseOnLevels: (_, _files, count) => adviseOnLevels(count),
  write: (extension, map) => (extension === "txt" ? writeText(map) : writeCsv(map)),
  checkSize(_, { width, height, depth, tiles }) {
    checkOutputLimit(width * height * depth, "cells", LIMITS.cells);
    checkOutputLimit((height + 2) * depth, "rows", LIMITS.elements);
    const longest = tiles.reduce((most, tile) => Math.max(most, exactLabel(tile).length), 0);
    checkOutputLimit(width * (longest + '"", '.length), "characters in a row", MAX_ROW);
  },
  art: "none",
};
