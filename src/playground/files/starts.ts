// Which of several files to read. The others are what those refer to, or have nothing to do with them.
import { PICTURE_ENDING } from "../../formats/pictures/names.js";
import type { GivenFile } from "../recipe/recipe.js";
import { markupOf, nameOf, pathsIn } from "./references.js";

interface Kind {
  readonly pattern: RegExp;
  /** What tells our files from other programs' with the same extension. */
  readonly sign?: RegExp;
  /** Whether several can be read as one input. */
  readonly several?: boolean;
}

/** The likeliest first. */
const KINDS: readonly Kind[] = [
  { pattern: /\.ldtk$/i },
  { pattern: /\.(tmx|tmj)$/i, several: true },
  { pattern: /\.jsonc?$/i, sign: /"\s*(tilewave|tilewidth)\s*"\s*:\s*\d/i },
  { pattern: /\.(tsx|tsj|xml)$/i, sign: /<(set|tileset|map)[\s>]|"tilewidth"/i },
  { pattern: /\.vox$/i, several: true },
  { pattern: PICTURE_ENDING, several: true },
  { pattern: /\.(csv|tsv|txt)$/i, several: true },
];
const PROSE = /^(readme|licen[cs]e|copying|credits|changelog).*\.txt$/;

const isOfKind = (file: GivenFile, { pattern, sign }: Kind): boolean =>
  pattern.test(file.name) && !PROSE.test(nameOf(file.name)) && (sign?.test(markupOf(file)) ?? true);

const namesIn = (file: GivenFile): string[] =>
  pathsIn(file)
    .map(nameOf)
    .filter((name) => name !== nameOf(file.name));

/** Maps that have no tile set in common are not levels of one game. */
function belongTogether(files: readonly GivenFile[]): boolean {
  const lists = files.map(namesIn);
  return lists[0].length === 0 || lists[0].some((name) => lists.every((list) => list.includes(name)));
}

const startsAmong = (files: readonly GivenFile[]): string[][] =>
  KINDS.flatMap((kind) => {
    const fitting = files.filter((file) => isOfKind(file, kind));
    const paths = fitting.map(({ name }) => name).sort();
    const alone = paths.map((path) => [path]);
    return kind.several && paths.length > 1 && belongTogether(fitting) ? [paths, ...alone] : alone;
  });

/** Each is a list of paths to read together. The likeliest comes first. */
export function startsOf(files: readonly GivenFile[]): string[][] {
  const ours = files.filter((file) => KINDS.some((kind) => isOfKind(file, kind)));
  const referred = new Set(ours.flatMap(namesIn));
  const isReferred = ({ name }: GivenFile): boolean => referred.has(nameOf(name));
  return [...startsAmong(ours.filter((file) => !isReferred(file))), ...startsAmong(ours.filter(isReferred))];
}
