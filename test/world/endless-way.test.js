import { join } from "node:path";
import { keep, learn, likeness, only, pin, platformer, reachable, share, solve, verify, World } from "tilewave";
import { generateStore, openStore } from "tilewave/store";
import { WorldPool } from "tilewave/workers";
import { expect, test } from "vitest";
import { scratchFolder } from "../examples/scratch.js";
import { anythingGoes, namesIn } from "../support/models.js";
import { sameCells } from "./helpers.js";

/** Most of its walls and pits are too much for the player. */
const CLIFFS = learn([
  "................................................................",
  "................................................................",
  "..............####..........................==..................",
  "......==......####...............###.....................##.....",
  "..............####....###........###..........####.......##.....",
  "...#..........####....###........###...#......#..#....#..##.....",
  "...##.........####....###..#.....###...##.....####...##..##.....",
  "######......#######^^####..####..###########..#############...##",
]);
const RUNNER = { solid: ["#", "="], deadly: "^", moves: platformer({ height: 2, length: 2 }) };
const way = reachable({ ...RUNNER, traps: false });
const view = (world, x, width) => world.region({ x, y: 0, width, height: world.height });

/** The places to stand that a player gets to from the first column, and from which none leads to the last ten. */
function stuckIn(map, { solid, deadly, moves, playerHeight = 1 }) {
  const { width, height } = map;
  const nameAt = (x, y) => (x >= 0 && x < width && y >= 0 && y < height ? map.get(x, y).name : undefined);
  const isFree = (x, y) => nameAt(x, y) !== undefined && ![...solid, deadly].includes(nameAt(x, y));
  const fits = (x, y) => isFree(x, y) && isFree(x, y + 1 - playerHeight);
  const stands = (x, y) => !moves[1].standing || solid.includes(nameAt(x, y + 1));
  const at = (cell) => [cell % width, Math.floor(cell / width)];
  const starts = Array.from({ length: height }, (_, y) => y * width).filter((c) => fits(...at(c)) && stands(...at(c)));
  if (starts.length === 0) return ["nowhere to start"];
  const sources = new Map(starts.map((cell) => [cell, []]));
  for (const cell of sources.keys()) {
    const [x, y] = at(cell);
    for (const { steps, standing } of moves) {
      if ((standing && !stands(x, y)) || !steps.every(([dx, dy]) => fits(x + dx, y + dy))) continue;
      const next = cell + steps.at(-1)[0] + width * steps.at(-1)[1];
      sources.set(next, [...(sources.get(next) ?? []), cell]);
    }
  }
  const safe = new Set([...sources.keys()].filter((cell) => cell % width >= width - 10));
  for (const cell of safe) for (const source of sources.get(cell)) safe.add(source);
  return [...sources.keys()].filter((cell) => !safe.has(cell) && stands(...at(cell))).map(at);
}

test.each([
  [1, 0, {}, {}],
  [2, -(2 ** 45), {}, {}],
  [3, 64, { playerHeight: 2 }, {}],
  [4, -192, {}, { blockSize: 128, height: 11 }],
])("seed %i: from column %i the player can run on, and is never stuck", (seed, x, player, options) => {
  const constraints = [reachable({ ...RUNNER, ...player, traps: false })];
  const world = new World(CLIFFS, { seed, constraints, ...options });
  const region = view(world, x, 330);
  expect(world.stats.kept).toBe(0);
  expect(stuckIn(region, { ...RUNNER, ...player })).toEqual([]);
  expect(verify(CLIFFS, region)).toEqual([]);
  expect(likeness(CLIFFS, region).tiles).toBeGreaterThan(0.8);
});

test("without the promise, that player is stuck", () => {
  const world = new World(CLIFFS, { seed: 1 });
  for (const x of [64, 128, 192]) expect(stuckIn(view(world, x, 650), RUNNER)).not.toEqual([]);
});

test("a walker gets through rock that is too dense to have a way by chance", () => {
  const world = new World(anythingGoes({ ".": 1, "#": 1 }), {
    ...{ seed: 1, height: 8, background: "." },
    constraints: [reachable({ solid: "#" })],
  });
  const moves = [1, -1].flatMap((step) => [{ steps: [[step, 0]] }, { steps: [[0, step]] }]);
  const region = view(world, 0, 330);
  expect(stuckIn(region, { solid: ["#"], moves })).toEqual([]);
  expect(namesIn(region).filter((name) => name === "#").length).toBeGreaterThan(330 * 8 * 0.3);
});

test("it is the same in any order of visits, in a pool and in a store", async () => {
  const options = { seed: 5, constraints: [way] };
  const region = view(new World(CLIFFS, options), 0, 300);
  const other = new World(CLIFFS, { ...options, cacheCells: 0 });
  for (const x of [290, -1, 100]) other.get(x, 0);
  expect(sameCells(view(other, 0, 300), region)).toBe(true);
  const pool = new WorldPool(CLIFFS, { ...options, workers: 2 });
  expect(sameCells(await view(pool, 0, 300).finally(() => pool.close()), region)).toBe(true);
  const path = join(scratchFolder(), "cliffs.zarr");
  await generateStore(path, CLIFFS, { ...options, width: 300, height: 8, chunkSize: 128, workers: 1 });
  expect(namesIn(await (await openStore(path)).read({ x: 0, y: 0, width: 300, height: 8 }))).toEqual(namesIn(region));
  expect((await (await openStore(path)).check()).problems).toEqual([]);
});

test("it holds beside a share, a pin and a piece", () => {
  const placed = [pin("#", { x: 65, y: 4 }), keep(["====="], { x: 126, y: 3 })];
  const region = view(new World(CLIFFS, { seed: 6, constraints: [way, share("#", 0.4), ...placed] }), 0, 330);
  expect(stuckIn(region, RUNNER)).toEqual([]);
  expect(verify(CLIFFS, region, { constraints: placed })).toEqual([]);
});

test("an edit keeps the way, and one that shuts it is refused", () => {
  const world = new World(CLIFFS, { seed: 7, constraints: [way] });
  const walls = [30, 64, 100].map((x) => only("#", { x, y: 3, width: 2, height: 5 }));
  for (const wall of walls) expect(world.edit([wall]).length).toBeLessThan(80);
  expect(world.get(100, 3).name).toBe("#");
  expect(stuckIn(view(world, 0, 202), RUNNER)).toEqual([]);
  const pit = only(".", { x: 140, y: 0, width: 12, height: 8 });
  expect(() => world.edit([pit])).toThrow(/the edit is refused/);
});

test("what needs an end is refused, and so are moves that lead nowhere", () => {
  const worldWith = (more, options) => () =>
    new World(CLIFFS, { constraints: [reachable({ ...RUNNER, ...more })], ...options });
  expect(worldWith({ from: { x: 0, y: 0 } })).toThrow(/eastward for ever, so it cannot take from/);
  expect(worldWith({ visits: "=" })).toThrow(/cannot take visits/);
  expect(worldWith({}, { blockSize: 32 })).toThrow(/blockSize must be at least 64/);
  expect(worldWith({ moves: [{ steps: [[30, 0]] }] })).toThrow(/the limit in a World with reachable is 24/);
  expect(worldWith({ moves: [{ steps: [[-1, 0]] }] })).toThrow(/with a way that these moves can take/);
  expect(() => solve(CLIFFS, { width: 9, height: 8, constraints: [way] })).toThrow(/needs from and to/);
});
