// Which of the given files a path means, and which paths a file mentions.
import { resolvePath } from "../../formats/source.js";
import { READ_EXTENSIONS } from "../../formats/table.js";
import type { FileSource, GivenFile } from "../recipe/recipe.js";

/** Also what inputs refer to: Tiled's templates, Godot's project, the data of a glTF file, and pictures of which a reader says what is wrong. */
const EXTENSIONS = [...READ_EXTENSIONS, "tx", "tj", "godot", "bin", "gif", "bmp", "svg"].join("|");
const USEFUL = new RegExp(`\\.(${EXTENSIONS})$`, "i");
const QUOTED_PATH = new RegExp(`"(?:res://)?([^"\\n]+\\.(?:${EXTENSIONS}))"`, "gi");

export const isUseful = (path: string): boolean => USEFUL.test(path);
export const isReadable = (path: string): boolean => READ_EXTENSIONS.includes(nameOf(path).split(".").at(-1)!);
export const isOfGodot = (path: string): boolean => /\.(tscn|tres|godot)$/i.test(path);

/** The file's name comes first. */
const partsOf = (path: string): string[] =>
  path
    .toLowerCase()
    .split("/")
    .filter((part) => part !== "..")
    .reverse();
export const nameOf = (path: string): string => partsOf(path)[0] ?? "";

/** Empty for a file of a kind that refers to nothing. */
export const markupOf = ({ name, bytes }: GivenFile): string =>
  /\.(tm[xj]|ts[xj]|ldtk|xml|jsonc?|tscn|tres|gltf)$/i.test(name) ? new TextDecoder().decode(bytes) : "";

const referencesIn = (file: GivenFile): string[] =>
  Array.from(markupOf(file).matchAll(QUOTED_PATH), ([, path]) => path);

export const namesIn = (file: GivenFile): string[] => referencesIn(file).map(nameOf);

/** A reader stops at the first file that it lacks. This finds them all, by their look. Godot's count from its project. */
export const pathsIn = (file: GivenFile): string[] =>
  isOfGodot(file.name) ? [] : referencesIn(file).map((path) => resolvePath(file.name, path));

/** A picker tells no folders, and a drop only some. This counts the parts of a path that is the end of the other. */
export function overlapOf(a: string, b: string): number {
  const [shorter, longer] = [partsOf(a), partsOf(b)].sort((one, other) => one.length - other.length);
  return shorter.every((part, depth) => part === longer[depth]) ? shorter.length : 0;
}

/** Those with the highest score, if that is above 0. */
export function bestOf<Item>(items: readonly Item[], scoreOf: (item: Item) => number): Item[] {
  const scores = items.map(scoreOf);
  const best = Math.max(0, ...scores);
  return items.filter((_, index) => best > 0 && scores[index] === best);
}

/** The file at a path, or else the one file that may be. */
export function fileAt(path: string, files: readonly GivenFile[]): GivenFile | undefined {
  const exact = files.find(({ name }) => name === path);
  const likely = exact ? [exact] : bestOf(files, ({ name }) => overlapOf(name, path));
  return likely.length === 1 ? likely[0] : undefined;
}

/** Later files take the place of those with their name. */
export const withFiles = (source: FileSource, more: readonly GivenFile[]): FileSource => ({
  ...source,
  files: [...new Map([...source.files, ...more].map((file) => [file.name, file])).values()],
});
