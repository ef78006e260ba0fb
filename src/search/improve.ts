// The one loop that changes a finished wave. It takes the goals in order of priority, and solves boxes again where each
// proposes. A result is kept only if no goal of higher priority gets worse, so the wave is valid throughout.

import type { Failure, Goal, LiveView, MapView, Proposal, Site } from "../goals/goal.js";
import type { Cuboid } from "../kernel/guides.js";
import type { Kernel, Refilled } from "../kernel/kernel.js";
import { avalanche } from "../seed.js";
import type { Task } from "../task.js";
import { boxOfCell, volume, type Box, type Point } from "../topology/geometry.js";
import { nearest } from "../topology/space.js";
import type { Rows } from "./problem.js";
import type { Wave } from "./wave.js";

const SECTOR = 64;
/** How many times over repairs may clear a box. More patience gains little variety. */
const PATIENCE_PER_CELL = 2;
const MOST_PATIENCE = 10_000;
/** In units of about a microsecond: what a refill costs beside its search. */
const WORK_PER_REFILL = 50;

/** For each goal: about a second, but less on a tiny map and more on a large one. */
const budgetFor = (cells: number): number => Math.min(1e6, 1000 * cells) + 20 * cells;

/** A box doubles at every third stall, again at every ninth and so on, so that no scale takes all of the effort. */
const growthAt = (stalls: number): number => (stalls > 0 && stalls % 3 === 0 ? 2 * growthAt(stalls / 3) : 1);

/** A goal that is met may give up what it has to spare. A tie goes to the first goal of lower priority that minds. */
function keepIfBetter(goals: readonly Goal[], current: number, refilled: Refilled): boolean {
  let gain = goals[current].lack - goals[current].lackWith(refilled);
  if (gain < 0 || goals.slice(0, current).some((goal) => goal.lackWith(refilled) > Math.max(0, goal.lack)))
    return false;
  for (const goal of goals.slice(current + 1)) {
    const lack = goal.lackWith(refilled);
    if ((gain ||= goal.lack - lack) < 0) return false;
  }
  for (const goal of goals) goal.keep();
  return true;
}

/** A finished wave. It lies in a kernel, or is drained.ts. */
export type Finished = Rows & Pick<Wave, "kernel" | "problem" | "finished" | "cellsOf" | "wishAgain">;

export class Improver implements Site {
  readonly kernel: Kernel;
  readonly rows: Box;
  /** The search must be tuned again after that. */
  hasRefilled = false;
  private view: LiveView | undefined;
  private spent = 0;

  constructor(
    private readonly wave: Finished,
    private random: number,
    private readonly effort = 1,
    private readonly refiller: Pick<Kernel, "refill" | "work"> = wave.kernel,
  ) {
    this.kernel = wave.kernel;
    this.rows = wave.finished;
  }

  get map(): MapView {
    return (this.view ??= this.wave.problem.viewOf!(this.wave, this.rows));
  }

  readonly below = (limit: number): number => (avalanche(this.random++) >>> 0) % limit;
  readonly cellsOf = (box: Box): Cuboid[] => this.wave.cellsOf(box, this.rows);
  readonly placeOf = (cell: number): Required<Point> => this.wave.placeOf(cell);
  readonly spend = (work: number): void => void (this.spent += work);
  readonly wishAgain = (): void => this.wave.wishAgain();

  /** Returns why the wave is no solution, if it is none. */
  *improve(goals: readonly Goal[]): Task<Failure | undefined> {
    for (const [current, goal] of goals.entries()) {
      yield* this.pursue(goals, current);
      const failure = goal.lack > 0 && goal.failure?.();
      if (failure) return failure;
    }
    return undefined;
  }

  private *pursue(goals: readonly Goal[], current: number): Task<void> {
    const kernel = this.refiller;
    const goal = goals[current];
    const end = kernel.work + this.spent + budgetFor(volume(this.rows)) * this.effort * (goal.effort ?? 1);
    for (
      let stalls = 0, proposal;
      goal.lack > 0 && kernel.work + this.spent < end && (proposal = goal.propose(stalls));
    ) {
      const { lack } = goal;
      const further = proposal.also ? this.boxesOf(proposal.also, 0) : [];
      const boxes = [...this.boxesOf(proposal, stalls), ...further];
      const cells = boxes.flatMap(this.cellsOf);
      const cellCount = cells.reduce((sum, { size }) => sum + volume(size), 0);
      const patience = Math.min(MOST_PATIENCE, PATIENCE_PER_CELL * cellCount);
      const limits = goals
        .slice(0, current)
        .flatMap((each) => each.limitsIn?.(boxes) ?? each.limits ?? [])
        .concat(proposal.limits ?? []);
      const { sector = SECTOR, eager } = proposal;
      this.hasRefilled = true;
      yield* kernel.refill({ sector, eager, patience }, cells, limits, (refilled) => {
        const accept = (): boolean => keepIfBetter(goals, current, refilled);
        return this.view ? this.view.judge(refilled, accept) : accept();
      });
      this.spent += WORK_PER_REFILL + limits.length;
      stalls = goal.lack < lack ? 0 : stalls + 1;
      yield;
    }
  }

  /** The cells whose windows show a place or its surroundings. On a graph, the nearest nodes stand in for a box. */
  private boxesOf(proposal: Proposal, stalls: number): Box[] {
    if ("box" in proposal) return [proposal.box];
    if ("places" in proposal) return proposal.places.flatMap((at) => this.boxesOf({ at, radius: 0 }, 0));
    const { model, size, wrap, graph } = this.wave.problem;
    const { window, topology } = model;
    const { at } = proposal;
    const radius = Math.min(proposal.radius * growthAt(stalls), Math.max(size.width, size.height, size.depth));
    const side = 2 * radius + 1;
    if (graph) return nearest({ ...size, topology, wrap, graph }, at.x, side * side).map((x) => boxOfCell({ x, y: 0 }));
    const [width, height, depth] = [window.width, window.height, window.depth].map((length) => side + length - 1);
    return [
      {
        x: at.x + radius + 1 - width,
        y: at.y + radius + 1 - height,
        z: at.z + radius + 1 - depth,
        width,
        height,
        depth,
      },
    ];
  }
}
