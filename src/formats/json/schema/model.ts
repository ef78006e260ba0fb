/** The `model` of a tile set or a job. */
import * as z from "zod/mini";
import type { TileSize } from "../../sheet/cutter.js";
import { LAYOUT_NAMES } from "../../sheet/layouts.js";
import { described, keyword, list, named, object, optional, tagged } from "../validate.js";
import {
  atLeast,
  axes,
  flag,
  look,
  objects,
  orientation,
  part,
  rowsOf,
  sample,
  size,
  tags,
  text,
  tiles,
  weight,
} from "./values.js";

const grid = keyword("square", "cube", "eight", "hex");
const form = object({ name: text, ...orientation });

const tagging = { tags: optional(named(tiles), "For each tag, the tiles that get it.") };
const as = optional(
  object({ name: text, ...orientation, part: optional(part) }),
  "What maps call this tile, where each turned form is listed as a tile of its own.",
);
const reference = described(
  "A tile, a tag, or one turned and flipped form of a tile.",
  z.union([text, form]),
  "tileReference",
);
const socket = z.union([text, z.number()]);
const sockets = optional(
  z.union([socket, named(z.union([socket, list(socket)]))]),
  'One socket for every side, or some for each. "coast>" fits only "coast<".',
);

const tile = object({
  weight: optional(weight, "How often it is drawn, against other tiles. 1 by default."),
  tags,
  objects,
  ...look,
  vox: optional(text, "The path of a MagicaVoxel model, which .vox output puts in the tile's cells."),
  rotate: optional(flag, "Adds its turned forms."),
  flip: optional(flag, "Adds its mirror image."),
  symmetry: optional(
    keyword("X", "I", "L", "T", "\\", "F"),
    "In place of rotate and flip: the letter that it looks like.",
  ),
  variants: optional(list(object({ ...orientation, weight: optional(weight), ...look }))),
  neighbors: optional(named(list(reference)), "By side, what may lie there."),
  sockets,
  size: optional(
    object({ width: optional(atLeast(1)), height: optional(atLeast(1)), depth: optional(atLeast(1)) }),
    "Makes it a module of so many cells.",
  ),
  map: optional(sample),
  parts: optional(
    list(
      object({
        x: optional(atLeast(0)),
        y: optional(atLeast(0)),
        z: optional(atLeast(0)),
        sockets,
        tags,
        color: look.color,
      }),
    ),
    "What single cells of a module have of their own.",
  ),
  as,
});

const separator = optional(
  text,
  'What stands between the cells of a text or CSV file: one character, "tab", "space", or "none" for a drawing.',
);
const pixels = (least: number): z.ZodMiniType<TileSize> =>
  z.union([atLeast(least), object({ width: atLeast(least), height: atLeast(least) })]);
const cutting = {
  tileSize: optional(pixels(1), "Cuts pictures into tiles."),
  margin: optional(pixels(0), "The pixels to the left of the first tile, and above it."),
  spacing: optional(pixels(0), "The pixels between tiles."),
};
const tolerance = optional(
  z.number().check(z.gte(0), z.lte(1)),
  "How much worse than an edge's best match another may be, and still fit.",
);
const sampling = {
  ...tagging,
  symmetry: optional(atLeast(1), "How many turned and mirrored copies of the sample to learn from."),
  periodicInput: optional(axes),
  ...cutting,
  separator,
  levels: optional(list(text), "The levels of an LDtk project to read."),
  layers: optional(list(text), "The layers of a Tiled map, an LDtk project or a Godot scene to read."),
  images: optional(flag, "False reads an editor's level without its pictures."),
  objects: optional(list(text), "The names or classes of the objects of a Tiled map that the solver places."),
  empty: optional(keyword("tile", "hole"), "What an empty cell of an editor's level is."),
};
const classic = {
  ...sampling,
  weights: optional(named(weight), "By name or tag, a number in place of the times that it occurs."),
  contextSensitive: optional(flag),
};
const imitation = {
  novelty: optional(
    z.number().check(z.gte(0), z.lte(1)),
    "From 0, which copies large parts, to 1, which mixes small ones.",
  ),
  upright: optional(flag, "Keeps things at their height: sky above and ground below."),
};
const side = keyword("north", "south", "west", "east");
const orOff = <Type extends z.ZodMiniType>(type: Type): z.ZodMiniUnion<[z.ZodMiniLiteral<false>, Type]> =>
  z.union([z.literal(false), type]);
const lessons = {
  frame: optional(z.union([flag, list(side)]), "The sides that have only the tiles which the sample has there."),
  window: optional(atLeast(1), "The side of the windows that maps take from the sample, from 1 to 3."),
  rooms: optional(
    orOff(object({ width: optional(atLeast(2)), height: optional(atLeast(2)) })),
    "The size of a room, with one of its walls.",
  ),
  once: optional(orOff(list(text)), "The tiles or tags of which a map has exactly one each."),
  onePiece: optional(orOff(list(text)), "The tiles or tags that together are one piece."),
  ties: optional(flag, "Whether tiles that always keep one offset from each other do so in maps."),
};
const samples = list(sample, 1);
const window = z.union([atLeast(1), object({ x: atLeast(1), y: atLeast(1), z: optional(atLeast(1)) })]);
const subset = optional(z.union([text, list(text)]), "The only tiles to use, or the name of a list of them.");

const rules = optional(list(z.tuple([reference, reference, text])), "[a, b, side]: b may lie on that side of a.");

const gridsOf = (what: string): z.ZodMiniType<StoredGrid[]> =>
  list(
    object({
      ...size,
      periodic: optional(flag),
      sample: optional(atLeast(0), "Of which it is a turned copy."),
      cells: rowsOf(`indexes into ${what}, with -1 for a hole`, -1),
    }),
    1,
  );
const EXAMPLES = "Written by tilewave: the samples that maps imitate.";

export const model = tagged({
  tiled: {
    topology: optional(z.union([grid, object({ sides: named(text) })]), "A grid, or the edge labels of a graph."),
    tiles: z.union([named(tile), list(text)]),
    tileOrder: optional(list(text), "Names in the order of the tiles' indexes. The others follow, sorted by name."),
    rules,
    exclude: optional(list(z.tuple([reference, reference, z.optional(text)])), "Pairs that never touch."),
    matchEdges: optional(flag, "Lets tiles touch where the outermost pixels of their images are equal."),
    tolerance,
    subsets: optional(named(list(text))),
    subset,
    examples: optional(
      object({
        ...imitation,
        ...lessons,
        lessons: optional(z.literal(false), "Only the draws follow the examples."),
        tiles: list(text),
        grids: gridsOf("the examples' tiles"),
      }),
      EXAMPLES,
    ),
  },
  learned: { samples, topology: optional(grid), ...imitation, ...lessons, ...sampling },
  adjacent: { samples, topology: optional(grid), ...classic },
  overlapping: {
    samples,
    n: optional(window, "The size of the windows. 3 by default."),
    ground: optional(flag),
    ...classic,
  },
  patterns: {
    topology: optional(keyword("square", "cube")),
    tiles: named(object({ tags, objects, ...look, as })),
    patterns: list(
      object({
        cells: described("Tile names as [z][y][x].", list(list(list(text)))),
        weight: optional(weight),
        ground: optional(keyword("bottom", "above", "both", "neither"), 'Where it may lie. "above" by default.'),
        seam: optional(
          described("It may join the ground of a periodic map to its top. If none says so, all may.", flag),
        ),
      }),
      1,
    ),
    examples: optional(object({ ...imitation, grids: gridsOf("patterns") }), EXAMPLES),
  },
  file: {
    path: described("A sample, a classic XML tile set, a Tiled Wang set, or another file of this kind.", text),
    samples: optional(list(text), "With a Wang set: Tiled maps that add tiles to it."),
    subset,
    wangSet: optional(text),
    separator,
    ...tagging,
  },
  pictures: {
    files: described("Pictures: a sheet of tiles, or one for each tile.", list(text, 1)),
    ...cutting,
    autotile: optional(keyword(...LAYOUT_NAMES), "How the tiles are arranged. By default that is seen from the art."),
    tolerance,
    rotate: optional(flag),
    weights: optional(named(weight)),
    ...tagging,
  },
  kit: {
    files: described("glTF files: one for each piece, or one whose nodes are the pieces.", list(text, 1)),
    cellSize: optional(z.number(), "From the middle of a cell to that of the next, in the kit's units."),
    rotate: optional(flag),
    weights: optional(named(weight)),
    ...tagging,
  },
  voxels: {
    files: described("MagicaVoxel files whose models are the tiles.", list(text, 1)),
    match: optional(keyword("color", "shape"), "What two faces must share to touch."),
    rotate: optional(flag),
    weights: optional(named(weight)),
    rules,
    ...tagging,
  },
});

export interface StoredGrid {
  readonly width: number;
  readonly height: number;
  readonly depth?: number;
  readonly periodic?: boolean;
  sample?: number;
  readonly cells: readonly unknown[];
}

export type ModelOfType<Type> = Extract<z.output<typeof model>, { type: Type }>;
