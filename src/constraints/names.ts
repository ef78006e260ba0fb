import { badInput, show } from "../arguments.js";
import type { Model, Tile } from "../model/model.js";
import { remember } from "../remember.js";

/** One name or a list. A name covers every turned and flipped form of its tile. */
export type Names<Name extends string = string> = Name | readonly Name[];

/** 1 or 0 for each tile of a model, and then for the blank tile. */
export type TileFlags = Uint8Array;

/** What masked cells hold. It follows the model's tiles. */
export const BLANK: Tile = { name: "", rotation: 0, flipped: false };

export const allBut = (tiles: TileFlags): TileFlags => tiles.map((flag) => 1 - flag);

export const showTile = ({ name, rotation, flipped }: Tile): string =>
  `"${name}"${flipped ? " flipped" : ""}${rotation ? ` turned ${rotation}°` : ""}`;

const MOST_SHOWN = 8;

export function showNames(names: Names): string {
  if (typeof names === "string") return show(names);
  const more = names.length > MOST_SHOWN ? `, and ${names.length - MOST_SHOWN} more` : "";
  return `[${names.slice(0, MOST_SHOWN).map(show).join(", ")}${more}]`;
}

/** Finds tiles by name. A single name always gives the same array, so that callers can cache by identity. */
export class TileNames {
  private readonly indexes = new Map<string, number[]>();
  private readonly singles = new Map<string, TileFlags>();
  private readonly forms: TileFlags[] = [];
  /** The index of the blank tile. */
  readonly blank: number;

  constructor(readonly tiles: readonly Tile[]) {
    this.blank = tiles.length;
    tiles.forEach(({ name }, index) => remember(this.indexes, name, () => []).push(index));
  }

  /** `user` names the argument, for errors. */
  indexesOf(name: string, user: string): readonly number[] {
    if (typeof name !== "string") badInput(`${user} takes tile names as strings, not ${show(name)}`);
    return (
      this.indexes.get(name) ??
      badInput(`${user} names the unknown tile "${name}"; the tiles are ${showNames([...this.indexes.keys()])}`)
    );
  }

  /** The index of the tile with this name, rotation and flip. */
  find({ name, rotation, flipped }: Tile): number | undefined {
    const { tiles } = this;
    return this.indexes.get(name)?.find((at) => tiles[at].rotation === rotation && tiles[at].flipped === flipped);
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
