// Names and tags are one vocabulary: a word stands for the tiles of that name and for those with that tag.

import { badInput, checkList, show } from "../arguments.js";
import { remember } from "../remember.js";
import type { Model, Tile } from "./model.js";

/** For each tag, the tiles that get it: by name, or by a tag that they already have. */
export type Tags = Readonly<Record<string, string | readonly string[]>>;

type Tagged = Pick<Tile, "name" | "tags">;

const MOST_SHOWN = 8;

export function showNames(names: string | readonly string[]): string {
  if (typeof names === "string") return show(names);
  const more = names.length > MOST_SHOWN ? `, and ${names.length - MOST_SHOWN} more` : "";
  return `[${names.slice(0, MOST_SHOWN).map(show).join(", ")}${more}]`;
}

export const tagsOf = (tiles: readonly Tagged[]): string[] => [...new Set(tiles.flatMap(({ tags }) => tags ?? []))];

/** For each word, the indexes of its tiles. Those that have it as their name come first. */
export function indexWords(tiles: readonly Tagged[]): Map<string, number[]> {
  const indexes = new Map<string, number[]>();
  tiles.forEach(({ name }, index) => remember(indexes, name, () => []).push(index));
  tiles.forEach(({ name, tags }, index) =>
    tags?.forEach((tag) => tag === name || remember(indexes, tag, () => []).push(index)),
  );
  return indexes;
}

/** For the end of a message about an unknown word. */
export function showWords(tiles: readonly Tagged[]): string {
  const tags = tagsOf(tiles);
  const names = showNames([...new Set(tiles.map(({ name }) => name))]);
  return `the tiles are ${names}${tags.length ? `, and the tags are ${showNames(tags)}` : ""}`;
}

/** `user` names the argument. */
export const refuseWord = (word: string, user: string, tiles: readonly Tagged[]): never =>
  badInput(`${user} names the unknown tile${tagsOf(tiles).length ? " or tag" : ""} ${show(word)}; ${showWords(tiles)}`);

export function readTags(tags: readonly string[], name: string): string[] {
  for (const tag of checkList(tags, name))
    if (typeof tag !== "string" || !tag) badInput(`${name} must be words, not ${show(tag)}`);
  return [...new Set(tags)];
}

/** Applies the option `tags`. */
export function withTags(model: Model, tags: Tags | undefined): Model {
  if (tags === undefined) return model;
  if (typeof tags !== "object" || !tags || Array.isArray(tags))
    badInput(`tags must be an object such as { water: ["~", "w"] }, not ${show(tags)}`);
  const tiles = [...model.tiles];
  const indexes = indexWords(tiles);
  for (const tag of readTags(Object.keys(tags), "tags")) {
    for (const word of [tags[tag]].flat()) {
      for (const at of indexes.get(word) ?? refuseWord(word, `the tag "${tag}"`, model.tiles))
        tiles[at] = { ...tiles[at], tags: [...new Set(tiles[at].tags).add(tag)] };
    }
  }
  return { ...model, tiles };
}
