/** The pictures of a classic tile set. */
import { TilewaveError } from "../../errors.js";
import type { RgbaImage } from "../../model/model.js";
import { checkLimit, LIMITS, resolvePath, type Files } from "../source.js";
import type { XmlNode } from "../xml.js";

const ADVICE = "for plain colours in place of pictures, use --no-images or images: false";

export interface DrawnTile {
  readonly name: string;
  readonly node: XmlNode;
  readonly formCount: number;
  /** One, or one for each form. */
  readonly paths: readonly string[];
}

export interface Pictures {
  readonly byName: ReadonlyMap<string, readonly RgbaImage[]>;
  /** Why there are none. */
  readonly fault?: TilewaveError;
}

/** Pictures lie in a folder named like the file or, in early versions of the format, beside `data.xml`. */
export function picturePath(file: string, picture: string): string {
  const name = file.split(/[\\/]/).at(-1)!;
  return resolvePath(file, `./${/^data\.xml$/i.test(name) ? "." : name.replace(/\.[^.]*$/, "")}/${picture}.png`);
}

function checkSizes({ name, node }: DrawnTile, images: readonly RgbaImage[], earlier: Pictures["byName"]): void {
  const [[firstName, [first]] = [name, images]] = earlier;
  const odd = images.find(({ width, height }) => width !== first.width || height !== first.width);
  if (!odd) return;
  node.fail(
    `the picture of tile "${name}" is ${odd.width}×${odd.height}, but must be square and as wide as "${firstName}" (${first.width})`,
  );
}

/** A set may have no pictures at all, but one that lacks only some has lost them. */
export async function readPictures(file: string, tiles: readonly DrawnTile[], files: Files): Promise<Pictures> {
  const byName = new Map<string, RgbaImage[]>();
  let fault: TilewaveError | undefined;
  let pixelCount = 0;
  for (const tile of tiles) {
    const images: RgbaImage[] = [];
    try {
      for (const path of tile.paths) images.push(await files.image(path));
    } catch (error) {
      if (!(error instanceof TilewaveError)) throw error;
      fault ??= new TilewaveError(error.code, `${tile.node.place}: ${error.message}; ${ADVICE}`, { cause: error });
    }
    if (fault && byName.size + images.length > 0) throw fault;
    if (fault) continue;
    checkLimit(file, (pixelCount += images[0].width ** 2 * tile.formCount), "pixels of tiles", LIMITS.pixels);
    checkSizes(tile, images, byName);
    byName.set(tile.name, images);
  }
  return { byName, fault };
}
