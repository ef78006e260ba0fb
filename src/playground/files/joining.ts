// Whether newly opened files belong to the source that is open, and at which of its paths.
import type { FileSource, GivenFile } from "../recipe/recipe.js";
import { bestOf, fileAt, overlapOf, withFiles } from "./references.js";
import { mainFilesOf } from "./starts.js";

/** What came of reading the source. */
interface Needs {
  readonly used: readonly string[];
  readonly missing: readonly string[];
}

/** The path of each new file that is missing, or that takes the place of one which was read. */
function placesOf(
  files: readonly GivenFile[],
  { paths }: FileSource,
  { used, missing }: Needs,
): Map<GivenFile, string> {
  const wanted = [...missing, ...used].map((path) => ({ path, file: fileAt(path, files) }));
  // Files that come with the input lie as they did. Others may lack their folders, and are most likely the missing ones.
  const liesAsBefore = files.some(({ name }) => paths.includes(name));
  const places = new Map<GivenFile, string>();
  for (const file of files) {
    const { name } = file;
    const scoreOf = (path: string): number =>
      liesAsBefore && path === name ? Infinity : overlapOf(path, name) + (missing.includes(path) ? 0.5 : 0);
    const fitting = wanted.flatMap((each) => (each.file === file ? [each.path] : []));
    const [place, ...others] = bestOf(fitting, scoreOf);
    if (others.length > 0)
      throw new Error(`${name} could be ${[place, ...others].join(" or ")}. Open it with its folder.`);
    if (place) places.set(file, place);
  }
  return places;
}

/** Undefined if the files are an input of their own, such as another level with the same tile set. */
export function joined(source: FileSource, needs: Needs, files: readonly GivenFile[]): FileSource | undefined {
  const isWanted = ({ name }: GivenFile): boolean =>
    [...needs.missing, ...needs.used].some((path) => overlapOf(path, name) > 0);
  if (!mainFilesOf(files).some(isWanted)) return undefined;
  const places = placesOf(files, source, needs);
  if (places.size === 0) return undefined;
  return withFiles(
    source,
    files.map((file) => ({ ...file, name: places.get(file) ?? file.name })),
  );
}
