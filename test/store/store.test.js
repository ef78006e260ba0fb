import { copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import * as tilewave from "tilewave";
import { examples } from "tilewave/gallery";
import { generateStore, openStore } from "tilewave/store";
import { describe, expect, onTestFinished, test } from "vitest";
import { readRecipe } from "../../src/node/store/recipe.ts";
import { namesOf, scratch } from "../support/files.js";
import { chunksIn, contentsOf, pipes, sameCells } from "./helpers.js";

const {
  adjacentModel,
  ban,
  border,
  keep,
  learn,
  maxRun,
  minDistance,
  overlappingModel,
  pin,
  solve,
  tiledModel,
  weigh,
  World,
} = tilewave;

const SMALL = { width: 150, height: 100, chunkSize: 64, seed: 7, workers: 1 };

const worldOf = (model, { width, height, seed, depth, constraints, background, blockSize }) =>
  new World(model, { seed, depth, constraints, background, blockSize }).region({ x: 0, y: 0, width, height });

async function made(model = pipes, options = {}) {
  const at = scratch();
  await generateStore(at("a.zarr"), model, { ...SMALL, ...options });
  return { path: at("a.zarr"), at, store: await openStore(at("a.zarr")) };
}

function editMetadata(path, edit) {
  const metadata = JSON.parse(readFileSync(`${path}/zarr.json`));
  edit(metadata);
  writeFileSync(`${path}/zarr.json`, JSON.stringify(metadata));
}

/** As another Zarr program would. */
function editChunk(file, edit) {
  const cells = gunzipSync(readFileSync(file));
  edit(cells);
  writeFileSync(file, gzipSync(cells));
}

const free = (names, topology) =>
  tiledModel({ topology, tiles: Object.fromEntries(names.map((name) => [name, { sockets: "any" }])) });
const numbers = (length) => Array.from({ length }, (_, index) => String(length - index));
const COAST = ["LLLLLL", "LLCCLL", "LCSSCL", "LCSSCL", "LLCCLL", "LLLLLL"];
const room = solve(pipes, { width: 6, height: 5, seed: 1 }).map;

describe("a store holds the cells of its world, and passes its check", () => {
  test.each([
    ["a tile set with turned tiles", () => pipes, {}],
    ["windows", () => overlappingModel(COAST, { n: 2 }), { width: 80, height: 70 }],
    ["context-sensitive weights", () => adjacentModel(COAST, { contextSensitive: true }), { width: 70, height: 40 }],
    ["a learned model", () => learn(COAST, { novelty: 0.2, symmetry: 2 }), { width: 70, height: 40 }],
    [
      "context-sensitive windows",
      () => overlappingModel(COAST, { n: 2, contextSensitive: true }),
      { width: 70, height: 40 },
    ],
    ["hexagons", () => adjacentModel(COAST, { topology: "hex" }), {}],
    ["eight neighbours", () => adjacentModel(COAST, { topology: "eight" }), {}],
    ["layers", () => free(["a", "b"], "cube"), { depth: 3 }],
    [
      "windows with ground",
      () => overlappingModel([[["g"]], [["a"]], [["a"]]], { n: { x: 1, y: 1, z: 2 }, ground: true }),
      { depth: 4 },
    ],
    ["256 tiles with numbers for names", () => free(numbers(256)), {}],
    ["300 tiles", () => free(numbers(300)), {}],
    ["odd names", () => free(["__proto__", "=1+1", '<b>&"', "雪"]), { seed: "雪 fall" }],
    ["one cell", () => pipes, { width: 1, height: 1 }],
    [
      "a background map",
      () => pipes,
      { background: solve(pipes, { width: 6, height: 6, seed: 1, periodic: true }).map },
    ],
    ["a piece across four chunks", () => pipes, { constraints: [keep(room, { x: 61, y: 62 })] }],
    [
      "a piece that breaks the rules",
      () => adjacentModel(COAST),
      {
        constraints: [
          keep(
            ["LLLL", "LSSL", "LLLL"].map((row, y) => (y === 1 ? "LSLL" : row)),
            { x: 62, y: 63 },
          ),
        ],
      },
    ],
    [
      "constraints",
      () => free(["a", "b", "c", "d"]),
      {
        blockSize: 64,
        background: "a",
        constraints: [
          pin("b", { x: 64, y: 64 }),
          ban("d", { x: 50, y: 0, width: 30, height: 90 }),
          minDistance("c", 3),
          maxRun("b", 2),
          weigh("d", [[1, 5]], { x: 0, y: 0, width: 150, height: 100 }),
        ],
      },
    ],
  ])("%s", async (_, build, options) => {
    const model = build();
    const { store } = await made(model, options);
    const map = await store.read();
    expect(sameCells(map, worldOf(model, { ...SMALL, ...options }))).toBe(true);
    expect(map.tiles.map(({ name, rotation }) => [name, rotation])).toEqual(
      model.tiles.map(({ name, rotation }) => [name, rotation]),
    );
    expect(map.topology).toBe(model.topology.name);
    expect(await store.check()).toMatchObject({ valid: true, problems: [] });
  });
});

test("workers and chunk sizes do not change the cells", async () => {
  const one = await made();
  const two = await made(pipes, { workers: 2 });
  const other = await made(pipes, { chunkSize: 32, seed: "7" });
  expect(contentsOf(two.path)).toEqual(contentsOf(one.path));
  expect(sameCells(await other.store.read(), await one.store.read())).toBe(true);
});

test("any window, shrunk by any amount, shows the cells of the whole", async () => {
  const { store } = await made(free(["a", "b", "c"], "cube"), { depth: 3, chunkSize: 32 });
  const whole = await store.read();
  const span = (length) =>
    fc.tuple(fc.nat(length - 1), fc.nat(length - 1)).map(([a, b]) => [Math.min(a, b), Math.abs(a - b) + 1]);
  const property = fc.asyncProperty(
    span(150),
    span(100),
    span(3),
    fc.constantFrom(1, 1, 2, 7, 45),
    async ([x, width], [y, height], [z, depth], shrink) => {
      const map = await store.read({ x, y, z, width, height, depth }, { shrink });
      const cells = [];
      for (let layer = z; layer < z + depth; layer++)
        for (let row = y; row < y + height; row += shrink)
          for (let column = x; column < x + width; column += shrink)
            cells.push(whole.cells[column + 150 * (row + 100 * layer)]);
      expect(sameCells(map, { width: Math.ceil(width / shrink), cells })).toBe(true);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
  await expect(store.read({ x: 140, y: 0, width: 11, height: 1 })).rejects.toThrow(
    "outside the store, which is 150×100×3",
  );
});

test("the files are those of a Zarr 3 array, and keep the tiles' pictures", async () => {
  const { path, store } = await made();
  expect(JSON.parse(readFileSync(`${path}/zarr.json`))).toEqual({
    zarr_format: 3,
    node_type: "array",
    shape: [100, 150],
    data_type: "uint8",
    chunk_grid: { name: "regular", configuration: { chunk_shape: [64, 64] } },
    chunk_key_encoding: { name: "default", configuration: { separator: "/" } },
    codecs: [
      { name: "bytes", configuration: { endian: "little" } },
      { name: "gzip", configuration: { level: 1 } },
    ],
    fill_value: 255,
    dimension_names: ["y", "x"],
    attributes: expect.objectContaining({
      tilewave: 1,
      seed: 7,
      generator: tilewave.GENERATOR_VERSION,
      tiles: expect.arrayContaining([pipes.tiles[0].name]),
    }),
  });
  const { cells } = worldOf(pipes, SMALL);
  const corner = Array.from({ length: 64 * 64 }, (_, at) => {
    const [x, y] = [128 + (at % 64), 64 + (at >> 6)];
    return x < 150 && y < 100 ? cells[x + 150 * y] : 255;
  });
  expect([...gunzipSync(readFileSync(`${path}/c/1/2`))]).toEqual(corner);
  expect([...store.tiles[1].image.data]).toEqual([...pipes.tiles[1].image.data]);
});

describe("damage is reported when it is read, and mended by generating again", () => {
  const change = (edit) => (file) => writeFileSync(file, edit(readFileSync(file)));
  test.each([
    ["a missing file", rmSync, "missing"],
    ["an empty file", change(() => ""), "damaged"],
    ["a file cut short", change((bytes) => bytes.subarray(0, -3)), "damaged"],
    ["zeros", change((bytes) => bytes.fill(0)), "damaged"],
    ["one flipped bit", change((bytes) => ((bytes[900] ^= 4), bytes)), "damaged"],
    ["the chunk next door", (file) => copyFileSync(file.replace(/1$/, "0"), file), "another place"],
    ["too few cells", change(() => gzipSync(Buffer.alloc(100))), "it has 100 cells"],
    ["too many cells", change(() => gzipSync(Buffer.alloc(1 << 22))), "damaged"],
    ["a number that is no tile", (file) => editChunk(file, (cells) => (cells[5] = 200)), "holds 200"],
  ])("%s", async (_, damage, cause) => {
    const { path, store } = await made();
    const before = contentsOf(path);
    damage(`${path}/c/0/1`);
    await expect(store.read()).rejects.toThrow(new RegExp(`64×64 at 64,0.*${cause}`));
    expect((await store.read({ x: 0, y: 0, width: 64, height: 100 })).width).toBe(64);
    expect(await store.check()).toMatchObject({
      valid: false,
      unreadable: 1,
      broken: 0,
      problems: [{ at: { x: 64, y: 0 } }],
    });
    expect(await generateStore(path, pipes, SMALL)).toEqual({ seed: 7, chunks: 6, made: 1 });
    expect(contentsOf(path)).toEqual(before);
  });
});

describe("the check finds what verify finds in the whole map, at seams too", () => {
  test.each([
    ["squares", () => pipes],
    ["hexagons", () => adjacentModel(COAST, { topology: "hex" })],
    ["windows", () => overlappingModel(COAST, { n: 3 })],
  ])("%s", async (_, build) => {
    const model = build();
    const { path, store } = await made(model, { width: 70, height: 70, chunkSize: 32 });
    editChunk(`${path}/c/1/1`, (cells) =>
      cells.forEach((tile, at) => at % 31 === 0 && (cells[at] = (tile + 1) % model.tiles.length)),
    );
    const expected = tilewave.verify(model, await store.read()).map(({ message }) => message);
    const { problems, broken } = await store.check();
    expect(broken).toBeGreaterThan(0);
    expect(problems.map(({ message }) => message).sort()).toEqual(expected.sort());
  });

  test("constraints", async () => {
    const { path, store } = await made(free(["a", "b"]), {
      constraints: [pin("b", { x: 70, y: 0 }), keep(["b"], { x: 72, y: 0 })],
    });
    editChunk(`${path}/c/0/1`, (cells) => cells.fill(0));
    expect((await store.check()).problems.map(({ message }) => message)).toEqual([
      'at 70,0: pin("b" at 70,0) does not hold',
      "at 72,0: keep(1×1 at 72,0) does not hold",
    ]);
  });
});

describe("the check on several threads", () => {
  const built = createRequire(import.meta.url)("../../dist/store.cjs");

  /** A store with more breaches than are listed, a constraint that fails and a missing chunk. */
  async function spoilt() {
    const { path } = await made(pipes, { chunkSize: 32, constraints: [ban("cross")] });
    for (const key of ["0/1", "1/3", "2/0", "2/2"])
      editChunk(`${path}/c/${key}`, (cells) => cells.forEach((_, at) => (cells[at] = (at * at) % pipes.tiles.length)));
    rmSync(`${path}/c/0/0`);
    const store = await built.openStore(path);
    const expected = await store.check({ workers: 1 });
    expect(expected).toMatchObject({ unreadable: 1, problems: { length: 1000 } });
    return { store, expected };
  }

  function onEachWorker(listener) {
    process.on("worker", listener);
    onTestFinished(() => process.off("worker", listener));
  }

  test("gives the same report, and every thread has a part in it", async () => {
    const { store, expected } = await spoilt();
    const answering = new Set();
    onEachWorker((worker) => worker.on("message", () => answering.add(worker)));
    const progress = [];
    expect(await store.check({ workers: 3, onProgress: (done) => progress.push(done) })).toEqual(expected);
    expect(answering.size).toBe(2);
    expect(progress).toEqual(Array.from({ length: 20 }, (_, chunk) => (chunk + 1) / 20));
  });

  test("takes over from a thread that dies", async () => {
    const { store, expected } = await spoilt();
    onEachWorker((worker) => worker.terminate());
    expect(await store.check({ workers: 3 })).toEqual(expected);
  });

  test("stops when it is aborted", async () => {
    const { store } = await made();
    const controller = new AbortController();
    const onProgress = () => controller.abort(new Error("enough"));
    await expect(store.check({ workers: 2, signal: controller.signal, onProgress })).rejects.toThrow("enough");
  });
});

test("a run that was aborted continues with its own seed and chunk size", async () => {
  const at = scratch();
  const controller = new AbortController();
  const size = { width: 200, height: 200, workers: 1 };
  const onProgress = (done) => done > 0.2 && controller.abort("enough");
  await expect(
    generateStore(at("a.zarr"), pipes, { ...size, chunkSize: 32, signal: controller.signal, onProgress }),
  ).rejects.toBe("enough");
  const found = chunksIn(at("a.zarr"));
  expect(found).toBeLessThan(49);
  writeFileSync(at("a.zarr/.tilewave-4321-k9zx.tmp"), "half");
  const { seed, made } = await generateStore(at("a.zarr"), pipes, size);
  expect(made).toBe(49 - found);
  expect(existsSync(at("a.zarr/.tilewave-4321-k9zx.tmp"))).toBe(false);
  expect(sameCells(await (await openStore(at("a.zarr"))).read(), worldOf(pipes, { ...size, seed }))).toBe(true);
});

test("a store that was made otherwise is not continued, but can be read", async () => {
  const { path } = await made();
  rmSync(`${path}/c/1/1`);
  async function refuses(reason, options, model = pipes) {
    const before = contentsOf(path);
    await expect(generateStore(path, model, { ...SMALL, ...options })).rejects.toThrow(reason);
    expect(contentsOf(path)).toEqual(before);
    expect((await (await openStore(path)).read({ x: 0, y: 0, width: 9, height: 9 })).cells).toHaveLength(81);
  }
  await refuses("the seed 7, not 8", { seed: 8 });
  await refuses("another model", {}, examples.kingdom.model());
  await refuses("another model", {}, { ...pipes, weights: pipes.weights.map((weight, tile) => weight + tile) });
  await refuses("other constraints", { constraints: [weigh(pipes.tiles[0].name, 2)] });
  await refuses("the size 150×100, not 150×101", { height: 101 });
  await refuses("the chunk size 64, not 32", { chunkSize: 32 });
  editMetadata(path, ({ attributes }) => (attributes.probe = "0"));
  await refuses("makes other cells");
  editMetadata(path, ({ attributes }) => (attributes.generator = 99));
  await refuses("generator version 99");
});

test("bad input is refused before anything is written", async () => {
  const at = scratch({ "file.zarr": "mine", "notes.zarr/a.txt": "mine" });
  const before = contentsOf(at());
  const refuses = (name, options, cause) =>
    expect(generateStore(at(name), pipes, { ...SMALL, ...options })).rejects.toThrow(cause);
  await refuses("file.zarr", {}, "a store is a folder");
  await refuses("notes.zarr", {}, "not empty");
  await refuses("a.zarr", { width: 0 }, "width must be");
  await refuses("a.zarr", { workers: 0 }, "workers must be");
  await refuses("a.zarr", { chunkSize: 100 }, "chunkSize must be one of");
  await refuses("a.zarr", { periodic: true }, 'unknown key "periodic"');
  await refuses("a.zarr", { width: 2 ** 40, height: 2 ** 40 }, "more than the limit");
  await refuses("a.zarr", { constraints: [border(pipes.tiles[0].name)] }, "cannot take border");
  await refuses("a.zarr", { constraints: [weigh(pipes.tiles[0].name, () => 1)] }, "a function cannot be kept");
  await expect(openStore(at("a.zarr"))).rejects.toThrow("there is no store here");
  expect(contentsOf(at())).toEqual(before);
});

test("metadata that is foreign, newer or damaged is refused with the cause", async () => {
  const { path } = await made();
  const sound = readFileSync(`${path}/zarr.json`);
  for (const [edit, cause] of [
    [({ attributes }) => (attributes.tilewave = 2), "update tilewave"],
    [(metadata) => delete metadata.attributes, "not a store that tilewave made"],
    [({ codecs }) => (codecs[1].name = "zstd"), 'codecs[1].name must be "gzip"'],
    [(metadata) => (metadata.data_type = "uint16"), 'must be "uint8"'],
    [({ attributes }) => attributes.tiles.pop(), "the legend does not match"],
    [({ attributes }) => (attributes.legend.map.tiles[0].image = "a.png"), "cannot refer to a file"],
  ]) {
    writeFileSync(`${path}/zarr.json`, sound);
    editMetadata(path, edit);
    await expect(openStore(path)).rejects.toThrow(cause);
  }
});

// Never make these files anew: they stand for the stores that people have.
test("a store of version 1 opens whole", async () => {
  const store = await openStore(new URL("fixtures/v1.zarr", import.meta.url));
  expect(store).toMatchObject({ width: 36, height: 3, depth: 1, seed: "frozen", generator: 1, topology: "square" });
  const map = await store.read();
  expect(namesOf(map).map((row) => row.join(" "))).toEqual(
    readFileSync(new URL("fixtures/v1.txt", import.meta.url), "utf8")
      .trim()
      .split(/\r?\n/),
  );
  expect(store.tiles[0]).toMatchObject({ name: "grass", color: "#44aa44ff", data: { cost: 2 } });
  expect([...store.tiles[1].image.data]).toEqual([9, 8, 7, 255]);
  expect(await store.check()).toMatchObject({ valid: true, chunks: 2 });
});

test.each([
  ["v1-contexts.zarr", 1],
  ["v1-examples.zarr", 0.25],
])("the store %s opens with its examples", async (name, novelty) => {
  const url = new URL(`fixtures/${name}/`, import.meta.url);
  expect(await (await openStore(url)).check()).toMatchObject({ valid: true, chunks: 1 });
  const { model } = await readRecipe(name, JSON.parse(readFileSync(new URL("zarr.json", url))).attributes.model);
  const { grids } = learn(COAST).examples;
  expect(model.examples).toMatchObject({ grids, novelty, upright: false });
});
