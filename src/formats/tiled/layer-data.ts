/** The global tile ids of a layer, in each of Tiled's encodings. */
import { Decompress } from "fzstd";
import type { Cells } from "../../model/map.js";
import { fail, inflate } from "../source.js";
import { choice, placeOf, type Node } from "./document.js";

export const MAX_GID = 2 ** 32 - 1;

/** Ids with a comma, a semicolon or white space between them. */
export function parseIds(text: string, origin: { readonly place: string }): Uint32Array {
  const ids = new Uint32Array((text.length + 1) >> 1);
  let count = 0;
  let id = -1;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 32;
    if (code >= 48 && code <= 57) id = id < 0 ? code - 48 : id * 10 + code - 48;
    else if (code !== 44 && code !== 59 && code > 32) {
      fail(origin.place, `"${text[at]}" stands among the tile ids, after ${count} of them`);
    } else if (id >= 0) {
      if (id > MAX_GID) fail(origin.place, `the tile id ${id} is larger than ${MAX_GID}`);
      ids[count++] = id;
      id = -1;
    }
  }
  return ids.slice(0, count);
}

function fromBase64(text: string, holder: Node): Uint8Array {
  let binary: string;
  try {
    binary = atob(text);
  } catch {
    return fail(placeOf(holder), "the layer's data is not valid base64");
  }
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/**
 * The decoder allocates whatever window a frame declares and moves it once for each block, so both are checked first.
 * The layout is that of RFC 8878, section 3.1.1.
 */
function isModestZstdFrame(bytes: Uint8Array, size: number): boolean {
  const number = (at: number, length: number): number =>
    bytes.subarray(at, at + length).reduceRight((value, byte) => value * 256 + byte, 0);
  const descriptor = bytes[4];
  const single = (descriptor >> 5) & 1;
  const sizeAt = 6 - single + [0, 1, 2, 4][descriptor & 3];
  const sizeLength = [single, 2, 4, 8][descriptor >> 6];
  const window = single ? number(sizeAt, sizeLength) : (1024 << Math.min(bytes[5] >> 3, 20)) * (1 + (bytes[5] & 7) / 8);
  if (number(0, 4) !== 0xfd2fb528 || window > Math.max(2 * size, 2 ** 23)) return false;

  let at = sizeAt + sizeLength;
  for (let blocks = 0; blocks < 16 + size / 4096 && at < bytes.length; blocks++) {
    const header = number(at, 3);
    at += 3 + ((header & 6) === 2 ? 1 : header >> 3);
    if (header & 1) return at + (descriptor & 4) === bytes.length;
  }
  return false;
}

/** The `count` ids in `holder`, which is the layer itself or one of its chunks. */
export function decodeIds(file: string, layer: Node, holder: Node, count: number): Uint32Array {
  const { data = new Uint32Array() } = holder;
  const wrongCount = (found: number): never =>
    fail(placeOf(holder), `the layer "${layer.name ?? ""}" holds ${found} tiles where its size asks for ${count}`);
  if (data instanceof Uint32Array) return data.length === count ? data : wrongCount(data.length);

  let bytes = fromBase64(data as string, holder);
  const compression = choice(layer, "compression", ["none", "zlib", "gzip", "zstd"]);
  if (compression === "zstd" && !isModestZstdFrame(bytes, 4 * count)) {
    fail(placeOf(holder), `the compressed data is damaged (it is not one zstd frame of ${4 * count} bytes)`);
  }
  if (compression !== "none") {
    // Not `placeOf`: counting lines for every chunk would take quadratic time.
    bytes = inflate(
      `${file}, layer "${layer.name ?? ""}"`,
      bytes,
      4 * count,
      compression === "zstd" ? Decompress : compression,
    );
  }
  return bytes.length === 4 * count ? new Uint32Array(bytes.buffer) : wrongCount(bytes.length / 4);
}

/** `"4294967295,"` and one spare byte: three words. */
const ID_BYTES = 12;
const CHUNK_BYTES = 2 ** 20;

/** A grid as comma-separated ids, a row to a line. `ids` gives the id for each value in `cells`. */
export function* encodeIds(cells: Cells, width: number, ids: readonly number[]): Generator<Uint8Array> {
  // Each id is spelt once; a cell is then copied as whole words, and the next cell overwrites the excess.
  const spelt = new Uint8Array(ID_BYTES * ids.length);
  const encoder = new TextEncoder();
  const lengths = Uint8Array.from(ids, (id, at) => encoder.encodeInto(`${id},`, spelt.subarray(ID_BYTES * at)).written);
  const words = new Int32Array(spelt.buffer);
  const rowBytes = width * lengths.reduce((most, length) => Math.max(most, length), 0) + 1;
  const chunkCells = width * Math.ceil(CHUNK_BYTES / rowBytes);

  for (let start = 0; start < cells.length; start += chunkCells) {
    const rows = cells.subarray(start, start + chunkCells);
    const chunk = new Uint8Array((rows.length / width) * rowBytes + ID_BYTES);
    const length = spellRows(rows, width, words, lengths, new DataView(chunk.buffer));
    // The last row ends without its comma and line break.
    yield chunk.subarray(0, start + chunkCells < cells.length ? length : length - 2);
  }
}

function spellRows(cells: Cells, width: number, words: Int32Array, lengths: Uint8Array, view: DataView): number {
  let at = 0;
  for (let row = 0; row < cells.length; row += width) {
    for (let index = row; index < row + width; index++) {
      const cell = cells[index];
      const length = lengths[cell];
      view.setInt32(at, words[3 * cell], true);
      if (length > 4) {
        view.setInt32(at + 4, words[3 * cell + 1], true);
        view.setInt32(at + 8, words[3 * cell + 2], true);
      }
      at += length;
    }
    view.setUint8(at++, 10);
  }
  return at;
}
