import { describe, expect, test } from "vitest";
import { adjacentModel, learn, mirror, overlappingModel, solve, tiledModel, tileMap, verify } from "tilewave";
import { examples } from "tilewave/gallery";
import { seededRandom } from "../../bench/reference/solver.js";
import { mirrorImages } from "../../src/constraints/mirror-images.ts";
import { TileNames } from "../../src/constraints/names.ts";

const imagesOf = (model, axis = "x") => mirrorImages(model, new TileNames(model.tiles), axis, new Map());

/** For each name, the name of its image. */
const partnersIn = (model, axis) =>
  Object.fromEntries(imagesOf(model, axis).map((image, tile) => [model.tiles[tile].name, model.tiles[image].name]));

const withoutArt = (model) => ({
  ...model,
  tiles: model.tiles.map((tile) => ({ ...tile, image: undefined, color: undefined })),
});

function namesOfSolved(model, constraints, size = { width: 40, height: 30 }, seed = 1) {
  const options = { ...size, seed, constraints };
  const { map } = solve(model, options);
  expect(verify(model, map, options)).toEqual([]);
  return Array.from(map.cells, (tile) => map.tiles[tile].name);
}

/** A picture of one row: "#" is white, and anything else black. */
const stripe = (row) => ({
  width: row.length,
  height: 1,
  data: Uint8Array.from([...row].flatMap((pixel) => (pixel === "#" ? [255, 255, 255, 255] : [0, 0, 0, 255]))),
});

/** A tile for a row of land and sea, with these at its west and east ends. */
const between = (west, east, more) => ({ sockets: { west, east, north: 0, south: 0 }, ...more });
const COAST = {
  land: between("land", "land"),
  sea: between("sea", "sea"),
  west: between("sea", "land"),
  east: between("land", "sea"),
};

describe("tile sets", () => {
  const ACROSS = { x: { nw: "ne", ne: "nw", se: "sw", sw: "se" }, y: { nw: "sw", sw: "nw", ne: "se", se: "ne" } };

  test.each(["x", "y"])("each slope of the terrain faces the one with its corners mirrored in %s", (axis) => {
    const model = examples.terrain.model();
    for (const each of [model, withoutArt(model)]) {
      for (const [name, image] of Object.entries(partnersIn(each, axis))) {
        const mirrored = name.split("-").map((word) => ACROSS[axis][word] ?? word);
        expect(image.split("-").sort()).toEqual(mirrored.sort());
      }
    }
  });

  // A name is the colours of the four corners, clockwise from the northwest.
  const flip = ([nw, ne, se, sw]) => ne + nw + sw + se;
  function wangSet(colours, share, seed) {
    const random = seededRandom(seed);
    const all = Array.from({ length: colours ** 4 }, (_, code) => code.toString(colours).padStart(4, "0"));
    const names = all.filter((name) => name <= flip(name) && random() < share);
    const tiles = [...names, ...names.map(flip)].map(([nw, ne, se, sw]) => [
      `tile ${nw}${ne}${se}${sw}`,
      { sockets: { north: nw + ne, east: ne + se, south: sw + se, west: nw + sw } },
    ]);
    return tiledModel({ tiles: Object.fromEntries(tiles) });
  }

  const isExact = (model) =>
    Object.entries(partnersIn(model)).every(([name, image]) => image === `tile ${flip(name.slice(5))}`);

  test.each([2, 5])("a whole Wang set of %i colours needs no pictures", (colours) => {
    expect(isExact(wangSet(colours, 1, 0))).toBe(true);
  });

  test.each([
    [3, 0.6, 20],
    [4, 0.3, 19],
  ])("of 20 Wang sets of %i colours with %f of their tiles, %i are paired exactly", (colours, share, least) => {
    const sets = Array.from({ length: 20 }, (_, seed) => wangSet(colours, share, seed));
    expect(sets.filter(isExact).length).toBeGreaterThanOrEqual(least);
  });

  test("on hexagons, the sides that slant are mirrored too", () => {
    const sides = ["east", "southeast", "southwest", "west", "northwest", "northeast"];
    const socketsTo = (open) => Object.fromEntries(sides.map((side) => [side, side === open ? "road" : "grass"]));
    const tiles = Object.fromEntries(["none", ...sides].map((side) => [side, { sockets: socketsTo(side) }]));
    const model = tiledModel({ topology: "hex", tiles });
    expect(partnersIn(model, "x")).toMatchObject({ east: "west", northeast: "northwest", southeast: "southwest" });
    expect(partnersIn(model, "y")).toMatchObject({ east: "east", northeast: "southeast", northwest: "southwest" });
  });

  test.each([
    ["pictures", [stripe("#..."), stripe(".#.."), stripe("..#."), stripe("...#")].map((image) => ({ image }))],
    ["colours", ["#f00", "#00f", "#00f", "#f00"].map((color) => ({ color }))],
  ])("%s choose among tiles with the same rules", (_, looks) => {
    const [a, b, c, d] = [COAST.west, COAST.west, COAST.east, COAST.east].map((tile, at) => ({
      ...tile,
      ...looks[at],
    }));
    const model = tiledModel({ tiles: { land: COAST.land, sea: COAST.sea, a, b, c, d } });
    expect(partnersIn(model)).toMatchObject({ a: "d", b: "c" });
  });

  test("a tile that repeats across the axis is its own image, though the rules would swap land and sea", () => {
    const tiles = { land: { sockets: 0 }, sea: { sockets: 0 } };
    const model = tiledModel({ tiles, exclude: [["land", "sea", "east"]] });
    expect(partnersIn(model)).toEqual({ land: "land", sea: "sea" });
  });

  test("a tile whose rules are symmetrical is its own image, whatever it looks like", () => {
    const tiles = { a: { image: stripe("#.") }, b: { image: stripe(".#") } };
    const rules = ["north", "east", "south", "west"].map((side) => ["a", "b", side]);
    expect(partnersIn(tiledModel({ tiles, rules }))).toEqual({ a: "a", b: "b" });
  });
});

describe("examples", () => {
  test.each([
    ["village", "x", { "water-nw": "water-ne", "oak-0-0": "oak-1-0", "roof-w": "roof-e", "road-ne": "road-nw" }],
    ["village", "y", { "water-nw": "water-sw", "woods-ne": "woods-se", "road-ne": "road-es", "fence-n": "fence-s" }],
    ["hills", "x", { "cloud-0-0": "cloud-3-0", "ground-w": "ground-e", "cave-nw": "cave-ne", ladder: "ladder" }],
  ])("the parts of the %s find their images in %s", (name, axis, partners) => {
    expect(partnersIn(examples[name].model(), axis)).toMatchObject(partners);
  });

  test.each(["village", "hills"])("without art, no part of the %s is taken from a better match", (name) => {
    const model = examples[name].model();
    const [drawn, bare] = [model, withoutArt(model)].map((each) => imagesOf(each));
    expect(bare.filter((image, tile) => image === drawn[tile]).length / bare.length).toBeGreaterThan(0.85);
  });

  test.each(["terrain", "village", "hills"])("mirrored maps of the %s use most of the tiles that others do", (name) => {
    const model = examples[name].model();
    const variety = (constraints, width) =>
      new Set([1, 2, 3, 4].flatMap((seed) => namesOfSolved(model, constraints, { width, height: 30 }, seed))).size;
    expect(variety([mirror("x")], 80)).toBeGreaterThan((2 / 3) * variety([], 40));
  });

  const ROOMS = ["........", ".[==]...", "........", "...[=]..", "........"];

  test.each([
    ["learn", learn(ROOMS)],
    ["adjacentModel", adjacentModel(ROOMS)],
    ["overlappingModel", overlappingModel(ROOMS, { n: 2, symmetry: 1 })],
  ])("%s pairs the ends of a thing", (_, model) => {
    expect(partnersIn(model)).toEqual({ ".": ".", "=": "=", "[": "]", "]": "[" });
    expect(namesOfSolved(model, [mirror("x")])).toContain("[");
  });

  test("a key and a door do not pair for a chance difference in their neighbours", () => {
    const floors = [..."abcdefghijklmnop"].flatMap((floor) => [`${floor}${floor}K${floor}`, `${floor}D${floor}`]);
    const model = adjacentModel({ samples: [...floors, "zzK", "Dzz"].map((row) => [row]) });
    expect(partnersIn(model)).toMatchObject({ K: "K", D: "D" });
  });

  test("a pixel keeps its colour", () => {
    const colours = { ".": [0, 0, 0], "[": [9, 9, 9], "]": [9, 9, 8], "=": [255, 0, 0] };
    const data = Uint8Array.from([...ROOMS.join("")].flatMap((pixel) => [...colours[pixel], 255]));
    const model = overlappingModel({ width: 8, height: 5, data }, { n: 2, symmetry: 1 });
    expect(imagesOf(model)).toEqual([0, 1, 2, 3]);
  });

  test("a tile that an example flips may still have another as its image", () => {
    const tiles = [".", "[", "]", "["].map((name, at) => ({ name, rotation: 0, flipped: at === 3 }));
    const cells = Uint8Array.from("0000" + "0120" + "0000" + "0300" + "0000", Number);
    expect(imagesOf(learn(tileMap({ topology: "square", depth: 1, width: 4, height: 5, tiles, cells })))).toEqual([
      0, 2, 1, 3,
    ]);
  });
});

describe("what is given wins", () => {
  const row = { width: 60, height: 1 };
  const coast = tiledModel({ tiles: { ...COAST, cliff: COAST.east } });
  const faults = (names, constraint) => {
    const cells = Uint8Array.from(names, (name) => coast.tiles.findIndex((tile) => tile.name === name));
    const map = tileMap({ topology: "square", depth: 1, width: names.length, height: 1, tiles: coast.tiles, cells });
    return verify(coast, map, { constraints: [constraint] }).length;
  };

  test("pairs, in solve and verify alike", () => {
    const paired = mirror("x", { pairs: [["west", "cliff"]] });
    expect([mirror("x"), paired].map((each) => faults(["west", "land", "east"], each))).toEqual([0, 1]);
    expect([mirror("x"), paired].map((each) => faults(["west", "land", "cliff"], each))).toEqual([1, 0]);
    expect(new Set(namesOfSolved(coast, [paired], row))).toEqual(new Set(["land", "sea", "west", "cliff"]));
  });

  test("a name that is paired with itself", () => {
    expect(namesOfSolved(coast, [mirror("x", { pairs: [["west", "west"]] })], row)).not.toContain("west");
  });

  test("flip", () => {
    const tiles = { land: {}, ramp: { flip: true, image: stripe("#.") }, slide: { flip: false, image: stripe(".#") } };
    const rules = [
      ["land", "land", "east"],
      ["slide", "land", "east"],
      ["land", "ramp", "east"],
      [{ name: "ramp", flipped: false }, "slide", "east"],
    ];
    expect(partnersIn(tiledModel({ tiles, rules }))).toEqual({ land: "land", ramp: "ramp", slide: "slide" });
  });
});

test("the images are found once for each model and axis", () => {
  const model = tiledModel({ tiles: COAST });
  expect(imagesOf(model, "x")).toBe(imagesOf(model, "x"));
  expect(imagesOf(model, "y")).not.toEqual(imagesOf(model, "x"));
});
