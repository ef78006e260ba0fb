import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import Ajv from "ajv/dist/2020.js";
import { adjacentModel, learn, overlappingModel, solve } from "tilewave";
import { jsonSchema, readJob, writeRules, writeSavedMap } from "tilewave/formats";
import { load, save } from "tilewave/node";
import { describe, expect, test } from "vitest";
import { memoryFiles, namesOf, picture, png, scratch, textOf } from "../support/files.js";

const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
const LAKE = readFileSync(fixture("v1/lake.txt"), "utf8");
const HILL = ["....", ".#..", "####"];
const LAYERS = [
  ["###", "###"],
  [".#.", "..."],
].map((rows) => rows.map((row) => [...row]));
const VOXELS = readFileSync(new URL("../cli/fixtures/towers.vox", import.meta.url));

describe("the model of a sample", () => {
  const files = memoryFiles({
    "a.png": png(picture("rrgg", "rrgg", "bbrr", "bbrr")),
    "a.csv": "1,2\n2,1",
    "a.txt": HILL.join("\n"),
    "a.vox": VOXELS,
  });
  const read = async (paths, options) => (await readJob(paths, files, options)).model;

  test.each([
    ["a.png", {}, "overlapping"],
    ["a.png", { model: "learned" }, "learned"],
    ["a.png", { novelty: 0 }, "learned"],
    ["a.png", { topology: "eight" }, "adjacent"],
    ["a.png", { tileSize: 2 }, "learned"],
    ["a.png", { tileSize: 2, model: "adjacent" }, "adjacent"],
    ["a.csv", {}, "learned"],
    ["a.txt", { symmetry: 2, periodicInput: true, topology: "eight" }, "learned"],
    ["a.txt", { weights: { "#": 1 } }, "adjacent"],
    ["a.txt", { contextSensitive: true }, "adjacent"],
    ["a.txt", { n: 2 }, "overlapping"],
    ["a.txt", { ground: true }, "overlapping"],
    ["a.vox", {}, "learned"],
    ["a.vox", { weights: {} }, "overlapping"],
    [["a.vox", "a.vox"], { upright: true }, "learned"],
  ])("%s with %j is %s", async (paths, options, kind) => expect((await read(paths, options)).kind).toBe(kind));

  test("takes the options of learn, and they suit no other model", async () => {
    const options = { novelty: 0.1, upright: false };
    expect(await read("a.txt", options)).toEqual(learn(HILL, options));
    await expect(read("a.txt", { n: 2, novelty: 1 })).rejects.toThrow('"novelty" does not apply to the overlapping');
    await expect(read("a.txt", { model: "learned", n: 2 })).rejects.toThrow('"n" does not apply to the learned');
  });

  test("wraps and turns only for pixels, or when asked", async () => {
    const plain = { n: 2, symmetry: 1, periodicInput: false };
    const texture = { n: 2, symmetry: 8, periodicInput: true };
    expect(await read("a.txt", { n: 2 })).toEqual(overlappingModel(HILL, plain));
    expect(await read("a.txt", texture)).toEqual(overlappingModel(HILL, texture));
    expect(await read("a.vox", { n: 2 })).toEqual(await read("a.vox", plain));
    expect(await read("a.png", { n: 2 })).toEqual(await read("a.png", texture));
  });
});

describe("jobs", () => {
  test("of version 1 keep the models that they meant", async () => {
    expect(await load(fixture("v1/sample-file.json"))).toEqual(adjacentModel(LAKE));
    expect(await load(fixture("v1/sample-file.json"), { n: 2 })).toEqual(overlappingModel(LAKE, { n: 2 }));
    expect(await load(fixture("v1/windows.json"))).toEqual(overlappingModel(HILL, { n: 2 }));
    const job = JSON.stringify({ tilewave: 1, model: { type: "file", path: "a.vox" } });
    expect((await readJob("a.json", memoryFiles({ "a.json": job, "a.vox": VOXELS }))).model.kind).toBe("overlapping");
  });

  test("of version 2 have the defaults of load", async () => {
    expect(await load(fixture("v2/sample-file.json"))).toEqual(learn(LAKE));
    expect(await load(fixture("v2/learned.json"))).toEqual(learn(HILL, { novelty: 0.25, upright: false, symmetry: 2 }));
    expect(await load(fixture("v2/windows.json"))).toEqual(
      overlappingModel(HILL, { n: 2, symmetry: 1, periodicInput: false }),
    );
  });

  test("of version 2 fit the published schema", () => {
    const fits = new Ajv({ strictTuples: false, allowUnionTypes: true }).compile(jsonSchema());
    for (const name of readdirSync(fixture("v2")))
      expect(fits(JSON.parse(readFileSync(fixture(`v2/${name}`)))), name).toBe(true);
  });
});

describe("saved rules with examples", () => {
  const numbered = LAKE.trim()
    .split("\n")
    .map((row) => Array.from(row, (tile) => ({ L: 30, C: 4, S: 11 })[tile]));

  test.each([
    ["text", () => learn(LAKE, { novelty: 0.2 })],
    ["numbers for names", () => learn(numbered)],
    ["a side view, mirrored", () => learn(HILL, { upright: true, symmetry: 2, periodicInput: { x: true } })],
    ["hexagons", () => learn(LAKE, { topology: "hex" })],
    ["layers", () => learn(LAYERS)],
    ["context-sensitive pairs", () => adjacentModel(numbered, { contextSensitive: true, weights: { 11: 9 } })],
    ["context-sensitive windows", () => overlappingModel(LAKE, { n: 2, contextSensitive: true })],
  ])("of %s give the same maps", async (_, make) => {
    const [model, path] = [make(), scratch()("rules.json")];
    await save(path, model);
    const loaded = await load(path);
    expect(loaded.examples).toEqual(model.examples);
    for (const seed of [1, 2, 3]) {
      const options = { width: 20, height: 14, depth: model.examples.grids[0].depth, seed };
      expect(namesOf(solve(loaded, options).map)).toEqual(namesOf(solve(model, options).map));
    }
  });

  test("of version 2 open whole", async () => {
    const model = await load(fixture("v2/rules.json"));
    expect([model.kind, ...model.tiles.map(({ name }) => name)]).toEqual(["learned", "7", "2", "1"]);
    expect(model.examples).toMatchObject({
      novelty: 0.75,
      upright: true,
      grids: [{ width: 3, height: 3, depth: 1, periodic: false, cells: Int32Array.of(0, 0, 1, 0, -1, 1, 2, 2, 2) }],
    });
    const options = { n: { x: 2, y: 1 }, periodicInput: false, contextSensitive: true };
    expect(await load(fixture("v2/patterns.json"))).toEqual(overlappingModel(["aab", "abb"], options));
  });

  test("take options", async () => {
    const read = (options) => load(fixture("v2/rules.json"), options);
    expect((await read({ novelty: 0, upright: false })).examples).toMatchObject({ novelty: 0, upright: false });
    expect([...(await read({ subset: ["1", "2"] })).examples.grids[0].cells]).toEqual([-1, -1, 0, -1, -1, 0, 1, 1, 1]);
    expect(await read({ model: "tiled" })).not.toHaveProperty("examples");
    await expect(read({ novelty: 2 })).rejects.toThrow("novelty must be a number from 0 to 1");
  });

  test.each([
    [(examples) => (examples.tiles[1] = "9"), 'model.examples.tiles[1] names the tile "9"'],
    [(examples) => (examples.grids[0].cells[2][0] = 3), "grids[0].cells[2][0] must be the index of a tile"],
    [(examples) => examples.grids[0].cells.pop(), "grids[0].cells must have 3 rows"],
    [(examples) => (examples.grids[0].depth = 2), "grids[0].depth must be 1 for a flat model"],
    [(examples) => examples.grids[0].cells.forEach((row) => row.fill(-1)), "must hold some tile"],
    [(examples) => (examples.novelty = 2), "novelty must be at most 1"],
  ])("are refused with fault %#", async (damage, message) => {
    const rules = JSON.parse(readFileSync(fixture("v2/rules.json")));
    damage(rules.model.examples);
    await expect(readJob("a.json", memoryFiles({ "a.json": JSON.stringify(rules) }))).rejects.toThrow(message);
  });

  test("are the only files that are written as version 2", () => {
    const { map } = solve(learn(LAKE), { width: 2, height: 2 });
    const outputs = [writeRules(learn(LAKE)), writeRules(adjacentModel(LAKE)), writeSavedMap(map)];
    expect(outputs.map((output) => JSON.parse(textOf(output)).tilewave)).toEqual([2, 1, 1]);
  });
});
