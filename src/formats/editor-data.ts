/** A tile from an editor keeps what it needs to go back under one key of its `data`, with a `layout` that all share. */
import type { Tile } from "../model/model.js";
import { isObject } from "./json/is-object.js";
import { isTransposed } from "./layered/lattice.js";
import { isTiledTransposed } from "./tiled/layout.js";

const EDITORS = ["gltf", "godot", "ldtk", "tiled"] as const;

const editorOf = (data: unknown): string | undefined => EDITORS.find((key) => isObject(Object(data)[key]));

/** The part of a tile's `data` that came from an editor. */
export function editorPart(data: unknown): Record<string, unknown> | undefined {
  const editor = editorOf(data);
  return editor && Object(data)[editor];
}

/** The data of such a tile, with another layout in that part. */
export const withLayout = (data: unknown, layout: unknown): object => ({
  ...data!,
  [editorOf(data)!]: { ...editorPart(data), layout },
});

interface Tiles {
  readonly tiles: readonly Tile[];
  readonly depth?: number;
}

/** Whether every tile is a cell of this editor's flat levels, or a hole. */
export function cameFrom(editor: (typeof EDITORS)[number], { tiles, depth = 1 }: Tiles): boolean {
  const isOwn = ({ data }: Tile): boolean => Boolean(Object(data)[editor]);
  return depth === 1 && tiles.some(isOwn) && tiles.every((tile) => tile.name === "" || isOwn(tile));
}

/** Whether the editor shows these tiles with x and y exchanged. A layout other than Tiled's says so by its `lattice`. */
export const isHeldTransposed = (map: Tiles): boolean =>
  isTiledTransposed(map) ||
  map.tiles.some(({ data }) => isTransposed(Object(Object(editorPart(data)?.layout).lattice)));
