import { checkInteger, checkKeys } from "../arguments.js";
import { createCells } from "../model/map.js";
import { checkModel, type Model, type Tile } from "../model/model.js";
import type { Seed } from "../solver/result.js";
import { readSeed } from "../search/seed.js";
import { overlap, volume, type Area, type Box } from "../topology/geometry.js";
import { findFooting } from "./background.js";
import { Cache } from "./cache.js";
import { copyTiles, gridLine, partsOf, type Tiles } from "./grid.js";
import { FACES_IN_A_ROW, Layers } from "./layers.js";
import { readBlockSizes, readDepth, readRegion, WORLD_KEYS, type WorldOptions } from "./options.js";
import { regionOf, type Region } from "./region.js";
import { Terms } from "./terms.js";

/** Goes up whenever the same model, options and seed come to give another world. Store it with saved regions. */
export const GENERATOR_VERSION = 2;

const DEFAULT_CACHE_CELLS = 1 << 22;

/** Counts of the work done so far. A block that has left the cache and is solved again counts again. */
export interface WorldStats {
  readonly blocks: number;
  /** Blocks that had to be solved in pieces. */
  readonly split: number;
  /** Blocks of which a piece failed too, and keeps the layer below. */
  readonly kept: number;
}

/** One square of the grid, finished, with a little of those to its south and east. */
interface Square extends Tiles {
  readonly kept: readonly Box[];
}

/** An endless map, in which every cell depends only on the model, the options and its position. */
export class World<Name extends string = string> {
  readonly seed: Seed;
  readonly depth: number;
  /** The world is made in squares of this side, from 0,0. A region that follows them wastes the least work. */
  readonly blockSize: number;
  private readonly terms: Terms;
  private readonly layers: Layers;
  private readonly squares: Cache<Square>;
  private latest: Square | undefined;

  constructor(
    readonly model: Model<Name>,
    options: WorldOptions<NoInfer<Name>> = {},
  ) {
    checkModel(model);
    checkKeys(options, "options", WORLD_KEYS);
    this.seed = readSeed(options.seed);
    this.depth = readDepth(model, options.depth);
    const cacheCells = checkInteger(options.cacheCells ?? DEFAULT_CACHE_CELLS, "cacheCells", 0);
    this.terms = new Terms(model, this.depth, options.constraints);
    const blockSizes = readBlockSizes(options.blockSize, this.terms);
    const footing = findFooting(this.terms.uniform(), options.background, blockSizes);
    const { blockSize } = footing;
    this.blockSize = blockSize;
    this.layers = new Layers(this.terms, footing, String(this.seed));
    this.squares = new Cache(Math.floor(cacheCells / (blockSize * blockSize * this.depth)));
  }

  get stats(): WorldStats {
    return { ...this.layers.solver.counts };
  }

  get(x: number, y: number, z = 0): Tile<Name> {
    const { box, cells } = this.squareAt(checkInteger(x, "x"), checkInteger(y, "y"));
    checkInteger(z, "z", 0, this.depth - 1);
    return this.model.tiles[cells[x - box.x + box.width * (y - box.y + box.height * z)]];
  }

  /** A map of an area. Its cell 0,0 is the area's corner. */
  region(area: Area): Region<Name> {
    const box = readRegion(area, this.model, this.depth);
    const cells = createCells(this.model.tiles.length, volume(box));
    const kept: Box[] = [];
    for (const part of partsOf(box, this.blockSize, FACES_IN_A_ROW)) {
      const square = this.squareAt(part.x, part.y);
      copyTiles(part, square, { box, cells });
      kept.push(...square.kept.flatMap((piece) => overlap(part, piece) ?? []));
    }
    return regionOf(this.model, { box, cells }, kept);
  }

  private squareAt(x: number, y: number): Square {
    const left = gridLine(x, this.blockSize);
    const top = gridLine(y, this.blockSize);
    if (this.latest?.box.x !== left || this.latest.box.y !== top) {
      this.latest = this.squares.get(`${left} ${top}`, () => this.makeSquare(left, top));
    }
    return this.latest;
  }

  private makeSquare(x: number, y: number): Square {
    const face = this.layers.face(x, y);
    const { width, height, depth, cells } = this.terms.mapOf(face);
    return { box: { x, y, z: 0, width, height, depth }, cells, kept: face.kept };
  }
}
