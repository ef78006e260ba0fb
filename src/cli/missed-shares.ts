import type { ShareReached } from "../index.js";
import { showNames } from "../model/tags.js";

const NOTABLE_MISS = 0.05;

const percent = (part: number): string => `${Number((100 * part).toFixed(1))}%`;

/** A warning for each share that a map misses by much. */
export const missedShares = (shares: readonly ShareReached[] = []): string[] =>
  shares
    .filter(({ wanted, missedBy }) => Math.abs(missedBy) > Math.min(NOTABLE_MISS, wanted / 2))
    .map(
      ({ names, wanted, reached }) =>
        `${showNames(names)} came to ${percent(reached)} of the map, and not ${percent(wanted)}; ` +
        "the rules or other constraints work against it",
    );
