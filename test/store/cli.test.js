import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { GENERATOR_VERSION, World } from "tilewave";
import { loadMap } from "tilewave/node";
import { openStore } from "tilewave/store";
import { expect, test } from "vitest";
import { CLI, project } from "../cli/run.js";
import { namesOf, unpng } from "../support/files.js";
import { chunksIn, contentsOf, pipes, sameCells, start, until } from "./helpers.js";

const MAKE = "generate example:pipes -s 200x100 --chunk-size 64 --workers 1 -o a.zarr";

test("generate, check and export", async () => {
  const { at, run } = project();
  expect(JSON.parse(run(`${MAKE} --seed 3 --json`).stdout)).toMatchObject({
    status: "solved",
    seed: 3,
    chunks: 8,
    made: 8,
  });
  expect(run("check a.zarr/")).toMatchObject({ status: 0, stdout: expect.stringContaining("every rule holds") });

  expect(run("export a.zarr --at 60,50 -s 9x20 -o w.json -o w.png -o w.tmx").status).toBe(0);
  const window = new World(pipes, { seed: 3 }).region({ x: 60, y: 50, width: 9, height: 20 });
  expect(namesOf(await loadMap(at("w.json")))).toEqual(namesOf(window));
  expect(unpng(readFileSync(at("w.png"))).width).toBe(9 * pipes.tiles[0].image.width);
  run("export a.zarr --shrink 4 -o overview.png");
  expect(unpng(readFileSync(at("overview.png")))).toMatchObject({ width: 50, height: 25 });

  rmSync(at("a.zarr/c/1/3"));
  expect(run("check a.zarr")).toMatchObject({ status: 1, stdout: expect.stringContaining("8×36 at 192,64") });
  expect(run("export a.zarr -o all.csv")).toMatchObject({ status: 2, stderr: expect.stringContaining("is missing") });
});

test.each([
  ["generate example:pipes --chunk-size 64 -o a.png", "add -o NAME.zarr"],
  [`${MAKE} -o a.png`, "the only output"],
  [`${MAKE} --periodic`, '"periodic" does not apply'],
])("%s is refused", (line, cause) => {
  const { at, run } = project();
  expect(run(line)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(contentsOf(at())).toEqual({});
});

test("after a kill and Ctrl-C, the same command finishes the same map", async () => {
  const { at, run } = project();
  const line = "generate example:pipes -s 1024 --chunk-size 64 --workers 2 -o a.zarr";
  for (const signal of ["SIGKILL", "SIGINT"]) {
    const before = chunksIn(at("a.zarr"));
    const running = start(at(), line);
    await until(() => chunksIn(at("a.zarr")) > before + 5);
    expect(await running.kill(signal)).toBe(signal);
  }
  const found = chunksIn(at("a.zarr"));
  expect(run(line).stderr).toContain(`${found} of 256 chunks are done`);
  expect(Object.keys(contentsOf(at("a.zarr")))).toHaveLength(257);
  const store = await openStore(at("a.zarr"));
  const world = new World(pipes, { seed: store.seed }).region({ x: 0, y: 0, width: 1024, height: 1024 });
  expect(sameCells(await store.read(), world)).toBe(true);
});

test.skipIf(process.platform === "win32")("a disk that takes no more leaves a store that can be continued", () => {
  const { at, run } = project();
  const line = "generate example:pipes -s 600 --chunk-size 512 --workers 1 -o a.zarr";
  // Room for zarr.json, but not for a whole chunk.
  const limited = ["-c", 'ulimit -f 90; exec "$@"', "bash", process.execPath, CLI, ...line.split(" ")];
  const failed = spawnSync("bash", limited, { cwd: at(), encoding: "utf8" });
  expect(failed).toMatchObject({ status: 2, stderr: expect.stringContaining("c/0/0: cannot write") });
  expect(Object.keys(contentsOf(at("a.zarr"))).filter((name) => name.endsWith(".tmp"))).toEqual([]);
  expect(run(line).stderr).toContain("continuing");
  expect(run("check a.zarr").status).toBe(0);
});

test.each(["--reddis=", ""])("a URL in the wrong place is quoted without its password: %s", (flag) => {
  const { status, stdout, stderr } = project().run(
    `generate ${flag}redis://:s3cret@127.0.0.1:1/a.png -o a.zarr --json`,
  );
  expect([status, stdout + stderr]).toEqual([2, expect.not.stringContaining("s3cret")]);
});

// Never make these files anew: they stand for the stores that people have.
test.for([
  { name: "v1.zarr", generator: 1, row: "grass road/90 road/270 road/180 road/90 road/270 road/180 road/180" },
  { name: "v1-generator-2.zarr", generator: 2, row: "r r g g g g w w" },
])("a store of generator $generator is checked and exported, and not continued", async ({ name, generator, row }) => {
  const { at, run } = project();
  cpSync(new URL(`fixtures/${name}`, import.meta.url), at("a.zarr"), { recursive: true });
  expect(run("check a.zarr")).toMatchObject({ status: 0, stdout: expect.stringContaining("every rule holds") });

  rmSync(at("a.zarr/c/0/1"));
  const before = contentsOf(at("a.zarr"));
  const reason = generator < GENERATOR_VERSION ? `generator version ${generator}, and this` : "another model";
  expect(run(MAKE)).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) });
  expect(contentsOf(at("a.zarr"))).toEqual(before);

  expect(run("export a.zarr --at 0,2 -s 8x1 -o row.json").status).toBe(0);
  expect(namesOf(await loadMap(at("row.json")))[0].join(" ")).toBe(row);
});

test("zarrita, as it comes, reads the same cells", async () => {
  const { at, run } = project();
  run(`${MAKE} --seed 3`);
  const script = `
    import { readFile } from "node:fs/promises";
    import * as zarr from "zarrita";
    const array = await zarr.open.v3({ get: (key) => readFile(process.argv[1] + key) }, { kind: "array" });
    process.stdout.write((await zarr.get(array)).data);`;
  const { stdout: cells } = spawnSync(process.execPath, ["--input-type=module", "-e", script, at("a.zarr")]);
  expect(sameCells({ width: 200, cells }, await (await openStore(at("a.zarr"))).read())).toBe(true);
});
