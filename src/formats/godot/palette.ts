/** What the cells of a layer can hold: the tiles of a TileSet, or the items of a MeshLibrary. */
import { badInput } from "../../arguments.js";
import type { Art } from "../layered/art.js";
import { orientationOfFlips, type Orientation } from "../layered/orientation.js";
import type { Piece } from "../layered/tiles.js";
import type { Sprite } from "../sprites.js";
import type { Grid } from "./grid.js";
import type { Entries } from "./syntax.js";

/**
 * What a cell holds. On a tile layer it is `[source, atlas x, atlas y, alternative]`, as `set_cell` takes them, and in
 * a GridMap `[item, orientation]`.
 */
export type Content = readonly number[];

export interface Palette {
  readonly grid: Grid;
  /** What it has, by label and unturned. */
  readonly contents: ReadonlyMap<string, Content>;
  /** Godot keeps a cell whose tile has been removed, and so this describes those too. */
  describe(content: Content): Piece;
  spriteOf?(content: Content, tint: readonly number[], art: Art): Promise<Sprite | undefined>;
}

/** A tile of an atlas, one of its alternatives, or a scene of a collection. */
export interface SetTile {
  readonly content: Content;
  readonly label: string;
  readonly sourceName: string;
  /** The properties of its source. */
  readonly source: Entries;
  /** Its own, such as `probability`. */
  readonly properties: Entries;
}

/** The flags of an alternative. */
const [FLIP_H, FLIP_V, TRANSPOSE] = [0x1000, 0x2000, 0x4000];
const FLAGS = FLIP_H | FLIP_V | TRANSPOSE;

/** The orientations of an item that stands upright, for each quarter turn clockwise as seen from above. */
const UPRIGHT = [0, 22, 10, 16];

const isItem = (content: Content): boolean => content.length === 2;

export function orientationOf(content: Content): Orientation {
  const last = content.at(-1)!;
  return isItem(content)
    ? { rotation: 90 * Math.max(0, UPRIGHT.indexOf(last)), flipped: false }
    : orientationOfFlips(Boolean(last & FLIP_H), Boolean(last & FLIP_V), Boolean(last & TRANSPOSE));
}

/** An item that does not stand upright counts as another one, which is not turned. */
export function unturned(content: Content): Content {
  const last = content.at(-1)!;
  return content.with(-1, !isItem(content) ? last & ~FLAGS : UPRIGHT.includes(last) ? 0 : last);
}

export function oriented(content: Content, { rotation, flipped }: Orientation): Content {
  const plain = unturned(content);
  const last = plain.at(-1)!;
  const choices = !isItem(content)
    ? Array.from({ length: 8 }, (_, flags) => last + flags * FLIP_H)
    : last
      ? [last]
      : UPRIGHT;
  const found = choices
    .map((choice) => plain.with(-1, choice))
    .find((each) => orientationOf(each).rotation === rotation && orientationOf(each).flipped === flipped);
  return (
    found ?? badInput(`Godot cannot ${flipped ? "flip and " : ""}turn this cell by ${rotation}°; use less symmetry`)
  );
}

/** Gives each of several things its name, with its id after that if an earlier one has the name too. */
export function namer(): (name: string, id: string) => string {
  const taken = new Set<string>();
  return (name, id) => {
    const unique = taken.has(name) ? `${name}#${id}` : name;
    taken.add(unique);
    return unique;
  };
}
