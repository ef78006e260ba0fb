/** Art that did not come from Tiled becomes a tile set: one picture, and the name of each tile as a property. */
import { tooLarge } from "../../arguments.js";
import { numberOfPart } from "../../model/labels.js";
import { layerOf, type MapData } from "../../model/map.js";
import type { Tile } from "../../model/model.js";
import { atlasOf, stemOf, type Atlas } from "../layered/atlas.js";
import type { Stack } from "../layered/stacks.js";
import { fail, resolvePath } from "../source.js";
import { placeOf, type Node } from "./document.js";
import { MAX_LAYERS } from "./layout.js";
import type { TiledGrid } from "./tiled-grid.js";

const propertiesOf = ({ name, rotation, flipped, part }: Tile): Node[] => [
  { name: "name", type: "string", value: name },
  ...(rotation ? [{ name: "rotation", type: "int", value: rotation }] : []),
  ...(flipped ? [{ name: "flipped", type: "bool", value: true }] : []),
  ...(part ? [{ name: "part", type: "int", value: numberOfPart(part) }] : []),
];

/** A map with its own art, for the file `path`. A 3D map gets a layer for each z. */
export function atlasGrid(map: MapData, path: string, scale: number): { grid: TiledGrid; atlas: Atlas } {
  if (map.depth > MAX_LAYERS) tooLarge(`a Tiled map of ${map.depth} layers is past the limit of ${MAX_LAYERS}`);
  const atlas = atlasOf(map, path, scale);
  const { width: tilewidth, height: tileheight, stagger } = atlas.lattice;
  const { width: imagewidth, height: imageheight } = atlas.image;
  const tileset: Node = {
    ...{ firstgid: 1, name: stemOf(path), image: resolvePath(path, `./${atlas.name}`) },
    ...{ tilewidth, tileheight, margin: 0, spacing: 0, columns: atlas.columns, imagewidth, imageheight },
    tilecount: (atlas.columns * imageheight) / tileheight,
    tiles: map.tiles.map((tile, id) => ({ id, properties: propertiesOf(tile) })),
  };
  const planes = Array.from({ length: map.depth }, (_, z) => layerOf(map, z).cells);
  const layout: Node = {
    orientation: stagger ? "hexagonal" : "orthogonal",
    ...(stagger && { staggeraxis: stagger.axis, staggerindex: stagger.shifted, hexsidelength: stagger.side }),
    ...{ tilewidth, tileheight, infinite: false, nextlayerid: map.depth + 1, nextobjectid: 1 },
    tilesets: [tileset],
    layers: planes.map((_, z) => ({ type: "tilelayer", id: z + 1, name: map.depth > 1 ? `z=${z}` : "Tiles" })),
  };
  const stacks = map.tiles.map((tile, id) => planes.map(() => (tile.name === "" ? 0 : id + 1)));
  return { grid: { layout, width: map.width, height: map.height, planes, stacks, parity: 0 }, atlas };
}

/** Finds tiles among the tile sets of a map by the properties that an atlas gives them. */
export function atlasStacks(map: Node, tiles: readonly Tile[]): Stack[] {
  function keyOf(properties: readonly Node[] = []): string {
    const valueOf = (wanted: string): unknown => properties.find(({ name }) => name === wanted)?.value;
    return JSON.stringify([valueOf("name"), valueOf("rotation") ?? 0, valueOf("flipped") ?? false, valueOf("part")]);
  }
  const gids = new Map(
    map.tilesets!.flatMap(({ firstgid, tiles = [] }) =>
      tiles.map((tile) => [keyOf(tile.properties), firstgid! + tile.id!] as const),
    ),
  );
  const hint = "draw on a map that was generated from this model, or use a model that came from Tiled";
  return tiles.map((tile) => [
    gids.get(keyOf(propertiesOf(tile))) ??
      fail(placeOf(map), `no tile set of the map has the model's tile "${tile.name}"; ${hint}`),
  ]);
}
