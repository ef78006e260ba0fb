import type { Model, SolveOptions } from "../index.js";

export interface Job {
  readonly model: Model;
  /** What a job file says about the solve. Other files say nothing. */
  readonly options: Partial<SolveOptions>;
}
