// The user's files as the readers see them, with a record of what those asked for.
import type { Files } from "../../formats/index.js";
import { decodePicture } from "../../formats/pictures/decode.js";
import { PICTURE_ENDING } from "../../formats/pictures/names.js";
import { TilewaveError, type RgbaImage, type Tile } from "../../index.js";
import { remember } from "../../remember.js";
import { fileAt, isOfGodot, nameOf, namesIn, pathsIn } from "../files/references.js";
import type { GivenFile } from "../recipe/recipe.js";

/** Godot's reader looks for it in one folder after another. */
const isProject = (path: string): boolean => nameOf(path) === "project.godot";
/** It can do without that, and without the scenes that a level holds. */
const isOptional = (path: string): boolean => isProject(path) || /\.tscn$/i.test(path);

const missingWords = (path: string): string => `${path}: this file is missing`;

export class GivenFiles implements Files {
  /** Each file that was read, and the path that it stood for. */
  readonly used = new Map<GivenFile, string>();
  /** What the readers have left out. */
  readonly warnings: string[] = [];
  readonly leftOut: Tile[] = [];
  private readonly lacking = new Set<string>();
  private readonly referred = new Set<string>();
  private readonly images = new Map<string, RgbaImage>();
  private readonly byName = new Map<string, GivenFile[]>();
  private mentioned?: readonly string[];

  /** `paths` are those that will be read first. */
  constructor(
    private readonly files: readonly GivenFile[] = [],
    private readonly paths: readonly string[] = [],
  ) {
    for (const file of files) remember(this.byName, nameOf(file.name), () => []).push(file);
  }

  read = async (path: string): Promise<Uint8Array> => {
    const file = this.find(path);
    if (!file) {
      this.lacking.add(path);
      throw new TilewaveError("bad-input", missingWords(path));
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

  showLeftOut: Files["showLeftOut"] = (tiles) => {
    for (const tile of tiles) this.leftOut.push({ ...tile, rotation: 0, flipped: false });
  };

  protect = (path: string): void => void this.referred.add(path);

  /** If a reader has missed a file, that one and all that it would go on to miss. `fault` is why it stopped, if it did. */
  missing(fault = ""): string[] {
    const lacking = [...this.lacking].filter((path) => !isOptional(path) || fault.includes(missingWords(path)));
    if (lacking.length === 0) return [];
    return [...new Set([...lacking, ...this.expected().filter((path) => !this.find(path))])];
  }

  /** The paths that the files which were read lead to. */
  private expected(): string[] {
    // A scene also refers to scripts and sprites, which are never read.
    if (this.paths.some(isOfGodot)) {
      const art = [...this.used.keys()].filter(({ name }) => /\.tres$/i.test(name)).flatMap(namesIn);
      return [...this.referred].filter((path) => PICTURE_ENDING.test(path) && art.includes(nameOf(path)));
    }
    // A schema, or the target of an export, is named but never read.
    return this.reachedFrom([...this.used.values(), ...this.referred]).filter((path) => !/\.(jsonc?|xml)$/i.test(path));
  }

  private likeliest(path: string): GivenFile | undefined {
    return fileAt(path, this.byName.get(nameOf(path)) ?? []);
  }

  /** These paths, those that their files mention, and so on. */
  private reachedFrom(starts: readonly string[]): string[] {
    const paths = new Set(starts);
    for (const path of paths) {
      const file = this.likeliest(path);
      for (const inner of file ? pathsIn({ ...file, name: path }) : []) paths.add(inner);
    }
    return [...paths];
  }

  /** The input's files mention paths from where they stand for, and any others from where they lie. */
  private allMentioned(): string[] {
    const reached = this.reachedFrom(this.paths);
    const own = new Set(reached.map((path) => this.likeliest(path)));
    return [...reached, ...this.files.filter((file) => !own.has(file)).flatMap(pathsIn)];
  }

  /** A file stands for a path other than its own only if no second path has a claim to it. */
  private find(path: string): GivenFile | undefined {
    const file = this.likeliest(path);
    if (!file || file.name === path) return file;
    const claims = [...(this.mentioned ??= this.allMentioned()), ...this.used.values()];
    return isProject(path) || claims.some((other) => other !== path && this.likeliest(other) === file)
      ? undefined
      : file;
  }
}
