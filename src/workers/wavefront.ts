import { NO_PATTERN } from "../kernel/atlas.js";
import { paste, type PatternBox } from "../search/patterns.js";
import type { PlannedPart } from "../solver/parts/cut.js";
import type { PartDone, PartJob } from "../solver/parts/solve-part.js";
import type { Whole } from "../solver/parts/whole.js";
import type { Run } from "../solver/run.js";
import { boxOfSize, copiesOf, moveBox, overlap, volume } from "../topology/geometry.js";
import { copyTiles } from "../world/grid.js";

/** How a map was shared out. None of it depends on the number of workers. */
export interface PartStats {
  readonly count: number;
  /** The most parts that had to be solved one after another. */
  readonly longestChain: number;
  /** The share of the work that lay on the heaviest chain, which no number of workers can shorten. */
  readonly chainShare: number;
}

interface Entry {
  readonly part: PlannedPart;
  /** The parts that come after it. */
  readonly next: Entry[];
  /** Those before it that are not done. */
  waitsFor: number;
  /** Its box as it left it, for as long as some of the next have yet to read that. */
  finished?: PatternBox;
  readers: number;
  /** Of the heaviest chain that ends with it. */
  chainWork: number;
}

/** The parts of one map: which may start, and what those that are done have left. */
export class Wavefront {
  private readonly entries: Entry[];
  private readonly ready: Entry[];
  private cellsLeft: number;
  private work = 0;
  private pace = 0;

  constructor(
    private readonly run: Run,
    private readonly whole: Whole,
    parts: readonly PlannedPart[],
  ) {
    this.entries = parts.map((part) => ({ part, next: [], waitsFor: part.after.length, readers: 0, chainWork: 0 }));
    for (const entry of this.entries) {
      for (const index of entry.part.after) this.entries[index].readers = this.entries[index].next.push(entry);
    }
    this.ready = this.entries.filter(({ waitsFor }) => waitsFor === 0);
    this.cellsLeft = volume(whole.problem.size);
  }

  /** From 0 to 1. */
  get done(): number {
    return 1 - this.cellsLeft / volume(this.whole.problem.size);
  }

  get stats(): PartStats {
    const most = (measure: (entry: Entry) => number): number =>
      this.entries.reduce((found, entry) => Math.max(found, measure(entry)), 0);
    return {
      count: this.entries.length,
      longestChain: most(({ part }) => part.chain),
      chainShare: most(({ chainWork }) => chainWork) / (this.work || 1),
    };
  }

  get hasReady(): boolean {
    return this.ready.length > 0;
  }

  /** The part that lies furthest back, since the most others wait for it. */
  take(): PartJob {
    const { index, core, box, after } = this.ready.sort((a, b) => b.part.chain - a.part.chain).pop()!.part;
    const { size, wrap } = this.whole.problem;
    const patterns = new Uint16Array(volume(box)).fill(NO_PATTERN);
    for (const earlier of after.map((at) => this.entries[at])) {
      for (const copy of copiesOf(box, size, wrap)) paste(earlier.finished!, { box: copy, patterns });
      if (--earlier.readers === 0) earlier.finished = undefined;
    }
    return { index, core, box, finished: patterns, pace: this.pace };
  }

  /** False if the part was stuck. */
  accept(index: number, { stats, work, found }: PartDone): boolean {
    if (!found) return false;
    const { spec, cells, session } = this.run;
    const { problem, translation } = this.whole;
    const entry = this.entries[index];
    const { box } = entry.part;
    if (index === 0) this.pace = found.pace;
    for (const key of Object.keys(stats) as (keyof typeof stats)[]) session.stats[key] += stats[key];
    for (const copy of copiesOf(box, problem.size, problem.wrap)) {
      const inside = overlap(copy, boxOfSize(problem.size));
      if (!inside) continue;
      const source = { box: moveBox(found.shown, copy.x - box.x, copy.y - box.y, 0), cells: found.cells };
      copyTiles(translation.layout.boxOnMap(inside), source, { box: boxOfSize(spec.space), cells });
    }
    if (entry.readers > 0) entry.finished = { box: box, patterns: found.finished };
    this.cellsLeft -= volume(entry.part.core);
    // Whole numbers add up to the same in any order.
    this.work += Math.round(work);
    entry.chainWork += Math.round(work);
    for (const next of entry.next) {
      next.chainWork = Math.max(next.chainWork, entry.chainWork);
      if (--next.waitsFor === 0) this.ready.push(next);
    }
    return true;
  }
}
