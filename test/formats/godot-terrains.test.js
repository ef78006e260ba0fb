import { solve } from "tilewave";
import { readDraft } from "tilewave/formats";
import { expect, test } from "vitest";
import { cellsIn, drawn, gridLines, GRIDS, layer, LEVEL, middleOf, open, scene, tileSet } from "./godot-fixtures.js";

const SET = "/game/art/set.tres";

/** Where each peering bit lies from the middle of its cell, in cells' sizes. */
function bitsOf({ shape, axis }) {
  const around = (places) =>
    places.flatMap(([name, x, y]) => {
      const opposite = name.replace(
        /top|bottom|right/g,
        (word) => ({ top: "bottom", bottom: "top", right: "left" })[word],
      );
      return [
        [name, x, y],
        [opposite, -x, -y],
      ];
    });
  const slanted = (kind, x, y) => [
    [`top_right_${kind}`, x, -y],
    [`bottom_right_${kind}`, x, y],
  ];
  if (shape === 0) return around([["top_side", 0, -0.5], ["right_side", 0.5, 0], ...slanted("corner", 0.5, 0.5)]);
  if (shape === 1) return around([["top_corner", 0, -0.5], ["right_corner", 0.5, 0], ...slanted("side", 0.25, 0.25)]);
  const [corner, side] = shape === 3 ? [0.25, 0.375] : [0.5, 0.5];
  return axis
    ? around([
        ["top_side", 0, -0.5],
        ["right_corner", 0.5, 0],
        ...slanted("corner", corner, 0.5),
        ...slanted("side", side, 0.25),
      ])
    : around([
        ["right_side", 0.5, 0],
        ["top_corner", 0, -0.5],
        ...slanted("corner", 0.5, corner),
        ...slanted("side", 0.25, side),
      ]);
}

/** A tile for each way to give two terrains to these bits: tile n has terrain 1 where n has a bit set. */
function everyTile(bits, mode, more = "") {
  const tiles = Array.from({ length: 2 ** bits.length }, (_, n) =>
    [
      "terrain_set = 0",
      `terrain = ${n & 1}`,
      ...bits.map(([name], nth) => `terrains_peering_bit/${name} = ${(n >> nth) & 1}`),
    ]
      .map((line) => `${n}:0/0/${line}`)
      .join("\n"),
  );
  const set = `${more}\nterrain_set_0/mode = ${mode}\nterrain_set_0/terrain_0/name = "Grass"\nterrain_set_0/terrain_1/name = "Sand"`;
  return { tiles: tiles.join("\n"), set };
}

const SQUARE = { shape: 0, layout: 0, axis: 0 };
const CORNERS = everyTile(
  bitsOf(SQUARE).filter(([name]) => name.endsWith("corner")),
  1,
);
const withSet = (set, level = "", others = {}) => open(level, { "art/set.tres": tileSet(set), ...others });

test.each([SQUARE, ...GRIDS])("shape $shape, layout $layout and axis $axis: bits that meet agree", async (grid) => {
  for (const [mode, kind] of [
    [1, "corner"],
    [2, "side"],
  ]) {
    const bits = bitsOf(grid).filter(([name]) => name.endsWith(kind));
    const project = withSet(everyTile(bits, mode, gridLines(grid)));
    const { map } = solve(await project.model({ images: false }, SET), { width: 6, height: 6, seed: 1 });
    const written = await project.write(map);
    expect(written).toContain('[ext_resource type="TileSet" uid="uid://set" path="res://art/set.tres" id="1"]');
    const [cells] = cellsIn(written);
    const terrains = new Map();
    for (const [x, y, , tile] of cells) {
      const [across, down] = grid.shape ? middleOf(grid, x, y) : [x, y];
      for (const [nth, [, dx, dy]] of bits.entries()) {
        const [place, terrain] = [`${across + dx} ${down + dy}`, (tile >> nth) & 1];
        expect(terrains.get(place) ?? terrain).toBe(terrain);
        terrains.set(place, terrain);
      }
    }
    expect(cells).toHaveLength(36);
    expect(terrains.size).toBeLessThan(0.7 * 36 * bits.length);
    expect(new Set(terrains.values()).size).toBe(2);
  }
});

test("probabilities are weights, alternatives are tiles, and terrains are tags", async () => {
  const alternative = CORNERS.tiles
    .split("\n")
    .filter((line) => line.startsWith("0:0/"))
    .join("\n")
    .replaceAll("0:0/0", "0:0/3");
  const tiles = `${CORNERS.tiles}\n${alternative}\n0:0/3/probability = 0.25\n16:0/0 = 0`;
  const model = await withSet({ ...CORNERS, tiles }).model({ images: false }, SET);
  const weights = new Map(model.tiles.map(({ name }, nth) => [name, model.weights[nth]]));
  expect(weights.size).toBe(17);
  expect(weights.get("land:0:0/3") / weights.get("land:0:0")).toBe(0.25);
  expect(model.tiles[0].tags).toEqual(["land", "Grass", "all:Grass"]);
  expect(model.tiles[2].tags).toEqual(["land", "Grass", "Sand"]);
});

test("a scene without cells gives its terrains, and is written with them", async () => {
  const text = scene(layer("Ground", []), { format: 3 }).replaceAll("\n", "\r\n");
  const project = withSet(CORNERS, text);
  const { map } = solve(await project.model({ images: false }), { width: 3, height: 2, seed: 1 });
  const written = await project.write(map);
  expect(written).toMatch(/tile_set = ExtResource\("1_t"\)\r\ntile_map_data = PackedByteArray\(0, 0, [\d, ]+\)\r\n$/);
  expect(cellsIn(written)[0]).toHaveLength(6);
});

test("a terrain set fills a scene, and takes further tiles from one", async () => {
  const house = drawn(["000", "000", "000"]).with(4, [1, 1, 0, 16, 0, 0]);
  const project = withSet({ ...CORNERS, tiles: `${CORNERS.tiles}\n16:0/0 = 0` }, scene(layer("Ground", house)), {
    "sketch.tscn": scene(layer("Ground", [...house, [9, 9, 0, 15, 0, 0]])),
  });
  const model = await project.model({ images: false }, [SET, LEVEL]);
  const { map, constraints, complete } = await readDraft("/game/sketch.tscn", project.files, model);
  const [cells] = cellsIn(
    await project.write(complete(solve(model, { width: map.width, height: map.height, constraints, seed: 1 }).map)),
  );
  expect(cells.slice(0, 10)).toEqual([...house, [9, 9, 0, 15, 0, 0]]);
  expect(cells).toHaveLength(100);
});

test("a set is chosen by its number or by a terrain", async () => {
  const project = withSet({
    tiles: `${CORNERS.tiles}\n16:0/0/terrain_set = 1\n16:0/0/terrain = 0\n16:0/0/terrains_peering_bit/top_side = 0`,
    set: `${CORNERS.set}\nterrain_set_1/mode = 2\nterrain_set_1/terrain_0/name = "Fence"`,
  });
  for (const wangSet of ["1", "Fence"])
    expect((await project.model({ wangSet, images: false }, SET)).tiles.map(({ name }) => name)).toEqual([
      "land:16:0",
      "empty",
    ]);
  await expect(project.model({ wangSet: "Lava" }, SET)).rejects.toThrow(
    'the sets are 0 ("Grass", "Sand"), 1 ("Fence")',
  );
  await expect(withSet({}).model({}, SET)).rejects.toThrow("no tile here has a terrain");
});

/** The bits that Godot's Connect brush gives a cell, from whether each cell around it is painted. */
const connected = (bits, isPainted) =>
  bits.map(([, x, y]) => {
    const [dx, dy] = [Math.sign(x), Math.sign(y)];
    return isPainted(dx, 0) && isPainted(0, dy) && isPainted(dx, dy);
  });

test.each([
  [0, ""],
  [1, "corner"],
  [2, "side"],
])("in mode %i, a map is areas as the Connect brush paints them", async (mode, kind) => {
  const bits = bitsOf(SQUARE).filter(([name]) => name.endsWith(kind));
  const numberOf = (set) => set.reduce((sum, isSet, nth) => sum + (isSet << nth), 0);
  const around = Array.from({ length: 512 }, (_, n) => (dx, dy) => Boolean(((n | 16) >> (4 + dx + 3 * dy)) & 1));
  const tiles = [...new Set(around.map((isPainted) => numberOf(connected(bits, isPainted))))].flatMap((n) =>
    [
      "terrain_set",
      "terrain",
      ...bits.filter((_, nth) => (n >> nth) & 1).map(([name]) => `terrains_peering_bit/${name}`),
    ].map((key) => `${n}:0/0/${key} = 0`),
  );
  // With corners alone, a cell that has none could touch any other.
  const usable = tiles.filter((line) => mode !== 1 || !line.startsWith("0:"));
  const model = await withSet({ tiles: usable.join("\n"), set: `terrain_set_0/mode = ${mode}` }).model(
    { images: false },
    SET,
  );
  const { map } = solve(model, { width: 64, height: 64, seed: 1 });
  const tileAt = (x, y) => map.get(x, y).data.godot.cells[0]?.[1];
  let [painted, borders] = [0, 0];
  for (let y = 1; y < 63; y++) {
    for (let x = 1; x < 63; x++) {
      const isPainted = (dx, dy) => tileAt(x + dx, y + dy) !== undefined;
      if (isPainted(0, 0) !== isPainted(1, 0)) borders++;
      if (!isPainted(0, 0)) continue;
      painted++;
      expect(tileAt(x, y), `${x},${y}`).toBe(numberOf(connected(bits, isPainted)));
    }
  }
  expect(Math.abs(painted / 62 ** 2 - 0.5)).toBeLessThan(0.3);
  expect(borders / 62 ** 2).toBeLessThan(0.28);
});

/** A tile of terrain 0 for each list of sides. */
const withSides = (...all) => ({
  set: "terrain_set_0/mode = 2",
  tiles: all
    .flatMap((sides, nth) =>
      ["terrain_set", "terrain", ...sides.map((side) => `terrains_peering_bit/${side}_side`)].map(
        (key) => `${nth}:0/0/${key} = 0`,
      ),
    )
    .join("\n"),
});
const PLATFORM = [["right"], ["left", "right"], ["left"]];

async function sharesOf(name, set) {
  const model = await withSet(set).model({ images: false }, SET);
  return Array.from({ length: 12 }, (_, seed) => {
    const { cells, tiles } = solve(model, { width: 24, height: 24, seed }).map;
    return cells.filter((tile) => tiles[tile].name === name).length / cells.length;
  });
}

test("a terrain that is all border is not too rare to see", async () => {
  for (const share of await sharesOf("empty", withSides(...PLATFORM))) expect(share).toBeLessThan(0.92);
});

test("ground that has no bottom does not cover the map", async () => {
  const ground = withSides(["top", "right", "bottom", "left"], ["right", "bottom", "left"], ...PLATFORM);
  expect(Math.max(...(await sharesOf("land:0:0", ground)))).toBeLessThan(1);
});

test("tiles without any peering bits are scattered by their probabilities", async () => {
  const { set, tiles } = withSides([], []);
  for (const share of await sharesOf("land:0:0", { set, tiles: `${tiles}\n1:0/0/probability = 0.25` }))
    expect(Math.abs(share - 0.8)).toBeLessThan(0.07);
});

test("in a scene to fill, a tile without a terrain counts as empty, and a cell that nothing fits stays so", async () => {
  const cells = drawn(["0.3", "...", "..3"]);
  const project = withSet(withSides(...PLATFORM.toSpliced(2, 1)), scene(layer("Ground", cells)));
  const model = await project.model({ images: false }, SET);
  const { map, constraints, fallback, complete } = await readDraft(LEVEL, project.files, model);
  expect(map.get(2, 0).name).toBe("empty");
  const result = solve(model, { width: 3, height: 3, constraints, fallback, seed: 1 });
  expect(result.status).toBe("patched");
  expect(cellsIn(await project.write(complete(result.map)))[0].slice(0, 3)).toEqual(cells);
});
