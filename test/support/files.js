// Files for the tests of readers, writers and the command line.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PNG } from "pngjs";
import { TilewaveError } from "tilewave";
import { decodePng } from "tilewave/node";
import { onTestFinished } from "vitest";

export const CORPUS = process.env.TILEWAVE_CORPUS;

export const fileOf = (name, content) => ({ name, bytes: Buffer.from(content) });

/** A `Files` over `{ path: text or bytes }`. */
export function memoryFiles(contents) {
  async function read(path) {
    if (!Object.hasOwn(contents, path)) throw new TilewaveError("bad-input", `${path}: there is no such file`);
    return Buffer.from(contents[path]);
  }
  return { read, image: async (path) => decodePng(await read(path), path) };
}

export const bytesOf = ({ chunks }) => Buffer.concat(Array.from(chunks, (chunk) => Buffer.from(chunk)));
export const textOf = (output) => bytesOf(output).toString();

/** A folder that holds these files and is removed after the test. Returns a function that gives paths in it. */
export function scratch(contents = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "tilewave-")));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(contents)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return (path = "") => join(folder, path);
}

const COLORS = { r: "ff0000ff", g: "00ff00ff", b: "0000ffff", k: "000000ff", w: "ffffffff", ".": "00000000" };

/** A picture from rows of the letters r, g, b, k and w, with a dot for a transparent pixel. */
export const picture = (...rows) => ({
  width: rows[0].length,
  height: rows.length,
  data: new Uint8ClampedArray(Buffer.from(Array.from(rows.join(""), (letter) => COLORS[letter]).join(""), "hex")),
});

// Written and read by pngjs, so that tests do not rest on the writer that they test.
export const png = ({ width, height, data }) => PNG.sync.write({ width, height, data: Buffer.from(data) });

export function unpng(bytes) {
  const { width, height, data } = PNG.sync.read(Buffer.from(bytes));
  return { width, height, data: new Uint8ClampedArray(data) };
}

/** `toEqual` takes seconds on a large picture. */
export const samePicture = (a, b) =>
  a.width === b.width && a.height === b.height && Buffer.from(a.data).equals(Buffer.from(b.data));

const labelOf = ({ name, rotation, flipped }) =>
  rotation || flipped ? `${name}/${rotation}${flipped ? "f" : ""}` : name;

/** Names as `[y][x]`, layer after layer. A turned tile reads `name/90`, and a flipped one ends in `f`. */
export const namesOf = ({ width, cells, tiles }) =>
  Array.from({ length: cells.length / width }, (_, y) =>
    Array.from(cells.subarray(y * width, (y + 1) * width), (tile) => labelOf(tiles[tile])),
  );

/** Every pair that a model of single tiles allows, as sorted text. */
export const pairsOf = ({ tiles, rules, topology }) =>
  rules
    .flatMap(({ classOf, starts, allowed }, side) =>
      tiles.flatMap((tile, a) =>
        Array.from(
          allowed.subarray(starts[classOf[a]], starts[classOf[a] + 1]),
          (b) => `${labelOf(tile)} ${topology.sides[side]} ${labelOf(tiles[b])}`,
        ),
      ),
    )
    .sort();

/** The same text as other programs and people save it. */
export const SAVED_FORMS = {
  "a byte-order mark": (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "trailing blank lines": (text) => `${text}\n\n  \n`,
  "leading blank lines": (text) => `\n\n${text}`,
  "no final line end": (text) => text.trimEnd(),
  "spaces after lines": (text) => text.replace("\n", "   \n"),
  "indented lines": (text) => text.replace(/^(?=.)/gm, "  "),
};
