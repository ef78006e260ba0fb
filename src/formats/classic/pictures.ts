/** The pictures of a classic tile set. */
import type { RgbaImage } from "../../model/model.js";
import { referredFrom } from "../place.js";
import { advisingOnPictures, checkLimit, LIMITS, resolvePath, type Files } from "../source.js";
import type { XmlNode } from "../xml.js";

export interface DrawnTile {
  readonly name: string;
  readonly node: XmlNode;
  readonly formCount: number;
  /** One, or one for each form. */
  readonly paths: readonly string[];
}

type Pictures = Map<string, readonly RgbaImage[]>;

/** Pictures lie in a folder named like the file or, in early versions of the format, beside `data.xml`. */
export function picturePath(file: string, picture: string): string {
  const name = file.split(/[\\/]/).at(-1)!;
  return resolvePath(file, `./${/^data\.xml$/i.test(name) ? "." : name.replace(/\.[^.]*$/, "")}/${picture}.png`);
}

function checkSizes({ name, node }: DrawnTile, images: readonly RgbaImage[], earlier: Pictures): void {
  const [[firstName, [first]] = [name, images]] = earlier;
  const odd = images.find(({ width, height }) => width !== first.width || height !== first.width);
  if (!odd) return;
  node.fail(
    `the picture of tile "${name}" is ${odd.width}×${odd.height}, but must be square and as wide as "${firstName}" (${first.width})`,
  );
}

/** Every picture is asked for before the first fault is thrown, so that a host can name all that are missing. */
export async function readPictures(file: string, tiles: readonly DrawnTile[], files: Files): Promise<Pictures> {
  const { image } = advisingOnPictures(files);
  const byName: Pictures = new Map();
  const faults: unknown[] = [];
  let pixelCount = 0;
  for (const tile of tiles) {
    const fetching = referredFrom(() => tile.node.place, Promise.all(tile.paths.map((path) => image(path))));
    const images = await fetching.catch((error: unknown) => void faults.push(error));
    if (!images || faults.length > 0) continue;
    checkLimit(file, (pixelCount += images[0].width ** 2 * tile.formCount), "pixels of tiles", LIMITS.pixels);
    checkSizes(tile, images, byName);
    byName.set(tile.name, images);
  }
  if (faults.length > 0) throw faults[0];
  return byName;
}
