import { badInput, show } from "../arguments.js";
import type { Model, Tile } from "../model/model.js";
import { formKeyOf, isOrigin, keyOf } from "../model/modules.js";
import { indexWords, refuseWord } from "../model/tags.js";
import { remember } from "../remember.js";
import { volume } from "../topology/geometry.js";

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
  private byKey: Map<string, number> | undefined;
  readonly hasModules: boolean;
  /** The index of the blank tile. */
  readonly blank: number;

  constructor(readonly tiles: readonly Tile[]) {
    this.blank = tiles.length;
    this.hasModules = tiles.some(({ part }) => part);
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

  /** The index of the tile with this name, rotation, flip and part. */
  find(tile: Tile): number | undefined {
    return (this.byKey ??= new Map(this.tiles.map((each, index) => [keyOf(each), index] as const).reverse())).get(
      keyOf(tile),
    );
  }

  /** Flags the parts of each module that one of the words covers whole. A tag on only some cells means those cells. */
  modules(names: Names, user: string): TileFlags {
    const flags = new Uint8Array(this.blank + 1);
    for (const word of [names].flat()) {
      const forms = new Map<string, number[]>();
      for (const at of this.indexesOf(word, user))
        if (this.tiles[at].part) remember(forms, formKeyOf(this.tiles[at]), () => []).push(at);
      for (const parts of forms.values())
        if (parts.length === volume(this.tiles[parts[0]].part!)) for (const at of parts) flags[at] = 1;
    }
    return flags;
  }

  /** As `flags`, but with only its origin standing for a module. */
  origins(names: Names, user: string): TileFlags {
    const flags = this.flags(names, user);
    if (!this.hasModules) return flags;
    const modules = this.modules(names, user);
    return flags.map((flag, tile) => (modules[tile] ? +isOrigin(this.tiles[tile]) : flag));
  }

  /** These tiles, and all parts of each module that has one of them. */
  withParts(flags: TileFlags): TileFlags {
    if (!this.hasModules) return flags;
    const forms = this.tiles.map((tile) => tile.part && formKeyOf(tile));
    const touched = new Set(forms.filter((form, tile) => form && flags[tile]));
    return flags.map((flag, tile) => flag | +touched.has(forms[tile]));
  }

  /** As `flags`, but a colour of a Wang set stands for the tiles that are all of it, and not for its shores. */
  grounds(names: Names, user: string): TileFlags {
    return this.flags(
      [names].flat().map((word) => (this.has(`all:${word}`) ? `all:${word}` : word)),
      user,
    );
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
