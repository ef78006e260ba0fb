/**
 * A scene for tiles that did not come from Godot, still without cells: layers whose TileSets have their pictures, or for
 * a 3D map a GridMap with a coloured box for each.
 */
import type { MapData } from "../../model/map.js";
import { pixelOfColor } from "../../model/pixels.js";
import { meanColorsOf, tileStamps } from "../../model/render/stamps.js";
import { exactLabel } from "../labels.js";
import { stemOf } from "../layered/atlas.js";
import type { Point } from "../layered/lattice.js";
import type { Files, Output } from "../source.js";
import type { Sprite } from "../sprites.js";
import { GRID_MAP_KEY, LAYER_KEY } from "./cells.js";
import { foreignLayers, isSolid, ONLY_LAYER, type ForeignLayer } from "./foreign.js";
import { gridFor, gridLines, latticeOf, outlineOf, plainGrid, type Grid } from "./grid.js";
import { VERSION, type Contents, type Layout } from "./layout.js";
import { pack, type Shelf } from "./packing.js";
import type { Content } from "./palette.js";
import { quoted } from "./syntax.js";

/** The custom data that says which of a model's tiles a tile of the scene is. */
export const NAME_DATA = "name";
/** Godot's number for the type String. */
const TEXT_TYPE = 4;

export interface NewScene extends Pick<Output, "sideFiles"> {
  readonly layout: Layout;
  /** For each tile. */
  readonly contents: Contents[];
}

type Lines = readonly string[];

function layoutOf(source: string, grid: Grid, [x, y]: Point, nodes: Lines, sections: readonly Lines[]): Layout {
  const scene = `${[["[gd_scene format=4]"], ...sections].map((lines) => lines.join("\n")).join("\n\n")}\n`;
  const key = grid.shape === "cube" ? GRID_MAP_KEY : LAYER_KEY;
  const slots = nodes.map((node) => ({ node, key, shift: [0, 0, 0] as const }));
  return { version: VERSION, source, scene, grid, lattice: latticeOf(grid), origin: [x, y, 0], slots };
}

const vector = (point: Point): string => `Vector2i(${point.join(", ")})`;

function atlasLines(id: string, { top, region, tiles }: Shelf, layer: ForeignLayer, grid: Grid): Lines {
  const outline = `PackedVector2Array(${outlineOf(grid).flat().join(", ")})`;
  const tileLines = tiles.flatMap(({ index, coordinates, origin }) => {
    const [key, { label, isSolid }] = [`${coordinates.join(":")}/0`, layer.tiles[index]];
    return [
      `${key} = 0`,
      ...(origin.some(Boolean) ? [`${key}/texture_origin = ${vector(origin)}`] : []),
      ...(isSolid ? [`${key}/physics_layer_0/polygon_0/points = ${outline}`] : []),
      `${key}/custom_data_0 = ${quoted(label)}`,
    ];
  });
  return [
    `[sub_resource type="TileSetAtlasSource" id="${id}"]`,
    'texture = ExtResource("1")',
    `margins = ${vector([0, top])}`,
    `texture_region_size = ${vector(region)}`,
    ...tileLines,
  ];
}

const tileSetSections = (slot: number, layer: ForeignLayer, shelves: readonly Shelf[], grid: Grid): Lines[] => [
  ...shelves.map((shelf, source) => atlasLines(`atlas_${slot}_${source}`, shelf, layer, grid)),
  [
    `[sub_resource type="TileSet" id="tiles_${slot}"]`,
    ...gridLines(grid),
    "physics_layer_0/collision_layer = 1",
    `custom_data_layer_0/name = "${NAME_DATA}"`,
    `custom_data_layer_0/type = ${TEXT_TYPE}`,
    ...shelves.map((_, source) => `sources/${source} = SubResource("atlas_${slot}_${source}")`),
  ],
];

/** What the cells of a layer hold for each of its tiles. */
function contentsIn(shelves: readonly Shelf[]): Content[] {
  const contents: Content[] = [];
  for (const [source, { tiles }] of shelves.entries())
    for (const { index, coordinates } of tiles) contents[index] = [source, ...coordinates, 0];
  return contents;
}

async function flatScene(map: MapData, files: Files, path: string, scale?: number): Promise<NewScene> {
  const { lattice, origin, layers } = await foreignLayers(map, files, scale);
  const { width, height } = lattice;
  const blank = { image: { width, height, pixels: new Int32Array(width * height) }, x: 0, y: 0 };
  const sprites: Sprite[][] = layers.map(() => []);
  for (const [slot, { tiles }] of layers.entries())
    for (const tile of tiles) sprites[slot].push((await tile.sprite()) ?? blank);
  const [{ image, shelves }, grid, name] = [pack(sprites, lattice), gridFor(lattice), `${stemOf(path)}.atlas.png`];
  const overlaps = ({ image, x, y }: Sprite): boolean =>
    grid.shape !== "square" || Boolean(x || y) || image.width > width || image.height > height;
  const nodes = layers.map(({ name }) => name);
  const layout = layoutOf(path, grid, origin, nodes, [
    [`[ext_resource type="Texture2D" path=${quoted(name)} id="1"]`],
    ...layers.flatMap((layer, slot) => tileSetSections(slot, layer, shelves[slot], grid)),
    ['[node name="Map" type="Node2D"]'],
    ...nodes.map((node, slot) => [
      `[node name=${quoted(node)} type="TileMapLayer" parent="."]`,
      // Otherwise Godot draws its cells a block at a time, and not row by row.
      ...(sprites[slot].some(overlaps) ? ["y_sort_enabled = true"] : []),
      // The filter that keeps pixels sharp.
      "texture_filter = 1",
      `tile_set = SubResource("tiles_${slot}")`,
    ]),
  ]);
  const own = shelves.map(contentsIn);
  const contents = map.tiles.map((_, id) => layers.map(({ indexes }, slot) => own[slot][indexes[id]] ?? null));
  return { layout, contents, sideFiles: [{ name, image }] };
}

function blockScene({ tiles }: MapData, path: string): NewScene {
  const [stamps, colors] = [tileStamps(tiles, "cube"), meanColorsOf(tiles)];
  const shown = [...tiles.keys()].filter((id) => stamps.of(id).some(Boolean));
  const albedoOf = (id: number): string =>
    [0, 8, 16].map((shift) => (((pixelOfColor(colors[id]) >> shift) & 255) / 255).toFixed(4)).join(", ");
  const shapes = '[SubResource("shape"), Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)]';
  const layout = layoutOf(
    path,
    plainGrid("cube", [1, 1]),
    [0, 0],
    [ONLY_LAYER],
    [
      ['[sub_resource type="BoxShape3D" id="shape"]'],
      ...shown.flatMap((id) => [
        [`[sub_resource type="StandardMaterial3D" id="color_${id}"]`, `albedo_color = Color(${albedoOf(id)}, 1)`],
        [`[sub_resource type="BoxMesh" id="box_${id}"]`, `material = SubResource("color_${id}")`],
      ]),
      [
        '[sub_resource type="MeshLibrary" id="items"]',
        ...shown.flatMap((id) => [
          `item/${id}/name = ${quoted(exactLabel(tiles[id]))}`,
          `item/${id}/mesh = SubResource("box_${id}")`,
          `item/${id}/shapes = ${isSolid(tiles[id]) ? shapes : "[]"}`,
        ]),
      ],
      ['[node name="Map" type="Node3D"]'],
      [
        `[node name="${ONLY_LAYER}" type="GridMap" parent="."]`,
        'mesh_library = SubResource("items")',
        "cell_size = Vector3(1, 1, 1)",
      ],
    ],
  );
  const items = new Set(shown);
  return { layout, contents: tiles.map((_, id) => [items.has(id) ? [id, 0] : null]) };
}

export const newScene = async (map: MapData, files: Files, path: string, scale?: number): Promise<NewScene> =>
  map.topology === "cube" || map.depth > 1 ? blockScene(map, path) : flatScene(map, files, path, scale);
