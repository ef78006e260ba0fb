// The user's files as the readers see them, with a record of what those asked for.
import type { Files } from "../../formats/index.js";
import { decodePicture } from "../../formats/pictures/decode.js";
import { TilewaveError, type RgbaImage } from "../../index.js";
import { fileAt, pathsIn } from "../files/references.js";
import type { GivenFile } from "../recipe/recipe.js";

export class GivenFiles implements Files {
  /** Each file that was read, and the path that it stood for. */
  readonly used = new Map<GivenFile, string>();
  /** What the readers have left out. */
  readonly warnings: string[] = [];
  private readonly lacking = new Set<string>();
  private readonly referred = new Set<string>();
  private readonly images = new Map<string, RgbaImage>();

  constructor(private readonly files: readonly GivenFile[]) {}

  read = async (path: string): Promise<Uint8Array> => {
    const file = this.find(path);
    if (!file) {
      this.lacking.add(path);
      throw new TilewaveError("bad-input", `${path}: this file is missing`);
    }
    this.used.set(file, path);
    return file.bytes;
  };

  /** An editor's art is fetched again for every map. */
  image = async (path: string): Promise<RgbaImage> => {
    if (!this.images.has(path))
      this.images.set(path, await decodePicture({ name: path, bytes: await this.read(path) }));
    return this.images.get(path)!;
  };

  warn = (message: string): void => void this.warnings.push(message);

  protect = (path: string): void => void this.referred.add(path);

  /** If a reader has missed a file, that one and all that it would go on to miss. */
  missing(): string[] {
    if (this.lacking.size === 0) return [];
    const paths = new Set([...this.used.values(), ...this.referred]);
    for (const path of paths) {
      const file = this.find(path);
      for (const inner of file ? pathsIn({ ...file, name: path }) : []) paths.add(inner);
    }
    // A schema, or the target of an export, is named but never read.
    const needed = [...paths].filter((path) => !/\.(jsonc?|xml)$/i.test(path) && !this.find(path));
    return [...new Set([...this.lacking, ...needed])];
  }

  /** One file cannot stand for two paths. */
  private find(path: string): GivenFile | undefined {
    const file = fileAt(path, this.files);
    return file && (this.used.get(file) ?? path) === path ? file : undefined;
  }
}
