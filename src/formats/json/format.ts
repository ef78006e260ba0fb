/** tilewave's own files. A job may name files of every format, so `readJob` reads it, and not this. */
import type { Format } from "../format.js";
import { checkOutputLimit, fail, LIMITS } from "../source.js";
import { JSON_PARTS, parseJson } from "./parse.js";
import { kindOf } from "./version.js";
import { writeSavedMap } from "./write-map.js";

export const format: Format = {
  title: "a saved map",
  claims: (file) => ["job", "map"].includes(kindOf(parseJson(file))),
  jobIn: (file) => (kindOf(parseJson(file)) === "job" ? parseJson(file) : undefined),
  async readMaps(file, files) {
    const document = parseJson(file);
    if (kindOf(document) === "job") fail(file.name, "this is a tile set or job, not a map or a sample");
    // The schemas take time to load, which writing should not pay.
    return [await (await import("./read-map.js")).readSavedMap(document, files)];
  },
  write: (_, map, _files, { name, seed }) => writeSavedMap(map, { name, seed }),
  checkSize(_, { width, height, depth }) {
    checkOutputLimit(width * height * depth * "0,".length, "bytes", LIMITS.fileBytes);
    checkOutputLimit(height * depth, "rows", JSON_PARTS.limit / 2);
  },
  tallyOf: () => JSON_PARTS,
};
