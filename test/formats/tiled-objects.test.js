import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { adjacentModel, solve, World } from "tilewave";
import { readJob, readMap, readTiledDraft, readTiledMap, writeSavedMap, writeTmj, writeTmx } from "tilewave/formats";
import { load, save as saveFile } from "tilewave/node";
import { describe, expect, test } from "vitest";
import {
  ART,
  bytesOf,
  differences,
  file,
  FURNISHED,
  H,
  inFolder,
  layer,
  memory,
  random,
  rasterize,
  save,
  skipTiled,
  TILESET,
  tmx,
} from "./tiled-fixtures.js";
import { flat, grid, jsonOf, object, objectsIn, pieced, sampleOf, things } from "./tiled-object-fixtures.js";

const TEMPLATES = {
  "t.tsx": TILESET.replace(' firstgid="1"', ""),
  "parts/tree.tx":
    '<template><tileset firstgid="1" source="../t.tsx"/><object gid="9" width="4" height="12"/></template>',
  "parts/tree.tj": JSON.stringify({
    type: "template",
    tileset: { firstgid: 1, source: "../t.tsx" },
    object: { gid: 9, width: 4, height: 12 },
  }),
};
const files = memory({ ...ART, ...TEMPLATES, "u.png": ART["t.png"] });
const read = (text, options) => readTiledMap(file("in.tmx", text), files, options);
const placesIn = (map) =>
  objectsIn(jsonOf(map))
    .map(({ x, y }) => `${x},${y}`)
    .sort();

const link = (name, id) => `<property name="${name}" type="object" value="${id}"/>`;

/** Grass of 12×12 cells, with tile 2 at 3,3 and tile 3 at 8,8. */
const MEADOW = grid(12, 12, (x, y) => (x === y && { 3: 2, 8: 3 }[x]) || 1);

/** Grass, with the cell `from` of a meadow at each of these places. */
const dotted = (sample, side, dots) => pieced(sample, side, side, (x, y) => Array(2).fill(dots[`${x},${y}`] ?? 0));

describe("the layers of a sample", () => {
  test("come along from a file to a file", async () => {
    const model = await load(fileURLToPath(new URL("fixtures/objects-dropped/in.tmx", import.meta.url)));
    const json = await inFolder({}, async (folder) => {
      await saveFile(join(folder, "out.tmj"), solve(model, { width: 16, height: 16, seed: 1 }).map);
      return JSON.parse(readFileSync(join(folder, "out.tmj")));
    });
    expect(json.layers).toMatchObject([
      { id: 1, name: "ground" },
      { id: 5, name: "backdrop", image: expect.stringMatching(/^\.\..*objects-dropped\/t\.png$/) },
      { id: 6, name: "trees", properties: [{ name: "solid", type: "bool", value: true }] },
    ]);
    const trees = objectsIn(json);
    expect(trees.length).toBeGreaterThan(0);
    for (const { x, y } of trees) expect(json.layers[0].data[x / 8 - 1 + 16 * (y / 8 - 2)]).toBe(2);
    expect(json).toMatchObject({ nextlayerid: 7, nextobjectid: trees.length + 1 });
  });

  test.each([writeTmx, writeTmj])("keep their order and nesting, and those not learned are blank", async (write) => {
    const json = jsonOf(await read(bytesOf(write(await read(FURNISHED, { layers: ["Below"] })))));
    expect(json.properties.map(({ name }) => name)).toEqual(["note", "lives", "boss"]);
    expect(json.layers).toMatchObject([
      { id: 1, type: "imagelayer", image: "t.png", offsetx: 1 },
      { id: 2, data: [17, 0, 0, 0, 0, 18] },
      {
        id: 3,
        layers: [
          { id: 4, data: [0, 0, 0, 0, 0, 0] },
          { id: 5, color: "#ff0000", objects: { length: 4 } },
        ],
      },
    ]);
  });

  test.skipIf(skipTiled)("look in Tiled as they did", async () => {
    const sample = await read(FURNISHED);
    await inFolder({ ...ART, "in.tmx": FURNISHED }, (folder) => {
      const expected = rasterize(join(folder, "in.tmx"));
      for (const [name, write] of Object.entries({ "out/a.tmx": writeTmx, "out/a.tmj": writeTmj })) {
        expect(differences(rasterize(save(join(folder, name), write(sample, { name }))), expected), name).toBe(0);
      }
    });
  });

  test.each([writeTmx, writeTmj])("keep text as text, and paths lead from the output", async (write) => {
    const words = ' <b a="1">&amp; ]]> \\ 007\n';
    const escaped = words.replace(/[<>&"\n]/g, (character) => `&#${character.charCodeAt(0)};`);
    const properties = `<properties><property name="${escaped}" value="007"/><property name="run" type="file" value="a.lua"/></properties>`;
    const objects =
      object({ name: escaped, x: 13, y: 13 }, `${properties}<text>${escaped}</text>`) +
      object({ template: "parts/tree.tx", x: 32, y: 36 });
    const name = "out/map";
    const written = bytesOf(write(await read(sampleOf(MEADOW, things(objects))), { name, tilesets: "refer" }));
    expect(
      objectsIn(jsonOf(await readTiledMap(file(name, written), files), { name, tilesets: "refer" })),
    ).toMatchObject([
      { name: words, text: { text: words }, properties: [{ name: words, value: "007" }, { value: "../a.lua" }] },
      { template: "../parts/tree.tx" },
    ]);
  });
});

describe("an object", () => {
  // Each stands on the cell 3,3, which spans the pixels from 12 to 16.
  test.each([
    ["rectangle", { x: 12, y: 12, width: 4, height: 4 }],
    ["point", { x: 13.25, y: 15 }, "<point/>"],
    ["ellipse", { x: 8, y: 8, width: 12, height: 12 }, "<ellipse/>"],
    ["polygon", { x: 30, y: 2 }, '<polygon points="-18,10 -14,10 -16,14"/>'],
    ["polyline", { x: 2, y: 30 }, '<polyline points="10,-18 14,-14"/>'],
    ["turned rectangle", { x: 16, y: 8, width: 12, height: 4, rotation: 90 }],
    ["tall flipped tile", { gid: 9 + H, x: 12, y: 16, width: 4, height: 12 }],
    ["TX instance", { template: "parts/tree.tx", x: 12, y: 16 }],
    ["TJ instance", { template: "parts/tree.tj", x: 12, y: 16 }],
    ["instance of a lost template", { template: "lost.tx", x: 13, y: 13 }],
    ["point on a moved layer", { x: 33, y: 1 }, "<point/>", { offsetx: -20, offsety: 12 }],
  ])("that is a %s stands on each copy of its tile", async (_, values, inside, extra) => {
    const sample = await read(sampleOf(MEADOW, things(object({ id: 7, ...values }, inside), extra)));
    // The two tiles touch, so only the tile itself can have been matched.
    const objects = objectsIn(jsonOf(dotted(sample, 20, { "10,6": 3, "11,7": 8, "5,15": 3 }), { tilesets: "refer" }));
    expect(objects.map(({ id }) => id)).toEqual([1, 2]);
    expect(objects.sort((a, b) => a.y - b.y)).toMatchObject([
      { ...values, x: values.x + 28, y: values.y + 12 },
      { ...values, x: values.x + 8, y: values.y + 48 },
    ]);
  });

  test("beside a landmark stays beside it", async () => {
    const sample = await read(sampleOf(MEADOW, things(object({ x: 21, y: 13 }))));
    expect(placesIn(dotted(sample, 30, { "10,6": 3, "20,20": 3, "4,20": 8 }))).toEqual(["49,25", "89,81"]);
    expect(placesIn(dotted(sample, 30, {}))).toEqual([]);
  });

  test("that is large needs most of its ground", async () => {
    const pond = grid(12, 12, (x, y) =>
      x === 5 && y === 5 ? 3 : Math.max(Math.abs(x - 5), Math.abs(y - 5)) < 3 ? 2 : 1,
    );
    const sample = await read(sampleOf(pond, things(object({ x: 12, y: 12, width: 20, height: 20 }))));
    expect(
      placesIn(pieced(sample, 24, 12, (x, y) => (x < 12 ? [x, y] : x === 18 && y === 5 ? [5, 5] : [0, 0]))),
    ).toEqual(["12,12"]);
  });

  test("on plain grass is as dense as it was, all over the map, and the same every time", async () => {
    const objects = object({ width: 1, x: 37, y: 9 }) + object({ width: 2, x: 9, y: 37 });
    const map = dotted(await read(sampleOf(MEADOW, things(objects))), 240, {});
    const copies = objectsIn(jsonOf(map));
    expect([1, 2].map((width) => copies.filter((copy) => copy.width === width).length)).toEqual([400, 400]);
    expect(new Set(placesIn(map)).size).toBe(800);
    expect(copies.filter(({ x, y }) => x < 480 && y < 480).length / 800).toBeCloseTo(0.25, 1);
    expect(objectsIn(jsonOf(map))).toEqual(copies);
  });

  test("stays where it was in the sample, and follows a copy of that", async () => {
    const next = random(5);
    const rows = grid(12, 12, () => (next(9) ? 1 : 2));
    const places = grid(40, 1, () => ({ x: next(48), y: next(48) }))[0];
    const sample = await read(sampleOf(rows, things(places.map((place) => object(place)).join(""))));
    const expected = places.flatMap(({ x, y }) => [`${x},${y}`, `${x + 48},${y}`]);
    expect(placesIn(sample)).toEqual(expected.filter((_, at) => at % 2 === 0).sort());
    const twice = placesIn(pieced(sample, 24, 12, (x, y) => [x % 12, y]));
    expect(expected.filter((place) => twice.includes(place)).length).toBeGreaterThan(70);
  });

  test("does not crowd ground that is repeated far more than in the sample", async () => {
    const sample = await read(sampleOf(MEADOW, things(object({ x: 17, y: 13 }))));
    expect(placesIn(pieced(sample, 12, 12, (x, y) => [2 + (x % 4), 2 + (y % 3)]))).toHaveLength(3);
  });

  test("on a tile that others share is told from them by its surroundings", async () => {
    const rows = MEADOW.map((row) => row.with(0, 4).map((gid) => (gid === 3 ? 2 : gid)));
    const sample = await read(
      sampleOf(rows, things(object({ width: 1, x: 13, y: 13 }) + object({ width: 2, x: 33, y: 33 }))),
    );
    const copies = objectsIn(jsonOf(pieced(sample, 37, 12, (x, y) => [(x + 11) % 12, y])));
    expect(copies.map(({ width, x }) => ["west", "east"][width - 1] + (x % 48))).toEqual([
      ...Array(3).fill("west17"),
      ...Array(3).fill("east37"),
    ]);
  });

  test("refers to the nearest copy of its target, which is there even without its ground", async () => {
    const nested = `<property name="c" type="class" propertytype="C"><properties>${link("to", 5)}</properties></property>`;
    const objects =
      object(
        { id: 4, width: 1, x: 13, y: 13 },
        `<properties>${link("to", 5)}${link("self", 4)}${nested}</properties>`,
      ) + object({ id: 5, width: 2, x: 33, y: 33 });
    const sample = await read(sampleOf(MEADOW, `<properties>${link("exit", 5)}</properties>${things(objects)}`));
    const next = random(1);
    const json = jsonOf(
      dotted(sample, 60, Object.fromEntries(grid(80, 1, (x) => [`${next(60)},${next(60)}`, x % 2 ? 3 : 8])[0])),
    );
    const [levers, gates] = [1, 2].map((width) => objectsIn(json).filter((one) => one.width === width));
    expect(Math.min(levers.length, gates.length)).toBeGreaterThan(20);
    for (const {
      id,
      x,
      y,
      properties: [to, self, inClass],
    } of levers) {
      const distances = new Map(gates.map((gate) => [gate.id, Math.hypot(gate.x - x, gate.y - y)]));
      expect(distances.get(to.value)).toBeCloseTo(Math.min(...distances.values()));
      expect([self.value, inClass.value.to]).toEqual([id, to.value]);
    }
    expect(gates.map(({ id }) => id)).toContain(json.properties[0].value);
    const alone = jsonOf(dotted(sample, 9, { "4,4": 3 }));
    const [lever, gate] = objectsIn(alone);
    expect([alone.properties[0].value, lever.properties[0].value, gate.width]).toEqual([gate.id, gate.id, 2]);
  });

  test("of the whole map comes once, fitted to the new size", async () => {
    const objects = [
      object({ x: -2, y: 0, width: 52, height: 48 }),
      object({ x: 0, y: 0 }, '<polygon points="0,0 48,0 48,48"/>'),
      object({ x: 0, y: 44, width: 48, height: 4 }),
      object({ x: 60, y: 24 }),
    ];
    const sample = await read(
      sampleOf(MEADOW, things(objects.join("")) + things(object({ x: 13, y: 13 }), { parallaxx: 0.5 })),
    );
    expect(objectsIn(jsonOf(dotted(sample, 24, { "9,9": 3, "20,9": 3 })))).toMatchObject([
      { x: -2, y: 0, width: 100, height: 96 },
      { polygon: [{}, { x: 96, y: 0 }, { x: 96, y: 96 }] },
      { x: 0, y: 92, width: 96, height: 4 },
      { x: 108, y: 48 },
      { x: 13, y: 13 },
    ]);
  });
});

describe("the grid", () => {
  const STAGGERS = ["x", "y"].flatMap((staggeraxis) =>
    ["odd", "even"].map((staggerindex) => ({ staggeraxis, staggerindex })),
  );
  const GRIDS = [
    { orientation: "orthogonal" },
    { orientation: "oblique", skewx: 2 },
    { orientation: "isometric" },
    ...STAGGERS.map((stagger) => ({ orientation: "staggered", ...stagger })),
    ...STAGGERS.map((stagger) => ({ orientation: "hexagonal", hexsidelength: 4, ...stagger })),
  ].flatMap((one) => [0, 1].map((infinite) => ({ ...one, tilewidth: 16, tileheight: 8, infinite })));

  /** The centre of a cell, in the pixels of objects. */
  function centreOf({ orientation, staggeraxis, staggerindex, hexsidelength = 0 }, x, y) {
    const shift = (line) => ((line & 1) ^ (staggerindex === "even")) / 2;
    if (staggeraxis === "x") return { x: (x * (16 + hexsidelength)) / 2 + 8, y: (y + shift(x) + 0.5) * 8 };
    if (staggeraxis === "y") return { x: (x + shift(y) + 0.5) * 16, y: (y * (8 + hexsidelength)) / 2 + 4 };
    return { x: (x + 0.5) * (orientation === "isometric" ? 8 : 16), y: (y + 0.5) * 8 };
  }

  test.each(GRIDS)("%j has its objects on their cells, also a row further", async (extra) => {
    const next = random(3);
    // Tile 9 occurs twice, so it takes the surroundings to find the object's place.
    const rows = grid(9, 9, (x, y) => ((x === 4 && y === 4) || x + y === 0 ? 9 : 1 + next(8)));
    const [left, top] = extra.infinite ? [-7, -3] : [0, 0];
    const chunk = `<layer><data encoding="csv"><chunk x="${left}" y="${top}" width="9" height="9">${rows}</chunk></data></layer>`;
    const body = TILESET + (extra.infinite ? chunk : layer(rows)) + things(object(centreOf(extra, left + 4, top + 4)));
    const sample = await read(tmx(9, 9, body, extra));
    const clamp = (value) => Math.max(1, Math.min(8, value));
    const moved = pieced(sample, 14, 14, (x, y) => [clamp(x - 3 + (extra.staggeraxis ? y & 1 : 0)), clamp(y - 3)]);
    const json = jsonOf(moved);
    const cell = json.layers[0].data.indexOf(9);
    expect(objectsIn(json)).toMatchObject([centreOf(json, cell % 14, Math.floor(cell / 14))]);
  });
});

describe("objects come along", () => {
  const SAMPLE = sampleOf(MEADOW, things(object({ id: 1, gid: 9, x: 12, y: 16, width: 4, height: 4 }), { id: 2 }));
  const expectOnTiles = (json) => {
    const cells = json.layers[0].data.flatMap((gid, cell) => (gid === 2 ? cell : []));
    expect(cells.length).toBeGreaterThan(0);
    expect(
      objectsIn(json)
        .map(({ x, y }) => x / 4 + (y / 4 - 1) * json.width)
        .sort((a, b) => a - b),
    ).toEqual(cells);
  };

  test("into a region of a world", async () => {
    const world = new World(adjacentModel(await read(SAMPLE)), { seed: 1 });
    expectOnTiles(jsonOf(world.region({ x: -20, y: 7, width: 50, height: 40 })));
  });

  test("through saved rules and a saved map", async () => {
    await inFolder({ ...ART, "in.tmx": SAMPLE }, async (folder) => {
      await saveFile(join(folder, "rules.json"), await load(join(folder, "in.tmx")));
      const { map } = solve(await load(join(folder, "rules.json")), { width: 40, height: 40, seed: 1 });
      const name = join(folder, "map.json");
      const again = await readMap(name, memory({ [name]: bytesOf(writeSavedMap(map, { name })) }));
      expectOnTiles(jsonOf(again, { name }));
      expect(jsonOf(again, { name })).toEqual(jsonOf(map, { name }));
    });
  });

  test.each([
    ["a later version", (extras) => (extras.version = 2), "version 2, not 1; update tilewave"],
    ["no samples", (extras) => (extras.samples = [null]), "damaged"],
    ["too few outlines", (extras) => extras.samples[0].outlines.pop(), "damaged"],
    ["an unknown tile", (extras) => (extras.samples[0].cells.data[0] = 99), "damaged"],
  ])("but not from a saved map with %s", async (_, damage, message) => {
    const saved = JSON.parse(bytesOf(writeSavedMap(await read(SAMPLE))));
    damage(saved.tiledLayouts[0].extras);
    const map = await readMap("map.json", memory({ "map.json": JSON.stringify(saved) }));
    expect(() => writeTmx(map)).toThrow(message);
  });

  test("from several samples, with their tile sets and layers", async () => {
    const other = TILESET.replace('name="t"', 'name="u"').replace("t.png", "u.png");
    const second = tmx(
      3,
      1,
      `${other}${TILESET.replace('firstgid="1"', 'firstgid="17"')}<imagelayer id="2" name="Sky"/>${layer([[17, 19, 17]], { name: "Floor" })}
      <group id="1" name="More">${things(object({ id: 1, gid: 5 + H, x: 4, y: 4 }), { id: 3 })}</group>`,
    );
    // Every tile of the second sample is in the first. Both have an object on tile 3, so they take turns.
    const first = SAMPLE.replace("</objectgroup>", `${object({ x: 33, y: 33 })}</objectgroup>`);
    const samples = memory({ "a.tmx": first, "b.tmx": second });
    const { model } = await readJob(["a.tmx", "b.tmx"], samples, { model: "adjacent", images: false });
    const json = jsonOf(solve(model, { width: 60, height: 60, seed: 1 }).map);
    expect(json.tilesets).toMatchObject([{ name: "t" }, { name: "u", firstgid: 17 }]);
    expect(flat(json).map(({ name }) => name)).toEqual(["Sky", "Ground", "More", "Things", "Things"]);
    expect(new Set(flat(json).map(({ id }) => id)).size).toBe(5);
    expect(new Set(objectsIn(json.layers[2]).map(({ gid }) => gid))).toEqual(new Set([21 + H]));
    expect(
      objectsIn(json)
        .map(({ id }) => id)
        .sort((a, b) => a - b),
    ).toEqual(Array.from({ length: json.nextobjectid - 1 }, (_, at) => at + 1));
  });

  test("into the filled cells of a draft, whose own objects stay", async () => {
    const model = adjacentModel(await read(SAMPLE.replace("<objectgroup", '<imagelayer name="Sky"/><objectgroup')));
    const own =
      object({ id: 8, x: 8, y: 4 }, `<properties>${link("to", 3)}</properties>`) + object({ id: 3, x: 99, y: 1 });
    const draft = await readTiledDraft(
      file("draft.tmx", sampleOf([[2, 1, 0, 1, 0]], things(own, { name: "Own", id: 4 }))),
      files,
      model,
    );
    const json = jsonOf(draft.complete({ ...draft.map, tiles: model.tiles, cells: Uint8Array.of(1, 0, 1, 0, 1) }));
    expect(json).toMatchObject({ nextobjectid: 10, nextlayerid: 6 });
    expect(json.layers).toMatchObject([
      { data: [2, 1, 2, 1, 2] },
      {
        name: "Own",
        objects: [
          { id: 8, x: 8, properties: [{ value: 3 }] },
          { id: 3, x: 99 },
        ],
      },
      { name: "Things", id: 5, objects: [{ id: 9, gid: 9, x: 16, y: 4 }] },
    ]);
  });
});
