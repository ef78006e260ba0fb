// Which of the given files a path means, and which paths a file mentions.
import { resolvePath } from "../../formats/source.js";
import { READ_EXTENSIONS } from "../../formats/table.js";
import type { FileSource, GivenFile } from "../recipe/recipe.js";

/** Tiled's templates count too, and pictures that are not PNG, so that a reader can say what is wrong with them. */
const EXTENSIONS = [...READ_EXTENSIONS, "tx", "tj", "jpg", "jpeg", "gif", "webp", "bmp", "ase", "aseprite"].join("|");
const USEFUL = new RegExp(`\\.(${EXTENSIONS})$`, "i");
const QUOTED_PATH = new RegExp(`"([^"\\n]+\\.(?:${EXTENSIONS}))"`, "gi");

export const isUseful = (path: string): boolean => USEFUL.test(path);
export const isReadable = (path: string): boolean => READ_EXTENSIONS.includes(nameOf(path).split(".").at(-1)!);

const partsOf = (path: string): string[] => path.toLowerCase().split("/").reverse();
export const nameOf = (path: string): string => partsOf(path)[0];

/** Empty for a file of a kind that refers to nothing. */
export const markupOf = ({ name, bytes }: GivenFile): string =>
  /\.(tm[xj]|ts[xj]|ldtk|xml|jsonc?)$/i.test(name) ? new TextDecoder().decode(bytes) : "";

/** A reader stops at the first file that it lacks. This finds them all, by their look. */
export const pathsIn = (file: GivenFile): string[] =>
  Array.from(markupOf(file).matchAll(QUOTED_PATH), ([, path]) => resolvePath(file.name, path));

/** A file picker tells no folders, so a path means the one file whose own path ends most like it. */
export function fileAt(path: string, files: readonly GivenFile[]): GivenFile | undefined {
  const exact = files.find(({ name }) => name === path);
  if (exact) return exact;
  let alike = files;
  for (const [depth, part] of partsOf(path).entries()) {
    alike = alike.filter(({ name }) => partsOf(name)[depth] === part);
    if (alike.length <= 1) break;
  }
  return alike.length === 1 ? alike[0] : undefined;
}

/** Later files take the place of those with their name. */
export const withFiles = (source: FileSource, more: readonly GivenFile[]): FileSource => ({
  ...source,
  files: [...new Map([...source.files, ...more].map((file) => [file.name, file])).values()],
});
