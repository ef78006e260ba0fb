/** The user names an output, but not the files that go beside it. So one of those must not replace a stranger. */
import { readFile } from "node:fs/promises";
import { basename, dirname, extname, resolve } from "node:path";
import { fail } from "../formats/source.js";
import { identityOf } from "./disk.js";

export type Chunks = Iterable<Uint8Array | string> | AsyncIterable<Uint8Array | string>;

const contentOf = (path: string): Promise<Buffer> => readFile(path).catch(() => Buffer.alloc(0));

/** Undoes the escapes that XML and JSON writers use in paths. */
const unescaped = (text: string): string =>
  text
    .replace(/&#(\d{1,4});/g, (_, code: string) => String.fromCharCode(Number(code)))
    .replaceAll("&amp;", "&")
    .replaceAll("\\/", "/");

/** Whether the file `owner` has the path between double quotes, as all formats with side files write it. */
async function refersTo(owner: string, path: string): Promise<boolean> {
  const [content, ending] = [await contentOf(owner), `${extname(path)}"`];
  for (let at = content.indexOf(ending); at >= 0; at = content.indexOf(ending, at + 1)) {
    const reference = unescaped(content.toString("utf8", content.lastIndexOf('"', at) + 1, at + ending.length - 1));
    // One like `res://art/a.png` leads from a folder further up.
    const fromRoot = /^\w+:\/(\/.*)/.exec(reference)?.[1];
    if (fromRoot ? path.replaceAll("\\", "/").endsWith(fromRoot) : resolve(dirname(owner), reference) === path)
      return true;
  }
  return false;
}

/** A file that is there may be replaced along with an old output that refers to it, or by the same bytes. */
export async function checkSideFile(path: string, chunks: Chunks, owners: readonly string[]): Promise<Chunks> {
  if (identityOf(path) === undefined) return chunks;
  for (const owner of owners) if (await refersTo(owner, path)) return chunks;
  const pieces: Buffer[] = [];
  for await (const chunk of chunks) pieces.push(Buffer.from(chunk));
  if (Buffer.concat(pieces).equals(await contentOf(path))) return pieces;
  const name = basename(owners[0]);
  return fail(
    path,
    `${name} needs a file of this name, and this one does not belong to it; move it, or choose another name for the output`,
  );
}
