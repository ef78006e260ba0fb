// Godot projects for the tests, written and read without the code under test.
import { readJob, readMap, writeGodotScene } from "tilewave/formats";
import { memoryFiles, picture, png, textOf } from "../support/files.js";

export const [FLIP_H, FLIP_V, TRANSPOSE] = [4096, 8192, 16384];

const recordBytes = (cells) => Buffer.from(Uint16Array.from(cells.flat()).buffer);
const layerBytes = (cells) => Buffer.concat([Buffer.alloc(2), recordBytes(cells)]);

/** A cell is `[x, y, source, atlas x, atlas y, alternative]`, or in a GridMap `[x, y, z, 0, item, orientation]`. */
export const base64 = (cells) => `PackedByteArray("${layerBytes(cells).toString("base64")}")`;
export const bytes = (cells) => `PackedByteArray(${[...layerBytes(cells)].join(", ")})`;
export const ints = (cells) => `PackedInt32Array(${new Int32Array(Uint16Array.from(cells.flat()).buffer).join(", ")})`;

/** The cells of each array in a scene that holds some. */
export const cellsIn = (text) =>
  Array.from(text.matchAll(/(?:tile_map_data =|tile_data =|"cells":) Packed(\w+)Array\((.*)\)/g), ([, kind, body]) => {
    const numbers = body.startsWith('"') ? Buffer.from(body, "base64") : JSON.parse(`[${body}]`);
    const values = new Int16Array(
      kind === "Byte" ? Uint8Array.from(numbers).slice(2).buffer : Int32Array.from(numbers).buffer,
    );
    return Array.from({ length: values.length / 6 }, (_, nth) => [...values.subarray(6 * nth, 6 * nth + 6)]);
  });

export const withoutCells = (text) => text.replace(/(tile_map_data =|tile_data =|"cells":) Packed.*/g, "$1");

/** A digit is that column of the first row of source 0, and a dot is nothing. */
export const drawn = (rows, left = 0, top = 0, source = 0) =>
  rows.flatMap((row, y) =>
    [...row].flatMap((mark, x) => (mark === "." ? [] : [[left + x, top + y, source, Number(mark), 0, 0]])),
  );

/** Tiles of 2×2: red, green, blue, and one with four colours. */
export const ART = png(picture("rrggbbrg", "rrggbbbw"));

export const PLAIN_TILES = "0:0/0 = 0\n1:0/0 = 0\n2:0/0 = 0\n3:0/0 = 0";

export const tileSet = ({
  tiles = PLAIN_TILES,
  set = "",
  size = "2, 2",
  source = 0,
  art = "res://art/land.png",
} = {}) =>
  `[gd_resource type="TileSet" load_steps=3 format=3 uid="uid://set"]

[ext_resource type="Texture2D" uid="uid://art" path="${art}" id="1_a"]

[sub_resource type="TileSetAtlasSource" id="TileSetAtlasSource_a"]
texture = ExtResource("1_a")
texture_region_size = Vector2i(2, 2)
${tiles}

[resource]
tile_size = Vector2i(${size})
${set}
sources/${source} = SubResource("TileSetAtlasSource_a")
`;

export const layer = (
  name,
  cells,
  more = "",
  parent = ".",
) => `[node name="${name}" type="TileMapLayer" parent="${parent}"]
${cells.length > 0 ? `tile_map_data = ${base64(cells)}\n` : ""}tile_set = ExtResource("1_t")
${more}`;

export const scene = (nodes, { format = 4, resources = "" } = {}) => `[gd_scene format=${format} uid="uid://level"]

[ext_resource type="TileSet" uid="uid://set" path="res://art/set.tres" id="1_t"]
${resources}
[node name="Level" type="Node2D"]

${[nodes].flat().join("\n")}`;

export const LEVEL = "/game/levels/level.tscn";

/** The files of a project in /game, with this level. */
export const projectWith = (level, others = {}) => ({
  "/game/project.godot": "config_version=5\n",
  "/game/art/land.png": ART,
  "/game/art/set.tres": tileSet(),
  [LEVEL]: level,
  ...Object.fromEntries(Object.entries(others).map(([path, content]) => [`/game/${path}`, content])),
});

export function open(level, others) {
  const warnings = [];
  const files = { ...memoryFiles(projectWith(level, others)), warn: (message) => warnings.push(message) };
  return {
    files,
    warnings,
    map: (options) => readMap(LEVEL, files, options),
    model: async (options, paths = LEVEL) => (await readJob(paths, files, options)).model,
    write: async (map, name = "/game/new.tscn") => textOf(await writeGodotScene(map, files, { name })),
  };
}

/** The middle of a cell in cells' sizes, as `TileSet.map_to_local` is documented to give it. */
export function middleOf({ shape, layout, axis }, x, y) {
  const odd = (value) => Math.abs(value % 2) / 2;
  const inRows = [
    [x + odd(y), y],
    [x + 0.5 - odd(y), y],
    [x + y / 2, y],
    [x / 2, 2 * y + x],
    [(x + y) / 2, y - x],
    [(x - y) / 2, y + x],
  ];
  const inColumns = [
    [x, y + odd(x)],
    [x, y + 0.5 - odd(x)],
    [2 * x + y, y / 2],
    [x, y + x / 2],
    [x + y, (y - x) / 2],
    [x - y, (y + x) / 2],
  ];
  const [across, down] = (axis ? inColumns : inRows)[layout];
  const overlap = [1, 0.5, 1, 0.75][shape];
  return axis ? [across * overlap, down] : [across, down * overlap];
}

/** Every shape but the square, with each layout and each offset axis. */
export const GRIDS = [1, 2, 3].flatMap((shape) =>
  [0, 1, 2, 3, 4, 5].flatMap((layout) => [0, 1].map((axis) => ({ shape, layout, axis }))),
);

export const gridLines = ({ shape, layout, axis }) =>
  `tile_shape = ${shape}\ntile_layout = ${layout}\ntile_offset_axis = ${axis}`;
