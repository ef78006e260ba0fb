import { statSync } from "node:fs";
import { mkdir, open, realpath, rename, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { fail } from "../formats/source.js";
import { failOnDisk, identityOf } from "./disk.js";
import { checkSideFile, type Chunks } from "./side-files.js";
import { addTemporary, removeTemporary } from "./temporary.js";

export interface PlannedFile {
  readonly path: string;
  readonly chunks: Chunks;
  /** Of a file that goes beside an output: the path of that output. */
  readonly owner?: string;
}

/** Refuses a path that cannot take a file, or that leads to one of the `inputs` (see `identityOf`). */
export function checkTarget(path: string, inputs?: ReadonlySet<string>): void {
  const identity = identityOf(path);
  if (identity === undefined) return;
  if (inputs?.has(identity))
    fail(path, "this file is an input, or one refers to it; choose another name for the output");
  const found = statSync(path);
  if (!found.isFile()) fail(path, "cannot write: this is a folder or a device, not a file");
  // Renaming would replace it all the same.
  if ((found.mode & 0o222) === 0) fail(path, "cannot write: the file is read-only");
}

/** A TMX and a TMJ file of one name share their picture, but a picture that the user named must not take its place. */
function checkApart(files: readonly PlannedFile[]): void {
  for (const { path, owner } of files) {
    if (owner && files.some((other) => other.path === path && !other.owner)) {
      fail(path, `the tiles of ${owner} go into this file; choose another name for the output`);
    }
  }
}

/** Refuses files that must not be written. The chunks of some may have been read, so it gives the files to use. */
export async function checkPlanned(
  files: readonly PlannedFile[],
  inputs?: ReadonlySet<string>,
): Promise<PlannedFile[]> {
  for (const { path } of files) checkTarget(path, inputs);
  checkApart(files);
  const checked: PlannedFile[] = [];
  for (const file of files) {
    const owners = files.flatMap(({ path, owner }) => (path === file.path && owner) || []);
    checked.push(owners.length > 0 ? { ...file, chunks: await checkSideFile(file.path, file.chunks, owners) } : file);
  }
  return checked;
}

async function writeTemporary(temporary: string, chunks: Chunks, mode: number | undefined): Promise<void> {
  const file = await open(temporary, "wx", mode);
  try {
    if (mode !== undefined) await file.chmod(mode);
    for await (const chunk of chunks) await file.writeFile(chunk);
  } finally {
    await file.close();
  }
}

/**
 * Writes every file under a temporary name in its folder, and renames them in order once all are complete.
 * After an error or a signal, what was there before is untouched and no temporary file is left.
 */
export async function writeWhole(planned: readonly PlannedFile[], inputs?: ReadonlySet<string>): Promise<void> {
  const files = await checkPlanned(planned, inputs);
  const staged: { path: string; target: string; temporary: string }[] = [];
  let current = "";
  try {
    for (const { path, chunks } of files) {
      current = path;
      const old = await stat(path).catch(() => undefined);
      // A link stays a link: the file that it leads to is replaced.
      const target = old ? await realpath(path) : path;
      await mkdir(dirname(target), { recursive: true });
      const temporary = addTemporary(dirname(target));
      staged.push({ path, target, temporary });
      await writeTemporary(temporary, chunks, old && old.mode & 0o777);
    }
    for (const { path, target, temporary } of staged) {
      current = path;
      await rename(temporary, target);
    }
  } catch (error) {
    failOnDisk(current, "write", error);
  } finally {
    for (const { temporary } of staged) removeTemporary(temporary);
  }
}
