/** The global tile ids of a layer, in each of Tiled's encodings. */
import type { Cells } from "../../model/map.js";
import { inflateExactly } from "../inflate.js";
import { checkLimit, fail, fromBase64, LIMITS, type Files } from "../source.js";
import { choice, placeOf, type Node } from "./document.js";
import { inflateZstd } from "./zstd.js";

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

/** The `count` ids in `holder`, which is the layer itself or one of its chunks. */
export function decodeIds(file: string, layer: Node, holder: Node, count: number, files?: Files): Uint32Array {
  const { data = new Uint32Array() } = holder;
  const wrongCount = (found: number): never =>
    fail(placeOf(holder), `the layer "${layer.name ?? ""}" holds ${found} tiles where its size asks for ${count}`);
  if (data instanceof Uint32Array) return data.length === count ? data : wrongCount(data.length);

  let bytes = fromBase64(data as string) ?? fail(placeOf(holder), "the layer's data is not valid base64");
  const compression = choice(layer, "compression", ["none", "zlib", "gzip", "zstd"]);
  // Not `placeOf`: counting lines for every chunk would take quadratic time.
  const place = `${file}, layer "${layer.name ?? ""}"`;
  if (compression !== "none") checkLimit(place, 4 * count, "bytes of unpacked data", LIMITS.fileBytes);
  if (compression === "zstd") bytes = inflateZstd(place, bytes, 4 * count);
  else if (compression !== "none") bytes = (files?.inflate ?? inflateExactly)(place, bytes, 4 * count, compression);
  return bytes.length === 4 * count
    ? new Uint32Array(bytes.buffer, bytes.byteOffset, count)
    : wrongCount(bytes.length / 4);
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
