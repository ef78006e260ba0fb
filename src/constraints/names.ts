import { badInput, show } from "../arguments.js";
import type { Tile } from "../model/model.js";

/** One name or a list. A name covers every turned and flipped form of its tile. */
export type Names<Name extends string = string> = Name | readonly Name[];

/** 1 or 0 for each tile of a model. */
export type TileFlags = Uint8Array;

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

  constructor(readonly tiles: readonly Tile[]) {
    tiles.forEach(({ name }, index) => {
      if (!this.indexes.get(name)?.push(index)) this.indexes.set(name, [index]);
    });
  }

  /** `user` names the argument, for errors. */
  indexesOf(name: string, user: string): readonly number[] {
    if (typeof name !== "string") badInput(`${user} takes tile names as strings, not ${show(name)}`);
    return (
      this.indexes.get(name) ??
      badInput(`${user} names the unknown tile "${name}"; the tiles are ${showNames([...this.indexes.keys()])}`)
    );
  }

  flags(names: Names, user: string): TileFlags {
    if (Array.isArray(names)) {
      const flags = new Uint8Array(this.tiles.length);
      for (const name of names) for (const index of this.indexesOf(name, user)) flags[index] = 1;
      return flags;
    }
    const name = names as string;
    if (!this.singles.has(name)) this.singles.set(name, this.flags([name], user));
    return this.singles.get(name)!;
  }
}
