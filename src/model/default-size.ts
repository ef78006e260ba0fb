import { volume, type Size } from "../topology/geometry.js";
import { checkModel, type Model, type PatternGrid } from "./model.js";

/** An example that is shorter than this both ways is a swatch of rules, and a map of its size would show nothing. */
const LEAST_SIDE = 12;
/** The same for a set of examples, which small puzzles come in. */
const LEAST_SIDE_IN_A_SET = 6;

/** The examples without their turned copies, which hold as many of each tile. */
function levelsOf({ tiles, examples }: Model): PatternGrid[] {
  const byContent = new Map<string, PatternGrid>();
  for (const grid of examples!.grids) {
    const names = Array.from(grid.cells, (tile) => tiles[tile]?.name);
    const content = JSON.stringify(names.sort());
    if (!byContent.has(content)) byContent.set(content, grid);
  }
  return [...byContent.values()];
}

/** The first example or, in a set of small ones, the one of middle size. */
function typicalLevel(model: Model): Size | undefined {
  const [first] = model.examples!.grids;
  if (Math.max(first.width, first.height) >= LEAST_SIDE) return first;
  const levels = levelsOf(model).sort((a, b) => volume(a) - volume(b));
  const middle = levels[levels.length >> 1];
  return levels.length > 1 && Math.max(middle.width, middle.height) >= LEAST_SIDE_IN_A_SET ? middle : undefined;
}

function usualSize({ kind, topology }: Model): Partial<Size> {
  if (kind === "overlapping" && topology.name !== "cube") return { width: 48, height: 48 };
  return topology.name === "cube" && kind !== "learned"
    ? { width: 16, height: 16, depth: 8 }
    : { width: 24, height: 24 };
}

/** A size for a model's maps: that of the levels that it has learned, or else `usual`. A graph needs none. */
export function defaultSize(model: Model, usual?: Partial<Size>): Partial<Size> {
  checkModel(model);
  if (model.topology.name === "graph") return {};
  if (model.kind !== "learned") return usual ?? usualSize(model);
  const level = typicalLevel(model);
  const { width, height } = level ?? usual ?? usualSize(model);
  return { width, height, depth: (level ?? model.examples!.grids[0]).depth };
}
