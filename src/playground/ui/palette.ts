// The words of a model that the user can paint with or ask for, as things to pick.
import { effect, type ReadonlySignal, type Signal } from "@preact/signals-core";
import { namesOf } from "../../constraints/names.js";
import { groundsOf } from "../../constraints/sketch-words.js";
import { SOLID } from "../../formats/solid.js";
import type { Model } from "../../index.js";
import { tagsOf } from "../../model/tags.js";
import { choice, element } from "./dom.js";
import { tileSwatch } from "./swatch.js";

const MOST_WORDS = 500;

const listed = (words: readonly string[]): string[] => [...new Set(words)].filter(Boolean).slice(0, MOST_WORDS);

/** A name leaves the tile's turn to the solver. */
export const tileNames = ({ tiles }: Model): string[] => listed(tiles.map(({ name }) => name));

export const allWords = (model: Model): string[] => listed([...tagsOf(model.tiles), ...tileNames(model)]);

/** The tags, and the tiles that can cover an area. What is solid may look like anything, so it comes last. */
export function areaWords(model: Model): string[] {
  const words = listed([...tagsOf(model.tiles), ...groundsOf(model).map((tile) => model.tiles[tile].name)]);
  return words.length > 0 ? words.sort((a, b) => Number(a === SOLID) - Number(b === SOLID)) : tileNames(model);
}

export const isColor = (word: string): boolean => /^#[\da-f]{8}$/.test(word);

/** A tag looks like the first of its tiles that can cover an area. */
export function wordSwatch(model: Model, word: string): HTMLCanvasElement {
  const tiles = namesOf(model).indexesOf(word, "the page");
  const isName = model.tiles[tiles[0]].name === word;
  return tileSwatch(model, (isName ? undefined : tiles.find((tile) => groundsOf(model).includes(tile))) ?? tiles[0]);
}

/** A name is told by its picture. A tag needs its word too, and so does a tile whose colour is made up. */
export function wordLook(model: Model, word: string): HTMLElement {
  const swatch = wordSwatch(model, word);
  const { image, color } = model.tiles[namesOf(model).formsOf(word)[0]] ?? {};
  return (image ?? color) ? swatch : element("span", { className: "tag" }, swatch, word);
}

/** Fills a group of radio buttons. `brush` stays as it is if its word is among them. */
export function listBrushes(
  group: HTMLElement,
  model: Model,
  words: readonly string[],
  brush: Signal<string | undefined>,
): void {
  if (!words.includes(brush.peek()!)) brush.value = words.find(Boolean) ?? "";
  const buttons = words.map((word) => {
    const look = word ? wordLook(model, word) : element("span", { className: "tag" }, "Rub out");
    return choice(group.id, word || "Rub out", word === brush.peek(), () => (brush.value = word), look);
  });
  group.replaceChildren(...buttons);
}

/** Flags the tiles of those words that the model has. */
export function tilesOf(model: Model, words: readonly string[]): Uint8Array {
  const names = namesOf(model);
  return names.flags(
    words.filter((word) => names.has(word)),
    "the page",
  );
}

const isAmong = (flags: Uint8Array, model: Model, word: string): boolean =>
  namesOf(model)
    .indexesOf(word, "the page")
    .every((tile) => flags[tile]);

export const covers = (model: Model, chosen: readonly string[], word: string): boolean =>
  isAmong(tilesOf(model, chosen), model, word);

/** All the words become the opposite of what the first is. A tag that loses some tiles gives way to the others' names. */
export function toggled(model: Model, chosen: readonly string[], words: readonly string[]): readonly string[] {
  if (words.length === 0) return chosen;
  if (!covers(model, chosen, words[0])) return [...new Set([...chosen, ...words])];
  const dropped = tilesOf(model, words);
  return chosen.flatMap((word) => {
    const own = tilesOf(model, [word]);
    if (!own.some((flag, tile) => flag && dropped[tile])) return word;
    return [...new Set(model.tiles.filter((_, tile) => own[tile] && !dropped[tile]).map(({ name }) => name))];
  });
}

/** Fills a group with a box to tick for each word. Gives what stops them from following `chosen`. */
export function listToggles(
  group: HTMLElement,
  model: Model,
  chosen: ReadonlySignal<readonly string[]>,
  toggle: (word: string) => void,
): () => void {
  const boxes = allWords(model).map((word) =>
    element("input", { type: "checkbox", value: word, ariaLabel: word, onchange: () => toggle(word) }),
  );
  group.replaceChildren(
    ...boxes.map((box) => element("label", { className: "choice", title: box.value }, box, wordLook(model, box.value))),
  );
  return effect(() => {
    const flags = tilesOf(model, chosen.value);
    for (const box of boxes) box.checked = isAmong(flags, model, box.value);
  });
}
