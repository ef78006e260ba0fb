import { describe, expect, test } from "vitest";
import { ban, count, keep, likeness, mask, pin, platformer, reachable, route } from "tilewave";
import { solve, solveAsync, Solver, tiledModel, verify, World } from "tilewave";
import { examples } from "tilewave/gallery";
import { anythingGoes, namesIn } from "../support/models.js";
import { drawn } from "./maps.js";
import { playerOn } from "./player.js";

const SEEDS = [1, 2, 3, 4, 5];
const rock = anythingGoes({ floor: 1, wall: 2 });
const ACROSS = { from: { x: 0, y: 0 }, to: { x: 23, y: 15 }, solid: "wall" };
const inRock = (journey, ...others) => ({
  width: 24,
  height: 16,
  seed: 1,
  constraints: [reachable({ ...ACROSS, ...journey }), ...others],
});

function expectPlayable(result, journey) {
  expect(result.map, result.reason).toBeDefined();
  const player = playerOn(result.map, journey);
  const { way } = route(result.map, journey);
  expect(player.isContent(way.map(player.cellOf))).toBe(true);
  return way;
}

describe("levels", () => {
  test("a dungeon gets a long way with gates", () => {
    const model = examples.dungeon.model();
    const solid = ["#1f1b33ff", "#8d92aeff"];
    const journey = { from: { x: 3, y: 3 }, to: { x: 44, y: 44 }, solid, minSteps: 130, gates: 5 };
    for (const seed of SEEDS)
      expectPlayable(solve(model, { width: 48, height: 48, seed, constraints: [reachable(journey)] }), journey);
  });

  test("a platform level becomes playable, and stays like its example", () => {
    const model = examples.hills.model();
    const solid = model.tiles
      .map(({ name }) => name)
      .filter((name) => /^(ground|bed|pebbles|platform|crate)/.test(name));
    const to = { x: 119, y: 0, width: 1, height: 14 };
    const journey = { from: { x: 1, y: 2 }, to, solid, moves: platformer({ height: 2, length: 3 }) };
    let [unplayable, loss] = [0, 0];
    for (const seed of SEEDS) {
      const plain = solve(model, { width: 120, height: 18, seed }).map;
      const result = solve(model, { width: 120, height: 18, seed, constraints: [reachable(journey)] });
      expectPlayable(result, journey);
      unplayable += route(plain, journey).way.length === 0;
      loss += (likeness(model, plain).windows - likeness(model, result.map).windows) / SEEDS.length;
    }
    expect(unplayable).toBeGreaterThan(2);
    expect(loss).toBeLessThan(0.06);
  });

  test("a way through rock winds, and most of the rock stays", () => {
    const journey = { from: { x: 0, y: 20 }, to: { x: 79, y: 20 }, solid: "wall" };
    for (const seed of SEEDS) {
      const result = solve(rock, { width: 80, height: 40, seed, constraints: [reachable(journey)] });
      const way = expectPlayable(result, journey);
      expect(way.filter(({ y }, step) => step > 0 && y !== way[step - 1].y).length).toBeGreaterThan(15);
      expect(namesIn(result.map).filter((name) => name === "wall").length).toBeGreaterThan(0.6 * 80 * 40);
    }
  });

  test("stairs lead between the floors of a 3D map", () => {
    const model = tiledModel({
      topology: "cube",
      tiles: { floor: { sockets: 0, weight: 50 }, wall: { sockets: 0, weight: 50 }, stairs: { sockets: 0, weight: 0 } },
    });
    const walk = [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ].map((step) => ({ steps: [step] }));
    const moves = [...walk, { steps: [[0, 0, 1]], needs: { tiles: "stairs" } }];
    const journey = { from: { x: 0, y: 0, z: 0 }, to: { x: 11, y: 11, z: 3 }, solid: "wall", moves };
    const result = solve(model, { width: 12, height: 12, depth: 4, seed: 1, constraints: [reachable(journey)] });
    const way = expectPlayable(result, journey);
    const climbs = way.filter(({ z }, step) => way[step + 1]?.z > z);
    expect(climbs.map(({ x, y, z }) => result.map.get(x, y, z).name)).toEqual(["stairs", "stairs", "stairs"]);
  });

  test("the way goes around a kept wall, a banned area and a masked one", () => {
    const others = [
      keep(Array(14).fill(["wall"]), { x: 5, y: 0 }),
      ban("floor", { x: 11, y: 2, width: 2, height: 14 }),
      mask((x, y) => x !== 18 || y > 13),
      count("floor", { max: 150 }),
    ];
    const options = inRock({}, ...others);
    const result = solve(rock, options);
    expect(expectPlayable(result, ACROSS).length).toBeGreaterThan(60);
    expect(verify(rock, result.map, options)).toEqual([]);
  });

  test("a map too large to be held whole otherwise is mended from end to end", () => {
    const journey = { from: { x: 0, y: 0 }, to: { x: 0, y: 8999 }, solid: "wall" };
    const options = { width: 60, height: 9000, seed: 1, constraints: [reachable(journey)] };
    const model = anythingGoes({ floor: 3, wall: 2 });
    const { map } = solve(model, options);
    expect(route(map, journey).way.length).toBeGreaterThan(9000);
  });

  test("a patched map can be played, with the fallback tile as it is", () => {
    const model = tiledModel({
      tiles: { floor: { sockets: 0 }, wall: { sockets: 0, weight: 2 }, odd: { sockets: 1, weight: 0 } },
    });
    for (const [fallback, solid] of [
      ["floor", "wall"],
      ["wall", ["wall", "odd"]],
    ]) {
      const result = solve(model, {
        ...inRock({ solid }, pin("odd", { x: 9, y: 7 }), pin("wall", { x: 10, y: 7 })),
        fallback,
      });
      expect(result.status).toBe("patched");
      expectPlayable(result, { ...ACROSS, solid });
    }
  });

  test("solve, solveAsync and Solver give one map, from plain data", async () => {
    const options = inRock({ minSteps: 60, gates: 2 });
    const { cells } = solve(rock, options).map;
    expect((await solveAsync(rock, JSON.parse(JSON.stringify(options)))).map.cells).toEqual(cells);
    const solver = new Solver(rock, options);
    while (!solver.step(50)) solver.cell(3, 3);
    expect(solver.result.map.cells).toEqual(cells);
  });

  test("a cell that the user sets stays", () => {
    for (const seed of SEEDS) {
      const solver = new Solver(rock, { ...inRock({}), seed });
      for (let y = 0; y < 15; y++) expect(solver.set("wall", { x: 9, y })).toBe(true);
      expect(expectPlayable(solver.finish(), ACROSS)).toContainEqual({ x: 9, y: 15 });
    }
  });
});

describe("platformer", () => {
  const gets = (map, moves, to) =>
    route(map, { from: { x: 0, y: map.height - 2 }, to, solid: "#", moves }).way.length > 0;
  const sky = (width, height) => Array(height).fill(".".repeat(width));

  test.each([
    [1, 0],
    [1, 2],
    [3, 4],
    [5, 2],
  ])("height %i and length %i are the most that it clears", (height, length) => {
    const moves = platformer({ height, length });
    const gap = (cells) => gets(drawn(...sky(cells + 2, 8), `#${".".repeat(cells)}#`), moves, { x: cells + 1, y: 7 });
    const ledge = (cells) => gets(drawn(...sky(2, 2), ...Array(cells).fill(".#"), "##"), moves, { x: 1, y: 1 });
    expect([gap(length), gap(length + 1), ledge(height), ledge(height + 1)]).toEqual([true, false, true, false]);
  });

  test("a ladder is a move that needs its tile", () => {
    const jumps = platformer({ height: 1, length: 1 });
    const ladder = [
      [0, -1],
      [1, 0],
    ].map((step) => ({ steps: [step], needs: { tiles: "H" } }));
    const map = drawn(".H.", ".H#", ".H#", ".H#", "###");
    expect([jumps, [...jumps, ...ladder]].map((moves) => gets(map, moves, { x: 2, y: 0 }))).toEqual([false, true]);
  });
});

describe("what cannot be", () => {
  test.each([
    ["a start in a pinned wall", [pin("wall", ACROSS.from)], /pin\("wall" at 0,0\)/],
    ["a start in a kept wall", [keep([["wall"]], ACROSS.from)], /keep/],
    ["a masked goal", [mask((x) => x < 23)], /mask/],
    ["a mask in two parts", [mask((x) => x !== 9)], /no tiles give a way/],
  ])("%s is impossible", (_, others, reason) => {
    const result = solve(rock, inRock({}, ...others));
    expect(result).toMatchObject({ status: "impossible", reason: expect.stringMatching(reason) });
    expect(result.reason).toContain("reachable(from 0,0 to 23,15)");
  });

  test("an overlong way is given up, even with a fallback", () => {
    expect(solve(rock, { ...inRock({ minSteps: 380 }), fallback: "floor" })).toMatchObject({
      status: "gave-up",
      at: ACROSS.from,
      reason: expect.stringMatching(/the way has \d+ of 380 steps/),
    });
  });

  const moving = (move) => ({ moves: [move] });
  test.each([
    [{ from: undefined }, /needs from and to/],
    [{ from: { x: 24, y: 0 } }, /from at 24,0 is outside the map/],
    [{ to: undefined }, /needs from and to/],
    [{ to: { x: 30, y: 0, width: 2, height: 2 } }, /outside the map/],
    [{ to: { x: 3, y: 0, width: 2 } }, /height of to/],
    [{ solid: undefined }, /needs solid, .* no tile has the tag "solid"/],
    [{ solid: 3 }, /solid takes tile names/],
    [{ solid: "lava" }, /unknown tile "lava"/],
    [{ minSteps: 384 }, /minSteps must be a whole number from 0 to 383/],
    [{ gates: -1 }, /gates must be a whole number/],
    [{ jump: 3 }, /unknown key "jump"/],
    [{ moves: "walk" }, /moves must be an array/],
    [moving([1, 0]), /moves\[0\] must be an object/],
    [moving({}), /moves\[0\].steps must be an array/],
    [moving({ steps: [] }), /moves\[0\].steps.length must be .* at least 1/],
    [moving({ steps: [1, 0] }), /offset of moves\[0\] must be an array/],
    [moving({ steps: [[1]] }), /must be 2 whole numbers/],
    [moving({ steps: [[0.5, 0]] }), /whole numbers, not \[0.5,0\]/],
    [moving({ steps: [[1, 0, 1]] }), /must be 2 whole numbers/],
    [moving({ steps: [[1, 0]], standing: "yes" }), /standing must be true or false/],
    [moving({ steps: [[1, 0]], needs: "floor" }), /needs must be an object/],
    [moving({ steps: [[1, 0]], needs: { tiles: "rope" } }), /unknown tile "rope"/],
  ])("%j is refused", (wrong, message) => {
    const error = expect.objectContaining({ code: "bad-input", message: expect.stringMatching(message) });
    expect(() => solve(rock, inRock(wrong))).toThrow(error);
    expect(() => route(solve(rock, inRock({})).map, { ...ACROSS, ...wrong })).toThrow(error);
  });

  test("a graph takes no moves, and its route needs the graph", () => {
    const model = tiledModel({ tiles: { floor: { sockets: 0 } }, topology: { sides: { near: "near" } } });
    const graph = { nodes: 2, edges: [[0, 1, "near"]] };
    const journey = { from: { x: 0, y: 0 }, to: { x: 1, y: 0 }, solid: [] };
    const { map } = solve(model, { graph });
    expect(() => solve(model, { graph, constraints: [reachable({ ...journey, moves: [] })] })).toThrow(
      /leave out moves/,
    );
    expect(() => route(map, journey)).toThrow(/graph must be/);
    expect(() => route(map, { ...journey, graph: { nodes: 2, edges: [7] } })).toThrow(/graph.edges\[0\]/);
  });

  test("a jump needs whole numbers", () => {
    expect(() => platformer({ height: 0, length: 2 })).toThrow(/height must be a whole number from 1 to 16/);
    expect(() => platformer({ height: 2 })).toThrow(/length must be/);
  });

  test("a World without a height refuses it", () => {
    expect(() => new World(rock, { constraints: [reachable(ACROSS)] })).toThrow(
      /cannot take reachable unless it has a height/,
    );
  });

  test("a route from inside a wall is empty", () => {
    const found = route(drawn("#."), { from: { x: 0, y: 0 }, to: { x: 1, y: 0 }, solid: "#" });
    expect({ ...found, gates: found.gates(), stages: found.stages() }).toEqual({
      stages: [{ cells: [] }],
      way: [],
      distances: Int32Array.of(-1, -1),
      furthest: undefined,
      gates: [],
    });
  });
});
