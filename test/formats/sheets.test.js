import { join } from "node:path";
import { solve, toImage } from "tilewave";
import { readJob, readMap } from "tilewave/formats";
import { load } from "tilewave/node";
import { describe, expect, test } from "vitest";
import { project } from "../cli/run.js";
import { CORPUS, memoryFiles, namesOf, pairsOf, picture, png, samePicture } from "../support/files.js";
import { painted } from "./sheet-fixtures.js";

const SIZE = 12;

/** Sand where the mask says so and sea elsewhere, with grain, and lit from the northwest. */
function tileOf(mask, number = 0) {
  const third = (at) => Math.floor((3 * at) / SIZE);
  return painted(SIZE, SIZE, (x, y) => {
    if (mask === undefined) return [0, 0, 0, 0];
    const isSand = mask & [128, 1, 2, 64, 255, 4, 32, 16, 8][third(x) + 3 * third(y)];
    const shade = ((x * 7 + y * 13 + number * 5) % 6) - x - y;
    return [...(isSand ? [220, 190, 120] : [50, 110, 200]).map((channel) => channel + shade), 255];
  });
}

function sheetOf(tiles, columns, { margin = 0, spacing = 0, spare = 0 } = {}) {
  const pitch = SIZE + spacing;
  const length = (count) => margin + count * pitch - spacing + spare;
  const rows = Math.ceil(tiles.length / columns);
  return painted(length(columns), length(rows), (x, y) => {
    const [[column, u], [row, v]] = [x - margin, y - margin].map((at) => [Math.floor(at / pitch), at % pitch]);
    if (column < 0 || row < 0 || column >= columns || row >= rows || u >= SIZE || v >= SIZE) return [255, 0, 255, 255];
    return (tiles[column + columns * row] ?? tileOf()).data.subarray(4 * (u + SIZE * v)).subarray(0, 4);
  });
}

const bit = (mask, part) => Boolean(mask & part);
/** For each side, the parts of a tile that lie on it, each with the part of the neighbour that it touches. */
// prettier-ignore
const TOUCHING = {
  north: [[128, 32], [1, 16], [2, 8]], east: [[2, 128], [4, 64], [8, 32]],
  south: [[32, 128], [16, 1], [8, 2]], west: [[128, 2], [64, 4], [32, 8]],
};

function rightPairs(masks) {
  const places = [...masks.keys()].filter((place) => masks[place] !== undefined);
  const fit = (a, b, side) => TOUCHING[side].every(([own, other]) => bit(masks[a], own) === bit(masks[b], other));
  return Object.keys(TOUCHING)
    .flatMap((side) => places.flatMap((a) => places.filter((b) => fit(a, b, side)).map((b) => `${a} ${side} ${b}`)))
    .sort();
}

const read = async (contents, options, paths = Object.keys(contents)) =>
  (await readJob(paths, memoryFiles(contents), options)).model;
const readSheet = (image, options) => read({ "a.png": png(image) }, { tileSize: SIZE, model: "tiled", ...options });

const counted = (...parts) =>
  Array.from({ length: 2 ** parts.length }, (_, n) =>
    parts.reduce((sum, part, at) => sum + (n & (1 << at) ? part : 0), 0),
  );
const isBlob = (mask) => [7, 28, 112, 193].every((around) => !bit(mask, around & 170) || (mask & around) === around);
const SIDES = counted(1, 4, 16, 64);
const CORNERS = counted(2, 8, 32, 128);
const BLOBS = counted(1, 2, 4, 8, 16, 32, 64, 128).filter(isBlob);
const masksOf = (text) => text.split(/\s+/).map((mask) => (mask === "-" ? undefined : Number(mask)));

const LAYOUTS = [
  ["sides-4x4", 4, masksOf("16 20 84 80 17 21 85 81 1 5 69 65 0 4 68 64"), SIDES],
  ["sides-box", 4, masksOf("20 84 80 16 21 85 81 17 5 69 65 1 4 68 64 0"), SIDES],
  ["sides-clockwise", 16, SIDES, SIDES],
  ["sides-reading", 4, counted(1, 64, 4, 16), SIDES],
  ["corners-4x4", 4, masksOf("32 10 168 40 136 42 170 162 2 130 138 160 0 8 34 128"), CORNERS],
  ["corners-clockwise", 8, CORNERS, CORNERS],
  ["corners-reading", 4, counted(128, 2, 32, 8), CORNERS],
  ["blob-clockwise", 8, BLOBS, BLOBS],
  ["blob-reading", 7, counted(128, 1, 2, 64, 4, 32, 16, 8).filter(isBlob), BLOBS],
  [
    "blob-12x4",
    12,
    masksOf(`16 20 84 80 213 92 116 87 28 125 124 112 17 21 85 81 29 127 253 113 31 119 - 245
      1 5 69 65 23 223 247 209 95 255 221 241 0 4 68 64 117 71 197 93 7 199 215 193`),
    BLOBS,
  ],
  [
    "blob-11x5",
    11,
    masksOf(`28 124 112 16 20 116 92 80 84 221 - 31 255 241 17 23 247 223 209 215 119 -
      7 199 193 1 29 253 127 113 125 93 117 4 68 64 0 5 197 71 65 69 87 213 - - - - 21 245 95 81 85 - -`),
    BLOBS,
  ],
];

describe.each(LAYOUTS)("the layout %s", (autotile, columns, masks, all) => {
  test("has every tile, and gives rules for art whose edges tell nothing", async () => {
    expect(masks.filter((mask) => mask !== undefined).sort()).toEqual(all.toSorted());
    const plain = masks.map(() => tileOf(0));
    expect(pairsOf(await readSheet(sheetOf(plain, columns), { autotile }))).toEqual(rightPairs(masks));
  });

  test("is seen from art whose edges are too unlike to match", async () => {
    const lit = masks
      .map(tileOf)
      .map(({ data }) =>
        painted(SIZE, SIZE, (x, y) =>
          data
            .slice(4 * (x + SIZE * y), 4 * (x + SIZE * y) + 4)
            .map((value, channel) => (channel < 3 && !(x && y) ? value - 75 : value)),
        ),
      );
    const sheet = sheetOf(lit, columns);
    expect(pairsOf(await readSheet(sheet))).toEqual(rightPairs(masks));
    await expect(readSheet(sheet, { tolerance: 0.02 })).rejects.toThrow("a.png: no tile has a matching edge");
  });
});

describe("edges that nearly match", () => {
  const masks = BLOBS.map((_, place) => BLOBS[(place * 11) % BLOBS.length]);
  const tiles = masks.map(tileOf);

  test.each([{}, { margin: 2, spacing: 1, spare: 2 }, { spacing: 3, spare: 11 }])(
    "give the rules of a sheet in any order, cut with %j",
    async ({ spare, ...gaps }) => {
      expect(pairsOf(await readSheet(sheetOf(tiles, 9, { ...gaps, spare }), gaps))).toEqual(rightPairs(masks));
    },
  );

  test("leave out repeats, sprites and pieces that join nothing else, and favour ground", async () => {
    const sprite = painted(SIZE, SIZE, (x, y) => (x === 5 && y === 5 ? [0, 0, 0, 0] : [50, 110, 200, 255]));
    const lava = painted(SIZE, SIZE, () => [255, 0, 0, 255]);
    const model = await readSheet(sheetOf([...tiles, tiles[3], sprite, lava], 9), { weights: { 1: 0.5 } });
    expect(pairsOf(model)).toEqual(rightPairs(masks));
    const weightOf = (mask) => model.weights[masks.indexOf(mask)];
    expect([weightOf(0), weightOf(255), weightOf(85), model.weights[1]]).toEqual([23, 23, 1, 0.5]);
  });

  const files = Object.fromEntries(tiles.map((tile, place) => [`${place}.png`, png(tile)]));

  test("join a file for each tile, in whatever order they are given", async () => {
    const model = await read(files);
    expect(pairsOf(model)).toEqual(rightPairs(masks));
    expect(await read(files, {}, Object.keys(files).reverse())).toEqual(model);
  });

  test("are not sought among few pictures, or with an option for samples", async () => {
    expect((await read(files, {}, ["0.png", "1.png", "2.png"])).kind).toBe("overlapping");
    expect((await read(files, { n: 2, symmetry: 1 }, ["0.png", "1.png", "2.png", "3.png"])).kind).toBe("overlapping");
  });

  test("turn with their tiles", async () => {
    const contents = { "bend.png": png(picture("wbw", "wbb", "www")), "lawn.png": png(picture("www", "www", "www")) };
    const pairs = pairsOf(await read(contents, { rotate: true }));
    expect(pairs).toContain("bend east bend/180");
    expect(pairs).not.toContain("bend east lawn");
  });

  test("come from a job too", async () => {
    const model = { type: "pictures", files: ["a.png"], tileSize: SIZE, margin: 1, spacing: 2, weights: { 0: 7 } };
    const sheet = png(sheetOf(tiles, 9, model));
    const found = await read({ "a.json": JSON.stringify({ tilewave: 2, model }), "a.png": sheet }, {}, "a.json");
    expect([pairsOf(found), found.weights[0]]).toEqual([rightPairs(masks), 7]);
  });

  test("serve matchEdges, with its rules and exclusions, where equal edges give no map", async () => {
    const model = {
      type: "tiled",
      matchEdges: true,
      tiles: { sea: { image: "sea.png" }, sand: { image: "sand.png" } },
      rules: [["sea", "sand", "east"]],
      exclude: [["sand", "sand", "south"]],
    };
    const contents = { "sea.png": png(tileOf(0)), "sand.png": png(tileOf(255)) };
    const pairs = pairsOf(await read({ ...contents, "a.json": JSON.stringify({ tilewave: 1, model }) }, {}, "a.json"));
    expect(pairs.filter((pair) => /east|south/.test(pair))).toEqual([
      "sand east sand",
      "sea east sand",
      "sea east sea",
      "sea south sea",
    ]);
  });

  test("serve matchEdges otherwise only with a tolerance", async () => {
    const grey = (level) => png(painted(2, 2, () => [level, level, level, 255]));
    const model = { type: "tiled", matchEdges: true, tiles: { a: { image: "a.png" }, b: { image: "b.png" } } };
    const contents = { "a.png": grey(100), "b.png": grey(102), "a.json": JSON.stringify({ tilewave: 1, model }) };
    expect(pairsOf(await read(contents, {}, "a.json"))).not.toContain("a east b");
    expect(pairsOf(await read(contents, { tolerance: 0.005 }, "a.json"))).not.toContain("a east b");
    expect(pairsOf(await read(contents, { tolerance: 0.01 }, "a.json"))).toContain("a east b");
  });

  test.each([
    [{ tileSize: undefined }, 'a.png: to cut a sheet into tiles, set the option "tileSize"'],
    [{ tileSize: undefined, margin: 1 }, 'a margin or spacing needs the option "tileSize"'],
    [{ spacing: -1 }, "spacing must be"],
    [{ tolerance: 2 }, "tolerance must be a number from 0 to 1"],
    [{ autotile: "blob-12x4" }, "has 48 tiles in rows of 12, but there are 54 tiles in rows of 9"],
    [{ autotile: "blob" }, "autotile must be"],
    [{ weights: { moon: 1 } }, '"moon"'],
    [{ novelty: 1 }, 'the option "novelty" does not apply'],
  ])("refuse %j", (options, message) => expect(readSheet(sheetOf(tiles, 9), options)).rejects.toThrow(message));

  test("refuse files of two sizes, or of one name", async () => {
    const options = { model: "tiled" };
    await expect(read({ ...files, "x.png": png(picture("r")) }, options)).rejects.toThrow(
      '"0" is 12×12 and "x" is 1×1',
    );
    await expect(read({ ...files, "b/0.png": files["1.png"] }, options)).rejects.toThrow('two tiles are named "0"');
  });

  test("are offered for a sheet that is given as a map", () => {
    const { run } = project({ "a.png": png(sheetOf(tiles, 9, { margin: 1, spacing: 1 })) });
    const command = "generate a.png --tile-size 12 --margin 1 --spacing 1";
    expect(run(command)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('looks like a tile sheet and not a map; set --model to "tiled"'),
    });
    expect(run(`${command} --model tiled`).stderr).toContain("tiled model, 47 tiles");
    expect(run(`${command} --model learned -s 3`).stderr).toContain("learned model");
  });
});

test.each([0, 4, 8])("a screenshot of 1920×1080 loses its spare edge, with %i pixels of it on top", async (top) => {
  const kindAt = (x, y) => ((x * x + 3 * y * y + x * y + 7) >> 1) % 5;
  const shot = (height, shift) =>
    painted(1920, height, (x, y) => [
      50 * kindAt(x >> 4, (y - shift) >> 4),
      16 * (x & 15),
      16 * ((y - shift) & 15),
      255,
    ]);
  const map = await readMap("a.png", { image: async () => shot(1080, top) }, { tileSize: 16 });
  expect([map.width, map.height, map.tiles.length]).toEqual([120, 67, 5]);
  expect(samePicture(toImage(map), shot(1072, 0))).toBe(true);
});

describe("tiles of a sheet that are left out", () => {
  test("are named with the way to keep them, if their edges join nothing else", () => {
    const { run } = project({});
    run("generate example:kingdom -s 4 -o a.tmx");
    const sheet = "a.tiles.png --tile-size 12 --model tiled";
    const warning = /^a\.tiles\.png: 8 tiles are left out, \["32", .*"39"\]: .* --tolerance joins more$/;
    for (const command of ["generate", "check"])
      expect(JSON.parse(run(`${command} ${sheet} --json`).stdout).warnings).toEqual([expect.stringMatching(warning)]);
    expect(run(`generate ${sheet} -q`).stderr).toContain("warning: a.tiles.png: 8 tiles are left out");
    expect(JSON.parse(run(`check ${sheet} --tolerance 0.05 --json`).stdout)).toMatchObject({ tiles: 40, warnings: [] });
  });

  test("are named if they are partly transparent, but not if they are empty or repeats", async () => {
    const bush = painted(SIZE, SIZE, (x) => [0, 99, 0, x < 6 ? 255 : 0]);
    const sheet = png(sheetOf([tileOf(0), tileOf(0, 1), bush, tileOf(0), tileOf()], 5));
    const warnings = [];
    const files = { ...memoryFiles({ "a.png": sheet }), warn: (message) => warnings.push(message) };
    await readJob("a.png", files, { model: "tiled", tileSize: SIZE });
    expect(warnings).toEqual(['a.png: 1 tile is left out, ["2"]: transparent pixels would leave holes in a map']);
  });
});

test("a margin says where a map starts", async () => {
  const files = memoryFiles({ "a.png": png(picture("kkkkkk", "krgrgk", "kkkkkk")) });
  const map = await readMap("a.png", files, { tileSize: { width: 2, height: 1 }, margin: { width: 1, height: 0 } });
  expect(namesOf(map).join(" ")).toBe("0,0 1,1 0,0");
});

describe.skipIf(!CORPUS)("sheets by others", () => {
  test.each([
    ["tiled/tests/wangtiles/wangblob.png", "wangblob.tsx", { tileSize: 32 }, 1, 1],
    ["tiled/tests/wangtiles/wangblob.png", "wangblob.tsx", { tileSize: 32, tolerance: 0.02 }, 1, 1],
    ["tiled/examples/tmw_desert_spacing.png", "desert.tsx", { tileSize: 32, margin: 1, spacing: 1 }, 0.7, 0.9],
    ["debroglie/grass/overworld_tileset_grass.png", "grass_biome.tsx", { tileSize: 16 }, 0.85, 0.6],
  ])("%s gives about the rules of %s with %j", async (path, wangSet, options, leastRight, leastFound) => {
    const model = await load(join(CORPUS, path), { model: "tiled", ...options });
    const written = await load(join(CORPUS, path, "..", wangSet));
    const byNumber = {
      ...written,
      tiles: written.tiles.map((tile) => ({ ...tile, name: tile.name.split(":").at(-1) })),
    };
    const has = ({ tiles }, name) => tiles.some((tile) => tile.name === name);
    const inBoth = (pair) => pair.split(/ \w+ /).every((name) => has(model, name) && has(byNumber, name));
    const [ours, theirs] = [model, byNumber].map((each) => new Set(pairsOf(each).filter(inBoth)));
    const agreed = [...ours].filter((pair) => theirs.has(pair)).length;
    expect(agreed / ours.size).toBeGreaterThanOrEqual(leastRight);
    expect(agreed / theirs.size).toBeGreaterThanOrEqual(leastFound);
    expect(new Set(solve(model, { width: 64, height: 64, seed: 1 }).map.cells).size).toBeGreaterThan(35);
  });
});
