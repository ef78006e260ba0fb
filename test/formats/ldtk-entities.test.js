import { readFileSync } from "node:fs";
import { count, pin, solve, verify, World } from "tilewave";
import { load, loadDraft, loadMap, save } from "tilewave/node";
import { describe, expect, test } from "vitest";
import { project as folder } from "../cli/run.js";
import { namesOf, scratch } from "../support/files.js";
import {
  ART,
  definition,
  entitiesOf,
  entity,
  field,
  layerNamed,
  level,
  readJson,
  SHADE,
  textOfProject,
} from "./ldtk-fixtures.js";

const SEEDS = [1, 2, 3, 4, 5, 6];
const FIELD = Array(6).fill("........");

const withProject = (levels, options) => scratch({ ...ART, "p.ldtk": textOfProject(levels, options) });
const modelOf = (levels, options) => load(withProject(levels, options)("p.ldtk"));
const tagged = ({ tiles }, tag) => tiles.filter(({ tags }) => tags?.includes(tag)).map(({ name }) => name);
const cellsWith = (map, tag) => Array.from(map.cells).filter((tile) => map.tiles[tile].tags?.includes(tag)).length;
const having = (name, x, y, ...fieldInstances) => entity(name, x, y, { fieldInstances });

async function written(map, nth = 0) {
  const at = scratch();
  await save(at("new.ldtk"), map);
  return readJson(at("new.ldtk")).levels[nth];
}

describe('"Max count"', () => {
  const flags = level("A", FIELD, { entities: [entity("Flag", 1, 1), entity("Flag", 5, 3)] });
  const LARGE = { width: 40, height: 30, seed: 1 };

  test("keeps the entity that was pinned", () => {
    const { at, run } = folder({ "m.ldtk": readFileSync(new URL("fixtures/maxcount.ldtk", import.meta.url)) });
    expect(run("generate m.ldtk --no-images -s 24x16 --seed 1 --pin Player=19,11 -o new.ldtk").status).toBe(0);
    expect(entitiesOf(readJson(at("new.ldtk")).levels[0], "Player")).toMatchObject([{ __grid: [19, 11] }]);
  });

  test("holds in a solve, also with saved rules and a saved map", async () => {
    const at = withProject([flags]);
    await save(at("rules.json"), await load(at("p.ldtk")));
    await save(at("windows.json"), await load(at("p.ldtk"), { n: 2 }));
    await save(at("map.json"), await loadMap(at("p.ldtk")));
    for (const name of ["p.ldtk", "rules.json", "windows.json", "map.json"]) {
      const model = await load(at(name));
      expect(model.tiles.flatMap(({ objects = [] }) => objects)).toEqual([{ tag: "Flag", most: 2 }]);
      const { map } = solve(model, LARGE);
      expect(cellsWith(map, "Flag")).toBeLessThanOrEqual(2);
      expect(entitiesOf(await written(map), "Flag")).toHaveLength(cellsWith(map, "Flag"));
    }
  });

  test("is the reason when more are asked for", async () => {
    const model = await modelOf([flags]);
    for (const constraints of [[count("Flag", 3)], [2, 9, 20].map((x) => pin("Flag", { x, y: 4 }))]) {
      const { status, reason } = solve(model, { ...LARGE, constraints });
      expect([status, reason]).toEqual(["impossible", expect.stringContaining('the "Max count" of 2 for "Flag"')]);
    }
  });

  test("cannot hold in a world, so verify tells, and the file leaves the rest out", async () => {
    const model = await modelOf([flags]);
    const region = new World(model, { seed: 1 }).region({ x: 0, y: 0, width: 40, height: 30 });
    expect(verify(model, region)).toMatchObject([
      { message: expect.stringMatching(/"Max count" of 2.*there are \d+/) },
    ]);
    expect(entitiesOf(await written(region), "Flag")).toHaveLength(2);
  });

  test("for each layer counts each layer", async () => {
    const layers = { [SHADE]: { entityInstances: [entity("Flag", 3, 1), entity("Flag", 2, 4)] } };
    const sample = level("A", FIELD, { entities: [entity("Flag", 1, 1), entity("Flag", 5, 3)], layers });
    const model = await modelOf([sample], { above: [definition(SHADE, "More", "Entities")] });
    const made = await written(solve(model, { ...LARGE, constraints: [count("Flag", 4)] }).map);
    for (const name of ["Things", "More"]) expect(layerNamed(made, name).entityInstances).toHaveLength(2);
  });

  test.each([
    ["another level", [], 0],
    ["the draft, with other fields", [having("Hero", 2, 2, field("life", "Int", 5))], 1],
  ])("for the world counts the one in %s", async (_, entities, heroes) => {
    const sample = level("A", FIELD, { entities: [having("Hero", 3, 3, field("life", "Int", 9))] });
    const at = withProject([sample, level("B", Array(20).fill(".".repeat(20)), { entities })]);
    const model = await load(at("p.ldtk"), { levels: ["A"] });
    const { constraints, complete } = await loadDraft(at("p.ldtk"), model, { level: "B" });
    const { map } = solve(model, { width: 20, height: 20, seed: 1, constraints });
    expect(cellsWith(map, "Hero")).toBe(heroes);
    expect(entitiesOf(await written(complete(map), 1), "Hero")).toEqual(entities);
  });
});

describe("fields", () => {
  const chest = (x, y, type, ...loot) =>
    having("Chest", x, y, field("type", "LocalEnum.Item", type), field("loot", "Array<LocalEnum.Item>", loot));
  const door = (x, key) => entity("Door", x, 4, { height: 8, fieldInstances: [field("key", "LocalEnum.Item", key)] });
  const hero = having("Hero", 6, 1, field("life", "Int", 9), field("says", "Multilines", "Hello"));
  const entities = [chest(1, 1, "KeyA"), chest(4, 1, "Rifle", "Gem", "Meat"), door(2, "KeyA"), door(5, null), hero];
  const sample = level("A", FIELD, { entities });

  test("are tags, and are in the name where they tell entities apart", async () => {
    const model = await modelOf([sample]);
    expect(tagged(model, "Chest.type=KeyA")).toEqual(["Chest{type=KeyA}"]);
    expect(tagged(model, "Chest.loot=Meat")).toEqual(["Chest{type=Rifle;loot=Gem|Meat}"]);
    expect(tagged(model, "Door.key=null")).toEqual(["Door{key=null}(1x2)"]);
    expect(model.tiles.find(({ name }) => name === "Hero").tags).toEqual(["Hero", "actor", "Hero.life=9", "Things"]);
    expect(model.tiles.find(({ name }) => name === "Door{key=null}(1x2)").objects).toEqual([
      { tag: "Door", covers: { width: 1, height: 2 } },
    ]);
  });

  test("give the same name whichever levels are read", async () => {
    const at = withProject(["KeyA", "Rifle"].map((type) => level(type, ["."], { entities: [chest(0, 0, type)] })));
    expect(namesOf(await loadMap(at("p.ldtk"), { levels: ["Rifle"] }))).toEqual([["Chest{type=Rifle}"]]);
  });

  test("are written as the tags say", async () => {
    const constraints = [count("Door.key=KeyA", 2), count("Door.key=null", 3)];
    const { map } = solve(await modelOf([sample]), { width: 30, height: 20, seed: 1, constraints });
    const doors = entitiesOf(await written(map), "Door");
    expect(doors).toHaveLength(5);
    for (const { __grid, fieldInstances } of doors)
      expect(map.get(__grid[0], __grid[1] - 1).tags).toContain(`Door.key=${fieldInstances[0].__value}`);
  });
});

describe("solid", () => {
  test.each([
    ["Collisions", ["dirt", "ladder"], [], ["dirt"]],
    ["Collisions", ["dirt", "water"], ["walls"], ["dirt"]],
    ["collision_layer", ["wall", "block"], [], ["wall", "block"]],
    ["Terrain", ["Solid", "water"], [], ["Solid"]],
    ["Collisions", ["wall", "water"], [], []],
    ["Terrain", ["wall", "ladder"], ["walls"], []],
  ])("on the layer %s with %j and the groups %j is %j", async (identifier, values, groups, expected) => {
    const intGridValues = values.map((identifier, at) => ({
      value: at + 1,
      identifier,
      color: "#000000",
      groupUid: at,
    }));
    const intGridValuesGroups = groups.map((identifier, uid) => ({ uid, identifier }));
    const model = await modelOf([level("A", ["#~."])], { walls: { identifier, intGridValues, intGridValuesGroups } });
    expect(tagged(model, "solid")).toEqual(expected);
  });

  test("is every cell of an entity that says so", async () => {
    const door = (x, is) => entity("Door", x, 1, { height: 8, fieldInstances: [field("isSolid", "Bool", is)] });
    const model = await modelOf([level("A", ["..", ".."], { entities: [door(0, true), door(1, false)] })]);
    expect(tagged(model, "solid")).toEqual(["Door{isSolid=true}(1x2)", "Door{isSolid=true}(1x2)[0,1]"]);
  });
});

test("a patrol stays on the floor that its owner stands on", async () => {
  // prettier-ignore
  const rows = [
    "....................",
    "....................",
    "..#######....##.....",
    "....................",
    "..........#.........",
    "########..#######..#",
  ];
  const mob = (x, y, cx) => having("Chest", x, y, field("patrol", "Array<Point>", [{ cx, cy: y }]));
  const model = await modelOf([level("A", rows, { entities: [mob(3, 1, 8), mob(6, 4, 0)] })]);
  let steps = 0;
  for (const seed of SEEDS) {
    const { map } = solve(model, { width: 60, height: 6, seed, constraints: [count("Chest", 6)] });
    for (const { __grid, fieldInstances } of entitiesOf(await written(map), "Chest")) {
      const [{ cx, cy }] = fieldInstances[0].__value;
      expect(cy).toBe(__grid[1]);
      for (let x = Math.min(cx, __grid[0]); x <= Math.max(cx, __grid[0]) && cy < 5; x++, steps++)
        expect([map.get(x, cy).name === "rock", map.get(x, cy + 1).name]).toEqual([false, "rock"]);
    }
  }
  expect(steps).toBeGreaterThan(3 * 6 * SEEDS.length);
});

describe("a required reference", () => {
  const button = (x, y, { iid }) => having("Button", x, y, field("opens", "EntityRef", { entityIid: iid }));
  const targetsIn = (made) =>
    entitiesOf(made, "Button").map(({ fieldInstances }) => fieldInstances[0].__value?.entityIid);
  const [door, other] = [entity("Door", 5, 3), entity("Door", 2, 4)];
  const sample = level("A", FIELD, { entities: [door, other, button(1, 1, door), button(4, 1, door)] });

  test.each(SEEDS)("has its target in the map, with seed %i", async (seed) => {
    const model = await modelOf([sample]);
    const { map } = solve(model, { width: 5, height: 3, seed, constraints: [count("Button", 1)] });
    const made = await written(map);
    expect(entitiesOf(made, "Door").map(({ iid }) => iid)).toContain(targetsIn(made)[0]);
  });

  test("keeps its owner out of a map without targets", async () => {
    const model = await modelOf([sample]);
    const size = { width: 16, height: 12, seed: 1 };
    expect(cellsWith(solve(model, { ...size, constraints: [count("Door", 0)] }).map, "Button")).toBe(0);
    const constraints = [count("Door", 0), pin("Button", { x: 3, y: 3 })];
    expect(solve(model, { ...size, constraints }).reason).toContain('the required reference of "Button" to "Door"');
    const lone = { ...solve(model, size).map, width: 1, height: 1 };
    lone.cells = Uint8Array.of(lone.tiles.findIndex(({ name }) => name === "Button"));
    expect(verify(model, lone)).toMatchObject([{ message: expect.stringContaining("required reference") }]);
  });

  test("to its own kind leads to another one", async () => {
    const pair = [button(1, 1, { iid: "Button-5-3" }), button(5, 3, { iid: "Button-1-1" })];
    const model = await modelOf([level("A", FIELD, { entities: pair })]);
    for (const seed of SEEDS) {
      const { map } = solve(model, { width: 5, height: 4, seed, constraints: [count("Button", { min: 1 })] });
      const made = await written(map);
      const iids = entitiesOf(made, "Button").map(({ iid }) => iid);
      targetsIn(made).forEach((target, nth) => expect(iids.toSpliced(nth, 1)).toContain(target));
    }
  });
});
