// Whether the cost of constraints grows in step with the work. Any tile fits any other, so the rules cost little.
import { connected, count, keep, solve, tiledModel, weigh } from "tilewave";
import { printTable, showRatio, showTime, solved, time } from "../harness.js";

const model = tiledModel({ tiles: { floor: { sockets: 0 }, wall: { sockets: 0 } } });
const ROOM = 10;
const ROOMS_ACROSS = 25;

const joined = (width, height) => ({ width, height, constraints: [connected("floor")] });

/** A hundred rooms for each unit of work, with one constraint in each. */
const inRooms = (constraintOf) => (work) => {
  const [width, height] = [ROOM * ROOMS_ACROSS, (ROOM * 100 * work) / ROOMS_ACROSS];
  const constraints = [];
  for (let y = 0; y < height; y += ROOM)
    for (let x = 0; x < width; x += ROOM) constraints.push(constraintOf({ x, y, width: ROOM, height: ROOM }));
  return { width, height, constraints };
};

const cases = {
  "connected, on a square": (work) => joined(...Array(2).fill(Math.round(256 * Math.sqrt(work)))),
  "connected, on a strip": (work) => joined(4, 2500 * work),
  "a weigh in each room": inRooms((area) => weigh("wall", 3, area)),
  "a count in each room": inRooms((area) => count("wall", { min: 4, max: 6, area })),
  "a keep in each room": inRooms(({ x, y }) => keep(Array(3).fill(["wall", "floor", "wall"]), { x, y })),
};

const timeOf = (options, warmup) => time((seed) => solved(solve(model, { ...options, seed })), { warmup });

const rows = [];
for (const [input, optionsOf] of Object.entries(cases)) {
  const [small, large] = [await timeOf(optionsOf(1), true), await timeOf(optionsOf(10), false)];
  rows.push({ input, time: showTime(small), "10× the work": showTime(large), growth: showRatio(large / small) });
}
printTable("Ten times the work (goal: within 15× the time)", rows);
