// Covers the plane with three layers of blocks, over a periodic background. Each square of the grid has one block,
// which is solved inside a rim pinned to the layers below. No block touches the inside of another of its layer.
//
//   ┌─────────┐   ┌─────────┐
//   │ ┏━━━━━┳━┿━━━┿━┳━━━━━┓ │    1. a knot (light) around each square of an even column and an even row
//   │ ┃  1  ┃ │ 2 │ ┃  1  ┃ │    2. a seam between each two knots
//   │ ┣━━━━━╋━┿━━━┿━╋━━━━━┫ │    3. a face between each four seams
//   └─╂──2──╂─┘ 3 └─╂──2──╂─┘
//
// Towards later layers, a block runs over its square by a margin. So their rims lie well away from the background, and
// only the margins are solved twice. Two seams would meet in the corner of a face, so their own corners are cut off.
//
// A strip has one row of squares, with knots and seams in turn.

import { range } from "../constraints/fields/places.js";
import { Cache } from "../remember.js";
import { Session } from "../search/attempt.js";
import { paste, repeated } from "../search/patterns.js";
import { volume, type Box } from "../topology/geometry.js";
import { BlockSolver, type Block, type Footing, type Patterns } from "./block.js";
import { insetOf, STRAIGHT } from "./rim.js";
import type { Terms } from "./terms.js";

/** Squares that are made in rows of this many find the blocks of the rows above still cached. */
export const SQUARES_IN_A_ROW = 32;
/** The share of a margin into which a later rim may wander. More hides its line better, and lays more background bare. */
const WANDER = 0.75;

/** A wider one costs more, and leaves less trace of the background. Stamps carry that trace further than rules do. */
const usualMargin = (size: number, { model, rim }: Terms): number =>
  Math.min(size / 4, model.examples ? Infinity : size / 8 + 2 + 2 * rim);

/** It leaves a demand an eighth of a square in which to blend in. In a strip it ends on a joint of the way. */
export const widestMargin = (size: number, { isStrip }: Terms): number => (isStrip ? size / 2 : (3 * size) / 8);

export class Layers {
  private readonly cache = new Cache<Block>(4 * SQUARES_IN_A_ROW);
  private readonly size: number;
  readonly solver: BlockSolver;

  constructor(
    private readonly terms: Terms,
    private readonly footing: Footing,
    private readonly seed: string,
  ) {
    this.size = footing.blockSize;
    this.solver = new BlockSolver(terms, footing);
  }

  square(x: number, y: number): Patterns {
    const block = this.block(x, y);
    const box = this.boxOf(x, y, 0);
    const square = { box, patterns: new Uint16Array(volume(box)), kept: block.kept };
    paste(block, square);
    return block.meetsDemands ? square : this.solver.solveStrictly(square, new Session(`again ${x} ${y} ${this.seed}`));
  }

  private block(x: number, y: number): Block {
    return this.cache.get(`${x} ${y}`, () => {
      const { size, terms } = this;
      const widest = widestMargin(size, terms);
      const isDemanding = terms.demandsOn(this.boxOf(x, y, widest)).length > 0;
      // A wished sea would show the least trace of the background.
      const margin = isDemanding || terms.isStrip || terms.wishes ? widest : usualMargin(size, terms);
      // Little of the margin will show, so the block may pass over demands that lie too near its rim there.
      const [across, down] = [this.isOdd(x), this.isOdd(y)];
      const steps = across && (down || terms.isStrip) ? 0 : (16 * margin) / size;
      const foci = isDemanding ? range(0, steps + 1).map((at) => this.boxOf(x, y, margin - (at * size) / 16)) : [];
      const wander = isDemanding ? 0 : Math.floor(WANDER * (margin - terms.rim));
      const shape = { wanderX: across ? wander : 0, wanderY: down ? wander : 0, bevel: across === down ? 0 : margin };
      const session = new Session(`${x} ${y} ${this.seed}`);
      return this.solver.solve(this.below(x, y, margin), session, foci, terms.isStrip ? STRAIGHT : shape);
    });
  }

  /** What the earlier layers have made of a block's box. */
  private below(x: number, y: number, margin: number): Patterns {
    const { box, patterns } = repeated(this.footing.background, this.boxOf(x, y, margin));
    const [columns, rows] = [x, y].map((at) => (this.isOdd(at) ? [at - this.size, at + this.size] : []));
    const blocks = rows.flatMap((row) => columns.map((column) => this.block(column, row)));
    blocks.push(...columns.map((column) => this.block(column, y)), ...rows.map((row) => this.block(x, row)));
    for (const block of blocks)
      paste(block, { box, patterns }, (row) => insetOf(block.box, row, this.terms, block.bevel));
    return { box, patterns, kept: [...new Set(blocks.flatMap(({ kept }) => kept))] };
  }

  private isOdd(position: number): boolean {
    return (position / this.size) % 2 !== 0;
  }

  /** A square with a margin towards later layers. A rim starts at each line of the grid, so the last one lies beyond. */
  private boxOf(x: number, y: number, margin: number): Box {
    const { rim, waveDepth: depth } = this.terms;
    const [marginX, marginY] = [this.isOdd(x) ? 0 : margin, this.isOdd(y) ? 0 : margin];
    const [width, height] = [this.size + 2 * marginX + rim, this.size + 2 * marginY + rim];
    return this.terms.whole({ x: x - marginX, y: y - marginY, z: 0, width, height, depth });
  }
}
