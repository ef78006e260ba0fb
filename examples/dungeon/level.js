// A dungeon whose key always lies before its door, and whose boss always waits behind it.
import { border, connected, overlappingModel, reachable, route, solve } from "tilewave";

const model = overlappingModel(
  [
    "####################",
    "#.....######....####",
    "#.....######....####",
    "#...............####",
    "#.....###.##....####",
    "###.#####.###.######",
    "###.#####.###.######",
    "###.###.....#.......",
    "###.###.....########",
    "........o...########",
    "###.###.....###....#",
    "###.###.....###....#",
    "##....###.#####....#",
    "##....###..........#",
    "##....###########.##",
    "####################",
  ],
  { n: 3, symmetry: 8, periodicInput: true },
);

export function makeDungeon(seed) {
  const journey = { from: { x: 2, y: 2 }, to: { x: 45, y: 27 }, solid: ["#", "o"], minSteps: 100, gates: 10 };
  const constraints = [border("#"), connected("."), reachable(journey)];
  const result = solve(model, { width: 48, height: 30, seed, constraints });
  if (result.status !== "solved") throw new Error(result.reason);

  const { way, gates } = route(result.map, journey);
  const doorways = gates();
  const door = doorways[doorways.length >> 1];
  // Of the cells before the door, the one that lies furthest from the way.
  const offWay = ({ x, y }) => Math.min(...way.map((step) => Math.abs(step.x - x) + Math.abs(step.y - y)));
  const key = door.before().reduce((best, cell) => (offWay(cell) >= offWay(best) ? cell : best));
  return { map: result.map, places: { door: door.at, key, boss: journey.to, hero: journey.from } };
}
