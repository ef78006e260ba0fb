import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { keep, learn, mask, never, overlappingModel, prefer, solve, tiledModel, verify, World } from "tilewave";
import { examples } from "tilewave/gallery";
import { loadJob } from "tilewave/node";
import { generateStore, openStore } from "tilewave/store";
import { WorldPool } from "tilewave/workers";
import { expect, test } from "vitest";
import { project } from "../cli/run.js";
import { scratchFolder } from "../examples/scratch.js";
import { anythingGoes, namesIn } from "../support/models.js";
import { dice } from "../support/problems.js";
import { sameCells, square } from "../world/helpers.js";
import { meets, viewOf } from "./checker.js";

const times = (length, make) => Array.from({ length }, make);
const coins = anythingGoes({ a: 1, b: 1 });
const STAIR = [
  ["a", "b", ""],
  ["", "a", "a"],
];

/** On squares, without wrapping. */
function occurrences(piece, map) {
  const { width, height } = map;
  const names = namesIn(map);
  let found = 0;
  for (let y = 0; y + piece.length <= height; y++)
    for (let x = 0; x + piece[0].length <= width; x++)
      found += piece.every((row, j) => [...row].every((name, i) => !name || names[x + i + width * (y + j)] === name));
  return found;
}

test("on every grid, solve keeps a random piece out, and verify sees it just where it occurs", () => {
  const seen = { with: 0, without: 0, solved: 0 };
  for (let seed = 0; seed < 300; seed++) {
    const { below, pick, chance } = dice(seed);
    const topology = pick(["square", "eight", "hex", "cube"]);
    const model = tiledModel({ topology, tiles: { a: { sockets: 0 }, b: { sockets: 0 }, c: { sockets: 0 } } });
    const [width, height] = [1 + below(3), 1 + below(3)];
    const layer = () => times(height, () => times(width, () => pick(["a", "a", "b", ""])));
    const piece = topology === "cube" ? times(1 + below(2), layer) : layer();
    if (!piece.flat(2).some(Boolean)) continue;
    const size = { width: 2 + below(8), height: 2 + 2 * below(4), depth: topology === "cube" ? 1 + below(3) : 1 };
    const options = { ...size, seed, periodic: chance(0.4) };
    const constraints = [never(piece)];
    const plain = solve(model, options).map;
    const isClean = meets(constraints[0], viewOf(plain, options));
    seen[isClean ? "without" : "with"]++;
    expect(verify(model, plain, { ...options, constraints }).length === 0, `seed ${seed}`).toBe(isClean);
    const { map } = solve(model, { ...options, constraints });
    expect(meets(constraints[0], viewOf(map, options)), `seed ${seed}`).toBe(true);
    seen.solved += new Set(map.cells).size > 1;
  }
  expect(Math.min(seen.with, seen.without)).toBeGreaterThan(40);
  expect(seen.solved).toBeGreaterThan(250);
});

test("a cell may be a tag, and a map's tile means its own form", () => {
  const model = tiledModel({
    tiles: { oak: { sockets: 0, tags: ["tree"] }, fir: { sockets: 0, tags: ["tree"] }, grass: { sockets: 0 } },
  });
  const { map } = solve(model, { width: 30, height: 30, seed: 1, constraints: [never([["tree", "tree"]])] });
  for (const one of ["oak", "fir"]) for (const two of ["oak", "fir"]) expect(occurrences([[one, two]], map)).toBe(0);
  expect(occurrences([["oak"], ["fir"]], map)).toBeGreaterThan(0);

  const pipes = examples.pipes.model();
  const turned = pipes.tiles.findIndex(({ rotation }) => rotation === 90);
  const piece = { width: 1, height: 1, depth: 1, topology: "square", tiles: pipes.tiles, cells: Uint8Array.of(turned) };
  const made = solve(pipes, { width: 30, height: 30, seed: 1, constraints: [never(piece)] }).map;
  expect(made.cells).not.toContain(turned);
  expect(namesIn(made)).toContain(pipes.tiles[turned].name);
});

const ROOMS = ["..........", ".####.....", ".#  #..##.", ".#  #..##.", ".####.....", ".........."];

test("a piece that fits the windows of an overlapping model costs no contradictions, and a larger one holds too", () => {
  const model = overlappingModel(ROOMS, { n: 3, symmetry: 8 });
  const options = { width: 60, height: 60, seed: 1 };
  const plain = solve(model, options);
  for (const piece of [["##", "##"], ["#....#"]]) {
    expect(occurrences(piece, plain.map)).toBeGreaterThan(0);
    const { map, stats } = solve(model, { ...options, constraints: [never(piece)] });
    expect(occurrences(piece, map)).toBe(0);
    expect(namesIn(map)).toContain("#");
    if (piece.length === 2) expect(stats.contradictions).toBeLessThanOrEqual(plain.stats.contradictions + 5);
  }
});

test("with prefer, it mends a map and leaves the rest", () => {
  const model = learn(ROOMS);
  const options = { width: 60, height: 60, seed: 1 };
  const old = solve(model, options).map;
  const piece = [".##.", ".##.", "...."];
  const found = occurrences(piece, old);
  const { map } = solve(model, { ...options, seed: 2, constraints: [prefer(old), never(piece)] });
  expect([found > 3, occurrences(piece, map)]).toEqual([true, 0]);
  expect(map.cells.filter((tile, at) => tile !== old.cells[at]).length).toBeLessThanOrEqual(3 * found);
});

test("it sees kept tiles, but no masked ones", () => {
  const options = { width: 4, height: 1, seed: 1 };
  const at = { x: 0, y: 0 };
  const rowWith = (...constraints) => solve(coins, { ...options, constraints });
  expect(namesIn(rowWith(keep(["a"], at), never(["aa"]), never(["bb"])).map).join("")).toBe("abab");
  expect(rowWith(keep(["aa"], at), never(["aa"])).status).toBe("impossible");
  expect(rowWith(keep(["a"], at), never(["a"])).status).toBe("impossible");
  expect(namesIn(rowWith(mask(["#.#."]), never(["b"]), never(["aa"])).map)).toEqual(["a", "", "a", ""]);
});

test("it holds across the bands of a large map", () => {
  const { map } = solve(coins, { width: 520, height: 1024, seed: 1, constraints: [never(STAIR)] });
  expect(occurrences(STAIR, map)).toBe(0);
});

test("a world, a pool and a store agree, and keep it out across their blocks", async () => {
  const options = { seed: 1, constraints: [never(STAIR)] };
  const region = new World(coins, options).region(square(0, 0, 140));
  expect(occurrences(STAIR, region)).toBe(0);
  expect(occurrences([["a", "b"]], region)).toBeGreaterThan(1000);
  const pool = new WorldPool(coins, { ...options, workers: 1 });
  expect(sameCells(await pool.region(square(0, 0, 140)).finally(() => pool.close()), region)).toBe(true);
  const path = join(scratchFolder(), "never.zarr");
  await generateStore(path, coins, { ...options, width: 140, height: 140, workers: 1 });
  expect(namesIn(await (await openStore(path)).read(square(0, 0, 140)))).toEqual(namesIn(region));
});

test("job files and the command line take it", async () => {
  const { at, run } = project({ "rooms.txt": ROOMS.join("\n"), "ugly.txt": "#?#\n" });
  const piece = [["#", "", "#"]];
  const job = { tilewave: 2, model: { type: "file", path: "rooms.txt" }, width: 30, height: 20, seed: 1 };
  for (const given of ["ugly.txt", piece]) {
    writeFileSync(at("job.json"), JSON.stringify({ ...job, constraints: [{ type: "never", piece: given }] }));
    const { model, options } = await loadJob(at("job.json"));
    expect(occurrences(piece, solve(model, options).map)).toBe(0);
  }
  expect(run("generate rooms.txt -s 30x20 --seed 1").stdout).toMatch(/#.#/);
  const { stdout } = run("generate rooms.txt -s 30x20 --seed 1 --never ugly.txt");
  expect([/#/.test(stdout), /#.#/.test(stdout)]).toEqual([true, false]);
});

test("a bad piece is refused", () => {
  const solveWith = (piece) => () => solve(coins, { width: 4, height: 4, constraints: [never(piece)] });
  expect(solveWith(["ax"])).toThrow(/never.*"x"/);
  expect(solveWith([[""]])).toThrow(/names no tile/);
  expect(solveWith([[["a"]], [["a"]]])).toThrow(/the model is flat/);
  expect(solveWith(["a".repeat(1025)])).toThrow(/the limit is 1024/);
  expect(solveWith(undefined)).toThrow(/the piece of never must be/);
});
