// Owns the pool, whose constructor solves too, and the edits, and turns blocks of the world into bitmaps.
import { expose, transfer } from "comlink";
import { crop } from "../../formats/sheet/cutter.js";
import { TilewaveError, toImage, World, type Area, type MapData, type Model, type WorldOptions } from "../../index.js";
import { createCells } from "../../model/map.js";
import { Cache } from "../../remember.js";
import { WorldPool } from "../../workers/index.js";
import { copyTiles, gridLine, partsOf } from "../../world/grid.js";
import { gridOf, isFlat, lookOf, mapOf } from "../look.js";
import { constraintsOf, pinCalls } from "../recipe/calls.js";
import type { Pin } from "../recipe/recipe.js";
import { worldCalls, type WorldBrief } from "../recipe/world.js";
import { bitmapOf, checkPixels } from "./pictures.js";

const MOST_WORKERS = 4;
const CACHED_CELLS = 2 ** 22;

interface Edited {
  /** Of each block that an edit has changed, or no longer does. */
  readonly blocks: readonly { column: number; row: number }[];
  /** For each edit. */
  readonly fits: readonly boolean[];
  /** The pins that have not given way to later ones. */
  readonly holding: readonly Pin[];
}

let pool: WorldPool;
let options: WorldOptions;
let squares: Cache<Promise<MapData>>;
/** The same world with the edits, made when the first is. */
let edited: { world: World; keys: string[]; fits: boolean[] } | undefined;
let editedCorners: readonly { x: number; y: number }[] = [];

/** Of a block. One of a strip has all the rows. */
const blockRows = (): number => (pool.height < Infinity ? pool.height : pool.blockSize);

function squareAt(x: number, y: number): MapData | Promise<MapData> {
  const area = { x, y, width: pool.blockSize, height: blockRows() };
  if (editedCorners.some((corner) => corner.x === x && corner.y === y)) return edited!.world.region(area);
  return squares.get(`${x} ${y}`, () => pool.region(area));
}

async function cellsOf(area: Area): Promise<MapData["cells"]> {
  const { blockSize: size, model } = pool;
  const box = { ...area, z: 0, depth: 1 };
  const cells = createCells(model.tiles.length, area.width * area.height);
  const copies = Array.from(partsOf(box, size), async (part) => {
    const [x, y] = [gridLine(part.x, size), gridLine(part.y, blockRows())];
    const square = { box: { ...box, x, y, width: size, height: blockRows() }, cells: (await squareAt(x, y)).cells };
    copyTiles(part, square, { box, cells });
  });
  await Promise.all(copies);
  return cells;
}

/** A pin may also name a tile that the model has lost, or a row that the world lacks. */
function tryEdit(world: World, pins: readonly Pin[]): boolean {
  try {
    world.edit(constraintsOf(pinCalls(pins)));
    return true;
  } catch (error) {
    if (error instanceof TilewaveError) return false;
    throw error;
  }
}

const api = {
  start(model: Model, brief: WorldBrief): { blockSize: number; rows: number; workers: number } {
    if (!isFlat(model)) throw new Error("The playground shows only flat worlds, and this model has layers.");
    // One core is left to the page.
    const workers = Math.max(1, Math.min(MOST_WORKERS, navigator.hardwareConcurrency - 1));
    options = { seed: brief.seed, height: brief.height, constraints: constraintsOf(worldCalls(brief, model)) };
    pool = new WorldPool(model, { ...options, workers });
    squares = new Cache(CACHED_CELLS / pool.blockSize / blockRows());
    const { cellWidth, pitch } = gridOf(model);
    checkPixels("one block of this world", pool.blockSize * cellWidth, blockRows() * pitch);
    return { blockSize: pool.blockSize, rows: pool.height, workers };
  },
  /** Makes these all the edits. A world cannot take one back, so for that it starts again. */
  edit(edits: readonly (readonly Pin[])[]): Edited {
    const keys = edits.map((pins) => JSON.stringify(pins));
    if (edited?.keys.some((key, index) => key !== keys[index])) edited = undefined;
    for (const pins of edits.slice(edited?.keys.length)) {
      edited ??= { world: new World(pool.model, options), keys: [], fits: [] };
      edited.keys.push(JSON.stringify(pins));
      edited.fits.push(tryEdit(edited.world, pins));
    }
    const before = editedCorners;
    editedCorners = edited?.world.edits.squares ?? [];
    const blocks = [...before, ...editedCorners].map(({ x, y }) => ({
      column: x / pool.blockSize,
      row: y / pool.blockSize,
    }));
    const fits = edited?.fits ?? [];
    const pins = edits.filter((_, index) => fits[index]).flat();
    return { blocks, fits, holding: pins.filter(({ name, x, y }) => edited!.world.get(x, y).name === name) };
  },
  cells: cellsOf,
  /** Hexagons reach into the blocks to the east and south. Each bitmap is cut to a rectangle, so that no gap shows. */
  async block(column: number, row: number): Promise<ImageBitmap> {
    const { blockSize: size, model } = pool;
    const { cellWidth, pitch, shift } = gridOf(model);
    const [west, north] = shift > 0 ? [1, pool.height < Infinity ? 0 : 2] : [0, 0];
    const rows = blockRows();
    const area = { x: column * size - west, y: row * rows - north, width: size + west, height: rows + north };
    const image = toImage(mapOf(model, await cellsOf(area), area.width, area.height), lookOf(model));
    const own = west > 0 ? crop(image, west * cellWidth, north * pitch, size * cellWidth, rows * pitch) : image;
    const bitmap = await bitmapOf(own);
    return transfer(bitmap, [bitmap]);
  },
};

export type WorldApi = typeof api;
expose(api);
