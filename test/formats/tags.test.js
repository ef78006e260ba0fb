import { readFileSync, rmSync } from "node:fs";
import { ban, overlappingModel, solve, tiledModel, World } from "tilewave";
import { load, loadJob, loadMap, save } from "tilewave/node";
import { generateStore, openStore } from "tilewave/store";
import { expect, test } from "vitest";
import { project } from "../cli/run.js";
import { picture, png, scratch } from "../support/files.js";
import * as plain from "./tiled-fixtures.js";

const TILESET = `
  <image source="t.png" width="6" height="1"/>
  <tile id="3" type="door"/>
  <tile id="4" class="wall"><properties>
    <property name="solid" type="bool" value="true"/>
    <property name="hot" type="bool" value="false"/>
    <property name="note" value="true"/>
  </properties></tile>
  <wangsets><wangset name="Ground" type="corner" tile="-1">
    <wangcolor name="Grass" color="#00ff00" tile="-1" probability="1"/>
    <wangcolor name="Water" color="#0000ff" tile="-1" probability="1"/>
    <wangtile tileid="0" wangid="2,1,0,1,0,1,0,1"/>
    <wangtile tileid="1" wangid="0,2,0,2,0,1,0,1"/>
    <wangtile tileid="2" wangid="0,2,0,2,0,2,0,2"/>
  </wangset></wangsets>`;
const layer = (name, cells) =>
  `<layer name="${name}" width="4" height="4"><data encoding="csv">${cells}</data></layer>`;
const tmx = (ground, walls) => `<map orientation="orthogonal" width="4" height="4" tilewidth="1" tileheight="1">
  <tileset firstgid="1" source="t.tsx"/>${layer("ground", ground)}${layer("walls", walls)}</map>`;
const FILES = {
  "t.png": png(picture("gbbrkw")),
  "t.tsx": `<tileset name="t" tilewidth="1" tileheight="1" tilecount="6" columns="6">${TILESET}</tileset>`,
  "in.tmx": tmx("1,1,2,1, 1,1,2,1, 1,1,2,1, 1,1,2,1", "0,0,0,0, 5,0,5,0, 0,0,5,0, 0,0,0,0"),
  "doors.tmx": tmx(Array(16).fill(1), Array(16).fill(4)),
  "shore.txt": "..~w\n.~ww\n..~~\n....\n",
};
const tagsByName = ({ tiles }) => Object.fromEntries(tiles.map(({ name, tags }) => [name, tags]));

test("a Wang set's colours are tags", async () => {
  expect(tagsByName(await load(scratch(FILES)("t.tsx")))).toEqual({
    "t:0": ["Grass", "all:Grass"],
    "t:1": ["Water", "Grass"],
    "t:2": ["Water", "all:Water"],
  });
});

test("a stack has the tags of its tiles and layers, but not the names of other stacks", async () => {
  const at = scratch(FILES);
  expect(tagsByName(await load(at("in.tmx")))).toMatchObject({
    "t:0": ["Grass", "all:Grass", "ground", "ground/t:0"],
    "t:1+t:4": [
      "Water",
      "Grass",
      "ground",
      "ground/t:1",
      "wall",
      "solid",
      "wall.solid=true",
      "wall.hot=false",
      "wall.note=true",
      "walls",
      "t:4",
      "walls/t:4",
    ],
  });
  expect(tagsByName(await load(at("doors.tmx")))["t:0+t:3"]).toEqual(expect.arrayContaining(["door", "t:0"]));
  expect(tagsByName(await load([at("doors.tmx"), at("in.tmx")]))["t:0+t:3"]).not.toContain("t:0");
});

test("the command line counts a tile of one layer, on whatever ground", () => {
  const { at, run } = project(FILES);
  for (const seed of [1, 2, 3]) {
    expect(run(`generate in.tmx --count t:4=3 --seed ${seed} -o out.tmx`).status).toBe(0);
    const [, walls] = /name="walls"[^]*?"csv">([^<]*)/.exec(readFileSync(at("out.tmx"), "utf8"));
    expect(walls.split(",").map(Number).filter(Boolean)).toEqual([5, 5, 5]);
  }
});

test("the command line gives, shows and checks tags", () => {
  const { run } = project(FILES);
  const input = "shore.txt --tag water=~ --tag water=w";
  expect(run(`generate ${input} --count water=9 -s 8 --seed 1`).stdout.match(/[~w]/g)).toHaveLength(9);
  expect(run(`check ${input}`).stdout).toContain('tag "water": ["~", "w"]');
  expect(JSON.parse(run("check example:pipes --tag tap=valve --json").stdout).tags).toMatchObject({ tap: ["valve"] });
  expect(run(`generate ${input} --ban wet`)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/unknown tile or tag "wet".*the tags are \["water"\]/),
  });
});

test.each([
  { type: "learned", samples: ["shore.txt"], tags: { water: ["~", "w"] } },
  { type: "overlapping", n: 2, samples: ["shore.txt"], tags: { water: ["~", "w"] } },
  { type: "file", path: "t.tsx", tags: { water: "Water" } },
  { type: "tiled", tiles: { a: { sockets: 0 }, b: { sockets: 0, tags: ["water"] } }, exclude: [["water", "water"]] },
])("a job with a $type model takes tags", async (model) => {
  const job = (tiles) =>
    JSON.stringify({ tilewave: 2, model, width: 6, height: 6, seed: 1, constraints: [{ type: "ban", tiles }] });
  const at = scratch({ ...FILES, "job.json": job("water"), "bad.json": job("wet") });
  const { model: loaded, options } = await loadJob(at("job.json"));
  const { cells, tiles } = solve(loaded, options).map;
  expect(tiles.some(({ tags }) => tags?.includes("water"))).toBe(true);
  expect(cells.filter((tile) => tiles[tile].tags?.includes("water"))).toHaveLength(0);
  await expect(loadJob(at("bad.json"))).rejects.toThrow(/bad.json:1.*"wet".*the tags are/);
});

const roads = (bendTags) =>
  tiledModel({
    tiles: {
      road: { sockets: 0, tags: ["paved"] },
      bend: { sockets: 0, rotate: true, tags: bendTags },
      grass: { sockets: 0, tags: ["open"] },
    },
    exclude: [["bend", "grass"]],
  });

test("saved rules and maps keep their tags, also one that is a name", async () => {
  const at = scratch();
  for (const model of [roads(["road"]), overlappingModel(["ab", "ba"], { n: 2, tags: { first: "a" } })]) {
    await save(at("rules.json"), model);
    const loaded = await load(at("rules.json"));
    expect([loaded.tiles, loaded.rules]).toEqual([model.tiles, model.rules]);
    await save(at("map.json"), solve(model, { width: 3, height: 3 }).map);
    expect((await loadMap(at("map.json"))).tiles).toEqual(model.tiles);
    expect(JSON.parse(readFileSync(at("map.json"))).tilewave).toBe(2);
  }
});

test("a store obeys tags, and is continued unless one that it names has changed", async () => {
  const path = scratch()("map.zarr");
  const world = { seed: 1, background: "open", constraints: [ban("paved")] };
  const options = { ...world, width: 40, height: 8, workers: 1 };
  await generateStore(path, roads(["paved"]), options);
  const store = await openStore(path);
  expect((await store.read()).cells).toEqual(
    new World(roads(["paved"]), world).region({ x: 0, y: 0, width: 40, height: 8 }).cells,
  );
  expect(store.tiles[0].tags).toEqual(["paved"]);
  expect(await store.check()).toMatchObject({ valid: true });
  rmSync(`${path}/c/0/0`);
  expect(await generateStore(path, roads(["paved", "curved"]), options)).toMatchObject({ made: 1 });
  await expect(generateStore(path, roads([]), options)).rejects.toThrow("made with other tags");
});

test.each(["tmx", "tmj", "ldtk"])("the names that were written to a .%s file come back as tags", async (extension) => {
  const { at, run } = project({});
  expect(run(`generate example:pipes -s 16 --seed 1 -o a.${extension} -o a.csv`).status).toBe(0);
  const [read, written] = [await loadMap(at(`a.${extension}`)), await loadMap(at("a.csv"))];
  const misnamed = [...read.cells.keys()].filter(
    (cell) => !read.tiles[read.cells[cell]].tags?.includes(written.tiles[written.cells[cell]].name),
  );
  expect([read.cells.length, misnamed]).toEqual([256, []]);
  expect(run(`generate a.${extension} --pin bend=3,3`).status).toBe(0);
});

const flag = (name, value) => `<properties><property name="${name}" type="bool" value="${value}"/></properties>`;
const shape = (kind = "") => `<objectgroup><object type="${kind}" width="4" height="4"/></objectgroup>`;

test.each([
  ["a collision shape", `<tile id="0">${shape()}</tile>`, "Ground", ["t:0"]],
  ["a property", `<tile id="1">${flag("collides", true)}</tile>`, "Ground", ["t:1"]],
  ["a collision layer", "", "Collision", ["t:0", "t:1"]],
  ["a collision layer with a ladder", '<tile id="1" type="Ladder"/>', "solid", ["t:0"]],
  ["a shape that is denied", `<tile id="0">${flag("solid", false)}${shape()}</tile>`, "Ground", []],
  ["the shape of a trigger", `<tile id="0">${shape("trigger")}</tile>`, "Ground", []],
  ["names alone", '<tile id="0" type="wall"/>', "Walls", []],
])("a Tiled map with %s says what is solid", async (_, described, name, expected) => {
  const tileset = plain.TILESET.replace("</tileset>", `${described}</tileset>`);
  const at = scratch({
    "in.tmx": plain.tmx(3, 1, tileset + plain.layer([[1, 2, 0]], { name }) + plain.layer([[0, 0, 0]])),
  });
  const { tiles } = await load(at("in.tmx"), { images: false });
  expect(tiles.filter(({ tags }) => tags?.includes("solid")).map((tile) => tile.name)).toEqual(expected);
});
