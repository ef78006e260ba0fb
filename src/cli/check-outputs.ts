/** Refuses before a long solve what would be refused after it. */
import { referredFrom } from "../formats/place.js";
import { extensionOf } from "../formats/source.js";
import { checkMapSize, forecastSize } from "../formats/write.js";
import { painter, solve, type MapData, type Model, type SolveOptions } from "../index.js";
import { diskFiles } from "../node/disk.js";
import { planMap, type SaveOptions } from "../node/save.js";
import { checkPlanned } from "../node/write-whole.js";

/** From this many cells on, a solve takes long enough that a refusal after it would waste the user's time. */
const LONG_SOLVE = 2 ** 16;
/** From this many on, a trial map costs next to nothing beside the solve, and a file may come near its limits. */
const LARGE_MAP = 2 ** 19;
const TRIAL_SIDE = 64;

export async function checkOutputs(
  paths: readonly string[],
  model: Model,
  options: SolveOptions,
  { scale, view, tilesets }: Pick<SaveOptions, "scale" | "view" | "tilesets">,
  inputs: Set<string>,
): Promise<void> {
  const { width = 1, height = 1, depth = 1, constraints = [] } = options;
  const cellCount = width * height * depth;
  if (cellCount < LONG_SOLVE || model.topology.name === "graph") return;
  const shape = { width, height, depth, tiles: model.tiles, topology: model.topology.name };
  const corner = { ...shape, width: 2, height: 2, depth: 1, cells: new Uint8Array(4) };
  let trial: ReturnType<typeof solve> | undefined;
  function solveTrial(): MapData | undefined {
    const [across, down, up] = [width, height, depth].map((side) => Math.min(side, TRIAL_SIDE / (depth > 1 ? 4 : 1)));
    trial ??= solve(model, { ...options, width: across, height: down, depth: up, seed: 1 });
    return "map" in trial ? trial.map : undefined;
  }
  for (const path of paths) {
    const extension = extensionOf(path);
    if (extension === "gif") {
      const { checkGifSize } = await import("../formats/gif.js");
      checkGifSize(width, height);
      const picture = painter({ ...shape, cells: new Uint8Array(cellCount) }, { scale, view });
      checkGifSize(picture.width, picture.height);
      continue;
    }
    await referredFrom(() => path, checkMapSize(extension, shape));
    // A corner of the map shows a format or a scale that cannot be had, and the files that go beside the output.
    await checkPlanned(await planMap(path, corner, { scale, view, tilesets }, inputs), inputs);
    // Constraints may make a map much emptier than its model's others.
    if (cellCount >= LARGE_MAP && constraints.length === 0)
      await referredFrom(
        () => path,
        forecastSize(extension, cellCount, [corner, solveTrial], diskFiles(), { name: path, scale, tilesets }),
      );
  }
}
