// The words of a model that the user can paint with or ask for, as things to pick.
import type { Signal } from "@preact/signals-core";
import { namesOf } from "../../constraints/names.js";
import { groundsOf } from "../../constraints/sketch-words.js";
import type { Model } from "../../index.js";
import { tagsOf } from "../../model/tags.js";
import { choice, element } from "./dom.js";
import { tileSwatch } from "./swatch.js";

const MOST_WORDS = 500;

const listed = (words: readonly string[]): string[] => [...new Set(words)].filter(Boolean).slice(0, MOST_WORDS);

/** A name leaves the tile's turn to the solver. */
export const tileNames = ({ tiles }: Model): string[] => listed(tiles.map(({ name }) => name));

/** The tags, and the tiles that can cover an area. */
export function areaWords(model: Model): string[] {
  const words = listed([...tagsOf(model.tiles), ...groundsOf(model).map((tile) => model.tiles[tile].name)]);
  return words.length > 0 ? words : tileNames(model);
}

export const isColor = (word: string): boolean => /^#[\da-f]{8}$/.test(word);

/** A tag looks like the first of its tiles that can cover an area. */
export function wordSwatch(model: Model, word: string): HTMLCanvasElement {
  const tiles = namesOf(model).indexesOf(word, "the page");
  const isName = model.tiles[tiles[0]].name === word;
  return tileSwatch(model, (isName ? undefined : tiles.find((tile) => groundsOf(model).includes(tile))) ?? tiles[0]);
}

/** A name is told by its picture, and a tag needs its word too. */
export function wordLook(model: Model, word: string): HTMLElement {
  const swatch = wordSwatch(model, word);
  return namesOf(model).formsOf(word).length > 0 ? swatch : element("span", { className: "tag" }, swatch, word);
}

/** Fills a group of radio buttons. `brush` stays as it is if its word is among them. */
export function listBrushes(group: HTMLElement, model: Model, words: readonly string[], brush: Signal<string>): void {
  if (!words.includes(brush.peek())) brush.value = words.find(Boolean) ?? "";
  const buttons = words.map((word) => {
    const look = word ? wordLook(model, word) : element("span", { className: "tag" }, "Rub out");
    return choice(group.id, word || "Rub out", word === brush.peek(), () => (brush.value = word), look);
  });
  group.replaceChildren(...buttons);
}
