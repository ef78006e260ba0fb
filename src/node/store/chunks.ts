// A map as a Zarr array: its grid of chunks, and their bytes.
//
// A chunk is one gzip member, whose checksum covers the cells. The member's comment, which other readers skip, names
// the store and the chunk, so that a sound file in the wrong place is found out too.

import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import * as zarr from "zarrita";
import { showArea } from "../../constraints/areas.js";
import { checkLimit, fail } from "../../formats/source.js";
import { firstStray, type Cells } from "../../model/map.js";
import { boxOfSize, overlap, showSize, volume, type Box, type Size } from "../../topology/geometry.js";
import type { Tiles } from "../../world/grid.js";
import type { Blueprint } from "./blueprint.js";

const MAX_CHUNKS = 2 ** 24;
const MAX_CHUNK_CELLS = 2 ** 26;

/** The fastest. Tiles are too near to noise for a higher level to repay its time. */
const LEVEL = 1;
const GZIP = { headerBytes: 10, flagsAt: 3, hasComment: 0x10 };

// The codec that zarrita brings cannot write, and would unpack a bomb.
zarr.registry.set("gzip", async () => ({
  fromConfig: (_: unknown, { shape, dataType }: { shape: number[]; dataType: string }) => {
    const maxOutputLength = shape.reduce((bytes, side) => bytes * side, dataType === "uint8" ? 1 : 2);
    return {
      kind: "bytes_to_bytes",
      // With room for the whole result, zlib does its work in one go, off the main thread.
      encode: (bytes: Uint8Array) => promisify(gzip)(bytes, { level: LEVEL, chunkSize: maxOutputLength + 64 }),
      decode: (bytes: Uint8Array) => promisify(gunzip)(bytes, { maxOutputLength, chunkSize: maxOutputLength + 64 }),
    };
  },
}));

/** Chunks are numbered row by row. Each runs through all layers. */
export class Chunks {
  readonly box: Box;
  readonly count: number;
  /** Of every chunk. Those at the map's far edges are padded. */
  readonly size: Size;
  /** It has room for a fill value that is no tile, which other readers get for a missing chunk. */
  readonly dataType: "uint8" | "uint16";
  readonly columns: number;

  constructor(private readonly blueprint: Blueprint) {
    const { width, height, depth, chunkSize, tileCount } = blueprint;
    this.box = boxOfSize(blueprint);
    this.size = { width: Math.min(chunkSize, width), height: Math.min(chunkSize, height), depth };
    this.columns = Math.ceil(width / chunkSize);
    this.count = this.columns * Math.ceil(height / chunkSize);
    this.dataType = tileCount < 256 ? "uint8" : "uint16";
    checkLimit(`a store of ${showSize(blueprint)}`, this.count, `chunks of ${showSize(this.size)}`, MAX_CHUNKS);
    checkLimit(`a chunk of ${showSize(this.size)}`, volume(this.size), "cells", MAX_CHUNK_CELLS);
  }

  get bytesEach(): number {
    return volume(this.size) * (this.dataType === "uint8" ? 1 : 2);
  }

  /** The chunk that holds a cell. */
  at(x: number, y: number): number {
    return Math.floor(x / this.size.width) + this.columns * Math.floor(y / this.size.height);
  }

  /** The part of the map that a chunk holds. */
  boxOf(chunk: number): Box {
    return overlap(this.paddedBox(chunk), this.box)!;
  }

  /** Its path in the store. */
  keyOf(chunk: number): string {
    return ["c", ...this.coordinatesOf(chunk)].join("/");
  }

  /** The text of zarr.json. */
  async metadata(attributes: Record<string, unknown>): Promise<Uint8Array> {
    const files = new Map<string, Uint8Array>();
    await this.arrayIn(files, attributes);
    return files.get("/zarr.json")!;
  }

  /** Takes the cells of `boxOf(chunk)`. */
  async pack(chunk: number, cells: Cells): Promise<Uint8Array> {
    const { x, y, width, height, depth } = this.boxOf(chunk);
    const files = new Map<string, Uint8Array>();
    await zarr.set(await this.arrayIn(files), this.axes(null, zarr.slice(y, y + height), zarr.slice(x, x + width)), {
      data: this.dataType === "uint16" && cells instanceof Uint8Array ? Uint16Array.from(cells) : cells,
      shape: this.axes(depth, height, width),
      stride: this.axes(width * height, width, 1),
    } as zarr.Chunk<"uint8" | "uint16">);
    const member = files.get(`/${this.keyOf(chunk)}`)!;
    member[GZIP.flagsAt] |= GZIP.hasComment;
    const { headerBytes } = GZIP;
    return Buffer.concat([member.subarray(0, headerBytes), this.commentOf(chunk), member.subarray(headerBytes)]);
  }

  /** Gives the chunk with its padding, or refuses it as damaged. `place` is for the message. */
  async unpack(chunk: number, bytes: Uint8Array, place: string): Promise<Tiles> {
    const box = this.boxOf(chunk);
    const damaged = (how: string): never => fail(place, `the chunk of ${showArea(box)} is damaged: ${how}`);
    const array = await this.arrayIn(new Map([[`/${this.keyOf(chunk)}`, bytes]]));
    const { data: cells } = await array
      .getChunk(this.coordinatesOf(chunk))
      .catch((error: Error) => damaged(((error.cause ?? error) as Error).message));
    if (cells.length !== volume(this.size)) damaged(`it has ${cells.length} cells, not ${volume(this.size)}`);
    // A chunk that another program has written has no comment.
    const comment = this.commentOf(chunk);
    if (
      bytes[GZIP.flagsAt] & GZIP.hasComment &&
      !comment.equals(bytes.subarray(GZIP.headerBytes).subarray(0, comment.length))
    )
      damaged("it belongs to another place or another store");
    const stray = strayIn(cells, this.size, box, this.blueprint.tileCount);
    if (stray !== undefined) damaged(`it holds ${stray}, which is not the number of a tile`);
    return { box: this.paddedBox(chunk), cells };
  }

  /** A flat map has no z axis. */
  private axes<Value>(z: Value, y: Value, x: Value): Value[] {
    return this.box.depth > 1 ? [z, y, x] : [y, x];
  }

  private coordinatesOf(chunk: number): number[] {
    return this.axes(0, Math.floor(chunk / this.columns), chunk % this.columns);
  }

  private paddedBox(chunk: number): Box {
    const [row, column] = this.coordinatesOf(chunk).slice(-2);
    return { x: column * this.size.width, y: row * this.size.height, z: 0, ...this.size };
  }

  private commentOf(chunk: number): Buffer {
    return Buffer.from(`tilewave ${this.blueprint.id} ${this.keyOf(chunk)}\0`);
  }

  /** zarrita works on files in memory, since the bytes may be on their way to a disk or to another machine. */
  private arrayIn(
    files: Map<string, Uint8Array>,
    attributes?: Record<string, unknown>,
  ): Promise<zarr.Array<"uint8" | "uint16", typeof files>> {
    const { box, size, dataType } = this;
    return zarr.create(files, {
      shape: this.axes(box.depth, box.height, box.width),
      chunkShape: this.axes(size.depth, size.height, size.width),
      dimensionNames: this.axes("z", "y", "x"),
      dtype: dataType,
      fillValue: dataType === "uint8" ? 0xff : 0xffff,
      codecs: [
        { name: "bytes", configuration: { endian: "little" } },
        { name: "gzip", configuration: { level: LEVEL } },
      ],
      attributes,
    });
  }
}

/** A number that is no tile, if the chunk has one outside its padding. */
function strayIn(cells: Cells, padded: Size, { width, height, depth }: Size, tileCount: number): number | undefined {
  for (let z = 0; z < depth; z++) {
    for (let y = 0; y < height; y++) {
      const start = padded.width * (y + padded.height * z);
      const at = firstStray(cells.subarray(start, start + width), tileCount);
      if (at >= 0) return cells[start + at];
    }
  }
}
