/**
 * A tile from Godot carries in `data.godot` what its cell holds on each layer, and a layout that all tiles of a scene
 * share. The layout holds the scene's text, and is plain JSON, so it survives in saved maps.
 */
import { badInput, show } from "../../arguments.js";
import type { Tile } from "../../model/model.js";
import { isObject } from "../json/is-object.js";
import type { Lattice } from "../layered/lattice.js";
import type { Orientation } from "../layered/orientation.js";
import { contentStart, RECORD } from "./cells.js";
import { LAYOUTS, SHAPES, type Grid, type Place } from "./grid.js";
import type { Content } from "./palette.js";

export const VERSION = 1;

/** A layer that a map fills. */
export interface Slot {
  /** The path of its node, and the property that holds its cells. */
  readonly node: string;
  readonly key: string;
  /** By how many of the lattice's cells its node is moved against the others. */
  readonly shift: Place;
}

export interface Layout {
  readonly version: number;
  /** The file from which the scene's references lead. */
  readonly source: string;
  readonly scene: string;
  readonly grid: Grid;
  readonly lattice: Lattice;
  /** The cell of the lattice at which a map starts. */
  readonly origin: Place;
  /** From the bottom up. */
  readonly slots: readonly Slot[];
}

/** For each slot. */
export type Contents = readonly (Content | null)[];

export interface GodotData {
  readonly godot: {
    readonly layout: Layout;
    readonly cells: Contents;
    /** The tile's orientation when it had these cells. A model's `symmetry` may have turned it further since. */
    readonly turned: Orientation;
    /** Its art reaches out of its cell, so `image` shows only a part. */
    readonly overhangs?: boolean;
  };
}

export const godotDataOf = ({ data }: Tile): GodotData["godot"] | undefined => Object(data).godot;

export const damaged = (): never => badInput("the map's Godot data is damaged; generate it again from its scene");

const isWhole = (values: unknown, length: number, least: number, most: number): boolean =>
  Array.isArray(values) &&
  values.length === length &&
  values.every((value) => Number.isInteger(value) && value >= least && value <= most);

const isPlace = (place: unknown): boolean => isWhole(place, 3, -(2 ** 30), 2 ** 30);

/** A layout may have been through a saved map, so it is checked like a file. */
function checkLayout(layout: Layout): void {
  if (!isObject(layout as unknown)) damaged();
  const { version, source, scene, grid, origin, slots } = layout;
  if (version !== VERSION)
    badInput(`the map's Godot data has version ${show(version)}, not ${VERSION}; update tilewave`);
  const isGrid =
    [...SHAPES, "cube"].includes(grid?.shape) && LAYOUTS.includes(grid.layout) && isWhole(grid.size, 2, 1, 2 ** 15);
  const isSlot = (slot: Slot): boolean => /^[\w/]+$/.test(slot?.key ?? "") && isPlace(slot.shift);
  const isSound = typeof source === "string" && typeof scene === "string" && isGrid && isPlace(origin);
  if (!isSound || !Array.isArray(slots) || slots.length === 0 || !slots.every(isSlot)) damaged();
}

/** The layouts that these tiles have, once they and the tiles' cells are checked. */
export function layoutsOf(tiles: readonly Tile[]): Layout[] {
  const all = tiles.flatMap((tile) => godotDataOf(tile) ?? []);
  const layouts = [...new Set(all.map(({ layout }) => layout))];
  layouts.forEach(checkLayout);
  for (const {
    layout: { slots },
    cells,
    turned,
  } of all) {
    const fits = (content: unknown, slot: number): boolean =>
      content === null || isWhole(content, RECORD - contentStart(slots[slot].key), 0, 0xffff);
    if (!Array.isArray(cells) || cells.length !== slots.length || !cells.every(fits) || !isObject(turned)) damaged();
  }
  return layouts;
}
