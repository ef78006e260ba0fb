import { readdirSync, readFileSync, renameSync } from "node:fs";
import { fileURLToPath } from "node:url";
import Ajv from "ajv/dist/2020.js";
import { adjacentModel, overlappingModel, solve, tiledModel, verify } from "tilewave";
import { connected, count, keep, mask, maxRun, minDistance, mirror, weigh } from "tilewave";
import { jsonSchema, readJob, readMap, writeSavedMap } from "tilewave/formats";
import { examples } from "tilewave/gallery";
import { load, loadJob, loadMap, save } from "tilewave/node";
import { describe, expect, test } from "vitest";
import { CLASSIC } from "../support/classic.js";
import { memoryFiles, namesOf, pairsOf, picture, SAVED_FORMS, scratch, textOf } from "../support/files.js";

const fixture = (name) => fileURLToPath(new URL(`fixtures/v1/${name}`, import.meta.url));
const published = JSON.parse(readFileSync(new URL("../../schema.json", import.meta.url)));
const fitsSchema = new Ajv({ strictTuples: false, allowUnionTypes: true }).compile(published);
const expectToFit = (path) =>
  expect(fitsSchema(JSON.parse(readFileSync(path))), JSON.stringify(fitsSchema.errors)).toBe(true);

describe("the published schema", () => {
  test("is the one that the reader checks; `npm run schema` writes it", () => expect(published).toEqual(jsonSchema()));

  test("takes the fixtures, and refuses a misspelt key", () => {
    for (const name of readdirSync(fixture(""))) if (name.endsWith(".json")) expectToFit(fixture(name));
    expect(fitsSchema({ tilewave: 1, model: { type: "tiled", tiles: { a: { wieght: 1 } } } })).toBe(false);
  });
});

describe("files of version 1", () => {
  test("a tile set", async () => {
    const model = await load(fixture("tileset.json"));
    const upright = { rotation: 0, flipped: false };
    expect(model.earlierOrder.map((tile) => model.tiles[tile])).toEqual([
      { ...upright, name: "grass", color: "#44aa44ff", data: { cost: 1 } },
      { ...upright, name: "road", image: picture("rr", "bb") },
      { ...upright, name: "road", rotation: 90, image: picture("br", "br") },
      { ...upright, name: "pond", image: picture("bw", "wb") },
      { ...upright, name: "__proto__", image: picture("ggbw", "ggwb") },
    ]);
    expect([...model.weights]).toEqual([0, 4, 1, 1, 0.5]);
    expect(pairsOf(model).filter((pair) => pair.includes(" east "))).toEqual([
      ...["grass east grass", "grass east pond", "grass east road/90", "pond east grass", "pond east pond"],
      ...["road east road", "road/90 east grass"],
    ]);
    expect((await load(fixture("tileset.json"), { subset: "dry" })).tiles).toHaveLength(3);
  });

  test("a job", async () => {
    const { model, options } = await loadJob(fixture("job.json"));
    expect(options).toMatchObject({ width: 9, height: 7, periodic: { x: true }, seed: "meadow", order: "fewest" });
    expect(options).toMatchObject({ propagation: "full", fallback: "grass" });
    const { status, map } = solve(model, options);
    const rows = namesOf(map);
    expect([status, rows[3][4]]).toEqual(["solved", "pond"]);
    expect(new Set([...rows[0], ...rows[6], ...rows.flatMap((row) => row.slice(0, 3))])).toEqual(new Set(["grass"]));
    expect(rows.join()).not.toContain("road");
  });

  test("constraints", async () => {
    const { model, options } = await loadJob(fixture("constraints.json"));
    const points = [
      { x: 0, y: 6 },
      { x: 8, y: 6 },
    ];
    expect(options.constraints).toEqual([
      mask([".#######.", ...Array(6).fill("#########")]),
      keep(["###"], { x: 3, y: 0 }),
      count("k", { min: 2, max: 2, area: { x: 0, y: 0, width: 9, height: 7 } }),
      connected({ ".": ["north", "east", "south", "west"] }, { points, loops: true, deadEnds: true }),
      minDistance("k", 3, { from: ["k"] }),
      maxRun(["#"], 3, { along: ["south"] }),
      mirror("x", { pairs: [] }),
      weigh(".", [[1, 4]]),
    ]);
    expect(verify(model, solve(model, options).map, options)).toEqual([]);
    const inpainting = await loadJob(fixture("inpaint.json"));
    expect(namesOf(solve(inpainting.model, inpainting.options).map)).toEqual([[..."bcab"]]);
  });

  test("learned models", async () => {
    const samples = [
      ["....", ".#..", "####"],
      ["..", "##"],
    ];
    const options = { n: 2, symmetry: 2, periodicInput: { x: true }, ground: true, weights: { "#": 3 } };
    expect(await load(fixture("learned.json"))).toEqual(overlappingModel({ samples }, options));
    expect((await load(fixture("learned.json"), { n: 1, ground: false })).window.width).toBe(1);
    const hex = await load(fixture("hex.json"));
    expect([hex.topology.name, ...pairsOf(hex)]).toEqual(["hex", "0 east 1", "1 west 0"]);
  });

  test("a graph", async () => {
    const { model, options } = await loadJob(fixture("graph.json"));
    expect(namesOf(solve(model, options).map)).toEqual([["day", "night", "day"]]);
  });

  test("patterns", async () => {
    const model = await load(fixture("patterns.json"));
    expect([...model.weights]).toEqual([3, 1]);
    expect(namesOf(solve(model, { width: 2, height: 3 }).map).join(" ")).toBe("sky,sky sky,sky rock/90,rock/90");
  });

  test("a saved map", async () => {
    const map = await loadMap(fixture("map.json"));
    expect(map).toMatchObject({ width: 3, height: 1, depth: 2, topology: "cube" });
    expect(map.get(0, 0, 0)).toEqual({
      name: "wall",
      rotation: 270,
      flipped: true,
      color: "#808080ff",
      data: { solid: true },
    });
    expect(map.get(0, 0, 1)).toMatchObject({ name: "雪", image: picture("w") });
    expect([...map.cells]).toEqual([1, 1, 0, 2, 0, 0]);
  });
});

describe("reading", () => {
  const tileset = readFileSync(fixture("tileset.json"), "utf8");
  const files = { ...CLASSIC, "sheet.png": readFileSync(fixture("sheet.png")) };
  const read = (text) => readJob("a.json", memoryFiles({ ...files, "a.json": text }));
  const keywords = /"(tilewave|model|type|tiled|tiles|weight|image|width|sockets|north|east|rules|rotation|square)"/g;

  test.each([
    ...Object.entries(SAVED_FORMS),
    ["keywords in capitals", (text) => text.replace(keywords, (word) => word.toUpperCase()).replace('"I"', '" i "')],
    ["comments and trailing commas", (text) => text.replace('"weight": 0 ', '/* rare */ "weight": 0, // never\n')],
  ])("gives the same with %s", async (_, change) => expect(await read(change(tileset))).toEqual(await read(tileset)));

  test("takes its model from a classic tile set", async () => {
    const { model } = await read(
      '{"tilewave":1,"model":{"type":"file","path":"tilesets/Pipes.xml","subset":"No corners"}}',
    );
    expect(model.tiles).toHaveLength(3);
  });

  const withModel = (model, more = "") => `{\n"tilewave": 1,\n"model": {\n${model}\n}${more}}`;
  const withTiles = (tiles, more) => withModel(`"type": "tiled", "tiles": {\n${tiles}\n}`, more);
  test.each([
    ['{"tilewave": 3}', "a.json:1: the file has version 3, and this tilewave reads up to version 2"],
    ['{"tiles": {}}', "a.json: this is neither a Tiled file nor one of tilewave's"],
    ['{"ogmoVersion": "3.4.0", "width": 96, "layers": []}', "a.json: this is a file of Ogmo Editor, which is not read"],
    ['{"tilewidth": 8, "tileswide": 2, "layers": []}', "export its level as a Tiled map or as CSV"],
    ['{\n"tilewave": 1\n"model": 2}', "a.json:3:1: malformed JSON: comma expected"],
    ['{"tilewave": 1, "model": {', "a.json:1:27: malformed JSON: the file ends early"],
    [`[${"[],".repeat(2 ** 22)}0]`, "a.json: 4194305 arrays, objects and keys are more than the limit"],
    [
      withModel(`"type": "tiled", "tiles": ["a"], "rules": [${"0,".repeat(2 ** 21)}0]`),
      "model.rules[0] must be an array",
    ],
    ['{"tilewave": 1}', "a.json:1: model is missing"],
    ["[".repeat(500), "a.json:1: values are nested deeper than the limit of 100"],
    [withModel('"type": "wang"'), 'a.json:4: model.type must be one of "tiled", '],
    [withModel('"type": "file", "path": "a.json"'), "a.json:4: model.path leads in a circle"],
    [withModel('"type": "adjacent", "samples": ["lost.png"]'), "a.json:4: lost.png: there is no such file"],
    [
      withModel('"type": "tiled", "tiles": ["a"],\n"rules": [["a", "b", "east"]]'),
      'a.json:5: model.rules[0] names the tile "b"',
    ],
    [
      withModel('"type": "tiled", "tiles": ["a"],\n"rules": [["a", "a", "left"]]'),
      'a.json:5: model.rules[0] names the side "left"',
    ],
    [withTiles('"a": {},\n"a": {}'), 'a.json:6: the key "a" stands twice'],
    [withTiles('"a": {"wieght": 1}'), 'a.json:5: model.tiles.a has the unknown key "wieght"'],
    [withTiles('"a": {"weight": -1}'), "a.json:5: model.tiles.a.weight must be at least 0, not -1"],
    [withTiles('"a": {"weight": "2"}'), 'a.json:5: model.tiles.a.weight must be a number, not "2"'],
    [withTiles('"a": {"image": 3}'), "a.json:5: model.tiles.a.image must be text or an object, not 3"],
    [
      withTiles('"a": {"image": {"file": "sheet.png", "width": 5, "height": 1}}'),
      "reaches outside sheet.png, which is 4×2",
    ],
    [
      withTiles('"a": {"image": {"rgba": "", "width": 99999, "height": 99999}}'),
      "pixels of tiles are more than the limit",
    ],
    [withTiles('"a": {"color": "red"}'), 'a.json: the color of tile "a"'],
    [
      withTiles('"a": {}', ',\n"constraints": [{"type": "ban", "tiles": "b"}]'),
      'a.json:8: constraints[0] names the tile "b"',
    ],
  ])("refuses bad file %#, with the place and the cause", (text, message) =>
    expect(read(text)).rejects.toThrow(message),
  );

  test.each([
    ["[[0, 0]]", "map.cells must have 2 rows, not 1"],
    ["[[0, 0], [0]]", "map.cells[1] must be an array of 2 numbers"],
    ["[[0, 0], [0, 1]]", "map.cells[1][1] must be the index of a tile"],
  ])("refuses the cells %s", async (cells, message) => {
    const text = `{"tilewave": 1, "map": {"width": 2, "height": 2, "tiles": [{"name": "a"}], "cells": ${cells}}}`;
    await expect(readMap("a.json", memoryFiles({ "a.json": text }))).rejects.toThrow(message);
  });
});

const odd = ["__proto__", "=1+1", '<b>&"', "雪\n", "a@90"];
const MODELS = {
  "tiles with pictures and turned forms": () => examples.pipes.model(),
  "patterns with ground": () => examples.skyline.model(),
  "patterns that wrap under their ground": () =>
    overlappingModel(["....", ".#..", "####"], { n: 2, symmetry: 2, ground: true }),
  "odd names": () => adjacentModel([odd, odd.toReversed()], { periodicInput: true }),
  hexagons: () => adjacentModel(["abba", "baab"], { topology: "hex", periodicInput: true }),
  "patterns in 3D": () =>
    overlappingModel(
      [
        [
          ["a", "b"],
          ["b", "b"],
        ],
        [
          ["b", "a"],
          ["a", "a"],
        ],
      ],
      { n: 2 },
    ),
};

describe.each(Object.entries(MODELS))("%s", (_, make) => {
  const size = (model) => ({ width: 8, height: 6, depth: model.topology.name === "cube" ? 3 : 1, seed: 1 });

  test("come back from a saved map", async () => {
    const model = make();
    const [{ map }, path] = [solve(model, size(model)), scratch()("map.json")];
    await save(path, map, { seed: 1 });
    expectToFit(path);
    const loaded = await loadMap(path);
    expect({ ...loaded, get: 0 }).toEqual({ ...map, get: 0 });
    expect(verify(model, loaded)).toEqual([]);
  });

  test("come back from saved rules, and give the same maps", async () => {
    const [model, path] = [make(), scratch()("rules.json")];
    await save(path, model);
    expectToFit(path);
    const loaded = await load(path);
    const byName = ({ tiles }) => tiles.toSorted((a, b) => a.name.localeCompare(b.name));
    expect(byName(loaded)).toEqual(byName(model));
    expect(loaded.weights).toEqual(model.weights);
    expect(loaded.ground).toEqual(model.ground);
    expect(namesOf(solve(loaded, size(model)).map)).toEqual(namesOf(solve(model, size(model)).map));
  });
});

test("saved rules can be edited in one place", async () => {
  const at = scratch();
  await save(at("rules.json"), adjacentModel(["aab"]));
  const edited = readFileSync(at("rules.json"), "utf8").replace('"east": ["a", "b"]', '"east": ["b"]');
  expect(pairsOf((await readJob("r.json", memoryFiles({ "r.json": edited }))).model)).toEqual(["a east b", "b west a"]);
});

test("rules from a Tiled map keep its tile sets when their folder moves", async () => {
  const at = scratch();
  await save(at("old/level.tmx"), solve(examples.pipes.model(), { width: 9, height: 9, seed: 1 }).map);
  await save(at("old/rules/rules.json"), await load(at("old/level.tmx")));
  renameSync(at("old"), at("new"));
  await save(at("new/next.tmx"), solve(await load(at("new/rules/rules.json")), { width: 3, height: 3, seed: 1 }).map);
  const imageOf = (name) => /<image source="(.+?)"/.exec(readFileSync(at(name), "utf8"))[1];
  expect(imageOf("new/next.tmx")).toBe(imageOf("new/level.tmx"));
});

test("voxel tiles come from a list of files, or stand for the tiles of a tile set", async () => {
  const block = (color) =>
    solve(tiledModel({ topology: "cube", tiles: { a: { color, sockets: 0 } } }), { width: 2, height: 2, depth: 2 }).map;
  const fileWith = (model) => JSON.stringify({ tilewave: 1, model });
  const at = scratch({
    "list.json": fileWith({
      type: "voxels",
      files: ["red.vox", "blue.vox"],
      weights: { red: 3 },
      rules: [["red", "blue", "up"]],
    }),
    "set.json": fileWith({ type: "tiled", topology: "cube", tiles: { brick: { vox: "red.vox", sockets: 0 } } }),
  });
  await save(at("red.vox"), block("#f00"));
  await save(at("blue.vox"), block("#00f"));
  const listed = await load(at("list.json"));
  expect([...listed.weights]).toEqual([3, 1]);
  expect(pairsOf(listed).filter((pair) => pair.includes(" up "))).toEqual([
    "blue up blue",
    "red up blue",
    "red up red",
  ]);
  await save(at("wall.vox"), solve(await load(at("set.json")), { width: 3, height: 1, depth: 2 }).map);
  expect(await loadMap(at("wall.vox"))).toMatchObject({
    width: 6,
    height: 2,
    depth: 4,
    tiles: [{ color: "#ff0000ff" }],
  });
});

test("data that JSON would lose is refused", () => {
  const model = tiledModel({ tiles: { a: { sockets: 1, data: { kinds: new Set() } } } });
  expect(() => textOf(writeSavedMap(solve(model, { width: 1, height: 1 }).map))).toThrow(
    'the data of tile "a" cannot be stored',
  );
});
