import { count, placements, solve, tiledModel } from "tilewave";
import { expect, test } from "vitest";

const moduleOf = (width, height, more) => ({ size: { width, height, ...more?.size }, sockets: 0, ...more?.tile });
const modelOf = (tiles, topology) =>
  tiledModel({ topology, tiles: { grass: { weight: 8, sockets: 0 }, tree: { sockets: 0 }, ...tiles } });
const square = (side) => ({ width: side, height: side });
const halls = (map) => placements(map).filter(({ name }) => name === "hall");

const TURNED = { tile: { rotate: true, parts: [{ x: 3, y: 2, tags: ["door"] }] } };
const plain = modelOf({ hall: moduleOf(16, 16) });
const turned = modelOf({ hall: moduleOf(16, 12, TURNED), shed: moduleOf(6, 4, { tile: { rotate: true } }) });
const cube = modelOf({ hall: moduleOf(8, 8, { size: { depth: 4 } }) }, "cube");

test.each([
  ["an exact number", plain, square(128), [count("hall", 3)], 3],
  ["a maximum", plain, square(128), [count("hall", { max: 2 })], 2],
  ["the largest size", modelOf({ hall: moduleOf(32, 32) }), square(128), [count("hall", 1)], 1],
  ["two that turn", turned, square(96), [count("hall", 2), count("shed", 5)], 2],
  ["a tag on one cell", turned, square(96), [count("door", 2), count("shed", 0)], 2],
  ["a volume", cube, { ...square(40), depth: 8 }, [count("hall", 3)], 3],
])("a count lays no module that it must take back: %s", (_, model, size, constraints, wanted) => {
  const { map, stats } = solve(model, { ...size, seed: 1, constraints });
  expect(halls(map)).toHaveLength(wanted);
  expect(stats.contradictions).toBeLessThan(20);
});

test("counted modules lie all over the map", () => {
  const rows = Array.from({ length: 16 }, (_, seed) =>
    halls(solve(plain, { ...square(128), seed, constraints: [count("hall", 2)] }).map).map(({ y }) => y),
  ).flat();
  expect(rows.filter((y) => y >= 56).length / rows.length).toBeGreaterThan(0.35);
});

test("a module of weight 0 comes only where a count asks for it", () => {
  const model = modelOf({ hall: moduleOf(8, 8, { tile: { weight: 0 } }) });
  const constraints = [count("hall", { min: 3, max: 3, area: { x: 30, y: 30, ...square(24) } })];
  for (let seed = 0; seed < 8; seed++)
    expect(halls(solve(model, { ...square(80), seed, constraints }).map)).toHaveLength(3);
});

test.each([
  ["side by side", plain, square(47), undefined, 4],
  ["in an area", plain, square(64), { x: 0, y: 0, width: 17, height: 16 }, 2],
  ["around a torus", plain, { width: 32, height: 16, periodic: true }, undefined, 2],
  ["turned", modelOf({ hall: moduleOf(16, 12, TURNED) }), { width: 48, height: 12 }, undefined, 3],
  ["stacked", cube, { ...square(9), depth: 8 }, undefined, 2],
])("more modules than fit are refused without a search: %s", (_, model, size, area, most) => {
  const atLeast = (min) => solve(model, { ...size, seed: 1, constraints: [count("hall", { min, area })] });
  expect(atLeast(most).status).toBe("solved");
  expect(atLeast(most + 1)).toMatchObject({
    status: "impossible",
    reason: expect.stringContaining('count("hall"'),
    stats: { decisions: 0 },
  });
});
