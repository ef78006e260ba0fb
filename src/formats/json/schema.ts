/** tilewave's own files, of every version. The published JSON Schema is made from these definitions. */
import * as z from "zod/mini";
import type { TileSize } from "../sheet/cutter.js";
import { LAYOUT_NAMES } from "../sheet/layouts.js";
import { described, keyword, list, named, notes, object, optional, tagged } from "./validate.js";
import { VERSIONS } from "./version.js";

const atLeast = (least: number): z.ZodMiniNumberFormat => z.int().check(z.gte(least));
const text = z.string();
const flag = z.boolean();
const weight = z.number().check(z.gte(0));
const grid = keyword("square", "cube", "eight", "hex");
const axes = described(
  "All axes, or each by itself.",
  z.union([flag, object({ x: optional(flag), y: optional(flag), z: optional(flag) })]),
  "axes",
);
const orientation = {
  rotation: optional(z.int(), "Degrees clockwise, applied after the flip."),
  flipped: optional(flag, "Mirrored left to right."),
};
const form = object({ name: text, ...orientation });

export const image = described(
  "The path of a PNG file, a part of one, or RGBA bytes in base64.",
  z.union([
    text,
    object({
      file: optional(text),
      x: optional(atLeast(0)),
      y: optional(atLeast(0)),
      width: atLeast(1),
      height: atLeast(1),
      rgba: optional(text),
    }),
  ]),
  "image",
);
const look = {
  image: optional(image),
  color: optional(text, '"#rgb", "#rrggbb" or "#rrggbbaa".'),
  data: optional(z.unknown(), "Your own value, passed through to the map."),
};
const tags = optional(
  list(text.check(z.minLength(1))),
  "Further words for the tile, which work wherever its name does.",
);
const objects = optional(
  described(
    "Written by tilewave: the entities or objects that stand on the tile.",
    list(
      object({
        tag: text,
        most: optional(atLeast(0)),
        needs: optional(list(list(text))),
        covers: optional(object({ width: atLeast(1), height: atLeast(1) })),
      }),
    ),
    "objects",
  ),
);
const tiles = described("One tile or tag, or several.", z.union([text, list(text)]), "names");
const tagging = { tags: optional(named(tiles), "For each tag, the tiles that get it.") };
const size = { width: atLeast(1), height: atLeast(1), depth: optional(atLeast(1)) };
export const part = described(
  "Written by tilewave: the place of this cell in its module, and the module's size.",
  object({
    x: atLeast(0),
    y: atLeast(0),
    z: atLeast(0),
    ...size,
    depth: atLeast(1),
    tile: optional(object({ name: text, rotation: z.int(), flipped: flag })),
  }),
  "part",
);
const row = list(z.union([text, z.number()]));
const sample = described(
  "The path of a file, rows of text, or names as [y][x] or [z][y][x].",
  z.union([text, list(z.union([text, row, list(row)]))]),
  "sample",
);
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
  images: optional(flag, "False reads a Tiled map without its pictures."),
  objects: optional(list(text), "The names or classes of the objects of a Tiled map that the solver places."),
  empty: optional(keyword("tile", "hole"), "What a cell of a Tiled map with nothing on it is."),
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

/** There may be millions of cells, so their reader checks them as it copies them. */
function rowsOf(what: string, minimum: number): z.ZodMiniArray<z.ZodMiniUnknown> {
  const rows = z.array(z.unknown());
  notes.add(rows, {
    description: `Rows of ${what}, from north to south, and layer after layer from the lowest up.`,
    items: { type: "array", items: { type: "integer", minimum } },
  });
  return rows;
}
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
    files: described("PNG files: a sheet of tiles, or one for each tile.", list(text, 1)),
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

const point = { x: z.int(), y: z.int(), z: optional(z.int()) };
const place = described("x grows to the east, y to the south and z upward.", object(point), "point");
const area = described(
  "A box of cells.",
  object({ ...point, width: atLeast(1), height: atLeast(1), depth: optional(atLeast(1)) }),
  "area",
);

const placeOrArea = object({
  ...point,
  width: optional(atLeast(1)),
  height: optional(atLeast(1)),
  depth: optional(atLeast(1)),
});
const offset = list(z.int());
const move = object({
  steps: described("Offsets from where the move starts, as [dx, dy] or [dx, dy, dz].", list(offset)),
  standing: optional(flag, "The cell below the start must be solid."),
  needs: optional(
    object({ tiles, at: optional(offset) }),
    "One of these tiles must lie at the start, or at an offset.",
  ),
});

const range = {
  min: optional(z.number(), "Its lowest value: 0 by default."),
  max: optional(z.number(), "Its highest value: 1 by default."),
};
const field = described(
  "Noise in patches of a size, or a picture or rows of numbers that are stretched over the area.",
  z.union([
    object({ noise: z.number(), octaves: optional(atLeast(1)), seed: optional(z.union([z.int(), text])), ...range }),
    object({ picture: image, ...range }),
    list(list(z.number())),
  ]),
  "field",
);

const paths = described(
  "The path tiles or, by tile, the sides on which it joins.",
  z.union([text, list(text), named(list(text))]),
);
const stops = z.union([text, list(text), list(place)]);

export const constraint = tagged({
  only: { tiles, area: optional(area) },
  ban: { tiles, area: optional(area) },
  pin: { tiles, at: place },
  border: { tiles },
  mask: {
    shape: described(
      'The path of a PNG file, or rows. Transparent pixels and the characters " .0" are left out of the map.',
      z.union([text, list(z.union([text, list(text)]))]),
    ),
  },
  keep: { piece: sample, at: place },
  inpaint: { map: sample, areas: optional(list(area), "The parts to make anew, besides the open cells.") },
  count: { tiles, min: optional(atLeast(0)), max: optional(atLeast(0)), area: optional(area) },
  network: {
    tiles: paths,
    between: optional(stops, "These are all joined to each other."),
    from: optional(stops, "Or each of these is joined to the nearest of `to`."),
    to: optional(stops),
    avoid: optional(tiles),
    favor: optional(tiles),
    field: optional(field, "The height of the land."),
    strays: optional(flag, "True lets the weights draw other paths too."),
  },
  connected: {
    tiles: paths,
    points: optional(list(place), "Only these places must be joined."),
    loops: optional(flag),
    deadEnds: optional(flag),
  },
  minDistance: { tiles, distance: atLeast(1), from: optional(tiles) },
  maxRun: { tiles, length: atLeast(1), along: optional(list(text)) },
  never: { piece: sample },
  mirror: { axis: keyword("x", "y"), pairs: optional(list(z.tuple([text, text]))) },
  weigh: {
    tiles: described("Tiles, or one of the samples, counted from 0.", z.union([tiles, object({ sample: atLeast(0) })])),
    factor: described("One number, or a field.", z.union([weight, field])),
    area: optional(area),
  },
  share: {
    tiles,
    fraction: described("From 0 to 1.", weight.check(z.lte(1))),
    featureSize: optional(z.number(), "About how many cells across its patches are: 16 by default."),
    field: optional(field, "The tiles go where this is highest."),
    area: optional(area),
  },
  prefer: {
    piece: sample,
    at: optional(placeOrArea, "Its place, or the area that it is stretched over: the whole map by default."),
  },
  vary: {
    map: sample,
    fraction: optional(weight.check(z.lte(1)), "The part that is made anew, from 0 to 1: 0.3 by default."),
  },
  reachable: {
    from: optional(
      z.union([place, tiles]),
      "A cell, or a tile of which the map then has exactly one. A store has no ends.",
    ),
    to: optional(z.union([placeOrArea, tiles]), "A cell, an area, or a tile of which the map then has exactly one."),
    solid: optional(tiles, "The player cannot enter these, and can stand on them. By default, the tag solid."),
    deadly: optional(tiles, "The player neither enters these nor stands on them."),
    moves: optional(list(move), "What the player can do. By default, a step to each neighbour."),
    jump: optional(
      object({ height: atLeast(0), length: atLeast(0), ladders: optional(tiles) }),
      "Adds the moves of a platformer.",
    ),
    playerHeight: optional(atLeast(1), "In cells."),
    visits: optional(tiles, "Every one of these can be reached."),
    traps: optional(flag, "If false, the goal can be reached from wherever the player can get to stand."),
    locks: optional(
      list(object({ key: tiles, door: tiles })),
      "Each door bars the goal. Each key lies before its own door, and behind the door before that.",
    ),
    minSteps: optional(atLeast(0)),
    gates: optional(atLeast(0)),
  },
});

const header = {
  $schema: optional(text),
  tilewave: described("The version of the format.", z.literal(VERSIONS)),
  description: optional(text),
  tiledLayouts: optional(
    z.array(z.unknown()),
    "Written by tilewave: the grids and tile sets of tiles that came from Tiled.",
  ),
};
const seed = optional(z.union([z.int(), text]));
const beyond = optional(tiles);

export const jobFile = object({
  ...header,
  model,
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
});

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

export interface StoredGrid {
  readonly width: number;
  readonly height: number;
  readonly depth?: number;
  readonly periodic?: boolean;
  sample?: number;
  readonly cells: readonly unknown[];
}

export type JobFile = z.output<typeof jobFile>;
export type ModelOfType<Type> = Extract<JobFile["model"], { type: Type }>;
export type ImageSource = z.output<typeof image>;
