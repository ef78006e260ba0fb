// A dungeon whose key always lies before its door, and whose boss always waits behind it.
import { border, connected, overlappingModel, reachable, solve } from "tilewave";

const model = overlappingModel(
  [
    "####################",
    "#.....######.....###",
    "#.....######.....###",
    "#..@..........k..###",
    "#.....###.##.....###",
    "#.....###.##.....###",
    "###.#####.###.######",
    "###.#####.###.######",
    "###.###.....#.......",
    "###D###.....########",
    "###.###..o..########",
    "............###....#",
    "###.###.....###....#",
    "#.....###.#####....#",
    "#.....###..........#",
    "#..B..###########.##",
    "#.....###########.##",
    "#.....###########.##",
    "####################",
  ],
  { n: 3, symmetry: 8, periodicInput: true },
);

export const journey = { from: "@", to: "B", solid: ["#", "o"], locks: [{ key: "k", door: "D" }], minSteps: 80 };

export function makeDungeon(seed) {
  const constraints = [border("#"), connected([".", "@", "k", "D", "B"]), reachable(journey)];
  const { map, reason } = solve(model, { width: 48, height: 30, seed, constraints });
  if (!map) throw new Error(reason);
  return map;
}
