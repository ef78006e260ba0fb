import { isFarOff, type ShareReached } from "./share-meter.js";
import { showNames } from "../model/tags.js";

const percent = (part: number): string => `${Number((100 * part).toFixed(1))}%`;

/** A warning for each share that a map misses by much. */
export const missedShares = (shares: readonly ShareReached[] = []): string[] =>
  shares
    .filter(isFarOff)
    .map(
      ({ names, wanted, reached }) =>
        `${showNames(names)} came to ${percent(reached)} of the map, and not ${percent(wanted)}; ` +
        "the rules or other constraints work against it",
    );
