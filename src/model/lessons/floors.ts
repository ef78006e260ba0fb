// Which tiles are one piece in the examples.

import { volume } from "../../topology/geometry.js";
import { Components } from "../../topology/components.js";
import type { PatternGrid } from "../model.js";
import { indexWords, refuseWord } from "../tags.js";
import type { Floor, Rims, Rooms } from "./data.js";
import { commonestOf, flagsOf, MANY_TILES, spaceOfGrid, type SampleFacts } from "./sample-facts.js";

/** A closed cupboard or two does not split a floor. */
const NEARLY_ALL = 0.98;
/** A set that is rarer or commoner than this is one piece by chance. */
const LEAST_SHARE = 0.03;
const MOST_SHARE = 0.97;
const THICKEST_WALL = 2;
/** A larger example takes too long to search, and is hardly one piece. */
const MOST_CELLS = 1 << 20;

function isOnePiece({ model }: SampleFacts, grid: PatternGrid, floor: Floor): boolean {
  const { labels, sizes } = new Components(spaceOfGrid(grid, model), grid.cells, floor).label();
  const main = floor.grounded ? new Set(labels.subarray(0, grid.width * grid.height)) : [commonestOf(sizes)];
  const sum = (values: readonly number[]): number => values.reduce((total, size) => total + size, 0);
  return sum([...main].map((label) => sizes[label])) >= (floor.grounded ? 1 : NEARLY_ALL) * sum(sizes);
}

/** The tile that at least three closed sides mostly have: a wall, or the sea. */
function surroundingOf(frame: Rims): number | undefined {
  const tiles = Object.values(frame).flatMap(({ closed, commonest }) => (closed ? commonest : []));
  return tiles.find((tile) => tiles.filter((other) => other === tile).length >= 3);
}

export function findFloors(facts: SampleFacts, frame: Rims, rooms: Rooms, given?: readonly string[]): Floor[] {
  const { model, grids, counts, groundOf } = facts;
  const all = [...counts.keys()];
  const total = counts.reduce((sum, count) => sum + count);
  const floorOf = (tiles: readonly number[], gap = 0, grounded = false): Floor => ({
    tiles: flagsOf(tiles, model),
    share: tiles.reduce((sum, tile) => sum + counts[tile], 0) / total,
    room: Math.max(rooms.x?.length ?? 0, rooms.y?.length ?? 0),
    ...{ gap, grounded },
  });
  const words = indexWords(model.tiles);
  const tilesOf = (name: string): number[] => words.get(name) ?? refuseWord(name, "onePiece", model.tiles);
  if (given) return given.length > 0 ? [floorOf([...new Set(given.flatMap(tilesOf))])] : [];
  if (grids.some((grid) => grid.periodic || volume(grid) > MOST_CELLS)) return [];

  function allBut(some: readonly number[]): number[] {
    const flags = flagsOf(some, model);
    return all.filter((tile) => !flags[tile]);
  }
  const lyingIn = (ground: number): number[] => all.filter((tile) => tile === ground || groundOf[tile] === ground);
  const holds = (floor: Floor): boolean =>
    floor.share >= LEAST_SHARE && floor.share <= MOST_SHARE && grids.every((grid) => isOnePiece(facts, grid, floor));
  if (grids[0].depth > 1) {
    const air = grids[0].cells.at(-1)!;
    return [floorOf(allBut([air]), 0, true)].filter(holds);
  }
  const outer = surroundingOf(frame);
  const inner = commonestOf(counts.map((count, tile) => (tile === outer ? 0 : count)));
  const walls = Object.values(frame).flatMap(({ tiles }) => tiles);
  const gaps = rooms.x || rooms.y ? Array.from({ length: THICKEST_WALL + 1 }, (_, gap) => gap) : [];
  // In a rich example that is not enclosed, all but the background are many things that happen to touch.
  const isLoose = outer === undefined || (counts.length > MANY_TILES && walls.some((tile) => tile !== outer));
  const built = isLoose ? [] : [floorOf(allBut([outer]))];
  // The first that holds is the most telling: those after it follow from it, or add little.
  const candidates = [
    ...(words.has("solid") ? [floorOf(allBut(words.get("solid")!))] : []),
    ...gaps.map((gap) => floorOf(allBut(walls), gap)),
    ...built,
    floorOf(lyingIn(inner)),
  ];
  const found = candidates.find(holds);
  if (!found) return [];
  // Rooms that stand in a void could still have walls without a room beside them.
  return found.gap > 0 && built[0]?.share > found.share ? [found, ...built.filter(holds)] : [found];
}
