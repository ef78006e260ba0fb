import type { MapData } from "../../model/map.js";

const CHUNK_BYTES = 2 ** 20;

/**
 * The cells as rows of UTF-8. `labels` holds the text of each tile, and `heading` gives what stands above a layer.
 * A map may have billions of bytes of text, so labels are copied as bytes and no string is built.
 */
export function* writeRows(
  map: MapData,
  labels: readonly string[],
  separator: string,
  rowEnd: string,
  heading = (z: number): string => (map.depth > 1 ? `z=${z}\n` : ""),
): Generator<Uint8Array | string> {
  const { width, height, depth, cells } = map;
  const encoder = new TextEncoder();
  const inner = new Labels(labels.map((label) => encoder.encode(label + separator)));
  const last = new Labels(labels.map((label) => encoder.encode(label + rowEnd)));
  const cellsPerChunk = Math.ceil(CHUNK_BYTES / Math.max(inner.stride, last.stride));
  for (let z = 0; z < depth; z++) {
    yield heading(z);
    const layerEnd = (z + 1) * width * height;
    for (let cell = z * width * height; cell < layerEnd;) {
      const chunkEnd = Math.min(layerEnd, cell + cellsPerChunk);
      const chunk = new DataView(new ArrayBuffer((chunkEnd - cell) * Math.max(inner.stride, last.stride)));
      let length = 0;
      while (cell < chunkEnd) {
        const rowLast = cell - (cell % width) + width - 1;
        const stop = Math.min(chunkEnd, rowLast);
        length = inner.copy(cells, cell, stop, chunk, length);
        cell = stop;
        if (cell < chunkEnd) length = last.copy(cells, cell, ++cell, chunk, length);
      }
      yield new Uint8Array(chunk.buffer, 0, length);
    }
  }
}

/** Labels in one block, each padded to whole words so that it is copied four bytes at a time. */
class Labels {
  /** The most bytes that copying one label touches. */
  readonly stride: number;
  private readonly starts: Uint32Array;
  private readonly lengths: Uint32Array;
  private readonly block: DataView;

  constructor(labels: readonly Uint8Array[]) {
    this.lengths = Uint32Array.from(labels, (label) => label.length);
    this.stride = this.lengths.reduce((longest, length) => Math.max(longest, length), 0) + 3;
    let total = 0;
    this.starts = this.lengths.map((length) => (total += length) - length);
    const bytes = new Uint8Array(total + 3);
    labels.forEach((label, tile) => bytes.set(label, this.starts[tile]));
    this.block = new DataView(bytes.buffer);
  }

  /** Returns the place in `target` after the last label. */
  copy(cells: MapData["cells"], from: number, to: number, target: DataView, at: number): number {
    const { starts, lengths, block } = this;
    for (let cell = from; cell < to; cell++) {
      const start = starts[cells[cell]];
      const length = lengths[cells[cell]];
      for (let byte = 0; byte < length; byte += 4) target.setInt32(at + byte, block.getInt32(start + byte, true), true);
      at += length;
    }
    return at;
  }
}
