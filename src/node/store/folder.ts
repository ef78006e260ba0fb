// A store on disk: zarr.json, and a file for each chunk.

import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { showArea } from "../../constraints/areas.js";
import { TilewaveError } from "../../errors.js";
import { parseJson } from "../../formats/json/parse.js";
import { readSavedMap } from "../../formats/json/read-map.js";
import { failAt, validate } from "../../formats/json/validate.js";
import { writeSavedMap } from "../../formats/json/write-map.js";
import { tileLabel } from "../../formats/labels.js";
import { fail } from "../../formats/source.js";
import type { MapData, Model } from "../../index.js";
import type { Tiles } from "../../world/grid.js";
import { diskFiles, namesIn } from "../disk.js";
import { isTemporary } from "../temporary.js";
import { Chunks } from "./chunks.js";
import type { Lock } from "./lock.js";
import { origin, type Blueprint } from "./blueprint.js";
import { documentOf, jsonOf, NO_FILES } from "./recipe.js";

const STORE_VERSION = 1;

const shape = z.array(z.int().check(z.gte(1))).check(z.minLength(2), z.maxLength(3));
const configured = (name: string, configuration: z.ZodMiniType): z.ZodMiniType =>
  z.object({ name: z.literal(name), configuration });

/** The arrays that `Chunks` describes, in any spelling that another Zarr program may give them. */
const metadata = z.object({
  zarr_format: z.literal(3),
  node_type: z.literal("array"),
  shape,
  data_type: z.enum(["uint8", "uint16"]),
  chunk_grid: z.object({ name: z.literal("regular"), configuration: z.object({ chunk_shape: shape }) }),
  chunk_key_encoding: configured("default", z.optional(z.object({ separator: z.optional(z.literal("/")) }))),
  codecs: z.tuple([
    configured("bytes", z.optional(z.object({ endian: z.optional(z.literal("little")) }))),
    configured("gzip", z.object({})),
  ]),
  attributes: z.object({ ...origin, tiles: z.array(z.string()), legend: z.unknown() }),
});

const metadataIn = (folder: string): string => join(folder, "zarr.json");

export class Folder {
  readonly chunks: Chunks;

  private constructor(
    readonly path: string,
    readonly blueprint: Blueprint,
    /** A saved map of one cell, for its tiles with their pictures and data. */
    private readonly legend: unknown,
  ) {
    this.chunks = new Chunks(blueprint);
  }

  /** Undefined if there is room for a new store: nothing, or an empty folder. */
  static async find(path: string): Promise<Folder | undefined> {
    if (existsSync(path) && !statSync(path).isDirectory()) fail(path, "this is a file, and a store is a folder");
    if ((await namesIn(path)).every(isTemporary)) return undefined;
    const name = metadataIn(path);
    if (!existsSync(name)) fail(path, "this folder is not a store, since it has no zarr.json, and it is not empty");
    const document = parseJson({ name, bytes: await diskFiles().read(name) });
    const version = (document.value as { attributes?: { tilewave?: unknown } } | null)?.attributes?.tilewave;
    if (typeof version === "number" && version > STORE_VERSION)
      fail(path, `the store has version ${version}, and this tilewave reads version ${STORE_VERSION}; update tilewave`);
    if (version !== STORE_VERSION) fail(path, "this is not a store that tilewave made");

    const { shape, data_type, chunk_grid, attributes } = validate(metadata, document);
    const { tiles, legend, ...made } = attributes;
    const [width, height, depth = 1] = shape.toReversed();
    const chunkShape = chunk_grid.configuration.chunk_shape.toReversed();
    const chunkSize = Math.max(chunkShape[0], chunkShape[1]);
    const folder = new Folder(path, { ...made, width, height, depth, chunkSize, tileCount: tiles.length }, legend);
    const { size, dataType } = folder.chunks;
    if (chunkShape.join() !== [size.width, size.height, size.depth].slice(0, shape.length).join())
      failAt(document, ["chunk_grid"], "does not suit the shape");
    if (data_type !== dataType) failAt(document, ["data_type"], `must be "${dataType}" for ${tiles.length} tiles`);
    return folder;
  }

  static async create(path: string, blueprint: Blueprint, { tiles, topology }: Model, lock: Lock): Promise<Folder> {
    const name = metadataIn(path);
    const cell = { width: 1, height: 1, depth: 1, cells: new Uint8Array(1), tiles, topology: topology.name };
    const legend = jsonOf(writeSavedMap(cell, { name }));
    const folder = new Folder(path, blueprint, legend);
    const { id, seed, generator, probe, model } = blueprint;
    const attributes = {
      tilewave: STORE_VERSION,
      id,
      seed,
      generator,
      probe,
      tiles: tiles.map(tileLabel),
      model,
      legend,
    };
    await lock.write(name, await folder.chunks.metadata(attributes));
    return folder;
  }

  async readLegend(): Promise<Pick<MapData, "tiles" | "topology">> {
    const name = metadataIn(this.path);
    const legend = await readSavedMap(documentOf(name, this.legend), NO_FILES);
    return legend.tiles.length === this.blueprint.tileCount
      ? legend
      : fail(name, "the legend does not match the tiles");
  }

  /** Refuses a chunk that is missing or damaged. */
  async read(chunk: number): Promise<Tiles> {
    const path = this.pathOf(chunk);
    if (!this.has(chunk))
      fail(path, `the chunk of ${showArea(this.chunks.boxOf(chunk))} is missing; generate the store again to make it`);
    return this.chunks.unpack(chunk, await diskFiles().read(path), path);
  }

  /** Why a chunk cannot be read, if it cannot. */
  faultOf(chunk: number): Promise<string | undefined> {
    return this.read(chunk).then(() => undefined, messageOf);
  }

  has(chunk: number): boolean {
    return existsSync(this.pathOf(chunk));
  }

  write(chunk: number, bytes: Uint8Array, lock: Lock): Promise<void> {
    return lock.write(this.pathOf(chunk), bytes);
  }

  private pathOf(chunk: number): string {
    return join(this.path, this.chunks.keyOf(chunk));
  }
}

/** The message of a refusal. Any other error is passed on. */
export function messageOf(error: unknown): string {
  if (error instanceof TilewaveError) return error.message;
  throw error;
}
