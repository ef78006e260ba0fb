import { spawn, spawnSync } from "node:child_process";
import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { solve, tiledModel, World } from "tilewave";
import { loadMap } from "tilewave/node";
import { describe, expect, onTestFinished, test } from "vitest";
import { namesOf, picture, png } from "../support/files.js";
import { CLI, project } from "./run.js";

/** Starts a server in a folder with these files. `ask` sends a job or a line, and waits for the answer. */
function served(contents) {
  const { at, run } = project(contents);
  const child = spawn(process.execPath, [CLI, "serve"], { cwd: at(), stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => child.kill());
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function ask(job) {
    child.stdin.write(typeof job === "string" || Buffer.isBuffer(job) ? job : JSON.stringify(job));
    child.stdin.write("\n");
    return JSON.parse((await answers.next()).value);
  }
  return { at, run, ask };
}

const piped = (at, input, ...words) =>
  spawnSync(process.execPath, [CLI, ...words], { cwd: at(), input, encoding: "utf8" });

const both = ["land", "sea"];
const TILES = {
  grass: { sockets: "land" },
  shore: { sockets: { north: both, east: both, south: both, west: both } },
  雪: { sockets: "sea" },
};
const MODEL = { type: "tiled", tiles: TILES };
const only = (name) => ({ type: "tiled", tiles: { [name]: { sockets: 1 } } });
const fileOf = (model, more) => JSON.stringify({ tilewave: 2, model, ...more });
const ONE = { width: 1, height: 1 };

describe("a job", () => {
  test("gets the map that generate and solve give, whatever came before it", async () => {
    const options = { width: 9, height: 7, seed: "s", periodic: true };
    const { ask, run } = served({ "job.json": fileOf(MODEL, options) });
    const rows = namesOf(solve(tiledModel({ tiles: TILES }), options).map);
    expect(JSON.parse(run("generate job.json --json").stdout).rows).toEqual(rows);
    for (const job of [{ model: MODEL, ...options }, { model: "job.json", seed: null }, fileOf(MODEL, options)]) {
      expect(await ask(job)).toMatchObject({ status: "solved", seed: "s", width: 9, height: 7, rows });
      expect((await ask({ model: MODEL, ...options, seed: 2 })).rows).not.toEqual(rows);
    }
  });

  test("overrides the options of the file that it names, and adds to its constraints", async () => {
    const ban = (tiles) => [{ type: "ban", tiles }];
    const { ask } = served({ "job.json": fileOf(MODEL, { width: 9, height: 2, constraints: ban("grass") }) });
    expect((await ask({ model: "job.json", width: 1, constraints: ban("shore") })).rows).toEqual([["雪"], ["雪"]]);
    expect((await ask({ model: "job.json", seed: 1 })).rows.flat()).toContain("shore");
  });

  test("may ask for placements or files, but replaces no input", async () => {
    const { ask, at } = served({ "a.json": fileOf(MODEL) });
    const job = { model: "a.json", width: 5, height: 4, seed: 1 };
    const { rows } = await ask(job);
    expect((await ask({ ...job, placements: true })).placements.map(({ name }) => name)).toEqual(rows.flat());
    const written = await ask({ ...job, output: ["out/a.csv", "out/a.tmx"] });
    expect([written.outputs, written.rows]).toEqual([["out/a.csv", "out/a.tmx"], undefined]);
    expect(namesOf(await loadMap(at("out/a.csv")))).toEqual(rows);

    const constraints = [{ type: "keep", piece: "out/a.csv", at: { x: 0, y: 0 } }];
    const region = { model: "a.json", seed: 1, region: { x: 0, y: 0, ...ONE }, constraints };
    await ask(region);
    for (const bad of [
      { ...job, output: "a.json" },
      { ...job, constraints, output: "out/a.csv" },
      { ...region, output: "out/a.csv" },
    ])
      expect((await ask(bad)).message).toContain("this file is an input");
  });

  test("has the axes of its answer, also where Tiled staggers columns", async () => {
    const grid =
      'orientation="hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="2" tilewidth="4" tileheight="4"';
    const tiles = '<tileset firstgid="1" name="t" tilewidth="4" tileheight="4" tilecount="2"/>';
    const layer = '<layer name="a" width="3" height="3"><data encoding="csv">1,1,1,1,2,1,1,1,1</data></layer>';
    const { ask } = served({ "a.tmx": `<map ${grid} width="3" height="3">${tiles}${layer}</map>` });
    const { width, height, rows } = await ask({ model: "a.tmx", width: 6, height: 4 });
    expect([width, height, rows[0].length, rows.length]).toEqual([6, 4, 6, 4]);
  });

  test("may follow a picture of the tiles of a Tiled map", async () => {
    const { ask, run } = served();
    run("generate example:pipes -s 6 --seed 1 -o a.tmx -o a.png");
    const constraints = [{ type: "inpaint", map: "a.png" }];
    const job = { width: 6, height: 6, seed: 1, constraints };
    const { rows } = await ask({ ...job, model: { type: "file", path: "a.tmx" } });
    expect(rows).toHaveLength(6);
    expect((await ask({ ...job, model: "a.tmx" })).rows).toEqual(rows);
  });

  test("without a map says why", async () => {
    const answer = await served().ask({ id: [1], model: { type: "tiled", tiles: ["a"] } });
    expect(answer).toMatchObject({ id: [1], status: "impossible", reason: expect.stringContaining("no tile fits") });
  });

  test("with a region gets that part of a world", async () => {
    const { ask } = served();
    for (const [seed, x] of [
      [1, -70],
      [2, -70],
      [1, 1e9],
      [1, -68],
    ]) {
      const region = { x, y: 60, width: 8, height: 8 };
      const rows = namesOf(new World(tiledModel({ tiles: TILES }), { seed }).region(region));
      expect(await ask({ model: MODEL, seed, region })).toMatchObject({ status: "solved", seed, rows });
    }
  });
});

test("a bad line gets an error, and the next is served", async () => {
  const { ask } = served();
  const region = { x: 0, y: 0, ...ONE };
  const deep = `${"[".repeat(2 ** 20)}${"]".repeat(2 ** 20)}`;
  for (const [line, message, id] of [
    ['{"model": oops}', "column 11: malformed JSON"],
    ["[]", "the job must be an object"],
    [Buffer.from([0x22, 0xff, 0x22]), "UTF-8"],
    [{ id: 1 }, "model is missing", 1],
    [{ id: "a", model: MODEL, widht: 3 }, 'the job has the unknown key "widht"', "a"],
    [{ model: { type: "tiled", tiles: { a: { wieght: 1 } } } }, 'model.tiles.a has the unknown key "wieght"'],
    [{ model: "lost.tmx" }, "lost.tmx: cannot read: there is no such file"],
    [{ model: MODEL, region }, 'a region needs a "seed"'],
    [{ model: MODEL, seed: 1, region, periodic: true }, '"periodic" does not apply'],
    [{ model: MODEL, blockSize: 32 }, 'it needs "region"'],
    [{ model: MODEL, width: 4097, height: 4096 }, "at most 16777216 cells"],
    [{ model: MODEL, seed: 1, region: { ...region, width: 2 ** 25 } }, "at most 16777216 cells"],
    [`{"id": ${deep}}`, "nested deeper than the limit of 100"],
    [" ".repeat(2 ** 24 + 1), "a line has at most 16777216 bytes"],
  ]) {
    const code = expect.stringMatching(/^(bad-input|too-large)$/);
    expect(await ask(line)).toEqual({ id, status: "error", code, message: expect.stringContaining(message) });
    expect((await ask({ model: only("a"), ...ONE })).rows).toEqual([["a"]]);
  }
});

test("lines may come all at once, as Windows writes them, and the last without its end", () => {
  const lines = [1, 2, 3].map((id) => JSON.stringify({ id, model: only("a"), ...ONE }));
  const { status, stdout } = piped(project().at, `\ufeff${lines.join("\r\n\r\n")}`, "serve");
  expect(status).toBe(0);
  expect(stdout.split("\n").map((line) => line && JSON.parse(line).id)).toEqual([1, 2, 3, ""]);
});

describe("what it keeps is read again", () => {
  test("after each change to a file, even one that keeps its size and its time", async () => {
    const { ask, at } = served({ "job.json": fileOf({ type: "file", path: "a.json" }), "a.json": "" });
    const { atime, mtime } = statSync(at("a.json"));
    for (const name of "abcdefghijklmnopqrstuvwxyz") {
      writeFileSync(at("a.json"), fileOf(only(name)));
      utimesSync(at("a.json"), atime, mtime);
      for (const shape of [ONE, { seed: 1, region: { x: 0, y: 0, ...ONE } }])
        expect((await ask({ model: "job.json", ...shape })).rows).toEqual([[name]]);
    }
    rmSync(at("a.json"));
    expect((await ask({ model: "job.json" })).message).toContain("a.json: cannot read");
  });

  test("after a change to a piece of a world's constraints", async () => {
    const { ask, at } = served();
    const constraints = [{ type: "keep", piece: "piece.csv", at: { x: 0, y: 0 } }];
    for (const name of ["grass", "shore"]) {
      writeFileSync(at("piece.csv"), `${name},${name}\n`);
      const { rows } = await ask({ model: MODEL, seed: 1, constraints, region: { x: 0, y: 0, ...ONE } });
      expect(rows).toEqual([[name]]);
    }
  });

  test("after a tile is added to its folder", async () => {
    const tile = (letter) => png(picture("rrr", `r${letter}r`, "rrr"));
    const { ask, at } = served({ "tiles/a.png": tile("r"), "tiles/b.png": tile("g") });
    const job = { model: "tiles", seed: 1, output: "a.json" };
    const tileCount = async () => (await ask(job), (await loadMap(at("a.json"))).tiles.length);
    const before = await tileCount();
    writeFileSync(at("tiles/c.png"), tile("b"));
    expect(await tileCount()).toBe(before + 1);
  });
});

describe("generate -", () => {
  const job = fileOf({ type: "file", path: "a.json" }, { width: 6, height: 4, seed: 3 });

  test("reads a job from stdin, with paths from the working folder", () => {
    const { at, run } = project({ "a.json": fileOf(MODEL), "job.json": job });
    const { status, stdout } = piped(at, job, "generate", "-", "--format", "csv", "--size", "5x2");
    expect([status, stdout]).toEqual([0, run("generate job.json --format csv --size 5x2").stdout]);
    expect(piped(at, job, "generate", "-", "-o", "a.json").stderr).toContain("this file is an input");
    expect(readFileSync(at("a.json"), "utf8")).toBe(fileOf(MODEL));
  });

  test.each([
    ["", [], "stdin: it is empty"],
    ['{"tilewave": 2,\n"model": 1}', [], "stdin:2: model must be an object"],
    [job, ["a.json"], "stdin must be the only input"],
  ])("refuses %j with %j", (input, more, message) => {
    const { status, stderr } = piped(project().at, input, "generate", "-", ...more);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});
