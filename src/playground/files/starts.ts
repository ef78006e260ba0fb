// Which of several files to read. The others are what those refer to, or have nothing to do with them.
import { GODOT_CELLS } from "../../formats/godot/sniff.js";
import { PICTURE_ENDING } from "../../formats/pictures/names.js";
import type { GivenFile } from "../recipe/recipe.js";
import { markupOf, nameOf, namesIn } from "./references.js";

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
  { pattern: /\.tscn$/i, sign: GODOT_CELLS, several: true },
  { pattern: /\.jsonc?$/i, sign: /"\s*(tilewave|tilewidth|defaultGridSize)\s*"\s*:\s*\d/i },
  { pattern: /\.(tsx|tsj|xml)$/i, sign: /<(set|tileset|map)[\s>]|"tilewidth"/i },
  { pattern: /\.(tres|tscn)$/i, sign: /terrains_peering_bit/ },
  { pattern: /\.vox$/i, several: true },
  { pattern: /\.(glb|gltf)$/i, several: true },
  { pattern: PICTURE_ENDING, several: true },
  { pattern: /\.(csv|tsv|txt)$/i, several: true },
];
const PROSE = /^(readme|licen[cs]e|copying|credits|changelog).*\.txt$/;

const isOfKind = (file: GivenFile, { pattern, sign }: Kind): boolean =>
  pattern.test(file.name) && !PROSE.test(nameOf(file.name)) && (sign?.test(markupOf(file)) ?? true);

const isOurs = (file: GivenFile): boolean => KINDS.some((kind) => isOfKind(file, kind));

const othersIn = (file: GivenFile): string[] => namesIn(file).filter((name) => name !== nameOf(file.name));

/** Maps that have no tile set in common are not levels of one game. */
function belongTogether(files: readonly GivenFile[]): boolean {
  const lists = files.map(othersIn);
  return lists[0].length === 0 || lists[0].some((name) => lists.every((list) => list.includes(name)));
}

const startsAmong = (files: readonly GivenFile[]): string[][] =>
  KINDS.flatMap((kind) => {
    const fitting = files.filter((file) => isOfKind(file, kind));
    const paths = fitting.map(({ name }) => name).sort();
    const alone = paths.map((path) => [path]);
    return kind.several && paths.length > 1 && belongTogether(fitting) ? [paths, ...alone] : alone;
  });

/** Those that none of the others refers to. */
function unreferred(files: readonly GivenFile[]): GivenFile[] {
  const referred = new Set(files.filter(isOurs).flatMap(othersIn));
  return files.filter(({ name }) => !referred.has(nameOf(name)));
}

/** What the files were opened for: those of the likeliest kind that nothing refers to. A classic set names no paths. */
export function mainFilesOf(files: readonly GivenFile[]): GivenFile[] {
  const free = unreferred(files);
  return KINDS.map((kind) => free.filter((file) => isOfKind(file, kind))).find(({ length }) => length > 0) ?? free;
}

/** Each is a list of paths to read together. The likeliest comes first. */
export function startsOf(files: readonly GivenFile[]): string[][] {
  const main = new Set(unreferred(files));
  return [...startsAmong([...main]), ...startsAmong(files.filter((file) => !main.has(file)))];
}
