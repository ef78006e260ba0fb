// Which of several files to read. The others are what those refer to, or have nothing to do with them.
import type { GivenFile } from "../recipe/recipe.js";
import { markupOf, nameOf, pathsIn } from "./references.js";

/** The likeliest first. `sign` tells our files from other programs' with the same extension. */
const KINDS = [
  { pattern: /\.ldtk$/i },
  { pattern: /\.(tmx|tmj)$/i, several: true },
  { pattern: /\.jsonc?$/i, sign: /"\s*(tilewave|tilewidth)\s*"\s*:\s*\d/i },
  { pattern: /\.(tsx|tsj|xml)$/i, sign: /<(set|tileset|map)[\s>]|"tilewidth"/i },
  { pattern: /\.vox$/i, several: true },
  { pattern: /\.png$/i, several: true },
  { pattern: /\.(csv|tsv|txt)$/i, several: true },
];

/** Each is a list of paths to read together. The likeliest comes first. */
export function startsOf(files: readonly GivenFile[]): string[][] {
  const referred = new Set(
    files.flatMap((file) =>
      pathsIn(file)
        .map(nameOf)
        .filter((name) => name !== nameOf(file.name)),
    ),
  );
  const startsAmong = (some: readonly GivenFile[]): string[][] =>
    KINDS.flatMap(({ pattern, sign, several }) => {
      const fitting = some.filter((file) => pattern.test(file.name) && (sign?.test(markupOf(file)) ?? true));
      const names = fitting.map(({ name }) => name).sort();
      return [...(several && names.length > 1 ? [names] : []), ...names.map((name) => [name])];
    });
  const isReferred = ({ name }: GivenFile): boolean => referred.has(nameOf(name));
  return [...startsAmong(files.filter((file) => !isReferred(file))), ...startsAmong(files.filter(isReferred))];
}
