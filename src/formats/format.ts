/** What a format gives. Each has one of these in its folder, and a line in `table.ts`. */
import type { ImageOptions, MapData, Model, Painter, RgbaImage, Sample, Seed, TileMap } from "../index.js";
import type { JsonDocument } from "./json/parse.js";
import type { Draft } from "./layered/draft.js";
import type { LdtkDraftOptions } from "./ldtk/draft.js";
import type { Key, ReadOptions } from "./options.js";
import type { Files, Output, Shape, SourceFile, Tally } from "./source.js";
import type { TiledDraftOptions } from "./tiled/draft.js";
import type { TiledWriteOptions } from "./tiled/write.js";

type MaybeLater<Value> = Value | Promise<Value>;

/** A file whose format is known. */
export interface Input extends SourceFile {
  readonly format: Format;
  /** The host decodes a picture, so that has this in place of its bytes. */
  readonly image?: RgbaImage;
}

export interface MapReadOptions extends ReadOptions {
  /** Lets cells be empty, which makes them holes. */
  readonly partial?: boolean;
}

export type DraftOptions = TiledDraftOptions & LdtkDraftOptions;

export interface WriteOptions extends ImageOptions, TiledWriteOptions {
  /** Noted in a saved map. */
  readonly seed?: Seed;
  /** Fetches the file that the output is going to replace, if there is one. */
  readReplaced?(): Promise<Uint8Array | undefined>;
}

/** Every member but the title is left out by a format that has no use for it. */
export interface Format {
  /** For messages, as in "this is a picture". */
  readonly title: string;
  /** Whether a file is its own, where another format has the same extension. */
  claims?(file: SourceFile): boolean;

  /** The options that say how a file becomes a map. */
  readonly mapKeys?: readonly Key[];
  /** Every map of a file. */
  readMaps?(file: SourceFile, files: Files, options: MapReadOptions): MaybeLater<TileMap[]>;
  /** Says how to choose where one map is needed, and the file has several. */
  adviseOnLevels?(file: SourceFile, files: Files, count: number): MaybeLater<string>;
  /** Its cells are as small as pixels, so that a classic model learns windows of them. */
  readonly isFine?: boolean;
  /** Prepares several samples with its tiles for one model. */
  joinSamples?(samples: readonly Sample[], files: Files): MaybeLater<Sample[]>;

  /** Only tilewave's own files hold jobs. */
  jobIn?(file: SourceFile): JsonDocument | undefined;

  /** For files that hold rules, and not samples. */
  readonly tileSet?: {
    readonly title: string;
    readonly keys: readonly Key[];
    /** Any further inputs are maps, which add tiles to it. */
    readonly takesSamples?: boolean;
    isIn(inputs: readonly Input[], options: ReadOptions): boolean;
    read(inputs: readonly Input[], files: Files, options: ReadOptions): MaybeLater<Model>;
  };

  /** For files that leave cells open in a way of their own. Others are read as maps, and matched by names. */
  readonly draft?: {
    readonly keys: readonly (keyof DraftOptions)[];
    read(file: SourceFile, files: Files, model: Model, options: DraftOptions): Promise<Draft>;
  };

  write?(extension: string, map: MapData, files: Files, options: WriteOptions): MaybeLater<Output>;
  /** Refuses a size that is past its limits whatever the cells hold. It is also asked for pictures of its own tiles. */
  checkSize?(extension: string, map: Shape): void;
  /** What its reader limits besides bytes and cells. */
  tallyOf?(extension: string): Tally;
  /** What it writes shows the map to other programs, and so may be larger than what is read. */
  readonly isRendering?: boolean;
  /** Unless it says so here, what it writes holds the pictures of the tiles. It refers to the art of its own tiles. */
  readonly art?: "none" | "referred";
  /** For maps of its tiles that its editor shows otherwise than `toImage` does. */
  paint?(map: MapData, files: Files, options: ImageOptions): MaybeLater<Painter | undefined>;
}
