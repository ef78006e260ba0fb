// What it costs to make a level playable, in time and in likeness.
import { likeness, platformer, reachable, route, solve } from "tilewave";
import { examples } from "tilewave/gallery";
import { median, printTable, showTime, solved, time } from "../harness.js";

const SEEDS = 20;

function across(name, pattern, side, options) {
  const model = examples[name].model();
  const solid = model.tiles.map((tile) => tile.name).filter((tile) => pattern.test(tile));
  const journey = { from: { x: 3, y: 3 }, to: { x: side - 4, y: side - 4 }, solid, ...options };
  return { model, size: { width: side, height: side }, journey };
}

function hills(width) {
  const to = { x: width - 1, y: 0, width: 1, height: 14 };
  const options = { to, moves: platformer({ height: 2, length: 3 }) };
  return {
    ...across("hills", /^(ground|bed|pebbles|platform|crate|bridge)/, width, options),
    size: { width, height: 18 },
  };
}

const DUNGEON_WALLS = /1f1b33|8d92ae/;
const VILLAGE_WALLS =
  /^(woods|water|waves|duck|lily|oak|pine|slate|roof|thatch|storey|wall|window|door|fence|windmill)/;
const LONG = { minSteps: 171, gates: 1 };
const CASES = {
  "hills, jumping": hills(200),
  "hills, jumping far": hills(2000),
  "dungeon, any way": across("dungeon", DUNGEON_WALLS, 64),
  "dungeon, a long way": across("dungeon", DUNGEON_WALLS, 64, LONG),
  "dungeon, any way far": across("dungeon", DUNGEON_WALLS, 512),
  "caves, a long way": across("caves", /353354|575b80|5c3a3a|99623f/, 64, LONG),
  "village, a long way": across("village", VILLAGE_WALLS, 64, LONG),
};

function timed(model, options) {
  const start = performance.now();
  const map = solved(solve(model, options));
  return { map, ms: performance.now() - start };
}

const rows = [];
for (const [level, { model, size, journey }] of Object.entries(CASES)) {
  const runs = (constraints) =>
    Array.from({ length: SEEDS }, (_, seed) => timed(model, { ...size, seed, constraints }));
  const [plain, mended] = [runs([]), runs([reachable(journey)])];
  const alike = (results) => results.reduce((sum, { map }) => sum + likeness(model, map).windows, 0) / SEEDS;
  rows.push({
    level,
    size: `${size.width}×${size.height}`,
    without: showTime(median(plain.map(({ ms }) => ms))),
    with: showTime(median(mended.map(({ ms }) => ms))),
    slowest: showTime(Math.max(...mended.map(({ ms }) => ms))),
    "likeness lost": model.examples ? (alike(plain) - alike(mended)).toFixed(2) : "",
    route: showTime(await time(() => route(mended[0].map, journey))),
  });
}
printTable(`Solves with reachable, over ${SEEDS} seeds (goal: 100 ms at 64² and at 200×18)`, rows);
