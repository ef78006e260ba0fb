/** The terrains at the sides and corners of a tile, which Godot calls its peering bits. */
import type { Grid } from "./grid.js";
import type { Entries } from "./syntax.js";
import { choiceIn, grouped, numberIn, textIn } from "./values.js";

export interface TerrainSet {
  readonly id: number;
  /** How the names of the bits that count end. */
  readonly matches: "" | "corner" | "side";
  /** By the number of a terrain. */
  readonly names: Readonly<Record<number, string>>;
}

export const readTerrainSets = (properties: Entries): TerrainSet[] =>
  Array.from(grouped(properties, /^terrain_set_(\d+)\/(.+)/), ([id, set]) => ({
    id: Number(id),
    matches: choiceIn(set, "mode", ["", "corner", "side"] as const),
    names: Object.fromEntries(
      Array.from(grouped(set, /^terrain_(\d+)\/(.+)/), ([nth, one]) => [nth, textIn(one, "name") ?? ""]),
    ),
  }));

export const terrainSetOf = (sets: readonly TerrainSet[], tile: Entries): TerrainSet | undefined =>
  sets.find(({ id }) => id === numberIn(tile, "terrain_set", -1));

/** Clockwise, from where `layered/terrain.ts` starts. */
const BITS = {
  square: `top_side top_right_corner right_side bottom_right_corner
    bottom_side bottom_left_corner left_side top_left_corner`,
  isometric: `top_right_side right_corner bottom_right_side bottom_corner
    bottom_left_side left_corner top_left_side top_corner`,
  rows: `top_corner top_right_side top_right_corner right_side bottom_right_corner bottom_right_side
    bottom_corner bottom_left_side bottom_left_corner left_side top_left_corner top_left_side`,
  columns: `top_side top_right_corner top_right_side right_corner bottom_right_side bottom_right_corner
    bottom_side bottom_left_corner bottom_left_side left_corner top_left_side top_left_corner`,
};

/** A tile's terrains as colours: one more than a terrain's number, and 0 for none. */
export interface Pattern {
  readonly centre: number;
  /** Nothing for those that its set does not match. */
  readonly bits: readonly (number | undefined)[];
}

export function patternOf(tile: Entries, set: TerrainSet, { shape, isVertical }: Grid): Pattern {
  const colorAt = (key: string): number => numberIn(tile, key, -1, -1) + 1;
  const names =
    BITS[shape === "square" || shape === "isometric" ? shape : isVertical ? "columns" : "rows"].split(/\s+/);
  const bits = names.map((bit) => (bit.endsWith(set.matches) ? colorAt(`terrains_peering_bit/${bit}`) : undefined));
  return { centre: colorAt("terrain"), bits };
}
