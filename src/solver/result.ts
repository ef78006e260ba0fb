import type { TileMap } from "../model/map.js";
import type { Point } from "../topology/geometry.js";

/** `7` and `"7"` are the same seed. */
export type Seed = number | string;

export interface Stats {
  /** Cells whose tile was drawn, not forced. */
  readonly decisions: number;
  readonly contradictions: number;
  /** Times that a box around a contradiction was cleared and solved again. */
  readonly repairs: number;
  readonly restarts: number;
  /** Times that a cell's support counts were updated. Small rule sets never need them. */
  readonly supportCounts: number;
}

interface Outcome {
  readonly seed: Seed;
  readonly stats: Stats;
}

/** Every rule and constraint holds. */
export interface Solved<Name extends string = string> extends Outcome {
  readonly status: "solved";
  readonly map: TileMap<Name>;
}

/** No valid map was found, and the cells in `patched` hold the fallback tile. */
export interface Patched<Name extends string = string> extends Outcome {
  readonly status: "patched";
  readonly map: TileMap<Name>;
  readonly patched: readonly Point[];
  readonly reason: string;
}

/** `"impossible"` is proved. `"gave-up"` means that the work budget was spent. */
export interface Unsolved extends Outcome {
  readonly status: "impossible" | "gave-up";
  readonly reason: string;
  /** Where the trouble was. */
  readonly at: Point;
}

export type Result<Name extends string = string> = Solved<Name> | Patched<Name> | Unsolved;
