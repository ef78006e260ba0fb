/** What `generate` and `serve` share: the solve, and its outcome as a line of JSON. */
import { tileLabel } from "../formats/labels.js";
import { transpose } from "../formats/layered/lattice.js";
import {
  placements,
  solve,
  solveAsync,
  type MapData,
  type Model,
  type Point,
  type Result,
  type SolveOptions,
} from "../index.js";
import { showsProgress, withProgress } from "./terminal.js";

/** From this many cells on, starting workers takes less time than they save. */
const PARALLEL_SOLVE = 2 ** 21;

export async function solveFor(
  model: Model,
  options: SolveOptions,
  { workers, quiet }: { workers?: number; quiet?: boolean },
  mayUseParts = true,
): Promise<Result> {
  const { width = 1, height = 1, depth = 1 } = options;
  if (mayUseParts && width * height * depth >= PARALLEL_SOLVE) {
    const { solveParallel } = await import("../node/workers.js");
    return withProgress(!quiet && "solving", (onProgress) => solveParallel(model, { ...options, workers, onProgress }));
  }
  if (!showsProgress(quiet)) return solve(model, options);
  return withProgress("solving", (onProgress) => solveAsync(model, { ...options, onProgress }));
}

/** A place of a map that is held with x and y exchanged, as its editor shows it. */
export const exchanged = <Place extends Point>(at: Place): Place => ({ ...at, x: at.y, y: at.x });

interface Listing {
  readonly map: MapData;
  readonly cells: "rows" | "placements";
  /** Lists them with x and y exchanged. */
  readonly isTransposed?: boolean;
}

/** Labels such as `road@90`, row by row. */
function* rowsOf({ map, isTransposed }: Listing): Generator<string> {
  const [width, cells] = isTransposed ? [map.height, transpose(map.cells, map.width)] : [map.width, map.cells];
  const labels = map.tiles.map((tile) => JSON.stringify(tileLabel(tile)));
  for (let first = 0; first < cells.length; first += width) {
    let row = `${first > 0 ? "," : ""}[${labels[cells[first]]}`;
    for (let cell = first + 1; cell < first + width; cell++) row += `,${labels[cells[cell]]}`;
    yield `${row}]`;
  }
}

const PLACEMENTS_AT_ONCE = 512;

/** A tile's `data` is left out, since it may be a whole Tiled layout. */
function* placementsOf({ map, isTransposed }: Listing): Generator<string> {
  const held = placements({ ...map, tiles: map.tiles.map((tile) => ({ ...tile, data: undefined })) });
  const all = isTransposed
    ? held.map((each) => ({ ...exchanged(each), width: each.height, height: each.width }))
    : held;
  for (let first = 0; first < all.length; first += PLACEMENTS_AT_ONCE)
    yield `${first > 0 ? "," : ""}${JSON.stringify(all.slice(first, first + PLACEMENTS_AT_ONCE)).slice(1, -1)}`;
}

/** It comes in pieces, since a large map is too much for one string. */
export function* outcomeText(outcome: object, listing?: Listing): Generator<string> {
  yield JSON.stringify(outcome).slice(0, -1);
  if (listing) {
    yield `,"${listing.cells}":[`;
    yield* (listing.cells === "rows" ? rowsOf : placementsOf)(listing);
    yield "]";
  }
  yield "}\n";
}
