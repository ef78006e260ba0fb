import { badInput, show } from "../arguments.js";
import type { Model, Tile } from "../model/model.js";
import { indexWords, refuseWord } from "../model/tags.js";
import { remember } from "../remember.js";

export { showNames } from "../model/tags.js";

/** One name or tag, or a list. A name covers every turned and flipped form of its tile. */
export type Names<Name extends string = string> = Name | readonly Name[];

/** 1 or 0 for each tile of a model, and then for the blank tile. */
export type TileFlags = Uint8Array;

/** What masked cells hold. It follows the model's tiles. */
export const BLANK: Tile = { name: "", rotation: 0, flipped: false };

export const allBut = (tiles: TileFlags): TileFlags => tiles.map((flag) => 1 - flag);

export const showTile = ({ name, rotation, flipped }: Tile): string =>
  `"${name}"${flipped ? " flipped" : ""}${rotation ? ` turned ${rotation}°` : ""}`;

/** Finds tiles by name or tag. A single word always gives the same array, so that callers can cache by identity. */
export class TileNames {
  private readonly indexes: Map<string, number[]>;
  private readonly singles = new Map<string, TileFlags>();
  private readonly forms: TileFlags[] = [];
  /** The index of the blank tile. */
  readonly blank: number;

  constructor(readonly tiles: readonly Tile[]) {
    this.blank = tiles.length;
    this.indexes = indexWords(tiles);
  }

  has(word: string): boolean {
    return this.indexes.has(word);
  }

  /** The tiles of this name, and then those with this tag. `user` names the argument, for errors. */
  indexesOf(name: string, user: string): readonly number[] {
    if (typeof name !== "string") badInput(`${user} takes tile names as strings, not ${show(name)}`);
    return this.indexes.get(name) ?? refuseWord(name, user, this.tiles);
  }

  /** The tiles of this name alone. */
  formsOf(name: string): number[] {
    return this.indexes.get(name)?.filter((at) => this.tiles[at].name === name) ?? [];
  }

  /** The index of the tile with this name, rotation and flip. */
  find({ name, rotation, flipped }: Tile): number | undefined {
    const { tiles } = this;
    return this.formsOf(name).find((at) => tiles[at].rotation === rotation && tiles[at].flipped === flipped);
  }

  /** Just one form of one tile. */
  single(tile: number): TileFlags {
    return (this.forms[tile] ??= new Uint8Array(this.blank + 1).fill(1, tile, tile + 1));
  }

  flags(names: Names, user: string): TileFlags {
    if (Array.isArray(names)) {
      const flags = new Uint8Array(this.blank + 1);
      for (const name of names) for (const index of this.indexesOf(name, user)) flags[index] = 1;
      return flags;
    }
    const name = names as string;
    return remember(this.singles, name, () => this.flags([name], user));
  }
}

const namesOfModels = new WeakMap<Model, TileNames>();

export const namesOf = (model: Model): TileNames => remember(namesOfModels, model, () => new TileNames(model.tiles));
