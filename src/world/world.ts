import { checkInteger, checkKeys } from "../arguments.js";
import type { Constraint } from "../constraints/kinds.js";
import { createCells } from "../model/map.js";
import { checkModel, type Model, type Tile } from "../model/model.js";
import type { Seed } from "../solver/result.js";
import { readSeed } from "../seed.js";
import { overlap, volume, type Area, type Box, type Point } from "../topology/geometry.js";
import { findFooting } from "./background.js";
import { Cache } from "../remember.js";
import { Editor } from "./editor.js";
import { Edits, readEdits, refuseEdits, type WorldEdits } from "./edits.js";
import { copyTiles, gridLine, partsOf, type Tiles } from "./grid.js";
import { FACES_IN_A_ROW, Layers } from "./layers.js";
import { readBlockSizes, readDepth, readRegion, WORLD_KEYS, type WorldOptions } from "./options.js";
import { regionOf, type Region } from "./region.js";
import { Terms } from "./terms.js";

const DEFAULT_CACHE_CELLS = 1 << 22;

/** Counts of the work done so far. A block that has left the cache and is solved again counts again. */
export interface WorldStats {
  readonly blocks: number;
  /** Blocks that had to be solved in pieces. */
  readonly split: number;
  /** Blocks of which a piece failed too, and keeps the layer below. */
  readonly kept: number;
}

/** A cell that an edit has changed. */
export interface Change<Name extends string = string> extends Point {
  readonly before: Tile<Name>;
  readonly after: Tile<Name>;
}

/** One square of the grid, finished, with a little of those to its south and east. */
interface Square extends Tiles {
  readonly kept: readonly Box[];
}

const indexIn = ({ box }: Square, x: number, y: number, z: number): number =>
  x - box.x + box.width * (y - box.y + box.height * z);

function hashOf({ cells }: Square): number {
  let hash = 0;
  for (let at = 0; at < cells.length; at++) hash = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) + cells[at] + 1;
  return hash >>> 0;
}

/** An endless map, in which every cell depends only on the model, the options, its position and the edits. */
export class World<Name extends string = string> {
  readonly seed: Seed;
  readonly depth: number;
  /** The world is made in squares of this side, from 0,0. A region that follows them wastes the least work. */
  readonly blockSize: number;
  private readonly terms: Terms;
  private readonly layers: Layers;
  private readonly squares: Cache<Square>;
  private readonly edited: Edits;
  private latest: Square | undefined;

  constructor(
    readonly model: Model<Name>,
    options: WorldOptions<NoInfer<Name>> = {},
  ) {
    checkModel(model);
    checkKeys(options, "options", WORLD_KEYS);
    const edits = options.edits === undefined ? undefined : readEdits(options.edits, options.seed);
    this.seed = readSeed(options.seed ?? edits?.seed);
    this.depth = readDepth(model, options.depth);
    const cacheCells = checkInteger(options.cacheCells ?? DEFAULT_CACHE_CELLS, "cacheCells", 0);
    this.terms = new Terms(model, this.depth, this.seed, options.constraints);
    const blockSizes = readBlockSizes(options.blockSize, this.terms);
    const footing = findFooting(this.terms.uniform(), options.background, blockSizes);
    const { blockSize } = footing;
    this.blockSize = blockSize;
    this.layers = new Layers(this.terms, footing, String(this.seed));
    this.squares = new Cache(Math.floor(cacheCells / (blockSize * blockSize * this.depth)));
    this.edited = new Edits(blockSize);
    if (edits) this.edited.load(edits, this.depth, model.tiles.length);
    // The others are checked as they are made.
    for (const { x, y } of edits?.squares.slice(0, 1) ?? []) this.squareAt(x, y);
  }

  /** For the option `edits` of a `World` or a `WorldPool`. It is a copy, and can be stored as JSON. */
  get edits(): WorldEdits {
    return this.edited.toData(this.seed);
  }

  get stats(): WorldStats {
    return { ...this.layers.solver.counts };
  }

  get(x: number, y: number, z = 0): Tile<Name> {
    const square = this.squareAt(checkInteger(x, "x"), checkInteger(y, "y"));
    checkInteger(z, "z", 0, this.depth - 1);
    return this.model.tiles[square.cells[indexIn(square, x, y, z)]];
  }

  /** A map of an area. Its cell 0,0 is the area's corner. */
  region(area: Area): Region<Name> {
    return this.regionOf(readRegion(area, this.model, this.depth));
  }

  /** Changes as few cells as it can to meet the constraints, and lists them. If it cannot, it throws and changes none. */
  edit(constraints: readonly Constraint<NoInfer<Name>>[]): Change<Name>[] {
    const { tiles, topology } = this.model;
    const cells = new Editor(this.terms, {
      tilesOf: (box) => this.regionOf(box).cells,
      editsIn: (box) =>
        [...partsOf(box, this.blockSize)].flatMap((part) => this.edited.at(part.x, part.y)?.cells.within(part) ?? []),
    }).edit(constraints);
    return cells.flatMap((cell) => {
      const [x, y, z, tile] = cell;
      const square = this.squareAt(x, y);
      const before = square.cells[indexIn(square, x, y, z)];
      this.edited.open(square.box.x, square.box.y, () => hashOf(square));
      this.edited.set(cell);
      square.cells[indexIn(square, x, y, z)] = tile;
      return before === tile
        ? []
        : { x, y, ...(topology.name === "cube" && { z }), before: tiles[before], after: tiles[tile] };
    });
  }

  private regionOf(box: Box): Region<Name> {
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
    const square = { box: { x, y, z: 0, width, height, depth }, cells, kept: face.kept };
    const edits = this.edited.at(x, y);
    if (edits && edits.hash !== hashOf(square)) refuseEdits(`its block at ${x},${y} had other tiles`);
    for (const [x, y, z, tile] of edits?.cells.all() ?? []) cells[indexIn(square, x, y, z)] = tile;
    return square;
  }
}
