// Objects that constraints can name.
import { count, pin, solve } from "tilewave";
import { load, loadDraft, loadMap, save } from "tilewave/node";
import { expect, test } from "vitest";
import { project } from "../cli/run.js";
import { png, scratch } from "../support/files.js";
import { ART, layer, TILESET, tmx } from "./tiled-fixtures.js";
import { grid, jsonOf, object, objectsIn, things } from "./tiled-object-fixtures.js";
import { readJson } from "./ldtk-fixtures.js";

const ROWS = [
  "####################",
  "#.....#......#.....#",
  "#..................#",
  "#.....#......#.....#",
  "#.....#......#.....#",
  "###.######.#####.###",
  "#.....#............#",
  "#.....#......#.....#",
  "#............#.....#",
  "#.....#......#.....#",
  "####################",
].map((row) => [...row].map((letter) => (letter === "#" ? 2 : 1)));

const color = (value) => `<properties><property name="color" value="${value}"/></properties>`;
const on = (x, y, values, inside) => object({ x: 4 * x, y: 4 * y, width: 4, height: 4, ...values }, inside);
const OBJECTS = [
  on(2, 2, { name: "start" }),
  on(17, 8, { name: "exit" }),
  on(3, 8, { type: "key" }, color("red")),
  on(9, 3, { type: "key" }, color("blue")),
  on(6, 2, { type: "door" }, color("red")),
  on(10, 5, { type: "door" }, color("red")),
  on(8, 8, { type: "bed", width: 8 }),
  on(16, 2, { gid: 5 }),
];
const WALLS = TILESET.replace("</tileset>", '<tile id="1" type="solid"/></tileset>');
const levelOf = (rows, objects) => tmx(rows[0].length, rows.length, WALLS + layer(rows) + things(objects.join("")));
const FILES = { "t.png": png(ART["t.png"]), "in.tmx": levelOf(ROWS, OBJECTS), "bare.tmx": levelOf(ROWS, []) };

const cellsOf = (json, kind) =>
  objectsIn(json)
    .filter(({ name, type }) => name === kind || type === kind)
    .map(({ x, y }) => [x / 4, y / 4]);

test("they are part of their tiles, and a level is written as it was read", async () => {
  const at = scratch(FILES);
  const map = await loadMap(at("in.tmx"), { objects: ["key", "bed"] });
  expect(map.get(3, 8)).toMatchObject({ name: "t:0+key{color=red}", tags: ["t:0", "key", "key.color=red"] });
  expect([map.get(8, 8).objects, map.get(9, 8).tags]).toEqual([
    [{ tag: "bed", covers: { width: 2, height: 1 } }],
    ["t:0"],
  ]);
  expect(jsonOf(map)).toEqual(jsonOf(await loadMap(at("in.tmx"))));
});

test("they are written where the solver put them, also with several samples and through saved rules", async () => {
  const at = scratch(FILES);
  await save(at("rules.json"), await load([at("bare.tmx"), at("in.tmx")], { objects: ["key", "bed"] }));
  const constraints = [count("key.color=red", 3), count("key.color=blue", 1), pin("bed", { x: 7, y: 9 })];
  const { map } = solve(await load(at("rules.json")), { width: 30, height: 20, seed: 1, constraints });
  const json = jsonOf(map);
  const keys = objectsIn(json).filter(({ type }) => type === "key");
  expect(keys.map(({ properties }) => properties[0].value).sort()).toEqual(["blue", "red", "red", "red"]);
  for (const { x, y, properties } of keys)
    expect(map.get(x / 4, y / 4).tags).toEqual(["t:0", "key", `key.color=${properties[0].value}`]);
  expect(cellsOf(json, "bed")).toContainEqual([7, 9]);
});

test.each([1, 2, 3])("a door bars the exit, and its key lies before it, with seed %i", (seed) => {
  const { at, run } = project(FILES);
  const named = "--object start --object exit --object key --object door";
  const line = `generate in.tmx ${named} --reachable start..exit --lock key.color=red..door --seed ${seed} -o new.tmj`;
  expect(run(line)).toMatchObject({ status: 0 });
  const json = readJson(at("new.tmj"));
  const red = objectsIn(json).find(({ type, properties }) => type === "key" && properties[0].value === "red");
  const [[start], [exit], doors] = ["start", "exit", "door"].map((kind) => cellsOf(json, kind));
  function reached(closed) {
    const seen = new Set([`${start}`]);
    for (const cell of seen) {
      const [x, y] = cell.split(",").map(Number);
      for (const next of [
        [x - 1, y],
        [x + 1, y],
        [x, y - 1],
        [x, y + 1],
      ]) {
        const isFloor =
          next[0] >= 0 && next[0] < json.width && json.layers[0].data[next[0] + next[1] * json.width] === 1;
        if (isFloor && `${next}` !== `${closed}`) seen.add(`${next}`);
      }
    }
    return [[red.x / 4, red.y / 4], exit].map((cell) => seen.has(`${cell}`));
  }
  expect([doors.length, reached(doors[0]), reached()]).toEqual([1, [true, false], [true, true]]);
});

test("what is drawn in a draft is the tile without them", async () => {
  const at = scratch({
    ...FILES,
    "draft.tmx": levelOf(
      grid(3, 1, (x) => x % 2),
      [],
    ),
  });
  const { map } = await loadDraft(at("draft.tmx"), await load(at("in.tmx"), { objects: ["key"] }));
  expect(map.get(1, 0).name).toBe("t:0");
});

test("a word that no object has is refused", async () => {
  const at = scratch(FILES);
  await expect(load(at("in.tmx"), { objects: ["kye"] })).rejects.toThrow(
    'no object on the tiles has the name or class "kye"',
  );
  await expect(load(at("in.tmx"), { objects: "key" })).rejects.toThrow("objects must be");
});
