import { indexIn } from "../../constraints/areas.js";
import { FREE } from "../../constraints/constraint.js";
import { givenAt } from "../../constraints/pieces.js";
import { patternsIn, wordsPerSet } from "../../kernel/pattern-set.js";
import type { Tile } from "../../model/model.js";
import { SequenceTable } from "../../model/sequences.js";
import { boxOfCell, eachLine, volume, type Point } from "../../topology/geometry.js";
import { propagated } from "../../search/attempt.js";
import type { Wave } from "../../search/wave.js";
import type { WaveCanvas } from "../../search/problem.js";
import type { Run } from "../run.js";
import { finish } from "../../task.js";

/** What a cell may still become. */
export interface CellState<Name extends string = string> {
  /** None if the cell is a dead end that the solver has yet to repair. */
  readonly tiles: readonly Tile<Name>[];
  /** For each of `tiles`, its share of the weight. */
  readonly shares: readonly number[];
  /** Shannon entropy of the shares, in nats. */
  readonly entropy: number;
}

/** Propagates a copy of the live wave in full, in another kernel, so that looking changes nothing. */
function propagatedSets({ session }: Run): Uint32Array {
  const live = session.live!;
  const { box, problem } = live;
  const { model, ranking, graph } = problem;
  const words = wordsPerSet(model.weights.length);
  const paint = (canvas: WaveCanvas): void =>
    eachLine(canvas.box, (y, z) => {
      for (let x = 0; x < box.width; x++) {
        const set = live.kernel.patternsAt(live.cellAt(x, box.y + y, z));
        if (set.some(Boolean)) canvas.allow(boxOfCell({ x, y, z }), set);
        else canvas.cut(boxOfCell({ x, y, z }));
      }
    });
  function read(wave: Wave): Uint32Array {
    const sets = new Uint32Array(volume(box) * words);
    let at = 0;
    eachLine({ ...box, y: 0 }, (y, z) => {
      for (let x = 0; x < box.width; x++, at += words) sets.set(wave.kernel.patternsAt(wave.cellAt(x, y, z)), at);
    });
    return sets;
  }
  const wrap = { ...problem.wrap, y: problem.wrap.y && box.height === problem.size.height };
  // A place that runs out of patterns becomes a hole at once, and propagation goes on around it.
  return finish(propagated({ model, ranking, graph, size: box, wrap, paint }, { holeLevel: 0 }, read))!;
}

/** The state of every cell of a run at one moment. Cells in the same state share one object. */
export class Snapshot {
  private readonly top: number;
  private readonly rows: number;
  private readonly northward: boolean | undefined;
  private readonly sets: Uint32Array;
  private readonly words: number;
  /** The sets as 16-bit numbers, which the table of distinct ones takes. */
  private readonly halves: Uint16Array;
  private readonly halfOffsets: Int32Array;
  private readonly distinct = new SequenceTable();
  /** By the number of a distinct set, then by the place in its window. */
  private readonly states: CellState[][] = [];
  private readonly decided: CellState[] = [];
  private readonly blank: CellState[] = [];

  /** `finished` says that the run's cells hold a whole map. */
  constructor(
    private readonly run: Run,
    private readonly finished: boolean,
  ) {
    const { live } = run.session;
    this.top = live?.box.y ?? 0;
    this.rows = live?.box.height ?? 0;
    this.northward = live?.problem.northward;
    this.sets = live ? propagatedSets(run) : new Uint32Array(0);
    this.words = wordsPerSet(run.translation.spec.model.weights.length);
    this.halves = new Uint16Array(this.sets.buffer);
    this.halfOffsets = new Int32Array(2 * this.words).map((_, index) => index);
  }

  at(place: Required<Point>): CellState {
    const { cells } = this.run;
    const { layout, spec } = this.run.translation;
    const { cell, offset } = layout.sourceOf(place);
    const given = givenAt(this.run.pieces, place.x, place.y, place.z);
    const [above, below] = [cell.y < this.top, cell.y >= this.top + this.rows];
    const passed = this.rows > 0 && (this.northward ? below : above);
    if (given !== FREE || this.finished || passed) {
      const tile = given === FREE ? cells[indexIn(spec.space, place)] : given;
      return (this.decided[tile] ??= { tiles: [this.run.tiles[tile]], shares: [1], entropy: 0 });
    }
    if (above || below) {
      return (this.blank[offset] ??= this.stateOf([...spec.model.weights.keys()], offset));
    }
    const start = this.words * (cell.x + layout.size.width * (cell.z + layout.size.depth * (cell.y - this.top)));
    const states = (this.states[this.distinct.gather(this.halves, start * 2, this.halfOffsets)] ??= []);
    return (states[offset] ??= this.stateOf(patternsIn(this.sets.subarray(start, start + this.words)), offset));
  }

  private stateOf(patterns: number[], offset: number): CellState {
    const { tiles, weights } = this.run.translation.spec.model;
    const weightless = patterns.every((pattern) => weights[pattern] === 0);
    const sums = new Map<number, number>();
    let total = 0;
    for (const pattern of patterns) {
      const tile = this.run.translation.layout.tileOf(pattern, offset);
      const weight = weightless ? 1 : weights[pattern];
      sums.set(tile, (sums.get(tile) ?? 0) + weight);
      total += weight;
    }
    const order = [...sums.keys()].sort((a, b) => a - b);
    const shares = order.map((tile) => sums.get(tile)! / total);
    const entropy = shares.reduce((sum, share) => (share > 0 ? sum - share * Math.log(share) : sum), 0);
    return { tiles: order.map((tile) => tiles[tile]), shares, entropy };
  }
}
