import { badInput, checkKeys, show } from "../../arguments.js";
import { characters } from "../characters.js";
import { checkMap, layerOf, type MapData } from "../map.js";

export interface TextOptions {
  /** What stands between cells. By default nothing if every name is one character, and otherwise a space. */
  readonly separator?: string;
  /** Writes only the cells with this z. */
  readonly layer?: number;
}

/** The names of a map's tiles, a row to a line. Layers run from the lowest up, with an empty line between them. */
export function toText(map: MapData, options: TextOptions = {}): string {
  checkMap(map, "the map");
  checkKeys(options, "the options of toText", ["separator", "layer"]);
  const { width, height, depth, cells, tiles, topology } =
    options.layer === undefined ? map : layerOf(map, options.layer);
  const names = tiles.map(({ name }) => name || " ");
  const { separator = topology !== "hex" && names.every((name) => characters(name).length === 1) ? "" : " " } = options;
  if (typeof separator !== "string") badInput(`separator must be a string, not ${show(separator)}`);
  const row = new Array<string>(width);
  const lines: string[] = [];
  for (let z = 0, cell = 0; z < depth; z++) {
    if (z > 0) lines.push("");
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) row[x] = names[cells[cell++]];
      const indent = topology === "hex" && y % 2 && options.separator === undefined ? " " : "";
      lines.push(indent + row.join(separator));
    }
  }
  return lines.join("\n");
}
