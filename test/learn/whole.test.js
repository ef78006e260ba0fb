// What is true of an example as a whole holds in its maps. They are judged here as text, without the product's measures.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import {
  ban,
  border,
  count,
  inpaint,
  learn,
  lessonsOf,
  likeness,
  pin,
  prefer,
  solve,
  Solver,
  tileMap,
  toText,
  vary,
  verify,
  warningsOf,
  World,
} from "tilewave";
import { examples } from "tilewave/gallery";
import { load } from "tilewave/node";
import { describe, expect, test } from "vitest";
import { windowsIn } from "../support/measures.js";

const pathOf = (name) => fileURLToPath(new URL(`levels/${name}`, import.meta.url));
const rowsIn = (name) =>
  readFileSync(pathOf(`${name}.txt`), "utf8")
    .trimEnd()
    .split("\n");
const [DUNGEON, SIDE_VIEW, BUILDING] = ["outer-wall-lost", "side-view-loses-ground", "shifted-copy"].map(rowsIn);

const rowsOf = (map) => toText(map).trimEnd().split("\n");
const mapsOf = (model, options, seeds = 5) =>
  Array.from({ length: seeds }, (_, seed) => solve(model, { seed: seed + 1, ...options }).map);
const textsOf = (...given) => mapsOf(...given).map(rowsOf);
const countIn = (rows, tile) => rows.join("").split(tile).length - 1;
const rimOf = (rows) => [rows[0], rows.at(-1), ...rows.map((row) => row[0] + row.at(-1))].join("");
const gridOf = (rows) => ({ width: rows[0].length, height: rows.length, cells: [...rows.join("")] });
const optionsOf = (model) => lessonsOf(model).map(({ option }) => option);

/** The share of the square windows of some maps that a sample lacks. */
function newShare(sample, maps, side) {
  const windows = (rows) => windowsIn(gridOf(rows), { width: side, height: side });
  const [known, all] = [new Set(windows(sample)), maps.flatMap(windows)];
  return all.filter((window) => !known.has(window)).length / all.length;
}

/** How many pieces the cells make that `has` accepts. */
function piecesOf({ width, height, depth = 1, cells }, has, joined = () => false) {
  const seen = new Uint8Array(cells.length);
  const sizes = [width, height, depth];
  let pieces = 0;
  for (let start = 0; start < cells.length; start++) {
    if (seen[start] || !has(cells[start])) continue;
    let isJoined = false;
    for (const stack = [start]; stack.length > 0;) {
      const place = stack.pop();
      if (seen[place] || !has(cells[place])) continue;
      seen[place] = 1;
      isJoined ||= joined(place);
      [1, width, width * height].forEach((step, axis) => {
        const at = Math.floor(place / step) % sizes[axis];
        if (at > 0) stack.push(place - step);
        if (at < sizes[axis] - 1) stack.push(place + step);
      });
    }
    pieces += +!isJoined;
  }
  return pieces;
}
const floorsOf = (rows) => piecesOf(gridOf(rows), (tile) => tile !== "#");

describe("a walled dungeon", () => {
  const model = learn(DUNGEON);

  test.each([
    [31, 19],
    [47, 28],
    [12, 9],
  ])("is closed, has whole rooms and is one piece at %i×%i", (width, height) => {
    const maps = textsOf(model, { width, height });
    for (const rows of maps) {
      expect(rimOf(rows)).toMatch(/^#+$/);
      expect(floorsOf(rows)).toBe(1);
    }
    expect(newShare(DUNGEON, maps, 3)).toBeLessThan(0.02);
    // A stretched room is new at this scale.
    if (width === DUNGEON[0].length) expect(newShare(DUNGEON, maps, 5)).toBeLessThan(0.15);
  });

  test("keeps its frame and its rooms in a band", () => {
    const [rows] = textsOf(model, { width: 601, height: 901 }, 1);
    expect(rimOf(rows)).toMatch(/^#+$/);
    for (const y of [6, 450, 894]) expect(rows[y]).toMatch(/^(#.{9})+#$/);
    expect(rows[453]).toMatch(/^(.[^#]{9})+#$/);
  });

  test("has no frame on sides that wrap, or in a world", () => {
    for (const rows of textsOf(model, { width: 40, height: 19, periodic: { x: true } }, 2)) {
      expect(rows[0] + rows.at(-1)).toMatch(/^#+$/);
      expect(rows.map((row) => row.at(-1)).join("")).toContain(".");
    }
    const rows = rowsOf(new World(model, { seed: 1 }).region({ x: -20, y: -12, width: 100, height: 60 }));
    expect(newShare(DUNGEON, [rows], 3)).toBeLessThan(0.1);
  });

  test("lists what was found, and each finding has an option", () => {
    expect(lessonsOf(model).map(({ message }) => message)).toEqual([
      'every side: only "#"',
      "a grid of rooms of 10×6",
      "every 3×3 window is one of the sample's",
      'one piece: all but "#"',
    ]);
    const texture = learn(DUNGEON, { frame: false, rooms: false, window: 1, onePiece: false });
    expect(optionsOf(texture)).toEqual(["window"]);
    expect(rimOf(textsOf(texture, { width: 47, height: 28 }, 1)[0])).toContain(".");
    expect(lessonsOf(learn(DUNGEON, { frame: ["north"], rooms: { width: 20 } })).slice(0, 2)).toEqual([
      { option: "frame", message: 'the north side: only "#"' },
      { option: "rooms", message: "rooms that are 20 wide" },
    ]);
    for (const rows of textsOf(learn(DUNGEON, { once: ["o"] }), { width: 31, height: 19 }, 2))
      expect(countIn(rows, "o")).toBe(1);
  });

  test("gives way to a pin only near it", () => {
    const constraints = [pin(".", { x: 0, y: 9 })];
    for (const rows of textsOf(model, { width: 61, height: 37, constraints }, 3)) {
      expect(rows[9][0]).toBe(".");
      expect(rows.at(-1) + rows.map((row) => row.at(-1)).join("")).toMatch(/^#+$/);
      expect(rows[30]).toMatch(/^(#.{9})+#$/);
    }
  });

  test("gives way altogether where it must, and the map obeys the rules", () => {
    const block = [0, 1].flatMap((x) => [0, 1].map((y) => pin("#", { x: 14 + x, y: 8 + y })));
    for (const constraints of [[border(".")], block]) {
      const options = { width: 31, height: 19, seed: 1, constraints };
      expect(verify(model, solve(model, options).map, options)).toEqual([]);
    }
  });

  test("leaves alone a map that is preferred or kept, though it is not whole", () => {
    const size = { width: 31, height: 19 };
    const [map] = mapsOf(learn(DUNGEON, { frame: false, rooms: false, window: 1, onePiece: false }), size, 1);
    expect(textsOf(model, { ...size, constraints: [prefer(map)] }, 1)[0]).toEqual(rowsOf(map));
    const [rows] = textsOf(model, { ...size, constraints: [inpaint(map, { x: 8, y: 8, width: 9, height: 6 })] }, 1);
    expect(rows.slice(0, 8)).toEqual(rowsOf(map).slice(0, 8));
  });

  test("steps to the same map as solve, and shows its tiles on the way", () => {
    const options = { width: 31, height: 19, seed: 2 };
    const solver = new Solver(model, options);
    expect(solver.cell(0, 5).tiles.map(({ name }) => name)).toEqual(["#"]);
    while (!solver.step(9));
    expect(solver.result.map.cells).toEqual(solve(model, options).map.cells);
  });
});

test("rooms that do not touch are joined by their doors, and spare cells become a margin", () => {
  const ROOM = ["#########", "#########", ...Array(5).fill("##.....##"), "#########", "#########"];
  const plan = ["-o--", "oooo", "-oo-", "-o--"];
  const has = (x, y) => plan[y]?.[x] === "o";
  const sample = plan.flatMap((line, y) =>
    ROOM.map((row, dy) =>
      [...line]
        .map((_, x) => {
          const cells = [...(has(x, y) ? row : "-".repeat(9))];
          if (has(x, y) && dy === 4) [cells[1], cells[7]] = [has(x - 1, y) ? "D" : "#", has(x + 1, y) ? "D" : "#"];
          if (has(x, y) && ((dy === 1 && has(x, y - 1)) || (dy === 7 && has(x, y + 1)))) cells[4] = "D";
          return cells.join("");
        })
        .join(""),
    ),
  );
  const model = learn(sample);
  expect(lessonsOf(model)).toContainEqual({ option: "onePiece", message: 'one piece: all but "-"' });
  for (const rows of textsOf(model, { width: 58, height: 45 })) {
    expect(piecesOf(gridOf(rows), (tile) => tile !== "-")).toBe(1);
    const columns = [...rows[0]].map((_, x) => rows.map((row) => row[x]).join(""));
    const opened = columns.map((column) => column.replaceAll("D##D", "...."));
    const across = rows.map((row, y) =>
      [...row.replaceAll("D##D", "....")].map((tile, x) => (opened[x][y] === "." ? "." : tile)).join(""),
    );
    expect(piecesOf(gridOf(across), (tile) => tile === ".")).toBe(1);
    expect(countIn(rows, ".")).toBeGreaterThan(5 * 25);
    expect(rows.join("\n")).not.toMatch(/\.{6}/);
  }
});

describe("a side view", () => {
  const model = learn(SIDE_VIEW);

  test.each([60, 150])("keeps its ground, with one start and one goal at their ends, at a width of %i", (width) => {
    for (const rows of textsOf(model, { width, height: 12 })) {
      expect(rows.at(-1)).toMatch(/^[=.[\]]+$/);
      expect(countIn(rows.slice(-1), ".") / width).toBeLessThan(0.15);
      expect([countIn(rows, "S"), countIn(rows, "G")]).toEqual([1, 1]);
      expect(rows[10].indexOf("S")).toBeLessThan(width / 5);
      expect(rows[10].indexOf("G")).toBeGreaterThan((4 * width) / 5);
    }
  });

  test("has as many starts as the user asks for, and where", () => {
    const size = { width: 100, height: 12 };
    expect(countIn(textsOf(model, { ...size, constraints: [count("S", 3)] }, 1)[0], "S")).toBe(3);
    expect(countIn(textsOf(model, { ...size, constraints: [ban("S")] }, 1)[0], "S")).toBe(0);
    const [rows] = textsOf(model, { ...size, constraints: [pin("S", { x: 50, y: 10 })] }, 1);
    expect([countIn(rows, "S"), rows[10][50]]).toEqual([1, "S"]);
  });

  test("stays whole in its variations", () => {
    for (const rows of textsOf(model, { width: 60, height: 12, constraints: [vary(SIDE_VIEW, 0.5)] }, 8)) {
      expect(rows.at(-1)).toMatch(/^[=.[\]]+$/);
      expect([countIn(rows, "S"), countIn(rows, "G")]).toEqual([1, 1]);
    }
  });

  test("keeps the size of its things, and its share of ground, in a tall map", () => {
    for (const rows of textsOf(model, { width: 80, height: 120 }, 3)) {
      const busy = rows.filter((row) => row.includes("B"));
      expect(busy.length).toBeGreaterThan(0);
      expect(busy.length).toBeLessThan(12);
    }
    const hills = examples.hills.sample;
    const skyOf = ({ cells, tiles }) => cells.filter((tile) => tiles[tile].name === "sky").length / cells.length;
    for (const map of mapsOf(learn(hills), { width: 60, height: 180 }, 3))
      expect(Math.abs(skyOf(map) - skyOf(hills))).toBeLessThan(0.1);
  });
});

test("one-offs that stand close to other things are in every map, though strict windows tie them to those", () => {
  const model = examples.crypt.model();
  for (const map of mapsOf(model, examples.crypt.solveOptions, 16)) {
    const names = Array.from(map.cells, (tile) => map.tiles[tile].name);
    expect(names.filter((name) => ["hero", "key", "stairs"].includes(name)).sort()).toEqual(["hero", "key", "stairs"]);
    expect(piecesOf(map, (tile) => !map.tiles[tile].tags?.includes("solid"))).toBe(1);
  }
});

test("a large map has each one-off once", () => {
  const sample = Array.from({ length: 12 }, (_, y) =>
    y === 5 ? "....S...T..." : y % 3 ? "............" : ".T....T.....",
  );
  const [{ cells, tiles }] = mapsOf(learn(sample, { frame: false }), { width: 600, height: 1000 }, 1);
  expect(cells.filter((tile) => tiles[tile].name === "S")).toHaveLength(1);
});

test.each([{}, { window: 1 }])("each trunk has its crown two cells up the screen, with %o", async (options) => {
  const model = await load(pathOf("isometric-trees/level.tmx"), options);
  for (const { cells, tiles } of mapsOf(model, { width: 40, height: 40 })) {
    const placesOf = (name) => [...cells.keys()].filter((at) => tiles[cells[at]].name.endsWith(name));
    expect(placesOf("t:6").length).toBeGreaterThan(3);
    expect(placesOf("t:7")).toEqual(placesOf("t:6").map((at) => at - 2 - 2 * 40));
  }
});

test("nothing floats in a volume", () => {
  const model = learn(examples.hamlet.sample);
  for (const map of mapsOf(model, { width: 40, height: 40, depth: 14 }, 4)) {
    const isSolid = (tile) => map.tiles[tile].name !== "air";
    expect(piecesOf(map, isSolid, (place) => place < 40 * 40)).toBe(0);
  }
});

describe("the village", () => {
  const village = examples.village.sample;
  const model = learn(village);

  test("is no shifted copy at its own size", () => {
    const size = { width: village.width, height: village.height };
    for (const map of mapsOf(model, size)) {
      expect(likeness(village, map).shifted).toBeLessThan(0.3);
      expect(likeness(village, map).tiles).toBeGreaterThan(0.88);
      expect(likeness(village, map).broken).toBeLessThan(0.06);
      expect(warningsOf(model, map)).toEqual([]);
    }
  });

  test("grows no bands of forest", () => {
    const shares = mapsOf(model, { width: 250, height: 250 }, 4).map(({ cells, tiles, width }) => {
      const isWood = (at) => tiles[cells[at]]?.name.startsWith("woods");
      const isDeep = (at) => [0, -5, 5, -5 * width, 5 * width].every((step) => isWood(at + step));
      return [...cells.keys()].filter(isDeep).length / cells.length;
    });
    expect(shares.reduce((sum, share) => sum + share) / shares.length).toBeLessThan(0.004);
  });
});

test("one building stays whole, and the user is told that it can only be copied", () => {
  const model = learn(BUILDING);
  const [map] = mapsOf(model, { width: 48, height: 32 }, 1);
  expect(newShare(BUILDING, [rowsOf(map)], 3)).toBe(0);
  expect(countIn(rowsOf(map), "#")).toBeGreaterThan(40);
  expect(warningsOf(model, map)).toEqual([expect.stringMatching(/gives (only|mostly) copies of itself/)]);
  expect(warningsOf(model)).toEqual(warningsOf(model, map));
});

test("likeness sees a shifted copy and broken windows, and warnings name what a map lacks", () => {
  const model = learn(DUNGEON);
  const mapOf = (rows) => {
    const cells = Uint8Array.from(rows.join(""), (name) => model.tiles.findIndex((tile) => tile.name === name));
    return tileMap({ ...gridOf(rows), depth: 1, cells, tiles: model.tiles, topology: "square" });
  };
  const moved = mapOf(DUNGEON.map((row) => row.slice(-3) + row.slice(0, -3)));
  expect(likeness(DUNGEON, moved).shifted).toBeGreaterThan(0.8);
  expect(likeness(DUNGEON, moved).broken).toBeGreaterThan(0);
  expect(likeness(DUNGEON, mapOf(DUNGEON))).toMatchObject({ shifted: 1, broken: 0 });
  expect(warningsOf(model, moved).join()).toMatch(
    /west side is open, and its east side is open, and all but "#" is in \d pieces/,
  );
});

test.each([
  [{ frame: ["up"] }, /a side of frame must be one of "north"/],
  [{ window: 4 }, /window must be a whole number from 1 to 3/],
  [{ window: 2, topology: "hex" }, /needs a flat sample of square cells/],
  [{ rooms: { width: 1 } }, /the width of rooms must be/],
  [{ rooms: 5 }, /rooms must be an object/],
  [{ once: ["x"] }, /once names the unknown tile "x"/],
  [{ onePiece: ["x"] }, /onePiece names the unknown tile "x"/],
  [{ ties: 0 }, /ties must be true or false/],
])("refuses %o", (options, message) => expect(() => learn(DUNGEON, options)).toThrow(message));
