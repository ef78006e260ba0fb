import { statSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { TilewaveError } from "../errors.js";
import { decodePictureWith } from "../formats/pictures/decode.js";
import { checkLimit, fail, LIMITS, type Files } from "../formats/source.js";
import { inflate } from "./zlib.js";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file would be larger than the system allows",
  ENOTDIR: "a part of the path is not a folder",
  EEXIST: "a part of the path is not a folder",
  ENAMETOOLONG: "the name is too long",
  ERR_INVALID_ARG_VALUE: "this is not a valid file name",
};

/** Turns a failed system call into a message about the user's path, and passes any other error on. */
export function failOnDisk(path: string, action: "read" | "write", error: unknown): never {
  const { code = "", syscall, message } = error as NodeJS.ErrnoException;
  if (!syscall && !(code in CAUSES)) throw error;
  throw new TilewaveError("bad-input", `${path}: cannot ${action}: ${CAUSES[code] ?? message}`, { cause: error });
}

/** None if there is no such folder. */
export const namesIn = (folder: string): Promise<string[]> =>
  readdir(folder).catch((error) => (error.code === "ENOENT" ? [] : failOnDisk(folder, "read", error)));

/** The same text for every path to one file, through links and in any letter case that the disk accepts. */
export function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

/** Hears of each path before it is read, whether or not a file is there. */
export type OnRead = (path: string) => void;

/** Reads from the file system, and adds the identity of each file to `inputs`, so that no output replaces it. */
export function diskFiles(inputs = new Set<string>(), onRead?: OnRead): Required<Omit<Files, "warn" | "showLeftOut">> {
  async function read(path: string): Promise<Uint8Array> {
    onRead?.(path);
    try {
      const found = await stat(path, { bigint: true });
      if (!found.isFile())
        fail(path, found.isDirectory() ? "this is a folder, not a file" : "this is not a plain file");
      checkLimit(path, Number(found.size), "bytes", LIMITS.fileBytes);
      inputs.add(`${found.dev}:${found.ino}`);
      return await readFile(path);
    } catch (error) {
      return failOnDisk(path, "read", error);
    }
  }
  function protect(path: string): void {
    const identity = identityOf(path);
    if (identity !== undefined) inputs.add(identity);
  }
  const image: Files["image"] = async (name) => decodePictureWith(inflate, { name, bytes: await read(name) });
  return { read, protect, image, inflate };
}
