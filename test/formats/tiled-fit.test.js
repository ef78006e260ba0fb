// Objects fit the ground of the maps that they are copied to.
import { readFileSync } from "node:fs";
import { defaultSize, learn, solve } from "tilewave";
import { readJob, readTiledDraft, readTiledMap, writeTmx } from "tilewave/formats";
import { describe, expect, test } from "vitest";
import { bytesOf, file, layer, memory, random, TILESET, tmx } from "./tiled-fixtures.js";
import { grid, jsonOf, object, objectsIn, pieced, sampleOf, things } from "./tiled-object-fixtures.js";

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8];
const SHEET = { "t.tsx": TILESET.replace(' firstgid="1"', "") };

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
const read = (text, more) => readTiledMap(file("in", text), memory({ ...SHEET, ...more }), { images: false });

async function modelOf(texts, options) {
  const named = [texts].flat().map((text, nth) => [`${nth}.${text.startsWith("{") ? "tmj" : "tmx"}`, text]);
  const files = memory({ ...SHEET, ...Object.fromEntries(named) });
  return (
    await readJob(
      named.map(([name]) => name),
      files,
      { images: false, ...options },
    )
  ).model;
}

function generated(model, seed, size = defaultSize(model)) {
  const { status, map } = solve(model, { ...size, seed });
  expect(status).toBe("solved");
  return jsonOf(map);
}

const gidAt = ({ layers, width, height, tileheight: size }, x, y, nth = 0) =>
  x < 0 || y < 0 || x >= width * size || y >= height * size
    ? undefined
    : layers[nth].data[Math.floor(x / size) + width * Math.floor(y / size)];

const rowsOf = (...lines) => lines.map((line) => [...line].map((letter) => ".,#/=".indexOf(letter)));

function contains({ x, y, width, height, polygon }, px, py) {
  if (!polygon) return px > x && py > y && px < x + width && py < y + height;
  const crossings = polygon.filter((a, nth) => {
    const b = polygon.at(nth - 1);
    return a.y + y > py !== b.y + y > py && px < x + a.x + ((b.x - a.x) * (py - y - a.y)) / (b.y - a.y);
  });
  return crossings.length % 2 === 1;
}

/** Each of 16 points in every cell lies in one shape if `isCovered` says so, and else in none. */
function expectCover(json, shapes, isCovered) {
  const size = json.tileheight;
  const wrong = grid(4 * json.width, 4 * json.height, (column, row) => {
    const [x, y] = [((column + 0.6) * size) / 4, ((row + 0.5) * size) / 4];
    const count = shapes.filter((shape) => contains(shape, x, y)).length;
    return count === Number(isCovered(gidAt(json, x, y), column % 4, row % 4)) ? [] : `${x},${y}`;
  });
  expect(wrong.flat(2)).toEqual([]);
  expect(shapes.length).toBeGreaterThan(0);
}

describe("shapes that trace tiles", () => {
  test("cover the walls of a platform level, which are then solid, and its start stands on them", async () => {
    const model = await modelOf(fixture("collision-boxes-misplaced.tmx"));
    expect(model.tiles.filter(({ tags }) => tags?.includes("solid")).map(({ name }) => name)).toEqual(["t:1"]);
    for (const seed of SEEDS) {
      const json = generated(model, seed, { width: 30 + 5 * seed, height: 15 });
      const boxes = objectsIn(json).filter(({ type }) => type === "solid");
      expectCover(json, boxes, (gid) => gid === 2);
      expect(boxes.length).toBeLessThan(json.width / 2);
      const starts = objectsIn(json).filter(({ name }) => name === "start");
      expect(starts.map(({ x, y }) => [gidAt(json, x, y), gidAt(json, x, y + 16)])).toEqual([[0, 2]]);
      expect(starts[0].x).toBeLessThan(16 * (json.width / 3));
    }
  });

  // prettier-ignore
  const HILL = rowsOf(
    "..........",
    ".===...==.",
    "....../###",
    "...../####",
    "###.######",
  );
  const shuffled = (sample) => {
    const next = random(2);
    return pieced(sample, 16, 9, () => [next(10), 1 + next(4)]);
  };

  test("keep slopes and thin platforms, and are forgiven a shaky hand", async () => {
    const shapes = [
      object({ name: "left", x: -0.5, y: 16.4, width: 12.2, height: 4 }),
      object({ name: "hill", x: 16, y: 16 }, '<polygon points="0,0 4,0 12,-8 24,-8 24,4 0,4"/>'),
      object({ x: 4, y: 4, width: 12, height: 1 }),
      object({ x: 28, y: 4, width: 8, height: 1 }),
    ];
    const json = jsonOf(shuffled(await read(sampleOf(HILL, things(shapes.join(""), { name: "Collisions" })))));
    expectCover(json, objectsIn(json), (gid, x, y) => gid === 2 || (gid === 3 && x + y >= 3) || (gid === 4 && y === 0));
  });

  test("need no name that says so, and may be templates on a moved layer", async () => {
    const shapes = object({ template: "a.tx", x: 1, y: 4 }) + object({ template: "a.tx", x: 25, y: 4, width: 8 });
    const template = { "a.tx": '<template><object type="bridge" width="12" height="4"/></template>' };
    const sample = await read(sampleOf(HILL, things(shapes, { offsetx: 3 })), template);
    const json = jsonOf(shuffled(sample));
    expectCover(
      json,
      objectsIn(json).map((shape) => ({ ...shape, x: shape.x + 3 })),
      (gid) => gid === 4,
    );
    expect(sample.tiles.flatMap(({ tags = [] }) => tags)).toEqual([]);
  });
});

describe("furniture", () => {
  test("of four tile objects stays whole, on the floor and apart", async () => {
    const model = await modelOf(fixture("tile-objects-shredded.tmx"));
    for (const seed of SEEDS) {
      const json = generated(model, seed, seed % 2 ? undefined : { width: 50, height: 40 });
      const quarters = objectsIn(json).map(({ gid, x, y }) => `${gid} ${x} ${y}`);
      const corners = objectsIn(json).filter(({ gid }) => gid === 3);
      const whole = corners.flatMap(({ x, y }) =>
        [0, 1, 2, 3].map((n) => `${3 + n} ${x + 16 * (n % 2)} ${y + 16 * (n >> 1)}`),
      );
      expect(quarters.sort()).toEqual(whole.sort());
      expect(corners.length).toBeGreaterThan(0);
      expect(new Set(objectsIn(json).map(({ x, y }) => `${x} ${y}`)).size).toBe(quarters.length);
      for (const { x, y } of objectsIn(json)) expect(gidAt(json, x, y - 1)).toBe(1);
    }
  });

  const FLOOR = grid(20, 20, () => 1);
  const picture = (gid, x, y) => object({ gid, x, y, width: 4, height: 4 });

  test("keeps the chair that always stands near it, and the trigger on it", async () => {
    const desk = (x, y) => picture(5, x, y) + picture(6, x + 8, y) + object({ type: "use", x: x + 1, y: y - 3 });
    const sample = await read(sampleOf(FLOOR, things(desk(12, 20) + desk(44, 60))));
    const all = objectsIn(jsonOf(pieced(sample, 60, 60, () => [0, 0])));
    const places = (test, dx, dy) =>
      all
        .filter(test)
        .map(({ x, y }) => `${x + dx} ${y + dy}`)
        .sort();
    const desks = places(({ gid }) => gid === 5, 0, 0);
    expect(desks.length).toBeGreaterThan(12);
    expect(places(({ gid }) => gid === 6, -8, 0)).toEqual(desks);
    expect(places(({ type }) => type === "use", -1, 3)).toEqual(desks);
  });

  test("is not made of a whole wood", async () => {
    const trees = grid(16, 1, (x) => picture(5, 4 + 3 * x, 40 + (x % 3)))[0].join("");
    const sample = await read(sampleOf(FLOOR, things(trees)));
    expect(objectsIn(jsonOf(pieced(sample, 8, 50, () => [0, 0]))).length).toBeGreaterThan(8);
  });
});

describe("an object that each sample has once", () => {
  test("is in each map once, and beside its sign where there is one", async () => {
    const model = await modelOf(fixture("start-lost.tmx"));
    for (const seed of SEEDS) {
      const json = generated(model, seed, seed % 2 ? undefined : { width: 45, height: 45 });
      const [{ x, y }, ...more] = objectsIn(json);
      expect(more).toEqual([]);
      expect(gidAt(json, x, y, 1)).toBe(0);
      if (json.layers[1].data.slice(0, -json.width).includes(3)) expect(gidAt(json, x, y - 16, 1)).toBe(3);
    }
  });

  const ROOM = rowsOf("########", "#,,,,,,#", "#,,,=,,#", "#,,,,,,#", "########");
  const start = object({ name: "start", x: 5, y: 5 });
  const chest = (x) => object({ type: "chest", x, y: 9 });

  test("is told from one that another sample has twice", async () => {
    const samples = [start + chest(17), start + chest(17) + chest(9)].map((all) => sampleOf(ROOM, things(all)));
    const all = objectsIn(generated(await modelOf(samples, { model: "adjacent" }), 1, { width: 40, height: 40 }));
    expect(all.filter(({ name }) => name === "start")).toHaveLength(1);
    expect(all.filter(({ type }) => type === "chest").length).toBeGreaterThan(2);
  });

  test("keeps off solid tiles, and off other such objects, where its own ground is missing", async () => {
    const walls = TILESET.replace("</tileset>", '<tile id="1" type="solid"/></tileset>');
    const sample = await read(tmx(8, 5, walls + layer(ROOM) + things(start + object({ name: "exit", x: 9, y: 5 }))));
    const json = jsonOf(pieced(sample, 6, 6, (x, y) => (x > 3 && y === 5 ? [4, 2] : [0, 0])));
    expect(
      objectsIn(json)
        .map(({ x, y }) => `${x},${y}`)
        .sort(),
    ).toEqual(["17,21", "21,21"]);
  });

  test.each([
    ["", 1],
    [start, 0],
  ])("is added to a draft unless that has one: %#", async (own, added) => {
    const model = await modelOf(sampleOf(ROOM, things(start)), { model: "adjacent" });
    const text = sampleOf(rowsOf("####", "#,..", "#,.."), things(own));
    const { map, complete } = await readTiledDraft(file("draft.tmx", text), memory({}), model);
    const floor = model.tiles.findIndex(({ name }) => name === "t:0");
    const solved = { ...map, tiles: model.tiles, cells: new Uint8Array(12).fill(floor) };
    const starts = objectsIn(jsonOf(complete(solved)));
    expect([starts.length, starts.filter(({ x }) => x > 8).length]).toEqual([1, added]);
  });
});

test("a patrol line ends before a wall or a drop", async () => {
  // prettier-ignore
  const rows = rowsOf(
    "........................",
    "........................",
    "..#########....###......",
    "........................",
    "........................",
    ".............#..........",
    "##########..#########..#",
  );
  const guard = (x, y, length) => object({ type: "guard", x, y }, `<polyline points="0,0 ${length},0"/>`);
  const model = await modelOf(sampleOf(rows, things(guard(14, 6, 28) + guard(30, 22, -28))));
  const lengths = SEEDS.flatMap((seed) => {
    const json = generated(model, seed, { width: 120, height: 7 });
    return objectsIn(json).map(({ x, y, polyline: [, end] }) => {
      expect(end.y).toBe(0);
      for (let at = Math.min(x, x + end.x); at <= Math.max(x, x + end.x); at += 4)
        expect([gidAt(json, at, y), gidAt(json, at, y + 4) ?? 2]).toEqual([0, 2]);
      return Math.abs(end.x);
    });
  });
  expect(lengths.length).toBeGreaterThan(SEEDS.length);
  expect(Math.min(...lengths)).toBeGreaterThanOrEqual(12);
  expect(Math.min(...lengths)).toBeLessThan(28);
});

describe("a reference in a class", () => {
  const CLASSES = fixture("classref.tmj");
  const MANY = CLASSES.replaceAll(/"name":\s*"(door|key)"/g, '"rotation": 0').replace(
    /"key":\s*3/,
    '"key": 3, "gold": 50',
  );

  test.each([
    ["TMJ", async () => CLASSES],
    ["TMX", async () => bytesOf(writeTmx(await read(CLASSES))).toString()],
    ["TMJ, where nothing tells it from a number", async () => MANY],
  ])("of %s leads to a key", async (_, text) => {
    const model = await modelOf(await text());
    for (const seed of SEEDS) {
      const all = objectsIn(generated(model, seed, { width: 20, height: 14 }));
      const doors = all.filter(({ properties }) => properties);
      expect(new Set(all.map(({ id }) => id)).size).toBe(all.length);
      expect(doors.length).toBeGreaterThan(0);
      for (const { properties } of doors) {
        const { key, gold = 50 } = properties[0].value;
        expect([all.find(({ id }) => id === key).point, gold]).toEqual([true, 50]);
      }
    }
  });

  test("leads to a key also where another sample has a door with that id", async () => {
    const swapped = CLASSES.replace(/"id":\s*1,(\s*"name":\s*"door")/, '"id": 3,$1')
      .replace(/"id":\s*3,(\s*"name":\s*"key")/, '"id": 1,$1')
      .replace(/"key":\s*3/, '"key": 1');
    const all = objectsIn(generated(await modelOf([swapped, CLASSES]), 1, { width: 20, height: 14 }));
    expect(all).toMatchObject([{ name: "door", properties: [{ value: { key: all[1].id } }] }, { name: "key" }]);
  });
});

describe("an unpainted margin", () => {
  const sizeOf = async (text, options) => {
    const [{ width, height }] = (await modelOf(text, options)).examples.grids;
    return [width, height];
  };

  test("is not learned, unless empty cells are asked for", async () => {
    const text = fixture("unpainted-margin-becomes-holes.tmx");
    const model = await modelOf(text);
    for (const seed of SEEDS) expect(generated(model, seed, { width: 32, height: 24 }).layers[0].data).not.toContain(0);
    expect([await sizeOf(text), await sizeOf(text, { empty: "tile" })]).toEqual([
      [24, 18],
      [32, 24],
    ]);
  });

  test.each([
    ["sky over flat ground", (x, y) => (y < 12 ? 0 : 1), [40, 20]],
    ["a platform level that ends early", (x, y) => (x < 20 && (y > 17 || (y === 9 && x % 7 < 3)) ? 1 : 0), [22, 20]],
    ["an island", (x, y) => Number(Math.hypot(x / 2 - 10, y - 10) < 8), [40, 20]],
  ])("is told from the empty space of %s", async (_, at, size) => {
    expect(await sizeOf(sampleOf(grid(40, 20, at), ""))).toEqual(size);
  });

  test("leaves objects on their ground", async () => {
    const rows = grid(30, 30, (x, y) => (x < 9 || y < 9 ? 0 : x % 6 || y % 6 ? 1 : 2));
    const posts = grid(3, 3, (x, y) => object({ x: 49 + 24 * x, y: 49 + 24 * y })).flat();
    const json = generated(await modelOf(sampleOf(rows, things(posts.join("")))), 1);
    expect(objectsIn(json).map(({ x, y }) => gidAt(json, x, y))).toEqual(
      json.layers[0].data.filter((gid) => gid === 2),
    );
  });
});

test("a set of small levels gives a level of their size, and a lone swatch a larger one", () => {
  const level = (width, height) => grid(width, height, (x, y) => (x % (width - 1) && y % (height - 1) ? "." : "#"));
  const samples = [level(7, 6), level(10, 9), level(9, 8)];
  expect(defaultSize(learn({ samples }))).toEqual({ width: 9, height: 8, depth: 1 });
  expect(defaultSize(learn(samples[1], { symmetry: 8 }))).toEqual({ width: 24, height: 24, depth: 1 });
  expect(defaultSize(learn({ samples: [level(30, 14), ...samples] }))).toMatchObject({ width: 30, height: 14 });
});
