// Written maps go through the parser that Phaser uses for `load.tilemapTiledJSON`.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";
import { solve } from "tilewave";
import { writeTmj } from "tilewave/formats";
import { examples } from "tilewave/gallery";
import { load, loadDraft, loadMap, save } from "tilewave/node";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { project } from "../cli/run.js";
import { CORPUS, namesOf, png, scratch, textOf } from "../support/files.js";
import { layer, picture, tmx } from "./tiled-fixtures.js";

const require = createRequire(import.meta.url);
const inPhaser = (path) => join(require.resolve("phaser/package.json"), "../src", path);
// This module probes the browser as it loads, and the parser does not use what it finds.
require.cache[inPhaser("device/index.js")] = { exports: {}, loaded: true };
const parseTiled = require(inPhaser("tilemaps/parsers/tiled/ParseJSONTiled.js"));

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** Phaser only warns of what it skips. */
function parsed(json, allowed = /^$/) {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const map = parseTiled("map", json, false);
  expect(warn.mock.calls.filter(([message]) => !allowed.test(message))).toEqual([]);
  return map;
}

const indexesOf = ({ data }) => data.map((row) => row.map(({ index }) => index));

const FILES = {
  "art/t.png": png(picture(21, 21)),
  "art/t.tsx": `<tileset version="1.10" name="t" tilewidth="4" tileheight="4" margin="1" spacing="1"><image source="t.png" width="21" height="21"/>
<tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>`,
  "in.tmx": tmx(2, 1, `<tileset firstgid="1" source="art/t.tsx"/>${layer([[2, 6]])}`, { version: "1.0" }),
};

test("a tile set file is embedded with its picture, gaps and properties", async () => {
  // Tiled does not need the size of the picture, and Phaser does.
  const at = scratch({ ...FILES, "art/t.tsx": FILES["art/t.tsx"].replace(' width="21" height="21"', "") });
  const map = await loadMap(at("in.tmx"));
  await save(at("out/map.tmj"), map);
  expect(readFileSync(at("out/map.tmj"), "utf8")).toBe(textOf(writeTmj(map, { name: at("out/map.tmj") })));
  const json = readJson(at("out/map.tmj"));
  expect(json.tilesets[0].image).toBe("../art/t.png");
  const { layers, tilesets } = parsed(json);
  expect(indexesOf(layers[0])).toEqual([[2, 6]]);
  expect(layers[0].data[0][0].properties).toEqual({ solid: true });
  expect(tilesets[0].getTileTextureCoordinates(6)).toEqual({ x: 6, y: 6 });
  expect(namesOf(await loadMap(at("out/map.tmj")))).toEqual(namesOf(map));
});

describe("instances of templates", () => {
  const rich = fileURLToPath(new URL("fixtures/templates/rich.tmx", import.meta.url));
  const objectsOf = (path) => parsed(readJson(path)).objects[0].objects;
  const chest = { name: "chest", type: "Chest", gid: 4, width: 8, height: 8 };

  test("are embedded, also by way of a saved map and in a completed draft", async () => {
    const [at, map, model] = [scratch(), await loadMap(rich), await load(rich)];
    await save(at("saved.json"), map);
    const { constraints, complete } = await loadDraft(rich, model);
    const completed = complete(solve(model, { width: 8, height: 6, seed: 1, constraints }).map);
    for (const each of [map, await loadMap(at("saved.json")), completed]) {
      await save(at("a.tmj"), each);
      const [first, second, key] = objectsOf(at("a.tmj"));
      const properties = [
        { name: "gold", value: 5 },
        { name: "key", value: key.id },
      ];
      expect([first, second]).toMatchObject([
        { ...chest, properties },
        { ...chest, properties },
      ]);
      expect(readFileSync(at("a.tmj"), "utf8")).not.toContain('"template');
    }
    await save(at("a.tmx"), map);
    expect(readFileSync(at("a.tmx"), "utf8").match(/ template="/g)).toHaveLength(2);
  });

  test("keep what they state themselves, and bring the tile set of their template", async () => {
    const gold = (value) => `<properties><property name="gold" type="int" value="${value}"/></properties>`;
    const things = `<objectgroup name="o"><object id="1" template="a.tx" name="mine" x="0" y="4">${gold(9)}</object></objectgroup>`;
    const at = scratch({
      ...FILES,
      "art/u.tsx": FILES["art/t.tsx"].replace('name="t"', 'name="u"'),
      "a.tx": `<template><tileset firstgid="1" source="art/u.tsx"/><object name="a" gid="3" width="4" height="4">${gold(5)}</object></template>`,
      "in.tmx": FILES["in.tmx"].replace("</map>", `${things}</map>`),
    });
    await save(at("a.tmj"), await loadMap(at("in.tmx")));
    const { firstgid } = readJson(at("a.tmj")).tilesets.find(({ name }) => name === "u");
    expect(objectsOf(at("a.tmj"))).toMatchObject([{ name: "mine", gid: firstgid + 2, properties: [{ value: 9 }] }]);
  });
});

test("tilesets says whether to embed or refer, for both formats", async () => {
  const { at, run } = project(FILES);
  const map = await loadMap(at("in.tmx"));
  await save(at("api.tmj"), map, { tilesets: "refer" });
  expect(run("generate in.tmx -s 2x1 --tilesets refer -o cli.tmj").status).toBe(0);
  for (const name of ["api.tmj", "cli.tmj"])
    expect(readJson(at(name)).tilesets).toEqual([{ firstgid: 1, source: "art/t.tsx" }]);
  await save(at("usual.tmx"), map);
  await save(at("embedded.tmx"), map, { tilesets: "embed" });
  expect(readFileSync(at("usual.tmx"), "utf8")).toContain('source="art/t.tsx"');
  expect(readFileSync(at("embedded.tmx"), "utf8")).toContain('<image source="art/t.png"');
  await expect(save(at("bad.tmj"), map, { tilesets: "link" })).rejects.toThrow("tilesets must be");
});

test("a saved map that knows a tile set only by its path is embedded from the file", async () => {
  const at = scratch(FILES);
  await save(at("map.json"), await loadMap(at("in.tmx")));
  const saved = readJson(at("map.json"));
  saved.tiledLayouts[0].tilesets = [
    { firstgid: 1, source: "art/t.tsx", name: "t", image: "art/t.png", tilewidth: 4, tileheight: 4 },
  ];
  writeFileSync(at("map.json"), JSON.stringify(saved));
  await save(at("map.tmj"), await loadMap(at("map.json")));
  expect(parsed(readJson(at("map.tmj"))).tilesets[0].getTileTextureCoordinates(6)).toEqual({ x: 6, y: 6 });
});

test("the compressed layers of a filled map are not skipped", async () => {
  const packed = deflateSync(Uint32Array.of(0, 9)).toString("base64");
  const roof = `<layer name="Roof" width="2" height="1"><data encoding="base64" compression="zlib">${packed}</data></layer>`;
  const at = scratch({
    ...FILES,
    "draft.tmx": tmx(2, 1, `<tileset firstgid="1" source="art/t.tsx"/>${layer([[2, 0]])}${roof}`),
  });
  const model = await load(at("in.tmx"));
  const draft = await loadDraft(at("draft.tmx"), model);
  await save(at("map.tmj"), draft.complete(solve(model, { width: 2, height: 1, constraints: draft.constraints }).map));
  expect(parsed(readJson(at("map.tmj"))).layers.map(indexesOf)).toEqual([[[2, 6]], [[-1, 9]]]);
});

test("a Wang set in a file of its own gives a map that Phaser loads", () => {
  const { at, run } = project();
  const input = fileURLToPath(new URL("../cli/inputs/external-tileset/one.tsx", import.meta.url));
  expect(run("generate -s 2x2 -o map.tmj", input).status).toBe(0);
  expect(parsed(readJson(at("map.tmj"))).layers.map(indexesOf)).toEqual([Array(2).fill([1, 1])]);
});

test("so does art that did not come from Tiled", () => {
  const { map } = solve(examples.terrain.model(), { width: 5, height: 4, seed: 1 });
  const { layers } = parsed(JSON.parse(textOf(writeTmj(map))));
  expect(layers[0].data.flat().map(({ properties }) => properties.name)).toEqual(
    Array.from(map.cells, (tile) => map.tiles[tile].name),
  );
});

describe.skipIf(!CORPUS)("the corpus", () => {
  const maps = CORPUS ? readdirSync(CORPUS, { recursive: true }).filter((path) => path.endsWith(".tmx")) : [];

  test.each(maps)("%s gives a map that Phaser loads", async (path) => {
    const at = scratch();
    await save(at("map.tmj"), solve(await load(join(CORPUS, path)), { width: 9, height: 8, seed: 1 }).map);
    const json = readJson(at("map.tmj"));
    const tileLayers = ({ layers = [] }) =>
      layers.flatMap((each) => (each.type === "tilelayer" ? each : tileLayers(each)));
    expect(parsed(json, /^Image tile area not tile size multiple/).layers).toHaveLength(tileLayers(json).length);
  });
});
