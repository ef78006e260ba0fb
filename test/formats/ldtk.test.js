import { readFileSync } from "node:fs";
import { count, learn, solve, verify } from "tilewave";
import { writeLdtk } from "tilewave/formats";
import { examples } from "tilewave/gallery";
import { load, loadDraft, loadImage, loadJob, loadMap, save } from "tilewave/node";
import { describe, expect, test } from "vitest";
import { project as folder } from "../cli/run.js";
import { namesOf, SAVED_FORMS, scratch, textOf } from "../support/files.js";
import {
  ART,
  definition,
  drawAsLoader,
  entitiesOf,
  entity,
  field,
  FLOOR,
  group,
  layerNamed,
  level,
  project,
  readJson,
  rule,
  SHADE,
  strayPixels,
  textOfProject,
  tile,
  valuesOf,
  WALLS,
} from "./ldtk-fixtures.js";

// prettier-ignore
const CAVE = [
  "############",
  "#....#.....#",
  "#..........#",
  "#..........#",
  "####~~####.#",
  "#.....#....#",
  "#..........#",
  "############",
];

const door = entity("Door", 5, 3, { height: 8 });
const THINGS = [
  entity("Hero", 1, 3, { __worldX: 106, __worldY: 16 }),
  entity("Chest", 8, 3, {
    fieldInstances: [field("path", "Array<Point>", [{ cx: 9, cy: 3 }]), field("sound", "FilePath", "art/open.wav")],
  }),
  door,
  entity("Lever", 3, 6, { fieldInstances: [field("opens", "EntityRef", { entityIid: door.iid })] }),
];
const cave = level("Cave", CAVE, { entities: THINGS, tiles: [tile(2, 2, 8), tile(2, 2, 9, 1), tile(7, 6, 10, 3)] });

const filesOf = (levels, options) => ({ ...ART, "p.ldtk": textOfProject(levels, options) });
const withProject = (levels, options) => scratch(filesOf(levels, options));

function solved(model, options) {
  const { status, map } = solve(model, { seed: 1, ...options });
  expect(status).toBe("solved");
  return map;
}

describe("reading", () => {
  test("a cell is named by what its layers hold, from the bottom up", async () => {
    const entities = [entity("Hero", 2, 1), entity("Door", 3, 1, { height: 8 })];
    const at = withProject([level("A", ["#~..", ".#.."], { entities, tiles: [tile(1, 0, 8), tile(1, 0, 9, 1)] })]);
    expect(namesOf(await loadMap(at("p.ldtk")))).toEqual([
      ["rock", "Floor:8+Floor:9@x+water", "empty", "Door(1x2)"],
      ["empty", "rock", "Hero", "Door(1x2)[0,1]"],
    ]);
  });

  test("values, groups, enum tags, layers and entities are tags", async () => {
    const { tiles } = await load(withProject([cave])("p.ldtk"));
    expect(Object.fromEntries(tiles.map(({ name, tags }) => [name, tags]))).toMatchObject({
      // Only some rock has a grassy tile, and all water has a wet one.
      rock: ["rock", "solid", "Walls", "Walls:1"],
      water: ["water", "Walls", "Walls:2", "Wet"],
      empty: ["Walls:0"],
      Hero: ["Hero", "actor", "Things", "Walls:0"],
      "Door(1x2)": ["Door", "Things", "Walls:0"],
      "Door(1x2)[0,1]": ["Walls:0"],
      "Floor:8+Floor:9@x": ["Grassy", "Floor", "Floor:8", "Floor:9", "Walls:0"],
    });
  });

  test("a value whose name is taken or missing is named by its layer", async () => {
    const intGridValues = [
      { value: 1, identifier: "Chest", color: "#000000" },
      { value: 2, identifier: null, color: "#000000" },
    ];
    const at = withProject([level("A", ["#~"])], { walls: { intGridValues } });
    expect(namesOf(await loadMap(at("p.ldtk")))).toEqual([["Walls:1", "Walls:2"]]);
  });

  const three = [level("A", ["##"]), level("Blank", [".."]), level("B", ["~~~"])];

  test("each drawn level is a sample, unless some are chosen", async () => {
    const at = withProject(three);
    const widths = async (levels) => (await load(at("p.ldtk"), { levels })).examples.grids.map(({ width }) => width);
    expect(await widths()).toEqual([2, 3]);
    expect(await widths(["B", "A"])).toEqual([3, 2]);
    expect(await widths(["!A"])).toEqual([3]);
    await expect(widths(["C"])).rejects.toThrow('there is no level "C"; the levels are "A", "Blank", "B"');
    await expect(widths(["Blank"])).rejects.toThrow("nothing is drawn");
    await expect(loadMap(at("p.ldtk"))).rejects.toThrow('choose one with the option "levels"');
  });

  test("layers can be chosen, and cells can be holes", async () => {
    const at = withProject([level("A", ["#.?"], { entities: [entity("Hero", 0, 0)] })]);
    expect(namesOf(await loadMap(at("p.ldtk"), { layers: ["Walls"] }))).toEqual([["rock", "empty", ""]]);
    expect(namesOf(await loadMap(at("p.ldtk"), { empty: "hole" }))).toEqual([["rock+Hero", "", ""]]);
    await expect(load(at("p.ldtk"), { layers: ["Sky"] })).rejects.toThrow('there is no layer "Sky"');
  });

  test("levels in files of their own are read, kept from harm, and written to files of their own", async () => {
    const whole = project([cave]);
    const stub = { ...whole.levels[0], layerInstances: null, externalRelPath: "p/Cave.ldtkl" };
    const main = JSON.stringify({ ...whole, externalLevels: true, levels: [stub] });
    const at = scratch({
      ...ART,
      "p.ldtk": main,
      "p/Cave.ldtkl": JSON.stringify(whole.levels[0]),
      "lost/p.ldtk": main,
    });
    const map = await loadMap(at("p.ldtk"));
    await save(at("new.ldtk"), map);
    expect(readJson(at("new.ldtk"))).toMatchObject({
      externalLevels: true,
      levels: [{ externalRelPath: "new/Generated.ldtkl", layerInstances: null }],
    });
    expect(layerNamed(readJson(at("new/Generated.ldtkl")), "Walls").__tilesetRelPath).toBe("art/t.png");
    expect(JSON.parse(textOf(writeLdtk(map)))).toMatchObject({
      externalLevels: false,
      levels: [{ externalRelPath: null }],
    });
    expect(namesOf(await loadMap(at("new.ldtk")))).toEqual(namesOf(map));
    for (const input of ["p.ldtk", "art/t.png"]) await expect(save(at(input), map)).rejects.toThrow("is an input");
    await expect(load(at("p/Cave.ldtkl"))).rejects.toThrow("give the .ldtk file");
    await expect(load(at("lost/p.ldtk"))).rejects.toThrow(/level "Cave": .*Cave.ldtkl: cannot read/);
  });

  test("a completed project keeps each level in a file, inside its own folder", async () => {
    const whole = project([cave, level("../Cave", CAVE.with(2, "#????......#")), level("___cave", CAVE)]);
    const levels = whole.levels.map((one, nth) => ({
      ...one,
      layerInstances: null,
      externalRelPath: `p/${nth}.ldtkl`,
    }));
    const { at, run } = folder({
      ...ART,
      "p.ldtk": JSON.stringify({ ...whole, externalLevels: true, levels }),
      ...Object.fromEntries(whole.levels.map((one, nth) => [`p/${nth}.ldtkl`, JSON.stringify(one)])),
    });
    for (const seed of [1, 2])
      expect(run(`generate p.ldtk --fill p.ldtk --fill-level ../Cave --seed ${seed} -o x.ldtk`).status).toBe(0);
    const names = readJson(at("x.ldtk")).levels.map(({ externalRelPath }) => externalRelPath);
    expect(names).toEqual(["x/0000-Cave.ldtkl", "x/0001-___Cave.ldtkl", "x/0002-___cave.ldtkl"]);
    expect(readJson(at(names[0]))).toMatchObject(whole.levels[0]);
    expect(layerNamed(readJson(at(names[1])), "Walls").intGridCsv).not.toContain(3);
  });

  test("a project may be called .json", async () => {
    const at = scratch({ ...filesOf([cave]), "p.json": textOfProject([cave]) });
    expect(namesOf(await loadMap(at("p.json")))).toEqual(namesOf(await loadMap(at("p.ldtk"))));
  });

  /** The project without the members that came after this version, and with those that it had in their place. */
  function older(jsonVersion) {
    const later = `iid flags worlds toc dummyWorldIid enumTags tags limitScope maxCount isOptional optionalRules visible
      intGridCsv value __pivot bgPivotX bgPivotY`.split(/\s+/);
    const json = project([level("Cave", CAVE, { entities: [THINGS[0]], tiles: [tile(2, 2, 8)] })], { jsonVersion });
    json.defs.entities = json.defs.entities.map((kind) => ({
      ...kind,
      maxPerLevel: kind.maxCount,
      width: 4,
      height: 4,
      pivotX: 0.5,
      pivotY: 1,
    }));
    for (const layer of json.levels[0].layerInstances) {
      layer.intGrid = layer.intGridCsv.flatMap((value, coordId) => (value ? { coordId, v: value - 1 } : []));
      layer.entityInstances = layer.entityInstances.map((one) => ({ ...one, width: undefined, height: undefined }));
      if (jsonVersion < "0.6") layer.gridTiles = layer.gridTiles.map(({ t, ...rest }) => ({ ...rest, d: [26, t] }));
    }
    return JSON.stringify(json, (key, value) => (later.includes(key) ? undefined : value));
  }

  test.each(["0.5.2", "0.7.2", "0.9.3"])(
    "a project of LDtk %s is read, and written in its own version",
    async (version) => {
      const now = textOfProject([level("Cave", CAVE, { entities: [THINGS[0]], tiles: [tile(2, 2, 8)] })]);
      const at = scratch({ ...ART, "old.ldtk": older(version), "now.ldtk": now });
      expect(namesOf(await loadMap(at("old.ldtk")))).toEqual(namesOf(await loadMap(at("now.ldtk"))));
      const map = solved(await load(at("old.ldtk")), {
        width: 20,
        height: 14,
        constraints: [count("Floor:8", { min: 1 })],
      });
      await save(at("new.ldtk"), map);
      const { jsonVersion, levels } = readJson(at("new.ldtk"));
      expect(jsonVersion).toBe(version);
      expect(entitiesOf(levels[0], "Hero").length).toBeLessThanOrEqual(1);
      const { intGrid, intGridCsv, autoLayerTiles } = layerNamed(levels[0], "Walls");
      expect(intGrid).toEqual(intGridCsv.flatMap((value, coordId) => (value ? { coordId, v: value - 1 } : [])));
      const [[auto], [drawn]] = [autoLayerTiles, layerNamed(levels[0], "Floor").gridTiles];
      expect([auto.d.slice(2), drawn.d.slice(1)]).toEqual(version < "0.6" ? [[auto.t], [8]] : [[], []]);
      expect(namesOf(await loadMap(at("new.ldtk")))).toEqual(namesOf(map));
    },
  );

  test("a project of several worlds gives one world", async () => {
    const { levels, ...rest } = project(three);
    const worlds = levels.map((one) => ({ iid: `world-${one.identifier}`, worldLayout: "Free", levels: [one] }));
    const at = scratch({ ...ART, "p.ldtk": JSON.stringify({ ...rest, levels: [], worlds }) });
    await save(at("new.ldtk"), await loadMap(at("p.ldtk"), { levels: ["B"] }));
    expect(readJson(at("new.ldtk"))).toMatchObject({
      levels: [],
      worlds: [{ iid: "world-B", levels: [{ pxWid: 12 }] }],
    });
  });

  test("a finer layer puts several values into a cell, and gets them back", async () => {
    const fine = (gridSize) => [
      definition(SHADE, "Fine", "IntGrid", {
        gridSize,
        intGridValues: [{ value: 1, identifier: "dot", color: "#ffffff" }],
      }),
    ];
    const intGridCsv = [0, 1, 0, 0, 0, 0, 1, 1];
    const at = withProject([level("A", ["#."], { layers: { [SHADE]: { intGridCsv } } })], { above: fine(2) });
    const map = await loadMap(at("p.ldtk"));
    expect(namesOf(map)).toEqual([["rock+dot[1,0]", "dot[0,1]+dot[1,1]"]]);
    await save(at("new.ldtk"), map);
    expect(layerNamed(readJson(at("new.ldtk")).levels[0], "Fine").intGridCsv).toEqual(intGridCsv);
    const odd = withProject([level("A", ["#."], { layers: { [SHADE]: { intGridCsv: [1, 1, 1, 1, 1, 1] } } })], {
      above: fine(3),
    });
    await expect(load(odd("p.ldtk"))).rejects.toThrow(
      'the grids of "Walls", "Fine", of 4 and 3 pixels, do not line up',
    );
  });

  test.each(Object.entries(SAVED_FORMS))("a project with %s is the same", async (_, change) => {
    const at = scratch({ ...ART, "p.ldtk": change(textOfProject([level("A", ["#~"])])) });
    expect(namesOf(await loadMap(at("p.ldtk")))).toEqual([["rock", "water"]]);
  });

  const walls = (json) => layerNamed(json.levels[0], "Walls");
  const floor = (json) => layerNamed(json.levels[0], "Floor");
  test.each([
    [(json) => (json.jsonVersion = "0.4.1"), "open it in a later LDtk"],
    [(json) => delete json.jsonVersion, "this is not an LDtk project"],
    [(json) => walls(json).intGridCsv.pop(), 'layer "Walls": intGridCsv has 95 values'],
    [(json) => (walls(json).intGridCsv[0] = 9), "the value 9, which the layer does not define"],
    [(json) => (walls(json).intGridCsv[5] = "1"), "intGridCsv[5] must be a number"],
    [(json) => (walls(json).__cWid = 8), "it is 8×8 cells, but the level's size gives 12×8"],
    [(json) => (walls(json).layerDefUid = 99), "uses the layer 99, but does not define it"],
    [(json) => (floor(json).gridTiles[0].t = 16), 'tile 16, but "Art" has 16 tiles'],
    [(json) => (floor(json).gridTiles[0].px = [48, 0]), "the tile at pixel 48,0 is not on a cell"],
    [(json) => json.defs.layers[1].autoRuleGroups[0].rules[0].pattern.pop(), "whose pattern fills its size"],
    [(json) => (json.defs.tilesets[0].relPath = "gone.png"), /gone.png: cannot read.*images: false/],
  ])("a damaged project is refused: %#", async (damage, message) => {
    const json = JSON.parse(textOfProject([cave]));
    damage(json);
    await expect(load(scratch({ ...ART, "p.ldtk": JSON.stringify(json) })("p.ldtk"))).rejects.toThrow(message);
  });

  test("levels that swap a layer's tile set are not mixed", async () => {
    const tiles = [tile(0, 0, 1)];
    const json = project([
      level("A", ["#"], { tiles }),
      level("B", ["#"], { tiles, layers: { [FLOOR]: { overrideTilesetUid: 2 } } }),
    ]);
    json.defs.tilesets.push({ ...json.defs.tilesets[0], uid: 2 });
    const at = scratch({ ...ART, "p.ldtk": JSON.stringify(json) });
    await expect(load(at("p.ldtk"))).rejects.toThrow('the levels "A", "B" use different tile sets');
  });
});

describe("writing", () => {
  async function generated(options, projectOptions) {
    const at = withProject([cave], projectOptions);
    const map = solved(await load(at("p.ldtk")), { width: 40, height: 24, ...options });
    await save(at("out/new.ldtk"), map);
    const json = readJson(at("out/new.ldtk"));
    return { at, map, json, made: json.levels[0] };
  }

  test("a loader shows what the picture shows, from another folder too", async () => {
    const { at, map } = await generated({}, { walls: { pxOffsetY: -3, displayOpacity: 0.75 } });
    await save(at("new.png"), map);
    expect(strayPixels(drawAsLoader(at("out/new.ldtk")), await loadImage(at("new.png")))).toBe(0);
  });

  test("a level is written as it was read", async () => {
    const at = withProject([cave]);
    await save(at("new.ldtk"), await loadMap(at("p.ldtk")));
    const [made] = readJson(at("new.ldtk")).levels;
    expect(layerNamed(made, "Walls").intGridCsv).toEqual(valuesOf(CAVE));
    expect(layerNamed(made, "Floor").gridTiles).toMatchObject(cave.layers[FLOOR].gridTiles);
    for (const { __identifier, px, height, __grid } of THINGS)
      expect(entitiesOf(made, __identifier)).toMatchObject([{ px, height, __grid }]);
  });

  test("counting a name counts entities, and each has an id of its own", async () => {
    const { made } = await generated({ constraints: [count("Chest", 5), count("Door", 3)] });
    expect([entitiesOf(made, "Chest").length, entitiesOf(made, "Door").length]).toEqual([5, 3]);
    const iids = [made, ...made.layerInstances, ...layerNamed(made, "Things").entityInstances].map(({ iid }) => iid);
    expect(new Set(iids).size).toBe(iids.length);
    for (const iid of iids) expect(iid).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-8[\da-f]{3}-[\da-f]{12}$/);
  });

  test("points move with their entity, paths still lead to their file, and references to the nearest copy", async () => {
    const { made, map } = await generated({ constraints: [count("Chest", 4), count("Door", 3), count("Lever", 4)] });
    for (const { __grid, fieldInstances } of entitiesOf(made, "Chest")) {
      // The path runs over rock in the sample. Where it cannot, it goes the other way, or nowhere.
      const [x, cy] = __grid;
      const isOpen = (at, y) => at >= 0 && at < 40 && y < 24 && map.get(at, y).tags.includes("Walls:0");
      const cx = [x + 1, x - 1].find((at) => isOpen(at, cy) && !isOpen(at, cy + 1)) ?? x;
      expect(fieldInstances).toMatchObject([
        { __value: [{ cx, cy }], realEditorValues: [{ id: "V_String", params: [`${cx},${cy}`] }] },
        { __value: "../art/open.wav", realEditorValues: [{ params: ["../art/open.wav"] }] },
      ]);
    }
    expect(entitiesOf(made, "Lever")).toHaveLength(4);
    for (const { __grid, fieldInstances } of entitiesOf(made, "Lever")) {
      const distance = ({ __grid: [x, y] }) => Math.hypot(x - __grid[0], y - 1 - __grid[1]);
      const target = entitiesOf(made, "Door").find(({ iid }) => iid === fieldInstances[0].__value.entityIid);
      expect(distance(target)).toBe(Math.min(...entitiesOf(made, "Door").map(distance)));
      expect(fieldInstances[0].__value).toMatchObject({
        layerIid: layerNamed(made, "Things").iid,
        levelIid: made.iid,
        worldIid: "world",
      });
    }
  });

  test("a reference whose target is not in the level is null", async () => {
    const { made } = await generated({ constraints: [count("Door", 0), count("Lever", 1)] });
    expect(entitiesOf(made, "Lever")[0].fieldInstances).toMatchObject([{ __value: null, realEditorValues: [] }]);
  });

  test("the table of contents lists what is there", async () => {
    const { json, made } = await generated({ constraints: [count("Hero", 1)] });
    const [hero, ...more] = entitiesOf(made, "Hero");
    expect(more).toEqual([]);
    expect([hero.__worldX, hero.__worldY]).toEqual(hero.px);
    const listed = { iids: { entityIid: hero.iid, levelIid: made.iid }, worldX: hero.px[0], worldY: hero.px[1] };
    expect(json.toc).toMatchObject([{ identifier: "Hero", instancesData: [listed] }]);
  });

  test("a background picture covers the new size, and a world's grid gives way", async () => {
    const picture = { bgRelPath: "sky.png", bgPos: "Cover", __bgPos: { cropRect: [0, 16, 96, 64] } };
    const at = withProject([level("A", CAVE, picture)], {
      worldLayout: "GridVania",
      worldGridWidth: 48,
      worldGridHeight: 32,
    });
    await save(at("out/new.ldtk"), solved(await load(at("p.ldtk")), { width: 48, height: 12 }));
    expect(readJson(at("out/new.ldtk"))).toMatchObject({
      worldLayout: "Free",
      levels: [{ bgRelPath: "../sky.png", __bgPos: { topLeftPx: [0, 0], scale: [2, 2], cropRect: [0, 36, 96, 24] } }],
    });
  });

  test("saved maps and saved rules give the same project", async () => {
    const { at, map } = await generated({});
    await save(at("kept/map.json"), map);
    await save(at("kept/rules.json"), await load(at("p.ldtk")));
    await save(at("out/a.ldtk"), await loadMap(at("kept/map.json")));
    await save(at("out/b.ldtk"), solved(await load(at("kept/rules.json")), { width: 40, height: 24 }));
    for (const name of ["a", "b"])
      expect(readFileSync(at(`out/${name}.ldtk`), "utf8")).toBe(readFileSync(at("out/new.ldtk"), "utf8"));
    expect(readFileSync(at("kept/map.json"), "utf8").match(/"jsonVersion"/g)).toHaveLength(1);
  });

  test("symmetry turns values, and is refused for tiles", async () => {
    const at = withProject([cave]);
    const turned = async (layers) => solved(await load(at("p.ldtk"), { symmetry: 8, layers }), { width: 9, height: 9 });
    await save(at("new.ldtk"), await turned(["Walls"]));
    expect(readJson(at("new.ldtk")).levels[0].pxWid).toBe(36);
    await expect(save(at("new.ldtk"), await turned())).rejects.toThrow("leave out symmetry");
  });

  test("levels of projects that define other layers are not mixed", async () => {
    const other = textOfProject([level("B", ["#~"])], { walls: { identifier: "Ground" } });
    const at = scratch({ ...filesOf([level("A", ["##"])]), "q.ldtk": other });
    const model = learn([await loadMap(at("p.ldtk")), await loadMap(at("q.ldtk"))]);
    await expect(save(at("new.ldtk"), solved(model, { width: 2, height: 1 }))).rejects.toThrow(
      'does not define the layer "Ground"',
    );
  });

  test("any other map gets a project and a picture of its tiles", async () => {
    const at = scratch();
    const map = solved(examples.terrain.model(), { width: 7, height: 5 });
    for (const name of ["new.ldtk", "new.png"]) await save(at(name), map);
    expect(strayPixels(drawAsLoader(at("new.ldtk")), await loadImage(at("new.png")))).toBe(0);
    expect(namesOf(await loadMap(at("new.ldtk"))).flat()).toEqual(Array.from(map.cells, (id) => `Tiles:${id}`));
    await expect(save(at("hex.ldtk"), { ...map, topology: "hex" })).rejects.toThrow("one layer of square cells");
  });
});

describe("completing a level", () => {
  async function completed(rows, more) {
    const at = withProject([cave, level("Draft", rows, more)]);
    const model = await load(at("p.ldtk"), { levels: ["Cave"] });
    const draft = await loadDraft(at("p.ldtk"), model, { level: "Draft" });
    const map = solved(model, { width: rows[0].length, height: rows.length, constraints: draft.constraints });
    for (const name of ["new.ldtk", "new.png"]) await save(at(name), draft.complete(map));
    return { at, draft, json: readJson(at("new.ldtk")) };
  }
  const blank = (letter) => Array(12).fill(letter.repeat(24));

  test("empty cells are generated, and all else in the project stays", async () => {
    const chest = entity("Chest", 1, 0, { iid: "mine" });
    const rows = blank(".").with(0, "#.~".padEnd(24, "."));
    const { at, draft, json } = await completed(rows, { entities: [chest], tiles: [tile(0, 0, 15)] });
    // The model has no rock on that floor tile.
    expect(namesOf(draft.map)[0].slice(0, 4)).toEqual(["rock", "Chest", "water", ""]);
    const [other, made] = json.levels;
    expect(other).toEqual(readJson(at("p.ldtk")).levels[0]);
    expect(made).toMatchObject({ identifier: "Draft", iid: "iid-Draft", worldX: 100 });
    const { intGridCsv } = layerNamed(made, "Walls");
    expect(intGridCsv.slice(0, 3)).toEqual([1, 0, 2]);
    expect(intGridCsv.filter(Boolean).length).toBeGreaterThan(30);
    expect(layerNamed(made, "Floor").gridTiles[0]).toEqual(tile(0, 0, 15));
    expect(entitiesOf(made, "Chest").filter(({ px }) => `${px}` === `${chest.px}`)).toEqual([chest]);
    // The world has its one hero already.
    expect(entitiesOf(made, "Hero")).toEqual([]);
    expect(strayPixels(drawAsLoader(at("new.ldtk"), 1), await loadImage(at("new.png")))).toBe(0);
  });

  test('where "generate" is painted, only those cells are', async () => {
    const { json } = await completed([...blank(".").slice(8), ...blank("?").slice(4)]);
    const { intGridCsv } = layerNamed(json.levels[1], "Walls");
    expect(new Set(intGridCsv.slice(0, 4 * 24))).toEqual(new Set([0]));
    expect(intGridCsv).toContain(1);
    expect(intGridCsv).not.toContain(3);
  });

  test("an entity on those cells is not walled in", async () => {
    const { draft } = await completed(blank("?"), { entities: [entity("Chest", 5, 5)] });
    expect(namesOf(draft.map)[5].slice(4, 7)).toEqual(["", "Chest", ""]);
  });

  test("drawn cells keep the patches that the editor's noise gave them", async () => {
    const noisy = rule(1, [[7]], { perlinActive: true });
    const autoLayerTiles = [3, 4, 9].map((x) => ({ ...tile(x, 0, 7), d: [noisy.uid, x] }));
    const sample = level("A", ["#".repeat(20)], { layers: { [WALLS]: { autoLayerTiles } } });
    const at = withProject([sample], { groups: [group([noisy])] });
    const model = await load(at("p.ldtk"));
    const draft = await loadDraft(at("p.ldtk"), model);
    await save(at("new.ldtk"), draft.complete(solved(model, { width: 20, height: 1 })));
    expect(layerNamed(readJson(at("new.ldtk")).levels[0], "Walls").autoLayerTiles).toEqual(autoLayerTiles);
  });

  test("what cannot be completed is named", async () => {
    const at = withProject([level("A", ["#."]), level("B", [".~"])]);
    const model = await load(at("p.ldtk"), { levels: ["A"] });
    await expect(loadDraft(at("p.ldtk"), model)).rejects.toThrow('choose one with the option "level": "A", "B"');
    await expect(loadDraft(at("p.ldtk"), model, { level: "B" })).rejects.toThrow('cell 1,0 of "B" holds "water"');
    await expect(loadDraft(at("p.ldtk"), examples.terrain.model())).rejects.toThrow("learned from LDtk levels");
  });
});

describe("jobs and the command line", () => {
  test("a job names a project and its levels", async () => {
    const job = {
      tilewave: 2,
      model: { type: "learned", samples: ["p.ldtk"], levels: ["Cave"] },
      width: 20,
      height: 9,
    };
    const at = scratch({ ...filesOf([level("Lake", ["~~"]), cave]), "job.json": JSON.stringify(job) });
    const { model, options } = await loadJob(at("job.json"));
    expect(model.examples.grids).toHaveLength(1);
    expect(verify(model, solved(model, options))).toEqual([]);
  });

  test("generate writes a project and its picture", async () => {
    const { at, run } = folder(filesOf([cave]));
    expect(run("generate p.ldtk -s 30x12 --seed 1 --count Chest=2 --ban Wet -o new.ldtk -o new.png").status).toBe(0);
    const [made] = readJson(at("new.ldtk")).levels;
    expect(entitiesOf(made, "Chest")).toHaveLength(2);
    expect(layerNamed(made, "Walls").intGridCsv).not.toContain(2);
    expect(strayPixels(drawAsLoader(at("new.ldtk")), await loadImage(at("new.png")))).toBe(0);
  });

  test("a level that is filled is no sample for itself", () => {
    const { run } = folder(filesOf([level("Rock", ["##", "##"]), level("Draft", ["#...", "...."])]));
    expect(run("generate p.ldtk --fill p.ldtk --fill-level Draft --format csv -q").stdout).toBe(
      "rock,rock,rock,rock\n".repeat(2),
    );
    expect(run("generate p.ldtk --fill p.ldtk").stderr).toContain('choose one with --fill-level: "Rock", "Draft"');
    expect(run("generate p.ldtk --fill-level Draft").stderr).toContain("--fill-level needs --fill");
  });

  test("a store exports a project", () => {
    const { at, run } = folder(filesOf([cave]));
    expect(run("generate p.ldtk -s 64 --seed 1 --workers 1 -o world.zarr").status).toBe(0);
    expect(run("export world.zarr --size 20x10 -o out/part.ldtk").status).toBe(0);
    expect(drawAsLoader(at("out/part.ldtk"))).toMatchObject({ width: 80, height: 40 });
  });
});
