// The library speaks of options and names. The page has controls and swatches for those.
import type { Model, Point } from "../../index.js";
import type { Reading } from "../recipe/recipe.js";
import { element } from "./dom.js";
import { isColor, wordSwatch } from "./palette.js";

const PIN = /pin\((".*?") at (-?\d+),(-?\d+)\)/g;

/** The labels of the controls that set options of reading. */
export const LABELS: Record<keyof Reading, string> = {
  model: "Read as",
  novelty: "Novelty",
  n: "Pattern size",
  symmetry: "Symmetry",
  periodicInput: "Sample wraps",
  ground: "Ground",
  tileSize: "Cut into tiles of",
  margin: "Margin",
  spacing: "Spacing",
  rotate: "Turn tiles",
  tolerance: "Tolerance",
  subset: "Subset",
  wangSet: "Wang set",
  images: "Pictures",
  upright: "Heights",
  frame: "Edges",
  rooms: "Rooms",
  window: "Details",
  once: "One-offs",
  onePiece: "Connected",
  ties: "Pairs",
};

const PHRASES: readonly (readonly [RegExp, string])[] = [
  // The marks on the map say it better.
  [/; pin\(.* leaves only .* there/, ""],
  [PIN, "the pin of $1 at $2,$3"],
  [/reachable\(from (\S+) to (\S+)\)/g, "the route from $1 to $2"],
  [/network\(.*?, between .*?\) does not hold: /, ""],
  [/network\(.*?, between .*?\)/g, "the roads"],
  [/never\((\d+×\d+)[^)]*\)/g, "the forbidden $1 piece"],
  [/the piece of never names/, "That piece has"],
  [/the part that inpaint keeps/, "the rest of the map"],
  [/more constraints/, "more pins"],
  [/\bminSteps\b/, "“At least”"],
  [/a smaller n\b/, "a smaller “Pattern size”"],
  [/(a lower|less) symmetry/, "“As drawn” for “Symmetry”"],
  [/leave out symmetry/, "choose “As drawn” for “Symmetry”"],
  [/left out, \[(.*?)\]:/g, "left out, $1:"],
  [/, or periodicInput/, ", or tick “Sample wraps”"],
  [/a periodic map of this size/, "a map of this size whose “Edges meet”"],
  [
    /a World starts from a background that repeats.*periodicInput.*/,
    "No endless world was found for this sample. Try “Sample wraps”.",
  ],
  [
    /a World starts from a background that repeats.*/,
    "No endless world was found for these rules. The Rules tab may say why.",
  ],
  [/; lower blockSize or depth/, ""],
  [/"model" to "tiled"/, '"model" to Tiles'],
  [/"model" to "learned"/, '"model" to Level'],
  [/use the learned, overlapping or adjacent model/, "choose another “Read as”"],
  [/, the option "tolerance" or the option "autotile"/, " or a higher “Tolerance”"],
  [/set the option "separator" to "(.+?)"/, "start the file with a line sep=$1"],
  [/(set|with) the option "separator"/, "$1 a first line such as sep=;"],
  [
    /(outputs that draw nothing|for plain colours).*images: false(, or --no-images)?/,
    "or untick “Pictures” to do without",
  ],
];

export const plainly = (message: string): string =>
  PHRASES.reduce((text, [phrase, plain]) => text.replace(phrase, plain), message).replace(
    /the option "(\w+)"/g,
    (words, key: keyof Reading) => (Object.hasOwn(LABELS, key) ? `“${LABELS[key]}”` : words),
  );

/** The places of the pins that a message names. */
export const pinsNamedIn = (message: string): Point[] =>
  Array.from(message.matchAll(PIN), ([, , x, y]) => ({ x: Number(x), y: Number(y) }));

/** A colour's code tells nobody anything, so it has only its swatch. With `pick`, it is a button. */
export function mention(model: Model, word: string, pick?: (word: string) => void): HTMLElement {
  const looks = { className: "mention", title: word, ariaLabel: word };
  const content = [wordSwatch(model, word), isColor(word) ? "" : word];
  return pick
    ? element("button", { ...looks, onclick: () => pick(word) }, ...content)
    : element("span", { ...looks, role: "img" }, ...content);
}

const escaped = (text: string): string => text.replace(/[^\w\s]/g, (sign) => (sign < "\x80" ? `\\${sign}` : sign));

/** A message in the page's words, with the swatch of each tile that it names. */
export function worded(message: string, model?: Model, pick?: (word: string) => void): (Node | string)[] {
  const text = plainly(message);
  const words = new Set(model?.tiles.flatMap(({ name, tags = [] }) => [name, ...tags]));
  const named = [...words].filter((word) => word && text.includes(`"${word}"`));
  if (named.length === 0) return [text];
  const quoted = new RegExp(
    `"(${named
      .sort((a, b) => b.length - a.length)
      .map(escaped)
      .join("|")})"`,
  );
  return text.split(quoted).map((part, index) => (index % 2 ? mention(model!, part, pick) : part));
}
