// Owns the pool, whose constructor solves too, and turns its regions into bitmaps.
import { toImage, type Model, type Seed } from "../../index.js";
import { WorldPool } from "../../workers/index.js";
import { gridOf, isFlat, lookOf } from "../look.js";
import { bitmapOf, checkPixels } from "./pictures.js";
import { expose } from "./rpc.js";

const MOST_WORKERS = 4;

let pool: WorldPool;

const api = {
  start(model: Model, seed: Seed): { blockSize: number; workers: number } {
    if (!isFlat(model)) throw new Error("The playground shows only flat worlds, and this model has layers.");
    if (model.ground)
      throw new Error("An endless world has no bottom row. Switch off Ground, or pick another example.");
    // One core is left to the page.
    const workers = Math.max(1, Math.min(MOST_WORKERS, navigator.hardwareConcurrency - 1));
    pool = new WorldPool(model, { seed, workers });
    const { cellWidth, pitch } = gridOf(model);
    checkPixels("one block of this world", pool.blockSize * cellWidth, pool.blockSize * pitch);
    return { blockSize: pool.blockSize, workers };
  },
  async block(column: number, row: number): Promise<{ bitmap: ImageBitmap }> {
    const { blockSize: size, model } = pool;
    const region = await pool.region({ x: column * size, y: row * size, width: size, height: size });
    return { bitmap: await bitmapOf(toImage(region, lookOf(model))) };
  },
};

export type WorldApi = typeof api;
expose(api);
