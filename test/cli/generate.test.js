import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { solve, toImage } from "tilewave";
import { examples } from "tilewave/gallery";
import { load } from "tilewave/node";
import { solveParallel } from "tilewave/workers";
import { describe, expect, test } from "vitest";
import { CLASSIC } from "../support/classic.js";
import { namesOf, picture, png, samePicture, unpng } from "../support/files.js";
import { CLI, project } from "./run.js";

const COAST = { "coast.txt": "LLLL\nLCCL\nCSSC\nSSSS\n" };

test("writes the map that the library gives, in several formats at once", async () => {
  const { at, run } = project(CLASSIC);
  const line = "generate samples/Box.png --size 12x8 --seed 7 -n 2 --symmetry 4 --periodic --scale 3";
  const { status, stdout, stderr } = run(`${line} -o out/a.png -o out/a.gif -o out/a.tmx -o out/a.vox`);
  expect([status, stdout]).toEqual([0, ""]);
  expect(stderr).toMatch(/^solved 12×8 with seed 7 .*\nwrote out\/a.png\n/);
  const model = await load(at("samples/Box.png"), { n: 2, symmetry: 4 });
  const { map } = solve(model, { width: 12, height: 8, seed: 7, periodic: true });
  expect(samePicture(unpng(readFileSync(at("out/a.png"))), toImage(map, { scale: 3 }))).toBe(true);
  const startOf = (name) => readFileSync(at(`out/${name}`), "latin1").slice(0, 4);
  expect(["a.gif", "a.tmx", "a.vox"].map(startOf)).toEqual(["GIF8", "<?xm", "VOX "]);
});

test("makes a large map in parts, as solveParallel does", async () => {
  const { run } = project({});
  const { stdout } = run("generate example:pipes --size 1500 --seed 7 --workers 2 --json -o a.csv");
  const { solveOptions, model } = examples.pipes;
  const { parts, stats } = await solveParallel(model(), { ...solveOptions, width: 1500, height: 1500, seed: 7 });
  expect(parts.count).toBeGreaterThan(8);
  expect(JSON.parse(stdout)).toMatchObject({ status: "solved", parts, stats });
});

test("prints a text map, and a seed that gives it again", () => {
  const { run } = project(COAST);
  const { stdout, stderr } = run("generate coast.txt --size 30x4 --symmetry 8");
  expect(stdout).toMatch(/^([LCS]{30}\n){4}$/);
  const again = run(
    `generate coast.txt --size 30x4 --symmetry 8 --quiet --format CSV --seed ${/seed (\d+)/.exec(stderr)[1]}`,
  );
  expect([again.stdout.replaceAll(",", ""), again.stderr]).toEqual([stdout, ""]);
});

test("--json gives the outcome and the rows", async () => {
  const { at, run } = project(CLASSIC);
  const outcome = JSON.parse(
    run("generate tilesets/Pipes.xml --size 5x3 --seed x --json --subset", "No corners").stdout,
  );
  expect(outcome).toMatchObject({ status: "solved", seed: "x", width: 5, height: 3, depth: 1, outputs: [] });
  const { map } = solve(await load(at("tilesets/Pipes.xml"), { subset: "No corners" }), {
    width: 5,
    height: 3,
    seed: "x",
  });
  expect(outcome.rows.join().replaceAll("@", "/")).toBe(namesOf(map).join());
});

test("--json rows tell how each tile is turned, as CSV does", () => {
  const { run } = project({});
  const csv = run("generate example:pipes -s 8 --seed 1 --format csv").stdout;
  const { rows } = JSON.parse(run("generate example:pipes -s 8 --seed 1 --json").stdout);
  expect(rows.flat()).toContain("bend@90");
  expect(rows.map(String)).toEqual(csv.trim().split(/\r?\n/));
});

test("--placements lists every tile of a large map", () => {
  const { placements } = JSON.parse(project({}).run("generate example:pipes -s 40 --placements").stdout);
  expect(placements.map(({ x, y }) => x + 40 * y)).toEqual([...Array(1600).keys()]);
});

test("flags add to a job file and come before it", () => {
  const model = { type: "adjacent", samples: [["aabba", "aabba", "bbaab"]] };
  const constraints = [{ type: "pin", tiles: "b", at: { x: 1, y: 1 } }];
  const { run } = project({
    "job.json": JSON.stringify({ tilewave: 1, model, width: 9, height: 9, seed: 3, constraints }),
  });
  const { stdout, stderr } = run("generate job.json --size 4x3 --border a --pin b=2,1");
  expect(stdout).toBe("aaaa\nabba\naaaa\n");
  expect(stderr).toContain("seed 3");
});

test("a colour may be given as paint programs show it", () => {
  const { run } = project({ "a.csv": "#aabbccff,#aabbccff,#00000000,#00000000\n" });
  expect(run("generate a.csv --size 2x1 --format csv --ban AABBCC").stdout).toBe("#00000000,#00000000\n");
  expect(run("generate a.csv --size 2x1 --format csv --pin #aabbcc=1,0").stdout).toBe("#aabbccff,#aabbccff\n");
});

test("--count and --connected hold", () => {
  const { run } = project({ "a.txt": "..##.\n..##.\n##..#\n" });
  const { stdout } = run("generate a.txt --size 20x1 --count #=6 --count .=..14 --connected #");
  expect(stdout).toMatch(/^\.*#{6}\.*\n$/);
});

test("--fill completes a picture, and does not replace it", () => {
  const { at, run } = project({ ...CLASSIC, "sketch.png": png(picture("......", "..r...", "......", "......")) });
  expect(run("generate samples/Box.png --fill sketch.png -o full.png").status).toBe(0);
  const { width, height, data } = unpng(readFileSync(at("full.png")));
  expect([width, height, ...data.subarray(4 * 7, 4 * 10)]).toEqual([6, 4, ...picture("krk").data]);
  expect(run("generate samples/Box.png --fill sketch.png -o sketch.png").stderr).toContain("this file is an input");
  expect(run("generate samples/Box.png --fill sketch.png --size 9").stderr).toContain("--size differs");
});

test("--fill completes a Tiled map", () => {
  const { at, run } = project();
  run("generate example:terrain --size 6x4 --seed 1 -o old.tmj");
  const old = JSON.parse(readFileSync(at("old.tmj")));
  const drawn = old.layers[0].data.fill(0, 6).slice(0, 6);
  writeFileSync(at("sketch.tmj"), JSON.stringify(old));
  expect(run("generate example:terrain --fill sketch.tmj -o new.tmj").status).toBe(0);
  const [{ data }] = JSON.parse(readFileSync(at("new.tmj"))).layers;
  expect([data.length, data.includes(0), data.slice(0, 6)]).toEqual([24, false, drawn]);
});

test("every listed example can be named", () => {
  const { run } = project();
  const list = JSON.parse(run("examples --json").stdout);
  for (const kind of ["learned", "overlapping", "tiled"]) {
    const { input } = list.find((example) => example.kind === kind);
    expect(JSON.parse(run(`generate ${input} -o a.png --json`).stdout)).toMatchObject({
      status: "solved",
      outputs: ["a.png"],
    });
  }
});

test("a level among the examples is learned, at its own size, unless -n asks for windows", () => {
  const { run } = project();
  expect(run("generate example:village -o a.png").stderr).toMatch(/solved 48×36 .*learned model/);
  expect(run("generate example:hamlet --novelty 1 -o a.vox").stderr).toMatch(/solved 40×40×14 .*learned model/);
  expect(run("generate example:hills -n 2 -s 8 -o a.png").stderr).toContain("overlapping model");
});

test("no map is status 1, with the reason and no file", () => {
  const { at, run } = project(CLASSIC);
  const { status, stdout, stderr } = run("generate samples/Chess.png -n 2 --size 5 --periodic -o a.png --json");
  expect([status, JSON.parse(stdout).status]).toEqual([1, "impossible"]);
  expect(stderr).toMatch(/^no map exists \(seed \d+\): ./);
  expect(readdirSync(at())).not.toContain("a.png");
});

test("help has examples", () => {
  const { run } = project();
  for (const line of ["--help", "generate --help", "help batch"]) {
    expect(run(line)).toMatchObject({ status: 0, stdout: expect.stringMatching(/Examples:\n {2}tilewave /) });
  }
});

test.each([
  ["generate cut.png", /^error: cut.png, byte 33: the file is cut short/],
  ["generate bad.csv", /^error: bad.csv:2: this row has/],
  ["generate coast.txt -o coast.txt", /^error: coast.txt: this file is an input/],
  ["generate coast.txt -o a.jpg", /^error: a.jpg: the name must end in .png/],
  ["generate coast.txt --size big", /Expected a size such as 64/],
  ["generate coast.txt --size 999999x999999", /past the limit/],
  ["generate coast.txt --ban \u001b[2J", /unknown tile "\\x1b\[2J"/],
  ["generate coast.txt --size 400 --scale 5000 -o a.png", /^error: scale must be/],
  ["generate coast.txt --size 400 --topology hex -o a.vox", /^error: a .vox file needs square cells/],
  ["generate coast.txt --size 5000 -o a.gif", /^error: .*limit/],
  ["generate example:nothing", /must be one of .*"islands"/],
  ["generat coast.txt", /Did you mean generate/],
])("%j is status 2, with a short message", (line, message) => {
  const { at, run } = project({ ...COAST, "cut.png": CLASSIC["samples/Box.png"].subarray(0, 50), "bad.csv": "a,b\na" });
  const { status, stdout, stderr } = run(`${line} --json`);
  expect([status, JSON.parse(stdout).status]).toEqual([2, "error"]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at /);
  expect([readdirSync(at()).length, readFileSync(at("coast.txt"), "utf8")]).toEqual([3, COAST["coast.txt"]]);
});

describe.skipIf(process.platform === "win32")("output is whole or not there", () => {
  const LONG = [CLI, ..."generate example:kingdom --size 200 --scale 64 -o new.csv -o old.png".split(" ")];
  const contentsOf = (at) => readdirSync(at()).map((name) => `${name}: ${readFileSync(at(name), "utf8")}`);

  test.each(["SIGINT", "SIGTERM"])("after %s", async (signal) => {
    const { at } = project({ "old.png": "old" });
    const child = spawn(process.execPath, LONG, { cwd: at(), stdio: "ignore" });
    const exit = once(child, "exit");
    while (readdirSync(at()).length < 3 && child.exitCode === null) await setTimeout(5);
    child.kill(signal);
    expect(await exit).toEqual([null, signal]);
    expect(contentsOf(at)).toEqual(["old.png: old"]);
  });

  test("when there is no room for it", () => {
    const { at } = project({ "old.png": "old" });
    const limited = ["-c", 'ulimit -f 1000 && exec "$@"', "sh", process.execPath, ...LONG];
    const { status, stderr } = spawnSync("sh", limited, { cwd: at(), encoding: "utf8" });
    expect(stderr).toMatch(/error: old.png: cannot write: the file would be larger than the system allows\n$/);
    expect([status, ...contentsOf(at)]).toEqual([2, "old.png: old"]);
  });
});

test("a flag that does not apply is named as it was typed", () => {
  const { run } = project(COAST);
  expect(run("generate coast.txt --tile-size 4").stderr).toMatch(/^error: coast.txt: --tile-size does not apply/);
  expect(run("generate coast.txt --no-images").stderr).toContain("--no-images does not apply");
});

test("the map is written though nobody reads the messages", async () => {
  const { at } = project(COAST);
  const child = spawn(process.execPath, [CLI, "generate", "coast.txt", "-o", "a.csv"], { cwd: at() });
  child.stderr.destroy();
  expect([await once(child, "exit"), readdirSync(at())]).toEqual([
    [0, null],
    ["a.csv", "coast.txt"],
  ]);
});

test("outputs do not replace each other", () => {
  const { at, run } = project(CLASSIC);
  const { status, stderr } = run("generate tilesets/Pipes.xml -s 4 -o a.tmx -o a.tiles.png");
  expect([status, stderr]).toEqual([2, expect.stringContaining("a.tiles.png: the tiles of a.tmx go into this file")]);
  run("generate tilesets/Pipes.xml -s 4 -o a.tmx -o a.tmj");
  const art = readFileSync(at("a.tiles.png"));
  expect(run("check tilesets/Pipes.xml -o a.json --subset", "No corners").status).toBe(0);
  expect(readFileSync(at("a.tiles.png"))).toEqual(art);
});

test("--fill does not replace the art of the map that it fills", () => {
  const { run } = project();
  run("generate example:terrain --size 4 --seed 1 -o old.tmx");
  expect(run("generate example:terrain --fill old.tmx -o old.tiles.png").stderr).toContain("this file is an input");
});
