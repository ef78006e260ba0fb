// Features of the search must not switch each other off, nor spoil a map that would be easy without them.
import { runInNewContext } from "node:vm";
import { ban, connected, count, custom, keep, maxRun, minDistance, pin, weigh } from "tilewave";
import { overlappingModel, solve, Solver, tiledModel } from "tilewave";
import { examples } from "tilewave/gallery";
import { describe, expect, test } from "vitest";
import { expectValid } from "../support/checker.js";
import { distance, tileShares, variety, windowsIn } from "../support/measures.js";
import { anythingGoes, namesIn, slopes } from "../support/models.js";
import { meets, pointOf, viewOf } from "./checker.js";

const free = anythingGoes({ a: 1, b: 1 });
const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const square = (side) => ({ width: side, height: side });

/** Solves, and checks the rules and the constraints. Custom rules are left to the caller. */
function validMap(model, { constraints = [], ...options }) {
  const map = expectValid(model, solve(model, { ...options, constraints }), options);
  const checked = constraints.filter(({ kind }) => kind !== "custom" && kind !== "weigh");
  if (checked.length) {
    const view = viewOf(map, options);
    expect(checked.filter((constraint) => !meets(constraint, view))).toEqual([]);
  }
  return map;
}

const validMaps = (seeds, model, options) => times(seeds, (seed) => validMap(model, { ...options, seed }));
const placesOf = (map, name) => namesIn(map).flatMap((own, cell) => (own === name ? [pointOf(map, cell)] : []));
const shareOf = (map, name) => placesOf(map, name).length / map.cells.length;

describe("the look of a tall map with ground", () => {
  const skyline = examples.skyline.model();
  const sky = skyline.tiles[0].name;
  function sharesWith(order, constraints) {
    const options = { width: 64, height: 200, order };
    const mapOf = (seed) => expectValid(skyline, solve(skyline, { ...options, seed, constraints }), options);
    return tileShares(times(12, mapOf));
  }

  describe.each(["auto", "scanline"])("in %s order", (order) => {
    test.each([
      ["a factor of 1", weigh(sky, 1)],
      ["a count of at least 0", count(sky, { min: 0 })],
      ["a longest run that exceeds the map", maxRun(sky, 1000)],
      ["a rule that always holds", custom("idle", () => true)],
    ])("survives %s", (_, idle) => {
      expect(distance(sharesWith(order, [idle]), sharesWith(order, []))).toBeLessThan(0.08);
    });
  });

  // A sweep from the top starts towers in the sky, and each must then reach all the way down.
  test("is much the same in scanline order", () => {
    expect(distance(sharesWith("scanline", []), sharesWith("auto", []))).toBeLessThan(0.25);
  });
});

describe.each([40, 200])("count obeys weigh at %i²", (side) => {
  const half = side / 2;
  const south = { x: 0, y: half, width: side, height: half };
  const FORMS = {
    "a number": (factor) => weigh("b", factor, south),
    rows: (factor) =>
      weigh(
        "b",
        times(side, (y) => [y < half ? 1 : factor]),
      ),
    "a function": (factor) => weigh("b", (_, y) => (y < half ? 1 : factor)),
  };

  /** Of 640 counted tiles. They are too sparse to crowd each other, so the factor alone sets the share. */
  function shareInSouth(weighing) {
    const seeds = side === 40 ? 16 : 4;
    const maps = validMaps(seeds, free, { ...square(side), constraints: [weighing, count(["b"], 640 / seeds)] });
    return maps.flatMap((map) => placesOf(map, "b")).filter(({ y }) => y >= half).length / 640;
  }

  test.each(Object.keys(FORMS))("a factor of 0 in one half, as %s, leaves none there", (form) => {
    expect(shareInSouth(FORMS[form](0))).toBe(0);
  });

  test.each(Object.keys(FORMS))("a factor of 3 in one half, as %s, puts three quarters there", (form) => {
    const share = shareInSouth(FORMS[form](3));
    expect(share).toBeGreaterThan(0.68);
    expect(share).toBeLessThan(0.82);
  });
});

describe("custom rules", () => {
  const isAt = (draft, name, x, y) => draft.get(x, y)?.name === name;

  test("a rule that looks one way solves", () => {
    const apart = custom("apart", (draft, { x, y }) => !isAt(draft, "b", x, y) || !isAt(draft, "b", x + 1, y));
    for (const map of validMaps(3, free, { ...square(48), constraints: [apart] })) {
      expect(meets(maxRun(["b"], 1, { along: ["east"] }), viewOf(map))).toBe(true);
      expect(shareOf(map, "b")).toBeGreaterThan(0.15);
    }
  });

  test("a rule that asks what may lie two cells away solves", () => {
    const led = custom("led", (draft, { x, y }) => !isAt(draft, "a", x, y) || draft.may("b", { x: x + 2, y }));
    for (const map of validMaps(3, free, { ...square(48), constraints: [led] })) {
      expect(meets(led, viewOf(map))).toBe(true);
      expect(shareOf(map, "a")).toBeGreaterThan(0.15);
    }
  });

  test("a Solver passes on the error of a rule, and can then step to a valid map", () => {
    const error = new Error("a fault in the rule");
    let armed = false;
    const faulty = custom("faulty", (draft, { x, y }) => {
      if (armed) {
        armed = false;
        throw error;
      }
      if (isAt(draft, "a", x, y)) draft.only("b", { x: (x + 2) % 12, y });
    });
    const options = { ...square(12), periodic: true, seed: 1 };
    const solver = new Solver(free, { ...options, constraints: [faulty] });
    solver.step(10);
    armed = true;
    expect(() => solver.step(10)).toThrow(error);
    function stepOn() {
      for (let steps = 0; steps < 2000 && !solver.result; steps++) solver.step();
    }
    // The test runner cannot stop a step that never returns, but a script's timeout can.
    runInNewContext("stepOn()", { stepOn }, { timeout: 10_000 });
    expect(solver.result, "the steps never end").toBeDefined();
    expect(meets(faulty, viewOf(expectValid(free, solver.result, options), options))).toBe(true);
  });
});

describe("connected", () => {
  test("two kinds are each joined, and both are well present", () => {
    for (const map of validMaps(3, free, { ...square(48), constraints: [connected(["a"]), connected(["b"])] })) {
      expect(Math.min(shareOf(map, "a"), shareOf(map, "b"))).toBeGreaterThan(0.15);
    }
  });

  test("with a count, it keeps the variety of kingdom", () => {
    const kingdom = examples.kingdom.model();
    const roads = ["road", "bend", "junction", "bridge", "gate"];
    const some = count(roads, { min: 100, max: 130 });
    const dullest = (constraints) => Math.min(...validMaps(10, kingdom, { ...square(48), constraints }).map(variety));
    expect(dullest([connected(roads), some]) / dullest([some])).toBeGreaterThan(0.7);
  });

  test("with neither loops nor dead ends, it asks for points", () => {
    const attempt = () =>
      solve(free, { ...square(8), seed: 1, constraints: [connected("a", { loops: false, deadEnds: false })] });
    expect(attempt).toThrow(expect.objectContaining({ code: "bad-input", message: expect.stringMatching(/points/) }));
  });
});

test.each([2, 6])("%i tiny weights keep their ratio beside a huge one that is banned", (amount) => {
  const tiny = times(amount, (index) => (index % 2 ? [`common ${index}`, 3e-9] : [`rare ${index}`, 1e-9]));
  const model = anythingGoes({ huge: 1e9, ...Object.fromEntries(tiny) });
  const map = validMap(model, { ...square(100), seed: 1, constraints: [ban(["huge"])] });
  for (const [name, weight] of tiny) {
    expect(Math.abs(shareOf(map, name) - weight / (amount * 2e-9)), name).toBeLessThan(0.02);
  }
});

test("hundreds of rooms each have their own weigh, count and keep", () => {
  const model = anythingGoes({ a: 1, b: 1, c: 1 });
  const rooms = times(300, (room) => ({ x: 6 * (room % 20), y: 6 * Math.floor(room / 20), ...square(6) }));
  const constraints = rooms.flatMap((area, room) => [
    weigh("c", room % 2 ? 0 : 2, area),
    count(["b"], { min: 2 + (room % 5), max: 2 + (room % 5), area }),
    keep([room % 3 ? "aba" : "bab"], { x: area.x + 1, y: area.y + 2 }),
  ]);
  const map = validMap(model, { width: 120, height: 90, seed: 1, constraints });
  const roomsWithC = new Set(placesOf(map, "c").map(({ x, y }) => Math.floor(x / 6) + 20 * Math.floor(y / 6)));
  expect(roomsWithC).toEqual(new Set(times(150, (index) => 2 * index)));
});

describe("minDistance and maxRun hold on a map that is large enough for a band", () => {
  const tall = { width: 130, height: 4100, seed: 1 };
  const meadow = ["........", "........", "..*.....", "..|..*..", "..|..|..", "########"];
  const scattered = ["......", ".*....", "......", "..||..", "......"];
  const SETS = {
    tiles: { model: slopes(3), apart: "2", short: "0", piece: "0012" },
    windows: { model: overlappingModel(scattered, { n: 2, symmetry: 8 }), apart: "*", short: "|", piece: ".*.." },
    ground: { model: overlappingModel(meadow, { n: 2, ground: true }), apart: "*", short: "|" },
  };
  /** On both sides of rows at which a band is likely to move. */
  const places = [1, 63, 64, 127, 128, 159, 160, 161, 2048, 4098].map((y, index) => ({ x: 4 + 12 * index, y }));
  const EXTRAS = {
    "nothing else": () => [],
    pins: ({ apart }) => places.map((at) => pin([apart], at)),
    "kept pieces": ({ piece }) => places.map((at) => keep([piece], at)),
  };

  /** `viewOf` lists every link, which takes seconds here. This works them out as they are read. */
  function lightViewOf(map, periodic) {
    const { width, height } = map;
    const MOVES = Object.entries({ north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] });
    function linksAt(cell) {
      const links = [];
      for (const [side, [dx, dy]] of MOVES) {
        const [x, y] = [(cell % width) + dx, Math.floor(cell / width) + dy];
        const inside = x >= 0 && x < width && y >= 0 && y < height;
        if (inside || periodic) links.push([((x + width) % width) + width * ((y + height) % height), side]);
      }
      return links;
    }
    return { ...map, names: namesIn(map), links: new Proxy([], { get: (_, cell) => linksAt(Number(cell)) }) };
  }

  test.each([
    ["tiles", "nothing else", false],
    ["tiles", "pins", true],
    ["tiles", "kept pieces", false],
    ["windows", "pins", false],
    ["windows", "kept pieces", true],
    ["ground", "nothing else", false],
    ["ground", "nothing else", true],
  ])("%s, with %s, periodic %s", (set, extra, periodic) => {
    const { model, apart, short } = SETS[set];
    const spacing = [minDistance([apart], 4), maxRun([short], 3, { along: ["east", "south"] })];
    const constraints = [...spacing, ...EXTRAS[extra](SETS[set])];
    const options = { ...tall, periodic };
    const view = lightViewOf(expectValid(model, solve(model, { ...options, constraints }), options), periodic);
    expect(constraints.filter((constraint) => !meets(constraint, view))).toEqual([]);
    // A blank map would meet them too. Flowers grow only along the ground.
    const least = set === "ground" ? 3 : 1000;
    for (const name of [apart, short]) expect(view.names.filter((own) => own === name).length).toBeGreaterThan(least);
  });
});

describe("a large periodic map of dominoes", () => {
  // At half this size, restarts alone often find a map.
  const side = 384;
  const half = (joint) => ({ sockets: { north: "edge", east: "edge", south: "edge", west: "edge", [joint]: "joint" } });
  // Each half has a name of its own, for constraints to tell them apart.
  const dominoes = tiledModel({
    tiles: { left: half("east"), right: half("west"), top: half("south"), bottom: half("north") },
  });

  const options = { ...square(side), periodic: true, seed: 1 };

  test.each([
    ["alone", []],
    ["with a pin", [pin(["left"], { x: 70, y: 41 })]],
    ["with a count", [count(["left"], { min: (3 * side ** 2) / 16, max: (5 * side ** 2) / 16 })]],
    ["with a weigh", [weigh("left", 2, { x: 0, y: 0, width: side / 2, height: side })]],
  ])("solves %s, and does not repeat", (_, constraints) => {
    const result = solve(dominoes, { ...options, constraints });
    const map = expectValid(dominoes, result, options);
    const view = { ...map, names: namesIn(map) };
    expect(constraints.filter((constraint) => !meets(constraint, view))).toEqual([]);
    // Any period divides the side, so a map that repeats has each window twice or more.
    const windows = windowsIn(map, square(10));
    expect(new Set(windows).size / windows.length).toBeGreaterThan(0.8);
  });

  test("counts in its stats every decision that it steps through", () => {
    const solver = new Solver(dominoes, options);
    let stepped = 0;
    while (!solver.step(1000)) stepped += 1000;
    // A decision lays one domino, and forces few others.
    expect(stepped).toBeGreaterThan(side ** 2 / 8);
    expect(solver.result.stats.decisions).toBeGreaterThanOrEqual(stepped);
  });
});

test("paths without loops run the length of a long strip", () => {
  const model = tiledModel({ tiles: { a: { sockets: 0 }, b: { sockets: 0 } } });
  for (const seed of [1, 3, 5]) {
    const { map } = solve(model, { width: 8, height: 8000, seed, constraints: [connected("a", { loops: false })] });
    expect(map.cells.subarray(-800).some((cell) => map.tiles[cell].name === "a")).toBe(true);
  }
});

test("a custom rule that reads a wide window is not called for each of its places", () => {
  const model = tiledModel({ tiles: { a: { sockets: 0 }, b: { sockets: 0 } } });
  let calls = 0;
  const reads = custom("reads", (draft, { x, y }) => {
    calls++;
    for (let at = 0; at < 49; at++) draft.get(x - 3 + (at % 7), y - 3 + Math.floor(at / 7));
  });
  expect(solve(model, { width: 40, height: 40, seed: 1, constraints: [reads] }).status).toBe("solved");
  expect(calls / 1600).toBeLessThan(15);
});
