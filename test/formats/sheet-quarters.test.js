import { solve, toImage } from "tilewave";
import { readJob } from "tilewave/formats";
import { load, save } from "tilewave/node";
import { expect, test } from "vitest";
import { memoryFiles, namesOf, pairsOf, png, samePicture, scratch } from "../support/files.js";
import { CLEAR, gridOf, painted } from "./sheet-fixtures.js";

const [SIZE, RIM] = [16, 3];
const [GRASS, SAND, WATER, SNOW] = [
  [90, 170, 80, 255],
  [220, 190, 120, 255],
  [60, 110, 210, 255],
  [250, 250, 250, 255],
];

/** How cells look: each has its colour, but for a rim towards cells of another. */
function drawCells(columns, rows, colorOf, around) {
  const colorAt = (x, y) => colorOf(Math.floor(x / SIZE), Math.floor(y / SIZE));
  return painted(columns * SIZE, rows * SIZE, (x, y) =>
    [-RIM, RIM].every((dx) => [-RIM, RIM].every((dy) => colorAt(x + dx, y + dy) === colorAt(x, y)))
      ? colorAt(x, y)
      : around,
  );
}

/** The blocks as an artist draws them: from small maps, of which one cell or a box of cells is shown. */
function blockOf(layout, color, around) {
  const shown = (columns, rows, isIn) => drawCells(columns, rows, (x, y) => (isIn(x, y) ? color : around), around);
  const box = (size) => shown(size, size, (x, y) => x >= 0 && y >= 0 && x < size && y < size);
  const cell = (isIn) => shown(1, 1, isIn);
  const cross = cell((x, y) => !x || !y);
  const parts = {
    "quarters-2x3": () => [gridOf([box(1), cross], 2), box(2)],
    "quarters-2x5": () => [gridOf([box(1), cross], 2), box(2), painted(2 * SIZE, 2 * SIZE, (x) => [5 * x, 0, 0, 255])],
    "quarters-2x2": () => [box(2)],
    "quarters-3x4": () => [gridOf([box(1), cell(() => false), cross], 3), box(3)],
    "quarters-1x5": () => [box(1), cell((x) => !x), cell((_, y) => !y), cross, cell(() => true)],
  }[layout]();
  const data = Uint8ClampedArray.from(parts.flatMap((part) => [...part.data]));
  return { width: parts[0].width, height: data.length / 4 / parts[0].width, data };
}

async function read(sheet, options) {
  const warnings = [];
  const files = { ...memoryFiles({ "a.png": png(sheet) }), warn: (message) => warnings.push(message) };
  return { ...(await readJob("a.png", files, { model: "tiled", tileSize: SIZE, ...options })), warnings };
}

/** The map's picture is the one that its cells' terrains call for. `colors` are by block. Returns the names in it. */
function expectPatches(model, colors, ground) {
  const { map } = solve(model, { width: 24, height: 24, periodic: true, seed: 1 });
  const names = namesOf(map);
  const colorOf = (x, y) =>
    colors[
      names
        .at(y % 24)
        .at(x % 24)
        .split(":")[0]
    ] ?? ground;
  expect(samePicture(toImage(map), drawCells(24, 24, colorOf, ground))).toBe(true);
  const grounds = names.flat().filter((name) => name === "ground").length;
  expect(grounds / 24 ** 2).toBeGreaterThan(0.2);
  expect(grounds / 24 ** 2).toBeLessThan(0.8);
  return new Set(names.flat());
}

test.each(["quarters-2x3", "quarters-2x5", "quarters-3x4", "quarters-1x5"])(
  "a block of %s is seen from the art, and gives patches of any shape",
  async (autotile) => {
    const sheet = blockOf(autotile, SAND, GRASS);
    const { model, warnings } = await read(sheet);
    expect([model.tiles.length, warnings]).toEqual([48, []]);
    expect(expectPatches(model, [SAND], GRASS).size).toBeGreaterThan(24);
    expect((await read(sheet, { autotile })).model).toEqual(model);
  },
);

test("a block without inner corners gives boxes", async () => {
  const { model } = await read(blockOf("quarters-2x2", SAND, GRASS), { autotile: "quarters-2x2" });
  expect(model.tiles.length).toBe(17);
  expect(expectPatches(model, [SAND], GRASS).size).toBeGreaterThan(12);
});

const a2 = (...blocks) =>
  gridOf(
    blocks.map((colors) => blockOf("quarters-2x3", ...colors)),
    2,
  );

test("a whole sheet gives the terrains that lie on its first ground", async () => {
  const { model, warnings } = await read(
    a2([GRASS, GRASS], [SAND, GRASS], [WATER, SNOW], [WATER, CLEAR], [SNOW, SNOW]),
  );
  expect(warnings).toEqual([expect.stringContaining('["block2", "block4"]: these blocks belong on another ground')]);
  const shown = [...expectPatches(model, { 1: SAND, 3: WATER }, GRASS)].map((name) => name.split(":")[0]);
  expect(new Set(shown)).toEqual(new Set(["ground", "1", "3"]));
  expect(model.tiles.find(({ name }) => name === "3:0").tags).toEqual(["block3"]);
});

test("blocks with clear rims lie on the first of them, but not on a frame of their own animation", async () => {
  expectPatches((await read(a2([GRASS, CLEAR], [SAND, CLEAR]))).model, { 1: SAND }, GRASS);
  const brighter = WATER.with(0, WATER[0] + 25);
  expectPatches((await read(a2([WATER, CLEAR], [brighter, CLEAR]))).model, [WATER, brighter], CLEAR);
});

test("the rules can be saved and read again", async () => {
  const { model } = await read(blockOf("quarters-2x3", SAND, GRASS));
  const path = scratch()("rules.json");
  await save(path, model);
  const again = await load(path);
  expect(pairsOf(again)).toEqual(pairsOf(model));
  expectPatches(again, [SAND], GRASS);
});

test("other sheets of that shape are joined by their edges, and a layout that is named must suit", async () => {
  const ring = drawCells(4, 3, (x, y) => (x >= 0 && y >= 0 && x < 3 && y < 3 ? SAND : GRASS), GRASS);
  expect((await read(ring)).model.tiles.length).toBe(10);
  await expect(read(ring, { autotile: "quarters-3x4" })).rejects.toThrow("blocks of 3×4 tiles, but there are 12 tiles");
  await expect(read(a2([GRASS, GRASS]), { autotile: "quarters-2x3" })).rejects.toThrow("no block of the sheet has");
});
