/** Art that did not come from Tiled becomes a tile set: one picture, and the name of each tile as a property. */
import { badInput, checkInteger, tooLarge } from "../../arguments.js";
import { numberOfPart } from "../../model/labels.js";
import { layerOf, type MapData } from "../../model/map.js";
import type { RgbaImage, Tile } from "../../model/model.js";
import { imageOf } from "../../model/pixels.js";
import { hexPitch, tileStamps, type Stamps } from "../../model/render/stamps.js";
import { fail, LIMITS, resolvePath } from "../source.js";
import { placeOf, type Node } from "./document.js";
import { MAX_LAYERS, type Stack } from "./layout.js";
import type { TiledGrid } from "./tiled-grid.js";

const propertiesOf = ({ name, rotation, flipped, part }: Tile): Node[] => [
  { name: "name", type: "string", value: name },
  ...(rotation ? [{ name: "rotation", type: "int", value: rotation }] : []),
  ...(flipped ? [{ name: "flipped", type: "bool", value: true }] : []),
  ...(part ? [{ name: "part", type: "int", value: numberOfPart(part) }] : []),
];

/** Every tile gets a place, used or not, so that all maps from one model have the same ids. */
function drawAtlas({ tiles, topology }: MapData, stamps: Stamps): { image: RgbaImage; tileset: Node } {
  // Tiled rounds the height of a hexagon down to an even one, so an odd one gets an empty row.
  const [tilewidth, tileheight] = [stamps.width, stamps.height + (topology === "hex" ? stamps.height & 1 : 0)];
  const columns = Math.ceil(Math.sqrt(tiles.length));
  const [width, height] = [columns * tilewidth, Math.ceil(tiles.length / columns) * tileheight];
  if (width * height > LIMITS.pixels) {
    tooLarge(`the picture of the tiles would be ${width}×${height}, past the limit of ${LIMITS.pixels} pixels`);
  }
  const pixels = new Int32Array(width * height);
  for (const tile of tiles.keys()) {
    const corner = (tile % columns) * tilewidth + Math.floor(tile / columns) * tileheight * width;
    for (let y = 0; y < stamps.height; y++) {
      pixels.set(stamps.of(tile).subarray(y * tilewidth, (y + 1) * tilewidth), corner + y * width);
    }
  }
  const tileset: Node = {
    tilewidth,
    tileheight,
    margin: 0,
    spacing: 0,
    columns,
    imagewidth: width,
    imageheight: height,
  };
  return { image: imageOf(width, height, pixels), tileset: { ...tileset, tilecount: (columns * height) / tileheight } };
}

/** A map with its own art, for the file `path`. A 3D map gets a layer for each z. */
export function atlasGrid(
  map: MapData,
  path: string,
  scale: number,
): { grid: TiledGrid; atlas: { name: string; image: RgbaImage } } {
  if (map.topology === "graph") badInput("a map of a graph has no grid that Tiled could show");
  if (map.depth > MAX_LAYERS) tooLarge(`a Tiled map of ${map.depth} layers is past the limit of ${MAX_LAYERS}`);
  const stamps = tileStamps(map.tiles, map.topology, checkInteger(scale, "scale", 1, 1024));
  const { image, tileset } = drawAtlas(map, stamps);
  const stem = path.replace(/^.*[\\/]|\.\w*$/g, "");
  const name = `${stem}.tiles.png`;
  const tiles = map.tiles.map((tile, id) => ({ id, properties: propertiesOf(tile) }));
  const { tilewidth, tileheight = 1 } = tileset;
  const pitch = hexPitch(stamps.height);
  const hexagons = {
    orientation: "hexagonal",
    staggeraxis: "y",
    staggerindex: "odd",
    hexsidelength: 2 * pitch - tileheight,
  };
  const planes = Array.from({ length: map.depth }, (_, z) => layerOf(map, z).cells);
  const layout: Node = {
    ...(map.topology === "hex" ? hexagons : { orientation: "orthogonal" }),
    tilewidth,
    tileheight,
    infinite: false,
    nextlayerid: map.depth + 1,
    nextobjectid: 1,
    tilesets: [{ firstgid: 1, name: stem, image: resolvePath(path, `./${name}`), ...tileset, tiles }],
    layers: planes.map((_, z) => ({ type: "tilelayer", id: z + 1, name: map.depth > 1 ? `z=${z}` : "Tiles" })),
  };
  const stacks = map.tiles.map((tile, id) => planes.map(() => (tile.name === "" ? 0 : id + 1)));
  return { grid: { layout, width: map.width, height: map.height, planes, stacks, parity: 0 }, atlas: { name, image } };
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
