import { checkInteger } from "../../arguments.js";
import { readPoint } from "../../constraints/areas.js";
import type { BoundConstraint } from "../../constraints/constraint.js";
import { pin } from "../../constraints/kinds.js";
import type { Names } from "../../constraints/names.js";
import { bindPlacement } from "../../constraints/placement.js";
import type { Model } from "../../model/model.js";
import type { Picture } from "../../model/pixels.js";
import type { Point } from "../../topology/geometry.js";
import { readSpec, type Spec, type SolveOptions } from "../options.js";
import type { Result, Seed } from "../result.js";
import { Run } from "../run.js";
import { cancel, type Task } from "../../task.js";
import { preview, type PreviewOptions } from "./preview.js";
import { Snapshot, type CellState } from "./snapshot.js";

/** A number of decisions, or a cell that the user set. */
type Move = number | BoundConstraint;

/** The same solve as `solve`, a step at a time. */
export class Solver<Name extends string = string> {
  readonly #spec: Spec;
  readonly #moves: Move[] = [];
  #run!: Run;
  #task: Task<Result> | undefined;
  #result: Result | undefined;
  #snapshot: Snapshot | undefined;

  constructor(model: Model<Name>, options: SolveOptions<NoInfer<Name>>) {
    this.#spec = readSpec(model, options);
    this.#replay();
  }

  get seed(): Seed {
    return this.#spec.seed;
  }

  /** Undefined until the solve has ended. */
  get result(): Result<Name> | undefined {
    return this.#result as Result<Name> | undefined;
  }

  /** Decides `count` cells, and settles all that follows from them. Returns the result once there is one. */
  step(count = 1): Result<Name> | undefined {
    if (count !== Infinity) checkInteger(count, "the count of steps", 1);
    if (!this.#result) this.#make(count);
    return this.result;
  }

  finish(): Result<Name> {
    return this.step(Infinity)!;
  }

  /** Pins a cell to one of its remaining tiles. False, with nothing changed, if it has no such tile left. */
  set(names: Names<Name>, at: Point): boolean {
    const constraint = bindPlacement(pin(names, at), this.#spec);
    const wanted = this.#spec.names.origins(names, "pin");
    const possible = this.cell(at.x, at.y, at.z).tiles.some((tile) => wanted[this.#spec.names.find(tile) ?? -1]);
    if (possible && !this.#result) this.#make(constraint);
    return possible;
  }

  /** Takes back the last call of `step` or `set`. False if there is none. */
  undo(): boolean {
    if (this.#moves.pop() === undefined) return false;
    this.#replay();
    return true;
  }

  /** The tiles of a cell that survive full propagation. Looking never changes the map. */
  cell(x: number, y: number, z = 0): CellState<Name> {
    return this.#look().at(readPoint({ x, y, z }, this.#spec, "the cell")) as CellState<Name>;
  }

  /** The state of every cell, in the order of a map's `cells`. */
  cells(): CellState<Name>[] {
    const { width, height, depth } = this.#spec.space;
    const snapshot = this.#look();
    const states: CellState[] = [];
    for (let z = 0; z < depth; z++) {
      for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) states.push(snapshot.at({ x, y, z }));
    }
    return states as CellState<Name>[];
  }

  /** The map so far. An undecided cell shows a blend of its tiles, by weight. */
  preview(options?: PreviewOptions): Picture {
    return preview(this.#spec.space, this.#run.tiles, this.cells(), options);
  }

  #look(): Snapshot {
    this.#resume();
    return (this.#snapshot ??= new Snapshot(this.#run, this.#result !== undefined && "map" in this.#result));
  }

  #make(move: Move): void {
    this.#resume();
    if (!this.#result) this.#apply(move);
    this.#moves.push(move);
  }

  /** An error from the user's own code ends the task, and the move that met it is not made. */
  #resume(): void {
    if (!this.#task) this.#replay();
  }

  #apply(move: Move): void {
    const { session } = this.#run;
    if (typeof move !== "number") this.#run.add(move);
    session.decisionsLeft = typeof move === "number" ? move : 0;
    const task = this.#task!;
    this.#snapshot = this.#task = undefined;
    do {
      const { done, value } = task.next();
      if (done) this.#result = value;
    } while (!this.#result && !session.waiting);
    this.#task = task;
  }

  /** A solve depends only on its options and moves, and is fast, so going back is solving again. */
  #replay(): void {
    if (this.#task) cancel(this.#task);
    this.#run = new Run(this.#spec);
    this.#task = this.#run.task();
    this.#result = undefined;
    let decisions = 0;
    for (const move of this.#moves) {
      if (typeof move === "number") {
        decisions += move;
        continue;
      }
      this.#apply(decisions);
      this.#apply(move);
      decisions = 0;
    }
    if (!this.#result) this.#apply(decisions);
  }
}
