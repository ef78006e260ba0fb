/** tilewave's own files, of every version. The published JSON Schema is made from these definitions. */
import * as z from "zod/mini";
import { described, keyword, list, object, optional } from "../validate.js";
import { VERSIONS } from "../version.js";
import { constraint } from "./constraint.js";
import { model } from "./model.js";
import { atLeast, axes, flag, look, objects, orientation, part, rowsOf, size, tags, text, tiles } from "./values.js";

export const header = {
  $schema: optional(text),
  tilewave: described("The version of the format.", z.literal(VERSIONS)),
  description: optional(text),
  tiledLayouts: optional(
    z.array(z.unknown()),
    "Written by tilewave: what the tiles that came from an editor share, such as their tile sets.",
  ),
};
const seed = optional(z.union([z.int(), text]));
const beyond = optional(tiles);

/** The options of `solve`. */
export const solving = {
  width: optional(atLeast(1)),
  height: optional(atLeast(1)),
  depth: optional(atLeast(1)),
  graph: optional(object({ nodes: atLeast(1), edges: list(z.tuple([atLeast(0), atLeast(0), text])) })),
  periodic: optional(axes),
  outside: optional(
    z.union([
      text,
      list(text),
      object({ sides: beyond, north: beyond, east: beyond, south: beyond, west: beyond, up: beyond, down: beyond }),
    ]),
    "The tiles that lie around the map, or those beyond each edge.",
  ),
  cropped: optional(flag, "Lets the map's four sides cut modules."),
  seed,
  order: optional(keyword("auto", "entropy", "fewest", "scanline", "random")),
  propagation: optional(keyword("lazy", "full")),
  fallback: optional(text, "The tile for cells that cannot be solved."),
  constraints: optional(list(constraint)),
};

export const jobFile = object({ ...header, model, ...solving });

export const mapFile = object({
  ...header,
  seed,
  map: object({
    ...size,
    topology: optional(keyword("square", "cube", "eight", "hex", "graph")),
    tiles: list(object({ name: text, ...orientation, part: optional(part), tags, objects, ...look })),
    cells: rowsOf("indexes into tiles", 0),
  }),
});

export type JobFile = z.output<typeof jobFile>;
