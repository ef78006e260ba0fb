import { adjacentModel, overlappingModel, tiledModel, tileMap } from "tilewave";
import { readVox, readVoxTile, readVoxTiles, writeVox } from "tilewave/formats";
import { describe, expect, test } from "vitest";
import { bytesOf, mutate, namesOf, picture, random } from "./tiled-fixtures.js";
import { chunk, decode, group, model, palette, shape, transform, vox } from "./vox-fixtures.js";

const [AIR, RED, GREEN, BLUE] = ["#00000000", "#ff0000ff", "#00ff00ff", "#0000ffff"];
const COLORS = palette("ff0000", "00ff00", "0000ff", "ff0000");
const BAR = model(
  [3, 1, 1],
  [
    [0, 0, 0, 1],
    [1, 0, 0, 2],
    [2, 0, 0, 3],
  ],
);
const DOT = model([1, 1, 1], [[0, 0, 0, 1]]);

const read = (...chunks) => readVox(vox("in.vox", ...chunks));
const mapOf = (tiles, width, height, depth, cells) =>
  tileMap({ width, height, depth, cells: Uint16Array.from(cells), tiles, topology: "cube" });
const written = (map) => decode(bytesOf(writeVox(map)));

describe("a .vox sample", () => {
  test("has north where MagicaVoxel has +y, and z upward", () => {
    const map = read(
      model(
        [2, 2, 2],
        [
          [0, 0, 0, 1],
          [1, 1, 0, 2],
          [0, 1, 1, 3],
        ],
      ),
      COLORS,
    );
    expect(namesOf(map, 0)).toEqual([
      [AIR, GREEN],
      [RED, AIR],
    ]);
    expect(namesOf(map, 1)).toEqual([
      [BLUE, AIR],
      [AIR, AIR],
    ]);
    expect(overlappingModel(map, { n: 2 }).topology.name).toBe("cube");
  });

  test("has the default palette if it brings none", () => {
    const indexes = [1, 2, 7, 37, 215, 216, 226, 236, 246, 255];
    const map = read(
      model(
        [10, 1, 1],
        indexes.map((index, x) => [x, 0, 0, index]),
      ),
    );
    const colors = "ffffff ffffcc ffccff ccffff 000033 ee0000 00ee00 0000ee eeeeee 111111".split(" ");
    expect(namesOf(map)).toEqual([colors.map((rgb) => `#${rgb}ff`)]);
  });

  test("is its whole scene, moved and turned, without what is hidden", () => {
    // 17 takes x to y and y to -x; it turns the bar and, in the group, the bar's own move.
    const map = read(
      BAR,
      DOT,
      COLORS,
      transform(0, 1),
      group(1, 2, 6, 8, 9),
      transform(2, 3, { _r: "17", _t: "1 0 0" }),
      group(3, 4),
      transform(4, 5, { _t: "1 0 0" }),
      shape(5, 0),
      transform(6, 7, { _t: "1 0 0" }),
      shape(7, 1),
      transform(8, 7, { _t: "9 9 9" }, { _hidden: "1" }),
      transform(9, 7, { _t: "9 9 9" }, {}, 1),
      chunk("LAYR", 1, { _hidden: "1" }, -1),
    );
    expect(namesOf(map)).toEqual([
      [BLUE, AIR],
      [GREEN, AIR],
      [RED, RED],
    ]);
  });

  test("is the first frame of an animation", () => {
    expect(read(chunk("PACK", 2), BAR, DOT).width).toBe(3);
  });

  test("keeps palette indexes and materials through the output", () => {
    const glass = { _type: "_glass", _trans: "0.5" };
    const map = read(
      model(
        [2, 1, 1],
        [
          [0, 0, 0, 1],
          [1, 0, 0, 4],
        ],
      ),
      COLORS,
      chunk("MATL", 4, glass),
    );
    const again = readVox({ name: "out.vox", bytes: bytesOf(writeVox(map)) });
    expect(namesOf(again)).toEqual([[RED, `${RED}/4`]]);
    expect(again.get(1, 0).data.vox.paints).toEqual([{ color: RED, index: 4, material: glass }]);
  });

  const cut = ({ name, bytes }) => ({ name, bytes: bytes.subarray(0, -3) });
  const doubling = Array.from({ length: 40 }, (_, id) => group(id, id + 1, id + 1));
  test.each([
    [{ name: "in.vox", bytes: Buffer.from("GIF89a") }, "not a MagicaVoxel file"],
    [cut(vox("in.vox", BAR)), "cut short at byte 69"],
    [vox("in.vox", COLORS), "holds no model"],
    [vox("in.vox", model([1, 1, 1], [[0, 2, 0, 1]])), "in.vox, chunk XYZI at byte 44: the voxel 0,2,0 lies outside"],
    [vox("in.vox", model([1e9, 1, 1], [])), "each side must be from 1 to 256"],
    [vox("in.vox", chunk("SIZE", 1, 1, 1), chunk("XYZI", 1e9)), "ends early"],
    [vox("in.vox", DOT, transform(0, 1), group(1, 0)), "groups contain themselves"],
    [vox("in.vox", DOT, transform(0, 1), shape(1, 5)), "model 5, which is missing"],
    [vox("in.vox", DOT, transform(0, 1, { _r: "0" }), shape(1, 0)), "not a rotation"],
    [vox("in.vox", DOT, ...doubling, shape(40, 0)), "nodes in the scene are more than the limit"],
    [
      vox("in.vox", DOT, group(0, 1, 2), transform(1, 2, { _t: "999 999 999" }), shape(2, 0)),
      "(1000×1000×1000) are more than",
    ],
  ])("names the cause of a fault (%#)", (file, message) => {
    expect(() => readVox(file)).toThrow(message);
  });

  test("ends in a map or a typed error however it is damaged", () => {
    const { bytes } = vox(
      "in.vox",
      BAR,
      DOT,
      transform(0, 1),
      group(1, 2, 4),
      transform(2, 3, { _r: "17", _t: "1 20 0" }),
      shape(3, 0),
      transform(4, 5),
      shape(5, 1),
      chunk("MATL", 1, { _type: "_metal" }),
    );
    const next = random(3);
    let readable = 0;
    for (let run = 0; run < 4000; run++) {
      const damaged = run % 4 ? Buffer.from(bytes) : mutate(bytes, next);
      damaged[next(damaged.length)] = [0, 1, 2, 57, 127, 255][next(6)];
      try {
        bytesOf(writeVox(readVox({ name: "in.vox", bytes: damaged })));
        readable++;
      } catch (error) {
        expect(error.name, error.stack).toBe("TilewaveError");
      }
    }
    expect(readable).toBeGreaterThan(400);
  });
});

describe(".vox output", () => {
  const tiles = [AIR, RED, GREEN].map((color) => ({ name: color, rotation: 0, flipped: false, color }));

  test.each([
    [3, 4, 5, 1],
    [257, 2, 3, 2],
    [2, 515, 1, 3],
    [1, 2, 300, 2],
    [260, 259, 1, 4],
  ])("holds %i×%i×%i voxels in %i models", (width, height, depth, count) => {
    const next = random(width);
    const map = mapOf(
      tiles,
      width,
      height,
      depth,
      Array.from({ length: width * height * depth }, () => next(3)),
    );
    const bytes = bytesOf(writeVox(map));
    const { sizes, voxels } = decode(bytes);
    expect([sizes.length, Math.max(...sizes.flat()) <= 256]).toEqual([count, true]);
    const again = readVox({ name: "out.vox", bytes });
    const wrong = map.cells.filter((cell, at) => {
      const [x, y, z] = [at % width, Math.floor(at / width) % height, Math.floor(at / width / height)];
      return (
        (voxels.get([x, height - 1 - y, z].join()) ?? AIR) !== tiles[cell].name ||
        again.get(x, y, z).name !== tiles[cell].name
      );
    });
    expect(wrong.length).toBe(0);
  });

  test("makes a slab of a flat map's pictures", () => {
    const image = { width: 2, height: 1, data: Uint8Array.of(255, 0, 0, 255, 0, 0, 0, 0) };
    const flat = tiledModel({ tiles: { a: { image }, b: { color: GREEN } } });
    const { voxels } = written({ ...mapOf(flat.tiles, 2, 1, 1, [0, 1]), topology: "square" });
    expect(Object.fromEntries(voxels)).toEqual({ "0,0,0": RED, "2,0,0": GREEN, "3,0,0": GREEN });
  });

  test("refuses more than 255 colours, and hexagons", () => {
    const many = adjacentModel(picture(16, 16)).tiles;
    expect(() => writeVox(mapOf(many, 256, 1, 1, many.keys()))).toThrow("256 colours");
    expect(written(mapOf(many, 255, 1, 1, [...many.keys()].slice(1))).voxels.size).toBe(255);
    expect(() => writeVox({ ...mapOf(tiles, 1, 1, 1, [0]), topology: "hex" })).toThrow("square cells");
  });
});

describe(".vox tiles", () => {
  // A voxel in the north-west corner, a row from west to east, and nothing.
  const CORNER = model([3, 3, 1], [[0, 2, 0, 1]]);
  const row = (index) =>
    model(
      [3, 3, 1],
      [0, 1, 2].map((x) => [x, 1, 0, index]),
    );
  const files = Object.entries({ corner: CORNER, red: row(1), green: row(2), air: model([3, 3, 1], []) }).map(
    ([name, part]) => vox(`set/${name}.vox`, part, COLORS),
  );
  const label = ({ name, rotation }) => `${name} ${rotation}`;

  function beside({ tiles, rules, topology }, tile, side) {
    const { classOf, starts, allowed } = rules[topology.sides.indexOf(side)];
    const kind = classOf[tiles.map(label).indexOf(tile)];
    return Array.from(allowed.subarray(starts[kind], starts[kind + 1]), (other) => label(tiles[other]));
  }

  test("turn, and touch where their faces are equal", () => {
    const set = readVoxTiles(files, { weights: { air: 5 } });
    expect(set.tiles.map(label).join()).toBe(
      "corner 0,corner 90,corner 180,corner 270,red 0,red 90,green 0,green 90,air 0",
    );
    expect(set.weights.at(-1)).toBe(5);
    expect(beside(set, "red 0", "east")).toEqual(["red 0"]);
    expect(beside(set, "corner 0", "west")).toEqual(["corner 90"]);
    expect(beside(set, "corner 90", "up")).toEqual(["corner 90"]);
    expect(beside(readVoxTiles(files, { match: "shape", rotate: false }), "red 0", "east")).toEqual([
      "red 0",
      "green 0",
    ]);
  });

  test("take more rules, which turn with them", () => {
    const set = readVoxTiles(files, {
      rules: [
        ["red", "air", "up"],
        ["red", "green", "east"],
      ],
    });
    expect(beside(set, "red 90", "up")).toEqual(["red 90", "air 0"]);
    expect(beside(set, "red 90", "north")).toEqual(["red 90", "green 90"]);
    expect(() => readVoxTiles(files, { rules: [["red", "sky", "up"]] })).toThrow('"sky"');
  });

  test("may be the named objects of one file, and need one size", () => {
    const scene = [
      transform(0, 1),
      group(1, 2, 4),
      transform(2, 3, {}, { _name: "post" }),
      shape(3, 0),
      transform(4, 5),
      shape(5, 1),
    ];
    expect(readVoxTiles(vox("kit.vox", CORNER, row(1), ...scene), { rotate: false }).tiles.map(label)).toEqual([
      "post 0",
      "kit2 0",
    ]);
    expect(() => readVoxTiles([...files, vox("dot.vox", DOT)])).toThrow('"dot" is 1×1×1, but "corner" is 3×3×1');
  });

  test("are written turned and flipped, across the seams of models", () => {
    const { tiles } = tiledModel({
      topology: "cube",
      tiles: { corner: { data: readVoxTile(files[0]), rotate: true, flip: true }, air: {}, rock: { color: BLUE } },
    });
    const find = (name, rotation = 0, flipped = false) =>
      tiles.findIndex((tile) => tile.name === name && tile.rotation === rotation && tile.flipped === flipped);
    const cells = new Array(87).fill(find("air"));
    [cells[0], cells[85], cells[86]] = [find("corner", 270), find("corner", 90, true), find("rock")];
    const voxels = [...written(mapOf(tiles, 87, 1, 1, cells)).voxels];
    expect(voxels.filter(([, color]) => color === RED).map(([place]) => place)).toEqual(["0,0,0", "257,0,0"]);
    expect(voxels.filter(([, color]) => color === BLUE).length).toBe(9);
  });
});
