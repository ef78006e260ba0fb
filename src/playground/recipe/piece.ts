// A piece that was cut from a map. It names its tiles, so that it outlasts a change of the model.
import { BLANK, namesOf } from "../../constraints/names.js";
import { formIn } from "../../constraints/sketch-words.js";
import type { Area, MapData, Model, Point, Tile } from "../../index.js";
import { mapOf } from "../look.js";

/** What tells a tile from the others of its model. */
interface TileKey extends Pick<Tile, "name" | "rotation" | "flipped"> {
  readonly part?: Required<Point>;
}

/** Rows of cells. The name "" matches any tile. */
export type Piece = readonly (readonly TileKey[])[];

const keyOf = ({ name, rotation, flipped, part }: Tile): TileKey => ({
  ...{ name, rotation, flipped },
  ...(part && { part: { x: part.x, y: part.y, z: part.z } }),
});

export function cutPiece(model: Model, area: Area, tileAt: (cell: Point) => Tile | undefined): Piece {
  // A piece of hexagons starts on an even row, or it would have another shape.
  const above = model.topology.name === "hex" ? area.y & 1 : 0;
  return Array.from({ length: above + area.height }, (_, row) =>
    Array.from({ length: area.width }, (_, column) =>
      keyOf((row >= above && tileAt({ x: area.x + column, y: area.y + row - above })) || BLANK),
    ),
  );
}

/** In the model's own tiles. Undefined if it lacks one, since the piece then cannot occur. */
export function mapOfPiece(piece: Piece, model: Model): MapData | undefined {
  const found = piece.flat().map((key) => (key.name ? model.tiles[namesOf(model).find(key as Tile) ?? -1] : BLANK));
  if (!found.every(Boolean)) return undefined;
  const tiles = [...new Set(found)];
  const cells = Uint16Array.from(found, (tile) => tiles.indexOf(tile));
  return mapOf({ ...model, tiles }, cells, piece[0].length, piece.length);
}

/** As an argument of `never`: rows of names, unless a name has several forms. */
export function sampleOfPiece(piece: Piece, model: Model): object | undefined {
  const map = mapOfPiece(piece, model);
  if (!map) return undefined;
  const form = formIn(mapOf(model, Uint16Array.of(0)));
  if (!form) return piece.map((row) => row.map(({ name }) => name));
  // Only a map that lists a turned tile means each of its tiles as it is.
  return { ...map, tiles: [...new Set([...map.tiles, form])].map(keyOf) };
}
