/**
 * A scene for tiles that did not come from Godot, still without cells: a TileMapLayer whose TileSet has their pictures,
 * or for a 3D map a GridMap with a coloured box for each.
 */
import type { MapData } from "../../model/map.js";
import type { Tile } from "../../model/model.js";
import { pixelOfColor } from "../../model/pixels.js";
import { meanColorsOf, tileStamps } from "../../model/render/stamps.js";
import { exactLabel } from "../labels.js";
import { atlasOf } from "../layered/atlas.js";
import { SOLID } from "../solid.js";
import type { Output } from "../source.js";
import { GRID_MAP_KEY, LAYER_KEY } from "./cells.js";
import { latticeOf, plainGrid, SHAPES, type Grid } from "./grid.js";
import { VERSION, type Contents, type Layout } from "./layout.js";
import { quoted } from "./syntax.js";

/** The custom data that says which of a model's tiles a tile of the scene is. */
export const NAME_DATA = "name";
/** Godot's number for the type String. */
const TEXT_TYPE = 4;
const NODE = "Tiles";

export interface NewScene extends Pick<Output, "sideFiles"> {
  readonly layout: Layout;
  /** For each tile. */
  readonly contents: Contents[];
}

const isSolid = ({ name, tags }: Tile): boolean => name === SOLID || Boolean(tags?.includes(SOLID));

function layoutOf(source: string, grid: Grid, key: string, sections: readonly (readonly string[])[]): Layout {
  const scene = `${[["[gd_scene format=4]"], ...sections].map((lines) => lines.join("\n")).join("\n\n")}\n`;
  const slots = [{ node: NODE, key, shift: [0, 0, 0] as const }];
  return { version: VERSION, source, scene, grid, lattice: latticeOf(grid), origin: [0, 0, 0], slots };
}

/** The corners of a cell's shape, in halves of its size. */
const OUTLINES = {
  square: [-1, -1, 1, -1, 1, 1, -1, 1],
  hexagon: [0, -1, 1, -0.5, 1, 0.5, 0, 1, -1, 0.5, -1, -0.5],
};

function flatScene(map: MapData, path: string, scale: number): NewScene {
  const { name, image, columns, lattice } = atlasOf(map, path, scale);
  const { width, height, stagger } = lattice;
  const shape = stagger ? "hexagon" : "square";
  // Godot sets rows of hexagons three quarters of a cell apart.
  const grid = plainGrid(shape, [width, stagger ? Math.round(((height + stagger.side) * 2) / 3) : height]);
  const outline = OUTLINES[shape].map((half, at) => (half * grid.size[at % 2]) / 2).join(", ");
  const cells = map.tiles.map(({ name }, id) => (name === "" ? null : [0, id % columns, Math.floor(id / columns), 0]));
  const tileLines = map.tiles.flatMap((tile, id) => {
    if (!cells[id]) return [];
    const key = `${cells[id][1]}:${cells[id][2]}/0`;
    const collision = isSolid(tile) ? [`${key}/physics_layer_0/polygon_0/points = PackedVector2Array(${outline})`] : [];
    return [`${key} = 0`, ...collision, `${key}/custom_data_0 = ${quoted(exactLabel(tile))}`];
  });
  const layout = layoutOf(path, grid, LAYER_KEY, [
    [`[ext_resource type="Texture2D" path=${quoted(name)} id="1"]`],
    [
      '[sub_resource type="TileSetAtlasSource" id="atlas"]',
      'texture = ExtResource("1")',
      `texture_region_size = Vector2i(${width}, ${height})`,
      ...tileLines,
    ],
    [
      '[sub_resource type="TileSet" id="tiles"]',
      `tile_shape = ${SHAPES.indexOf(shape)}`,
      `tile_size = Vector2i(${grid.size.join(", ")})`,
      "physics_layer_0/collision_layer = 1",
      `custom_data_layer_0/name = "${NAME_DATA}"`,
      `custom_data_layer_0/type = ${TEXT_TYPE}`,
      'sources/0 = SubResource("atlas")',
    ],
    ['[node name="Map" type="Node2D"]'],
    // The filter that keeps pixels sharp.
    [`[node name="${NODE}" type="TileMapLayer" parent="."]`, "texture_filter = 1", 'tile_set = SubResource("tiles")'],
  ]);
  return { layout, contents: cells.map((content) => [content]), sideFiles: [{ name, image }] };
}

function blockScene({ tiles }: MapData, path: string): NewScene {
  const [stamps, colors] = [tileStamps(tiles, "cube"), meanColorsOf(tiles)];
  const shown = [...tiles.keys()].filter((id) => stamps.of(id).some(Boolean));
  const albedoOf = (id: number): string =>
    [0, 8, 16].map((shift) => (((pixelOfColor(colors[id]) >> shift) & 255) / 255).toFixed(4)).join(", ");
  const shapes = '[SubResource("shape"), Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)]';
  const layout = layoutOf(path, plainGrid("cube", [1, 1]), GRID_MAP_KEY, [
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
      `[node name="${NODE}" type="GridMap" parent="."]`,
      'mesh_library = SubResource("items")',
      "cell_size = Vector3(1, 1, 1)",
    ],
  ]);
  const items = new Set(shown);
  return { layout, contents: tiles.map((_, id) => [items.has(id) ? [id, 0] : null]) };
}

export const newScene = (map: MapData, path: string, scale: number): NewScene =>
  map.topology === "cube" || map.depth > 1 ? blockScene(map, path) : flatScene(map, path, scale);
