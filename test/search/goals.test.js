// Each test here fails without one part of the improver or of a goal.
import { join } from "node:path";
import { ban, border, likeness, mirror, overlappingModel, prefer, reachable, share, solve } from "tilewave";
import { tiledModel, weigh, World } from "tilewave";
import { examples } from "tilewave/gallery";
import { load } from "tilewave/node";
import { describe, expect, test } from "vitest";
import { CORPUS, hardSet as publishedSet } from "../../bench/corpus.js";
import { changesBetween, shareOf } from "../shape/measures.js";
import { hardSet } from "../support/hard-sets.js";
import { variety } from "../support/measures.js";
import { anythingGoes } from "../support/models.js";

const [village, dungeon, terrain] = ["village", "dungeon", "terrain"].map((name) => examples[name].model());
const ROCK = "#1f1b33ff";

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const solves = (count, model, side, ...constraints) =>
  Array.from({ length: count }, (_, seed) => solve(model, { width: side, height: side, seed, constraints }));
const worstMiss = (results) =>
  Math.max(...results.flatMap(({ shares }) => shares.map((each) => Math.abs(each.missedBy))));
const meanRefills = (results) => mean(results.map(({ stats }) => stats.repairs));
const across = (side, solid, minSteps) =>
  reachable({ from: { x: 3, y: 3 }, to: { x: side - 4, y: side - 4 }, solid, minSteps });

describe("shares", () => {
  test("hold on every seed of a small map", () => {
    expect(worstMiss(solves(12, terrain, 36, share("water", 0.3), share("woods", 0.3)))).toBeLessThan(0.025);
  });

  test("hold beside a border, where a patch must be opened from within, in boxes that grow", () => {
    const results = solves(12, dungeon, 64, share(ROCK, 0.4), border(ROCK));
    expect(worstMiss(results)).toBeLessThan(0.025);
    expect(meanRefills(results)).toBeLessThan(120);
  });

  test("hold under a mirror", () => {
    expect(worstMiss(solves(6, terrain, 48, share("water", 0.4), mirror("x")))).toBeLessThan(0.025);
  });

  test("are corrected on the whole of a large map, and not bite by bite", () => {
    expect(meanRefills(solves(4, terrain, 160, share("water", 0.3), share("woods", 0.3)))).toBeLessThan(45);
  });

  test("are not lost to tiles from which no neighbours lead to theirs", () => {
    const model = tiledModel({
      tiles: { grass: { sockets: 0 }, water: { sockets: 0 }, swamp: { sockets: 1, weight: 50 } },
    });
    expect(worstMiss(solves(4, model, 24, share("water", 0.1)))).toBeLessThan(0.025);
  });

  test("are tried out for a world, whose regions report what they came to", () => {
    const area = { x: -100, y: 0, width: 256, height: 256 };
    const region = new World(terrain, { seed: 1, constraints: [share("water", 0.3, 8)] }).region(area);
    const reached = shareOf(region, ["water"]);
    expect(Math.abs(reached - 0.3)).toBeLessThan(0.03);
    expect(region.shares).toEqual([{ names: "water", wanted: 0.3, reached, missedBy: reached - 0.3 }]);
  });
});

test("a preferred map is won back around a change", () => {
  const changes = solves(12, dungeon, 32).map(({ map, seed }) => {
    const constraints = [prefer(map), ban(map.get(10, 10).name, { x: 10, y: 10, width: 2, height: 2 })];
    return changesBetween(map, solve(dungeon, { width: 32, height: 32, seed: seed + 99, constraints }).map);
  });
  expect(mean(changes)).toBeLessThan(68);
});

describe("a way", () => {
  test("gets planned detours in solid rock", () => {
    const results = solves(3, anythingGoes({ rock: 1000, floor: 1 }), 28, across(28, "rock", 80));
    expect(results.map(({ status }) => status)).toEqual(Array(3).fill("solved"));
  });

  test("holds together with a share", () => {
    const solid = village.tiles.map(({ name }) => name).filter((name) => /^(woods|water|waves|oak|pine)/.test(name));
    const results = solves(4, village, 48, share("water", 0.2), across(48, solid, 110));
    expect(results.map(({ status }) => status)).toEqual(Array(4).fill("solved"));
    expect(worstMiss(results)).toBeLessThan(0.025);
  });
});

describe("evenness", () => {
  test("what was drawn with caution is drawn again", () => {
    const { model, constraints } = hardSet({
      seed: 2,
      side: 48,
      kinds: 2,
      islands: 2,
      terraces: 8,
      looks: 2,
      yards: 8,
      period: 4,
    });
    expect(mean(solves(6, model, 64, ...constraints).map(({ map }) => variety(map)))).toBeGreaterThan(88);
  });

  test.each([
    ["alone", []],
    ["under a wish", [prefer([["grass"]], { x: 0, y: 0 })]],
  ])("no map is unlike its example, %s", (_, constraints) => {
    const alike = solves(60, village, 46, ...constraints).map(({ map }) => likeness(village, map).tiles);
    expect(Math.min(...alike)).toBeGreaterThan(0.8);
  });

  test("it does not undo what the user has weighed", () => {
    const woods = solves(4, village, 64, weigh("woods", 10)).map(({ map }) => shareOf(map, ["woods"]));
    expect(mean(woods)).toBeGreaterThan(0.25);
  });
});

describe.skipIf(!CORPUS)("evenness on published sets", () => {
  function varieties(count, name, ...wishes) {
    const { model, constraints } = publishedSet(name, 128);
    return solves(count, model, 128, ...constraints, ...wishes).map(({ map }) => variety(map));
  }

  test.each([
    ["alone", []],
    ["under a wish", [prefer([["1"]], { x: 64, y: 64 })]],
  ])("a blank map is made anew, %s", (_, wishes) => {
    expect(Math.min(...varieties(10, "forestmicro", ...wishes))).toBeGreaterThan(10);
  });

  test("where whole maps fail, boxes fill a plain one", () => {
    // The mean of eight seeds varies by about 4.
    expect(mean(varieties(32, "neondirt"))).toBeGreaterThan(83);
  });

  test("a rigid level comes near to its example", async () => {
    const model = await load(join(CORPUS, "levels/amarelo.png"), { tileSize: 32 });
    expect(mean(solves(12, model, 64).map(({ map }) => likeness(model, map).tiles))).toBeGreaterThan(0.73);
  });
});

test("what cannot grow from the ground is hung from the sky", () => {
  const rows = ["..abb", "b.b.b", ".ba.a", "baab.", ".aa..", "ggggg"];
  const model = overlappingModel(rows, { n: 2, symmetry: 1, ground: true });
  expect(solve(model, { width: 31, height: 34, seed: 370, periodic: { x: true } }).status).toBe("solved");
});
