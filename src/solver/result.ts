import type { ShareReached } from "../constraints/share-meter.js";
import type { TileMap } from "../model/map.js";
import type { Stats } from "../kernel/kernel.js";
import type { Seed } from "../seed.js";
import type { Point } from "../topology/geometry.js";

export type { Seed, ShareReached, Stats };

interface Outcome {
  readonly seed: Seed;
  readonly stats: Stats;
}

interface Made<Name extends string> extends Outcome {
  readonly map: TileMap<Name>;
  /** In the order of the constraints, if any of them is a `share`. */
  readonly shares?: readonly ShareReached[];
}

/** Every rule and constraint holds. */
export interface Solved<Name extends string = string> extends Made<Name> {
  readonly status: "solved";
}

/** No valid map was found, and the cells in `patched` hold the fallback tile. */
export interface Patched<Name extends string = string> extends Made<Name> {
  readonly status: "patched";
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
