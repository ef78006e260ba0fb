import type { Format } from "../format.js";
import { extensionOf } from "../source.js";
import { adviseOnLevels, readLevels } from "./read.js";
import { writeCsv, writeText } from "./write.js";

export const format: Format = {
  title: "a grid of text",
  mapKeys: ["separator"],
  readMaps: (file, _, { partial, separator }) =>
    readLevels(file, extensionOf(file.name) === "txt" ? "text" : "csv", { partial, separator }),
  adviseOnLevels: (_, _files, count) => adviseOnLevels(count),
  write: (extension, map) => (extension === "txt" ? writeText(map) : writeCsv(map)),
  art: "none",
};
