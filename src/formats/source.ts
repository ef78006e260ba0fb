/**
 * What all readers and writers share. None touches a file system: a reader is `(file, files, options) => Promise`,
 * a writer is `(map, options) => Output`, and the host (Node or a page) moves the bytes.
 */
import { badInput, show, tooLarge } from "../arguments.js";
import { TilewaveError, type ErrorCode } from "../errors.js";
import type { MapData } from "../model/map.js";
import type { RgbaImage } from "../model/model.js";
import { reword } from "./place.js";

export const LIMITS = {
  /** One file, and what its compressed parts may grow to. */
  fileBytes: 256 * 2 ** 20,
  /** One decoded picture. */
  pixels: 8192 ** 2,
  /** One grid that is read: a sample, or a map to fill. */
  cells: 8192 ** 2,
  /** Elements inside elements, and groups inside groups. */
  nesting: 100,
  /** Elements in one XML file. */
  elements: 2 ** 21,
} as const;

export interface SourceFile {
  /** Its path. Messages show it, and the file's references are resolved against it. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

/**
 * Fetches what a file refers to. Each path comes from `resolvePath`, so it has the same base as the first file's name.
 * Both reject with a `TilewaveError` that names the path when the file is missing or unreadable.
 */
export interface Files {
  read(path: string): Promise<Uint8Array>;
  image(path: string): Promise<RgbaImage>;
  /** Is told of files that an input refers to, which may never be fetched, so that the host does not write over them. */
  protect?(path: string): void;
  /** Is told what a reader has left out of an input, and why. */
  warn?(message: string): void;
  /** Is also handed the tiles that such a warning names, if they have pictures. */
  showLeftOut?(tiles: readonly { readonly name: string; readonly image: RgbaImage }[]): void;
  /** A host's own zlib starts sooner and runs faster. It refuses data that is damaged, or does not come to `size` bytes. */
  inflate?(place: string, data: Uint8Array, size: number, method: "zlib" | "gzip"): Uint8Array;
}

export const WITHOUT_PICTURES = "; for plain colours in place of pictures, use --no-images or images: false";

/** For readers that take the option `images`: a picture that cannot be had need not be the end. */
export const advisingOnPictures = (files: Files): Files => ({
  read: (path) => files.read(path),
  image: (path) => files.image(path).catch((error: unknown) => reword(error, (message) => message + WITHOUT_PICTURES)),
});

/** What is known of a map before it is solved. */
export type Shape = Omit<MapData, "cells">;

export interface Output {
  /** To be read once, in order. Text is stored as UTF-8. No chunk is changed after it is handed over. */
  readonly chunks: Iterable<Uint8Array | string>;
  /** Pictures that the output refers to, which the host stores as PNG in the same folder under these names. */
  readonly sideFiles?: readonly { readonly name: string; readonly image: RgbaImage }[];
  /** Other files that the output refers to. Their names lead from its folder. */
  readonly parts?: readonly { readonly name: string; readonly chunks: Output["chunks"] }[];
}

/** Something of which a text may have only so many, since parsing it takes memory for each. */
export interface Tally {
  readonly unit: string;
  readonly limit: number;
  count(text: string): number;
}

const LONGEST_TEXT = 2 ** 16;

/** Joins runs of text, so that the host is not handed a chunk for every tag. */
export function* joinText(...parts: Iterable<Uint8Array | string>[]): Generator<Uint8Array | string> {
  let text = "";
  for (const part of parts) {
    for (const chunk of part) {
      if (typeof chunk === "string") text += chunk;
      if (typeof chunk === "string" && text.length < LONGEST_TEXT) continue;
      if (text) yield text;
      text = "";
      if (typeof chunk !== "string") yield chunk;
    }
  }
  yield text;
}

/** Throws for a fault at `place`: a file's name, with the line or the part where that is known. */
export function fail(place: string, cause: string, code: ErrorCode = "bad-input"): never {
  throw new TilewaveError(code, `${place}: ${cause}`);
}

/** Call this before memory is spent on a size that a file declares. */
export function checkLimit(place: string, count: number, unit: string, limit: number): void {
  if (count > limit) fail(place, `${count} ${unit} are more than the limit of ${limit}`, "too-large");
}

/** For what is to be written, which must be within what can be read. */
export function checkOutputLimit(count: number, unit: string, limit: number): void {
  if (count <= limit) return;
  tooLarge(
    `the file would have over ${limit} ${unit}, which is more than can be read back; make a smaller map, or keep it in a .zarr store`,
  );
}

/** The file as UTF-8, without a byte-order mark. */
export function textOf({ name, bytes }: SourceFile): string {
  checkLimit(name, bytes.length, "bytes", LIMITS.fileBytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return fail(name, "this is not UTF-8 text; save it as UTF-8");
  }
}

/** How often a mark stands in a text, for checking a limit before the text is taken apart. */
export function countOf(text: string, mark: string): number {
  let count = 0;
  for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) count++;
  return count;
}

/** Nothing if the text is not base64. */
export function fromBase64(text: string): Uint8Array | undefined {
  let binary: string;
  try {
    binary = atob(text);
  } catch {
    return undefined;
  }
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export function extensionOf(path: string): string {
  if (typeof path !== "string" || path === "") badInput(`a path must be a file's name, not ${show(path)}`);
  return /\.([^.\\/]+)$/.exec(path)?.[1].toLowerCase() ?? "";
}

/** A slash, a drive letter, a network share or the origin of a URL. */
const ROOT = /^(?:[a-z][a-z\d+.-]+:\/\/[^/]*\/|[a-z]:\/|\/\/?)/i;

function splitPath(path: string): { root: string; parts: string[] } {
  const slashed = path.replaceAll("\\", "/");
  const root = ROOT.exec(slashed)?.[0] ?? "";
  const parts: string[] = [];
  for (const part of slashed.slice(root.length).split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return { root, parts };
}

/** The path of what the file `from` calls `reference`, with forward slashes. */
export function resolvePath(from: string, reference: string): string {
  const { root, parts } = splitPath(splitPath(reference).root ? reference : `${from}/../${reference}`);
  return root + parts.join("/");
}

/** What the file `from` must call `target`. Both paths need the same base, so Node passes absolute ones. */
export function relativePath(from: string, target: string): string {
  const [folder, file] = [splitPath(`${from}/..`), splitPath(target)];
  if (file.root && folder.root.toLowerCase() !== file.root.toLowerCase()) return file.root + file.parts.join("/");
  let shared = 0;
  while (shared < folder.parts.length && folder.parts[shared] === file.parts[shared]) shared++;
  const climb = folder.parts.slice(shared);
  if (climb.includes("..") || folder.root.length !== file.root.length) {
    fail(from, `the way from here to ${target} is unknown; name both files by absolute paths`);
  }
  return "../".repeat(climb.length) + file.parts.slice(shared).join("/");
}
