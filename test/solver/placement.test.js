import { ban, border, only, overlappingModel, pin, solve, tiledModel } from "tilewave";
import { examples } from "tilewave/gallery";
import { describe, expect, test } from "vitest";
import { expectValid } from "../support/checker.js";
import { anythingGoes, namesIn, shore, SHORE_SAMPLE, slopes } from "../support/models.js";

const validMap = (model, options) => expectValid(model, solve(model, options), options);

const lakes = overlappingModel(SHORE_SAMPLE, { n: 2 });

describe.each([
  ["a tiled model", slopes(3), "0", "2"],
  ["an adjacent model", shore, "L", "S"],
  ["an overlapping model", lakes, "L", "S"],
])("on %s", (_, model, land, sea) => {
  function mapWith(...constraints) {
    const maps = [false, true].map((periodic) =>
      validMap(model, { width: 16, height: 12, seed: 1, periodic, constraints }),
    );
    return maps[0];
  }

  test("pin holds in every corner", () => {
    const corners = [0, 15].flatMap((x) => [0, 11].map((y) => ({ x, y })));
    const map = mapWith(...corners.map((at) => pin(sea, at)));
    expect(corners.map(({ x, y }) => map.get(x, y).name)).toEqual([sea, sea, sea, sea]);
  });

  test("only and ban hold in their areas, which may overhang the map", () => {
    const map = mapWith(
      only(sea, { x: 12, y: 9, width: 9, height: 9 }),
      ban(sea, { x: -3, y: 2, width: 9, height: 4 }),
    );
    expect(map.get(15, 11).name).toBe(sea);
    expect(map.get(5, 5).name).not.toBe(sea);
  });

  test("ban without an area covers the map", () => expect(namesIn(mapWith(ban(sea)))).not.toContain(sea));

  test("border surrounds a pin", () => {
    const map = mapWith(border(land), pin(sea, { x: 8, y: 6 }));
    expect([map.get(0, 5), map.get(15, 5), map.get(7, 0), map.get(7, 11)].map(({ name }) => name)).toEqual(
      Array(4).fill(land),
    );
  });

  test("two pins that cannot both hold are named, with the cell, and a bystander is not", () => {
    const constraints = [pin(land, { x: 1, y: 1 }), pin(land, { x: 9, y: 6 }), pin(sea, { x: 10, y: 6 })];
    const { status, reason, at } = solve(model, { width: 16, height: 12, seed: 1, constraints });
    expect(status).toBe("impossible");
    expect(reason).toContain(`pin("${land}" at 9,6) and pin("${sea}" at 10,6)`);
    expect(reason).not.toContain("at 1,1");
    expect(Math.abs(at.x - 9.5) + Math.abs(at.y - 6)).toBeLessThan(3);
  });
});

test("a name covers every rotation of its tile", () => {
  const model = tiledModel({ tiles: { arrow: { rotate: true, sockets: 0 }, blank: { sockets: 0 } } });
  const size = { width: 12, height: 12, seed: 1 };
  const { cells, tiles } = validMap(model, { ...size, constraints: [only("arrow")] });
  expect(new Set(Array.from(cells, (tile) => tiles[tile].rotation))).toEqual(new Set([0, 90, 180, 270]));
  expect(namesIn(validMap(model, { ...size, constraints: [ban("arrow")] }))).not.toContain("arrow");
});

test("an area in 3D is every layer, unless it has a z", () => {
  const square = { y: 0, width: 1, height: 1 };
  const constraints = [only("0", { ...square, x: 0 }), only("4", { ...square, x: 7, z: 2 })];
  const map = validMap(slopes(5, "cube"), { width: 8, height: 4, depth: 3, seed: 1, constraints });
  expect([0, 1, 2].map((z) => map.get(0, 0, z).name)).toEqual(["0", "0", "0"]);
  expect(map.get(7, 0, 2).name).toBe("4");
});

test("pins far apart force the one slope between them", () => {
  const constraints = [pin("0", { x: 0, y: 0 }), pin("199", { x: 199, y: 0 })];
  const map = validMap(slopes(200), { width: 200, height: 3, seed: 1, constraints });
  expect(namesIn(map).slice(0, 200)).toEqual([...Array(200).keys()].map(String));
});

test("a pin that breaks the ground blames it", () => {
  const model = examples.skyline.model();
  const sky = solve(model, { width: 24, height: 24, seed: 1 }).map.tiles[0].name;
  const result = solve(model, { width: 24, height: 24, seed: 1, constraints: [pin(sky, { x: 3, y: 23 })] });
  expect(result).toMatchObject({ status: "impossible", reason: expect.stringContaining("ground") });
});

test.each(["__proto__", "=1+1", '<b>&"', "雪"])("the name %s stays that text in a map and a message", (name) => {
  const model = anythingGoes({ [name]: 0, plain: 1 });
  const constraints = [pin(name, { x: 0, y: 0 })];
  expect(namesIn(validMap(model, { width: 2, height: 1, constraints }))).toEqual([name, "plain"]);
  expect(solve(model, { width: 2, height: 1, constraints: [...constraints, ban(name)] }).reason).toContain(name);
});

describe.each([3, 100, 200])(
  "among %i tiles, a pinned one that is its own neighbour and does not fit itself",
  (count) => {
    const tiles = Object.fromEntries(Array.from({ length: count }, (_, i) => [`plain${i}`, { sockets: 0 }]));
    tiles.left = { sockets: { north: 0, east: 1, south: 0, west: 0 } };
    tiles.right = { sockets: { north: 0, east: 0, south: 0, west: 1 } };
    const model = tiledModel({ tiles });
    const column = (height) => ({
      width: 1,
      height,
      periodic: { x: true },
      seed: 1,
      constraints: [pin("left", { x: 0, y: height - 1 })],
    });

    test("is patched", () => {
      expect(solve(model, { ...column(5), fallback: "plain0" })).toMatchObject({ patched: [{ x: 0, y: 4 }] });
    });

    test("is impossible at the end of a banded map", () => {
      expect(solve(model, column(530_000)).status).toBe("impossible");
    });
  },
);
