import { badInput } from "../arguments.js";
import type { Model } from "../model/model.js";
import type { Task } from "../task.js";
import { type Size, type Wrapping } from "../topology/geometry.js";
import type { Adjacency } from "../topology/graph.js";
import { atlasOf, WORDS_PER_SPOT, type Atlas } from "./atlas.js";
import type { Exports } from "./exports.js";
import { Guides, type Cuboid } from "./guides.js";
import { Memory } from "./memory.js";
import { instantiate } from "./module.js";
import { wordsPerSet, type PatternSet } from "./pattern-set.js";
import { Census } from "./census.js";

/** In the order of `Outcome` in assembly/search/loop.ts. */
const OUTCOMES = ["paused", "waiting", "finished", "impossible", "stuck"] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** In the order of `Ranking` in assembly/summary.ts. */
const RANKINGS = ["estimate", "entropy", "fewest", "none"] as const;
export type Ranking = (typeof RANKINGS)[number];

const CELL_HEADER_WORDS = 2;
/** Of the trail, whose length follows time closely enough. */
const BYTES_PER_WORK = 256;
const WORK_PER_CONTRADICTION = 2;

/** The most memory that one cell can come to need: in the wave, its start state, the trail and the search's lists. */
export const bytesPerCell = (patternCount: number): number =>
  3 * 4 * (CELL_HEADER_WORDS + wordsPerSet(patternCount)) + 30;

/** How one search goes about its work. */
export interface Tactics {
  /** It backtracks and never repairs, so it can prove that there is no map. Each undo spends one cell of patience. */
  readonly exhaustive?: boolean;
  /** If set, a place that needs a repair of this level is cut out, so it is never stuck. */
  readonly holeLevel?: number;
}

/** The tactics that may change in mid-search. */
export interface Pace {
  /** The side of the squares within which cells are picked by rank. 1 is scanline order. */
  readonly sector: number;
  /** Full propagation throughout. */
  readonly eager?: boolean;
  /** Draws favour what is wished, and then the patterns that leave the most room. Hard maps finish, but plain. */
  readonly cautious?: boolean;
  /** Cells that repairs may clear, beyond a share of those swept, before it is stuck. */
  readonly patience: number;
}

/** The patterns that a refill should try to keep a cell to. */
export interface Limit {
  readonly cell: number;
  readonly patterns: PatternSet;
}

/** A refill that has yet to be accepted. Constraints may have reopened cells beyond its box. */
export interface Refilled {
  eachChange(visit: (cell: number, before: number, after: number) => void): void;
  /** How many more cells have the one pattern that is wished for them. */
  wishesGained(): number;
}

export interface Stats {
  /** Cells whose tile was drawn, not forced. */
  readonly decisions: number;
  /** Those of them that a `Solver` steps through. The rest improve a finished map. */
  readonly steps: number;
  readonly contradictions: number;
  /** Times that a box around a contradiction was cleared and solved again. */
  readonly repairs: number;
  readonly restarts: number;
  /** Times that a cell's support counts were updated. Small rule sets never need them. */
  readonly supportCounts: number;
}

/** One WebAssembly instance: it holds one rule set and runs one search at a time. No pointer leaves this folder. */
export class Kernel {
  private readonly wasm: Exports;
  private readonly memory: Memory;
  private attached: Guides | undefined;
  private model: Model | undefined;
  private ranking: Ranking | undefined;
  /** What the latest wave was called by, if anything. */
  private startName: string | undefined;
  private setWords = 0;
  private spareSet = 0;
  private firstSet = 0;
  private pitch = 0;
  private depth = 0;
  private rowCells = 0;
  private output = 0;
  private outputBytes = 0;
  /** The work of the constraints that run in TypeScript. */
  private reviewed = 0;

  constructor() {
    this.wasm = instantiate({
      review: (cells, count) => {
        this.reviewed += 1 + count / 2;
        return this.attached!.review!(this.memory.words, cells >> 2, (cells >> 2) + count);
      },
      factorAt: (leaning, cell) => this.attached!.factors[leaning](cell),
    });
    this.memory = new Memory(this.wasm);
  }

  get bytes(): number {
    return this.memory.words.byteLength;
  }

  private stage(set: PatternSet): number {
    const { words } = this.memory;
    for (let index = 0, at = this.spareSet >> 2; index < set.length; index++) words[at + index] = set[index];
    return this.spareSet;
  }

  private stageRows(patterns: Uint16Array): number {
    new Uint16Array(this.memory.words.buffer, this.output, patterns.length).set(patterns);
    return this.output;
  }

  holds(model: Model, ranking: Ranking): boolean {
    return this.model === model && this.ranking === ranking;
  }

  load(model: Model, ranking: Ranking): void {
    const { wasm } = this;
    const { weights, rules, topology } = model;
    this.model = this.startName = undefined;
    const classCount = rules.reduce((sum, { starts }) => sum + starts.length - 1, 0);
    const allowedCount = rules.reduce((sum, { allowed }) => sum + allowed.length, 0);
    wasm.beginRules(weights.length, rules.length, classCount, allowedCount);
    wasm.loadWeights(this.memory.upload(weights));
    rules.forEach(({ classOf, starts, allowed }, side) =>
      wasm.loadSide(
        side,
        topology.opposite[side],
        starts.length - 1,
        this.memory.upload(classOf),
        this.memory.upload(starts),
        this.memory.upload(allowed),
      ),
    );
    if (model.examples) this.loadExamples(atlasOf(model));
    wasm.endRules(RANKINGS.indexOf(ranking));
    const steps = new Int8Array(wasm.memory.buffer, wasm.STEPS.value);
    topology.steps.forEach((row, parity) => row.forEach((step, side) => steps.set(step, (parity * 8 + side) * 4)));
    this.model = model;
    this.ranking = ranking;
    this.setWords = wordsPerSet(weights.length);
    this.spareSet = wasm.spareSet.value;
  }

  private loadExamples(atlas: Atlas): void {
    const { wasm, memory } = this;
    const { patterns, levels, levelCount, starts, lists, spots, stampedCount, copyCost, twoRows, layer } = atlas;
    const arrays = [patterns, levels, starts, lists, atlas.runLimits].map((array) => memory.upload(array));
    wasm.loadExamples(patterns.length, atlas.corner, levelCount, atlas.room.width * atlas.room.height, ...arrays);
    wasm.loadDisc(
      memory.upload(spots),
      spots.length / WORDS_PER_SPOT,
      stampedCount,
      copyCost,
      twoRows,
      layer,
      atlas.sky,
    );
  }

  /** For the line that starts at this cell. The number of levels stands for any. */
  setLevel(cell: number, level: number): void {
    this.wasm.setLevel(cell / this.pitch, level);
  }

  /** It is added to the level of each line. */
  setColumnLevel(x: number, level: number): void {
    this.wasm.setColumnLevel(x, level);
  }

  /** The row of the map that is the kernel's first. */
  setTop(row: number): void {
    this.wasm.setTop(row);
  }

  /** Says where the map ends: after the rows of two cells, which may lie beyond the band, and at its sides. */
  setEdges(ends: readonly [number, number] | undefined, sides: boolean): void {
    const rows = ends?.map((cell) => this.placeOf(cell).y) ?? [-(2 ** 30), 2 ** 30];
    this.wasm.setEdges(Math.min(...rows), Math.max(...rows) + 1, sides);
  }

  /** Makes room for `size.height` rows. Open them before running. If `northward`, each lies north of the last. */
  createWave({ width, height, depth }: Size, wrap: Wrapping, graph: Adjacency | undefined, northward = false): void {
    const { wasm } = this;
    wasm.createWave(width, height, depth);
    wasm.linkGrid(+wrap.x | (+wrap.y << 1) | (+wrap.z << 2), this.model!.topology.name === "square", northward);
    if (graph) wasm.linkGraph(this.memory.upload(graph.starts), this.memory.upload(graph.links));
    this.outputBytes = width * height * depth * 2 + 4;
    this.output = wasm.allocate(this.outputBytes);
    this.firstSet = (wasm.firstCell.value >> 2) + CELL_HEADER_WORDS;
    this.pitch = wasm.pitch.value;
    this.depth = depth;
    this.rowCells = width * depth;
  }

  beginSearch(seedLow: number, seedHigh: number, { exhaustive = false, holeLevel = -1 }: Tactics): void {
    this.reviewed = 0;
    this.wasm.seedRandom(seedLow, seedHigh);
    this.wasm.beginSearch(exhaustive, holeLevel);
  }

  tune({ sector, patience, eager = false, cautious = false }: Pace): void {
    const { window } = this.model!;
    this.wasm.setCaution(cautious);
    this.wasm.tune(sector, eager, patience, cautious, Math.min(window.width, window.height) > 2);
  }

  get guides(): Guides {
    return (this.attached ??= new Guides(this.wasm, this.memory, this.model!));
  }

  /** Lets go of the guides, and so of the caller's objects. */
  dropConstraints(): void {
    if (this.attached) this.wasm.dropConstraints();
    this.attached = undefined;
  }

  /** Lines are padded, so some numbers belong to no cell. */
  cellAt(x: number, row: number, z: number): number {
    return x + this.pitch * (z + this.depth * row);
  }

  placeOf(cell: number): { x: number; y: number; z: number } {
    const line = Math.floor(cell / this.pitch);
    return { x: cell % this.pitch, y: Math.floor(line / this.depth), z: line % this.depth };
  }

  /**
   * Then open each of these rows, in order, unless it returns true. All the rows of a wave may be given a name that
   * stands for their limits. If the wave before had it too, they are opened as that one's were, at the cost of a copy.
   */
  beginRows(from: number, to: number, name?: string): boolean {
    const { wasm } = this;
    const known = name !== undefined && name === this.startName && wasm.startsPrimed.value > 0;
    this.startName = name;
    wasm.beginRows(from, to);
    if (known) wasm.reopenRows();
    return known;
  }

  openRows(from: number, to: number): void {
    this.wasm.openRows(from, to);
  }

  /** Narrows `length` cells of a line for good. No earlier decision can be undone after it. */
  restrict(cell: number, length: number, allowed: PatternSet): void {
    this.wasm.forgetChoices();
    this.wasm.restrict(cell, length, this.stage(allowed));
  }

  /** Narrows newly opened rows for good to one pattern a cell, laid out as by `readRows`. */
  pinRows(from: number, to: number, patterns: Uint16Array): void {
    this.wasm.pinRows(from, to, this.stageRows(patterns));
  }

  /** Gives newly opened rows the user's wishes, or the patterns that a cautious search tries first. */
  loadPlane(plane: "wishes" | "background", from: number, to: number, patterns: Uint16Array): void {
    this.wasm.loadPlane(plane === "wishes", from, to, this.stageRows(patterns));
  }

  /** Turns `length` newly opened cells of a line into holes. */
  cut(cell: number, length: number): void {
    this.wasm.cut(cell, length);
  }

  sweepRows(from: number, to: number): void {
    this.wasm.sweepRows(from, to);
  }

  /** Searches until the swept rows are done, pauses after about a millisecond, or waits after `maxDecisions`. */
  run(maxDecisions: number): Outcome {
    return OUTCOMES[this.wasm.run(maxDecisions, 1024 * BYTES_PER_WORK)];
  }

  /** What a cell may still hold: a view that is valid until the next call. */
  patternsAt(cell: number): PatternSet {
    const start = this.firstSet + cell * (CELL_HEADER_WORDS + this.setWords);
    return this.memory.words.subarray(start, start + this.setWords);
  }

  /** The pattern of each cell, x fastest, then z, then y: a view that is valid until the next call. */
  readRows(from: number, to: number): Uint16Array {
    this.wasm.readRows(from, to, this.output);
    return new Uint16Array(this.memory.words.buffer, this.output, (to - from) * this.rowCells);
  }

  /** The cells that lack the one pattern that is wished for them, up to half of the wave's. */
  missesIn({ first, size }: Cuboid): number[] {
    const count = this.wasm.listMisses(first, size.width, size.height, size.depth, this.output, this.outputBytes >> 2);
    return Array.from(this.memory.words.subarray(this.output >> 2, (this.output >> 2) + count));
  }

  /** Drops some rows, and fixes the `rim` rows that follow them. */
  scroll(rows: number, rim: number): void {
    this.wasm.forgetChoices();
    this.wasm.scroll(rows, rim);
  }

  /** Searches on until the wave is full or stuck or, with no decisions, at rest. */
  *runOn(decisions = Infinity): Task<Outcome> {
    let outcome: Outcome;
    while ((outcome = this.run(decisions)) === "paused") yield;
    return outcome;
  }

  /** Counts the patterns of the first rows. */
  census(rows: number): Census {
    return new Census(this.wasm, rows);
  }

  /**
   * Solves some cells of a finished wave again inside their rim, at the cost of those cells. If that fails, or `accept`
   * refuses the result, the wave is as it was. Returns whether it has changed.
   */
  *refill(
    pace: Pace,
    cells: readonly Cuboid[],
    limits: readonly Limit[],
    accept: (made: Refilled) => boolean,
  ): Task<boolean> {
    const { wasm } = this;
    this.tune(pace);
    for (const { first, size } of cells) wasm.releaseBox(first, size.width, size.height, size.depth);
    wasm.beginRefill();
    const kept = (yield* this.fill(limits)) && accept(this.refilled());
    if (!kept) yield* this.restore();
    wasm.endRefill();
    return kept;
  }

  /** Solves the open cells, within as many of the limits as it can. Returns whether it has finished. */
  *fill(limits: readonly Limit[]): Task<boolean> {
    let outcome = yield* this.runOn(0);
    // One at a time, so that a limit which the rules refuse does not take the others with it.
    for (let at = 0; at < limits.length && outcome === "waiting"; at++) {
      const { cell, patterns } = limits[at];
      if (this.wasm.suggest(cell, this.stage(patterns))) outcome = yield* this.runOn(0);
    }
    return (outcome === "waiting" ? yield* this.runOn() : outcome) === "finished";
  }

  private refilled(): Refilled {
    const { wasm, memory } = this;
    wasm.noteRefilled();
    const eachChange: Refilled["eachChange"] = (visit) => {
      const [first, stride] = [this.firstSet - CELL_HEADER_WORDS, CELL_HEADER_WORDS + this.setWords];
      for (let at = wasm.released.value >> 2, end = wasm.releasedEnd.value >> 2; at < end; at += 2) {
        const [before, after] = [memory.words[at + 1] & 0xffff, memory.words[at + 1] >>> 16];
        if (before !== after) visit(((memory.words[at] >> 2) - first) / stride, before, after);
      }
    };
    return { eachChange, wishesGained: wasm.wishesGained };
  }

  private *restore(): Task<void> {
    const { wasm } = this;
    const before = wasm.contradictions.value;
    wasm.restore();
    // The rules and the built-in constraints depend on the map alone.
    if ((yield* this.runOn()) !== "finished" || wasm.contradictions.value > before)
      badInput("a custom rule refused a map that it had accepted; keep no state in it");
  }

  /** Of this search, in units of about a microsecond. It does not depend on the machine, or on what is cached. */
  get work(): number {
    const { decisions, contradictions, workDone } = this.wasm;
    return (
      workDone() / BYTES_PER_WORK + decisions.value + WORK_PER_CONTRADICTION * contradictions.value + this.reviewed
    );
  }

  /** Rows that the sweep has passed, with a fraction for the strip that it is in. */
  get sweptRows(): number {
    return this.wasm.sweptRows();
  }

  get decisions(): number {
    return this.wasm.decisions.value;
  }

  addStatsTo(stats: { -readonly [Key in keyof Stats]: number }): void {
    const { decisions, contradictions, repairs, tallyUpdates } = this.wasm;
    stats.decisions += decisions.value;
    stats.contradictions += contradictions.value;
    stats.repairs += repairs.value;
    stats.supportCounts += tallyUpdates.value;
  }

  /** The cell of the latest contradiction. */
  get trouble(): number {
    return this.wasm.trouble.value;
  }
}
