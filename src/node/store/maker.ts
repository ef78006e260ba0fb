import { availableParallelism } from "node:os";
import { fail } from "../../formats/source.js";
import { countWorkers } from "../../workers/count.js";
import { WorldPool } from "../workers.js";
import { Chunks } from "./chunks.js";
import { probedIn, probeOf, worldHeightOf, type Blueprint } from "./blueprint.js";
import { readRecipe } from "./recipe.js";

/** As a pool reads it, but before anything is written or any ticket is taken. */
export const readWorkers = (workers?: number): number => countWorkers(availableParallelism(), workers);

/**
 * How many chunks to work on at once. With less than half a chunk waiting for each thread, the pool would cut its
 * assignments smaller and solve more seams twice. Of the other two, one is nearly done and one is being packed or sent.
 */
export const chunksAtOnce = (workers: number): number => Math.ceil(workers / 2) + 2;

/** Makes the bytes of chunks from a blueprint alone, so that it is the same work on any machine. */
export class Maker {
  private constructor(
    readonly pool: WorldPool,
    readonly chunks: Chunks,
  ) {}

  static async of(blueprint: Blueprint, workers: number): Promise<Maker> {
    const { seed, depth } = blueprint;
    const chunks = new Chunks(blueprint);
    const { model, options } = await readRecipe("the model", blueprint.model);
    const height = worldHeightOf(model, blueprint.height);
    // No cell is asked for twice.
    const pool = new WorldPool(model, { ...options, seed, height, depth, workers, cacheCells: 0 });
    if (probeOf(await pool.region(probedIn(pool))) === blueprint.probe) return new Maker(pool, chunks);
    pool.close();
    return fail("the model", "this build of tilewave makes other cells from it than the one that began the store");
  }

  async make(chunk: number, signal: AbortSignal): Promise<Uint8Array> {
    const { cells } = await this.pool.region(this.chunks.boxOf(chunk), { signal });
    return this.chunks.pack(chunk, cells);
  }
}
