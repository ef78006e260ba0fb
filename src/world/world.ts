import { checkInteger, checkKeys } from "../arguments.js";
import type { Constraint } from "../constraints/kinds.js";
import { checkModel, type Model, type Tile } from "../model/model.js";
import { readSeed, type Seed } from "../seed.js";
import type { Area, Point } from "../topology/geometry.js";
import { carryOver } from "./carry-over.js";
import { cellsOfEdit } from "./editor.js";
import { checkEdits, GENERATOR_VERSION, type WorldEdits } from "./edits.js";
import { findFooting } from "./footing.js";
import { checkRows, readBlockSizes, readRegion, readSection, WORLD_KEYS, type WorldOptions } from "./options.js";
import { regionOf, type Region } from "./region.js";
import { Squares } from "./squares.js";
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

/** An endless map, in which every cell depends only on the model, the options, its position and the edits. */
export class World<Name extends string = string> {
  readonly seed: Seed;
  /** Infinity unless the world is a strip, which is endless in x alone. */
  readonly height: number;
  readonly depth: number;
  /** The world is made in squares of this side, from 0,0. A region that follows them wastes the least work. */
  readonly blockSize: number;
  private readonly squares: Squares;

  constructor(
    readonly model: Model<Name>,
    options: WorldOptions<NoInfer<Name>> = {},
  ) {
    checkModel(model);
    checkKeys(options, "options", WORLD_KEYS);
    const { edits } = options;
    ({ height: this.height, depth: this.depth } = readSection(model, options));
    if (edits !== undefined) checkEdits(edits, options.seed, this, model.tiles.length);
    this.seed = readSeed(options.seed ?? edits?.seed);
    const cacheCells = checkInteger(options.cacheCells ?? DEFAULT_CACHE_CELLS, "cacheCells", 0);
    const terms = new Terms(model, this, this.seed, options.constraints);
    const footing = findFooting(terms.uniform(), options.background, readBlockSizes(options.blockSize, terms));
    this.blockSize = footing.blockSize;
    const unedited = (shift?: Point): Squares => new Squares(terms, footing, cacheCells, shift);
    if (!edits) this.squares = unedited();
    else if (edits.generator < GENERATOR_VERSION) this.squares = carryOver(edits, unedited);
    else this.squares = unedited(edits.shift && { x: edits.shift.x, y: edits.shift.y }).load(edits);
  }

  /** For the option `edits` of a `World` or a `WorldPool`. It is a copy, and can be stored as JSON. */
  get edits(): WorldEdits {
    return this.squares.save();
  }

  get stats(): WorldStats {
    return { ...this.squares.layers.solver.counts };
  }

  get(x: number, y: number, z = 0): Tile<Name> {
    checkInteger(z, "z", 0, this.depth - 1);
    checkRows(checkInteger(y, "y"), 1, this.height);
    return this.model.tiles[this.squares.tileAt(checkInteger(x, "x"), y, z)];
  }

  /** A map of an area. Its cell 0,0 is the area's corner. */
  region(area: Area): Region<Name> {
    const tiles = this.squares.read(readRegion(area, this.model, this));
    return regionOf(this.squares.terms, tiles, tiles.kept) as Region<Name>;
  }

  /** Changes as few cells as it can to meet the constraints, and lists them. If it cannot, it throws and changes none. */
  edit(constraints: readonly Constraint<NoInfer<Name>>[]): Change<Name>[] {
    const { tiles, topology } = this.model;
    const changes: Change<Name>[] = [];
    for (const cell of cellsOfEdit(constraints, this.squares)) {
      const [x, y, z, tile] = cell;
      const [before, after] = [tiles[this.squares.write(cell)], tiles[tile]];
      if (before !== after) changes.push({ x, y, ...(topology.name === "cube" && { z }), before, after });
    }
    return changes;
  }
}
