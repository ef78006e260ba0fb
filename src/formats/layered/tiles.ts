/** The tile for a stack: its name, its tags and its picture. */
import { checkBoolean, checkChoice } from "../../arguments.js";
import type { Tile } from "../../model/model.js";
import { imageOf } from "../../model/pixels.js";
import { EMPTY } from "../margin.js";
import { SOLID } from "../solid.js";
import { advisingOnPictures, checkLimit, type Files } from "../source.js";
import { paint, type Sprite } from "../sprites.js";
import { Art } from "./art.js";
import { isTransposed, transpose, type Lattice, type Point } from "./lattice.js";
import { transposed, type Orientation } from "./orientation.js";
import type { Stack } from "./stacks.js";

export interface LevelOptions {
  /** The layers or groups to read, by name. All of them if left out. */
  readonly layers?: readonly string[];
  /** Whether a cell with nothing on it is the tile "empty" (the default), or a hole that teaches nothing. */
  readonly empty?: "tile" | "hole";
  /** With `false` no picture is loaded, and the tiles have no `image`. */
  readonly images?: boolean;
}

export const readLevelOptions = ({ empty, images }: LevelOptions): { holes: boolean; images: boolean } => ({
  holes: checkChoice(empty ?? "tile", "empty", ["tile", "hole"]) === "hole",
  images: checkBoolean(images ?? true, "images"),
});

/** Those that are empty or missing are left out. */
export type Words = readonly (string | null | undefined)[];

export interface Piece extends Partial<Orientation> {
  /** Such as `grass:12`. It is the same however the piece is turned. */
  readonly label: string;
  readonly tags: Words;
  readonly isSolid?: boolean;
}

export interface LayerStyle {
  readonly name: string;
  readonly tags?: Words;
  /** How far it is moved, in pixels. */
  readonly x?: number;
  readonly y?: number;
}

/** What the numbers in a level's stacks mean. `slot` is a number's place in its stack. */
export interface Legend {
  /** For messages. */
  readonly place: string;
  readonly lattice: Lattice;
  /** By slot, where each slot is one layer. */
  readonly layers: readonly LayerStyle[];
  pieceOf(number: number, slot: number): Piece;
  /** Nothing for a piece that does not show. */
  spriteOf(number: number, slot: number, art: Art): Promise<Sprite | undefined>;
}

/** The tiles of a map as their editor has them. */
export interface Stacked {
  readonly legend: Legend;
  /** For each tile. */
  readonly stacks: readonly Stack[];
  /** The editor's cell at which a map starts. */
  readonly origin: Point;
}

/** Summed over the stacks of a level. */
const MAX_TAGS = 2 ** 25;

/** The labels joined by "+". A lone piece turns its tile; among several, a turn is part of the name. */
export function nameOf(stack: Stack, { pieceOf, lattice }: Legend): Orientation & { name: string } {
  const pieces = stack
    .slice(0, stack.findLastIndex(Boolean) + 1)
    .map((number, slot): Partial<Piece> => (number ? pieceOf(number, slot) : {}));
  const isLone = stack.filter(Boolean).length === 1;
  const parts = pieces.map(({ label = "", rotation = 0, flipped }) =>
    !isLone && (rotation || flipped) ? `${label}@${flipped ? "f" : ""}${rotation}` : label,
  );
  const { rotation = 0, flipped = false } = isLone ? pieces.at(-1)! : {};
  const orientation = { rotation, flipped };
  return { name: parts.join("+") || EMPTY, ...(isTransposed(lattice) ? transposed(orientation) : orientation) };
}

const wordsOf = (stack: Stack, { pieceOf, layers }: Legend): Words =>
  stack.flatMap((number, slot) => {
    if (number === 0) return [];
    const { label, tags, isSolid } = pieceOf(number, slot);
    const own = isSolid ? [...tags, SOLID] : tags;
    // With one layer, a name already says as much.
    if (layers.length < 2) return own;
    const { name, tags: marks = [] } = layers[slot];
    // A ladder on a layer named "solid" must not get the tag from there.
    return [...own, ...[name, ...marks].filter((word) => isSolid || word !== SOLID), label, `${name}/${label}`];
  });

/** By slot, each moved with its layer. */
export async function spritesOf(stack: Stack, legend: Legend, art: Art): Promise<(Sprite | undefined)[]> {
  const sprites: (Sprite | undefined)[] = [];
  for (const [slot, number] of stack.entries()) {
    const sprite = number ? await legend.spriteOf(number, slot, art) : undefined;
    const { x = 0, y = 0 } = legend.layers[slot] ?? {};
    if (sprite) sprites[slot] = { image: sprite.image, x: sprite.x + x, y: sprite.y + y };
  }
  return sprites;
}

/** A tile that lacks only the `data` of its format. */
export interface StackTile extends Tile {
  readonly tags: string[];
  /** Its art reaches out of its cell, so `image` shows only a part. */
  readonly overhangs: boolean;
}

/** A tile for each stack. Without `files` they have no pictures. */
export async function tilesOf(
  stacks: readonly Stack[],
  legend: Legend,
  files: Files | undefined,
): Promise<StackTile[]> {
  const { place, lattice } = legend;
  const { width, height } = lattice;
  const art = files && new Art(place, advisingOnPictures(files));
  async function lookOf(stack: Stack): Promise<Pick<StackTile, "image" | "overhangs">> {
    if (!art) return { overhangs: false };
    const [cell, sprites] = [art.canvas(width, height), (await spritesOf(stack, legend, art)).filter((one) => !!one)];
    for (const sprite of sprites) paint(cell, sprite, 0, 0);
    const { pixels } = cell;
    return {
      image: isTransposed(lattice) ? imageOf(height, width, transpose(pixels, width)) : imageOf(width, height, pixels),
      overhangs: sprites.some(
        ({ x, y, image }) => x < 0 || y < 0 || x + image.width > width || y + image.height > height,
      ),
    };
  }
  const tiles: StackTile[] = [];
  let count = 0;
  for (const stack of stacks) {
    const words = wordsOf(stack, legend);
    checkLimit(place, (count += words.length), "tags on different stacks", MAX_TAGS);
    const tags = [...new Set(words)].filter((word): word is string => !!word);
    tiles.push({ ...nameOf(stack, legend), tags, ...(await lookOf(stack)) });
  }
  return tiles;
}

/** Drops the tags that are among these names, but for one, so that the name of a stack means that stack alone. */
export function withoutNames({ tags: all = [], ...tile }: Tile, names: ReadonlySet<string>, kept?: string): Tile {
  const tags = all.filter((tag) => !names.has(tag) || tag === kept);
  return tags.length > 0 ? { ...tile, tags } : tile;
}

/** What makes two tiles one to a model. That of a hole is "". */
export const keyOf = ({ name, rotation, flipped }: Tile): string => name && `${name}@${flipped ? "f" : ""}${rotation}`;
