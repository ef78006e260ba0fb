import type { TileMap } from "../model/map.js";
import type { Stats } from "../kernel/kernel.js";
import type { Seed } from "../search/seed.js";
import type { Point } from "../topology/geometry.js";

export type { Seed, Stats };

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
