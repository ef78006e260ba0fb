import type { Model } from "../model/model.js";
import { volume, type Size, type Wrapping } from "../topology/geometry.js";
import type { Adjacency } from "../topology/graph.js";
import { Board } from "./board.js";
import { instantiate, type Exports } from "./module.js";
import { wordsPerSet, type PatternSet } from "./pattern-set.js";

/** What `readRows` gives for a cell that was cut out. */
export const HOLE = 0xffff;

/** In the order of `Outcome` in assembly/search.ts. */
const OUTCOMES = ["paused", "waiting", "finished", "impossible", "stuck"] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** In the order of `Ranking` in assembly/summary.ts. */
const RANKINGS = ["estimate", "entropy", "fewest", "none"] as const;
export type Ranking = (typeof RANKINGS)[number];

const CELL_HEADER_WORDS = 2;
const NO_WORDS = new Uint32Array(0);
const NO_SHARES = new Float64Array(0);

/** The most memory that one cell can come to need: in the wave, its start state, the trail and the search's lists. */
export const bytesPerCell = (patternCount: number): number =>
  3 * 4 * (CELL_HEADER_WORDS + wordsPerSet(patternCount)) + 20;

/** How one search goes about its work. */
export interface Tactics {
  /** The side of the windows within which cells are picked by rank. 1 is scanline order. */
  readonly window: number;
  /** Whether windows may shrink where the search keeps failing. */
  readonly adapt: boolean;
  /** Sweeps each strip from east to west. */
  readonly westward?: boolean;
  /** Full propagation from the start. */
  readonly eager: boolean;
  /** If set, draws favour the patterns that leave the most room this many steps on. Hard maps finish, but plainer. */
  readonly roomSteps?: number;
  /** Cells that repairs may clear, beyond a share of those swept, before it is stuck. */
  readonly patience: number;
  /** If set, it backtracks up to this many times and never repairs, so it can prove that there is no map. */
  readonly undos?: number;
  /** If set, a place that needs a repair of this level is cut out, so it is never stuck. */
  readonly holeLevel?: number;
}

/** Follows a search from the host's side. */
export interface Observer {
  /** Made by `Kernel.createBoard` for this search. */
  readonly board?: Board;
  /**
   * Called, if the board listens, whenever propagation comes to rest, with the places that may have changed either way
   * since the last call. It may settle places. Returns one where a constraint fails, or -1.
   */
  review?(changed: Uint32Array, from: number, to: number): number;
  /** Changes the shares of the first `count` options of a cell, as numbered by `Kernel.cellAt`, before it is drawn. */
  weigh?(cell: number, options: Uint16Array, shares: Float64Array, count: number): void;
}

/** One WebAssembly instance: it holds one rule set and runs one search at a time. No pointer leaves this class. */
export class Kernel {
  private readonly wasm: Exports;
  private view = new Uint32Array(0);
  private setView: Uint32Array = NO_WORDS;
  setStride = 0;
  private options = new Uint16Array(0);
  private shares: Float64Array = NO_SHARES;
  private observer: Observer = {};
  private model: Model | undefined;
  private ranking: Ranking | undefined;
  private setWords = 0;
  private spareSet = 0;
  private firstSet = 0;
  private pitch = 0;
  private depth = 0;
  private rowCells = 0;
  private output = 0;

  constructor() {
    this.wasm = instantiate({
      review: (cells, count) => this.observer.review!(this.words(), cells >> 2, (cells >> 2) + count),
      weigh: (cell, count) => {
        if (this.shares.length === 0) {
          const { memory, options, shares } = this.wasm;
          this.options = new Uint16Array(memory.buffer, options.value, this.model!.weights.length);
          this.shares = new Float64Array(memory.buffer, shares.value, this.options.length);
        }
        this.observer.weigh!(cell, this.options, this.shares, count);
      },
    });
  }

  get bytes(): number {
    return this.words().byteLength;
  }

  /** Growing the memory detaches every view of it. */
  private words(): Uint32Array {
    return this.view.length ? this.view : (this.view = new Uint32Array(this.wasm.memory.buffer));
  }

  private upload({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const address = this.wasm.allocate(byteLength);
    new Uint8Array(this.wasm.memory.buffer, address).set(new Uint8Array(buffer, byteOffset, byteLength));
    return address;
  }

  private stage(set: PatternSet): number {
    const words = this.words();
    for (let index = 0, at = this.spareSet >> 2; index < set.length; index++) words[at + index] = set[index];
    return this.spareSet;
  }

  holds(model: Model, ranking: Ranking): boolean {
    return this.model === model && this.ranking === ranking;
  }

  load(model: Model, ranking: Ranking): void {
    const { wasm } = this;
    const { weights, rules, topology } = model;
    this.model = undefined;
    const classCount = rules.reduce((sum, { starts }) => sum + starts.length - 1, 0);
    const allowedCount = rules.reduce((sum, { allowed }) => sum + allowed.length, 0);
    wasm.beginRules(weights.length, rules.length, classCount, allowedCount);
    wasm.loadWeights(this.upload(weights));
    rules.forEach(({ classOf, starts, allowed }, side) =>
      wasm.loadSide(
        side,
        topology.opposite[side],
        starts.length - 1,
        this.upload(classOf),
        this.upload(starts),
        this.upload(allowed),
      ),
    );
    wasm.endRules(RANKINGS.indexOf(ranking));
    const steps = new Int8Array(wasm.memory.buffer, wasm.STEPS.value);
    topology.steps.forEach((row, parity) => row.forEach((step, side) => steps.set(step, (parity * 8 + side) * 4)));
    this.model = model;
    this.ranking = ranking;
    this.setWords = wordsPerSet(weights.length);
    this.spareSet = wasm.spareSet.value;
  }

  /** Makes room for `size.height` rows. Open them before running. If `northward`, each lies north of the last. */
  createWave({ width, height, depth }: Size, wrap: Wrapping, graph: Adjacency | undefined, northward = false): void {
    const { wasm } = this;
    wasm.createWave(width, height, depth);
    wasm.linkGrid(+wrap.x | (+wrap.y << 1) | (+wrap.z << 2), this.model!.topology.name === "square", northward);
    if (graph) wasm.linkGraph(this.upload(graph.starts), this.upload(graph.links));
    this.output = wasm.allocate(width * height * depth * 2);
    this.firstSet = (wasm.firstCell.value >> 2) + CELL_HEADER_WORDS;
    this.setView = NO_WORDS;
    this.setStride = CELL_HEADER_WORDS + this.setWords;
    this.pitch = wasm.pitch.value;
    this.depth = depth;
    this.rowCells = width * depth;
  }

  beginSearch(seedLow: number, seedHigh: number, tactics: Tactics, observer: Observer = {}): void {
    this.observer = observer;
    this.shares = NO_SHARES;
    this.wasm.seedRandom(seedLow, seedHigh);
    this.wasm.beginSearch(tactics.undos ?? 0, tactics.holeLevel ?? -1, !!observer.board, !!observer.weigh);
    const { window, adapt, westward = false, eager, roomSteps = 0, patience } = tactics;
    this.wasm.beginStrategy(window, adapt, westward, eager, roomSteps, patience);
  }

  /** Lets go of the caller's objects. */
  endSearch(): void {
    this.observer = {};
  }

  /** Lines are padded, so some numbers belong to no cell. */
  cellAt(x: number, row: number, z: number): number {
    return x + this.pitch * (z + this.depth * row);
  }

  placeOf(cell: number): { x: number; y: number; z: number } {
    const line = Math.floor(cell / this.pitch);
    return { x: cell % this.pitch, y: Math.floor(line / this.depth), z: line % this.depth };
  }

  /** Then open each of these rows, in order. */
  beginRows(from: number, to: number): void {
    this.wasm.beginRows(from, to);
  }

  openRows(from: number, to: number): void {
    this.wasm.openRows(from, to);
  }

  /** Narrows `length` cells of a line for good. No earlier decision can be undone after it. */
  restrict(cell: number, length: number, allowed: PatternSet): void {
    this.wasm.forgetChoices();
    this.wasm.restrict(cell, length, this.stage(allowed));
  }

  /** Narrows newly opened rows for good to one pattern a cell, laid out as by `readRows`. HOLE leaves a cell free. */
  pinRows(from: number, to: number, patterns: Uint16Array): void {
    new Uint16Array(this.words().buffer, this.output, patterns.length).set(patterns);
    this.wasm.pinRows(from, to, this.output);
  }

  /** Turns `length` newly opened cells of a line into holes. */
  cut(cell: number, length: number): void {
    this.wasm.cut(cell, length);
  }

  /** Lets constraints follow the next search of this wave, which is all of a map of this size. */
  createBoard(size: Size, given: Int32Array | undefined, cutsHoles: boolean): Board {
    const spare = volume(size) * bytesPerCell(this.model!.weights.length);
    return new Board(this.wasm, (data) => this.upload(data), this.model!, size, spare, given, cutsHoles);
  }

  /** For observers: the set of cell c starts at `c * setStride`. The view is valid until the next run. */
  sets(): Uint32Array {
    return this.setView.length ? this.setView : (this.setView = this.words().subarray(this.firstSet));
  }

  sweepRows(from: number, to: number): void {
    this.wasm.sweepRows(from, to);
  }

  /** Searches until the swept rows are done, pauses after about a millisecond, or waits after `maxDecisions`. */
  run(maxDecisions: number): Outcome {
    return OUTCOMES[this.wasm.run(maxDecisions, 1 << 18)];
  }

  /** What a cell may still hold: a view that is valid until the next call. */
  patternsAt(cell: number): PatternSet {
    const start = this.firstSet + cell * (CELL_HEADER_WORDS + this.setWords);
    return this.words().subarray(start, start + this.setWords);
  }

  /** The pattern of each cell, x fastest, then z, then y: a view that is valid until the next call. */
  readRows(from: number, to: number): Uint16Array {
    this.wasm.readRows(from, to, this.output);
    return new Uint16Array(this.words().buffer, this.output, (to - from) * this.rowCells);
  }

  scroll(rows: number): void {
    this.wasm.forgetChoices();
    this.wasm.scroll(rows);
  }

  /** Rows that the sweep has passed, with a fraction for the strip that it is in. */
  get sweptRows(): number {
    return this.wasm.sweptRows();
  }

  get decisions(): number {
    return this.wasm.decisions.value;
  }

  get contradictions(): number {
    return this.wasm.contradictions.value;
  }

  get repairs(): number {
    return this.wasm.repairs.value;
  }

  get supportCounts(): number {
    return this.wasm.tallyUpdates.value;
  }

  /** The cell of the latest contradiction. */
  get trouble(): number {
    return this.wasm.trouble.value;
  }
}
