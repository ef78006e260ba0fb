import { placements, solve, verify } from "tilewave";
import { expect, test } from "vitest";
import { model, options } from "../../examples/market/tiles.js";
import { cellsOf, indexOf } from "../modules/checker.js";
import { describeInBrowser, useBrowser } from "../support/browser.js";
import { unpng } from "../support/files.js";

test.each([1, 2, 3])(
  "in the town of seed %i, buildings face streets, and storeys lie squarely on each other",
  (seed) => {
    const { map } = solve(model, { ...options, seed });
    expect(verify(model, map, options)).toEqual([]);
    const list = placements(map);
    const buildings = list.filter(({ name }) => /cottage|house|shop|church|market/.test(name));
    expect(buildings.length).toBeGreaterThan(60);
    for (const building of buildings) {
      const [dx, dy] = [
        [0, 1],
        [-1, 0],
        [0, -1],
        [1, 0],
      ][building.rotation / 90];
      const before = cellsOf({ ...building, depth: 1 })
        .map(({ x, y }) => ({ x: x + dx, y: y + dy }))
        .filter(({ x, y }) => x < 0 || y < 0 || x === building.width || y === building.height)
        .map(({ x, y }) => map.tiles[map.cells[indexOf(map, { x: building.x + x, y: building.y + y, z: 0 })]]);
      for (const tile of before) expect(tile?.tags).toContain("road");
    }
    const storeys = list.filter(({ name }) => /flat|roof/.test(name));
    expect(storeys).not.toEqual([]);
    for (const { x, y, z, rotation } of storeys)
      expect(list.find((below) => below.x === x && below.y === y && below.z === z - 1)).toMatchObject({
        name: expect.stringMatching(/shop|flat/),
        rotation,
      });
  },
);

describeInBrowser("the page of the town", () => {
  const open = useBrowser();

  test("draws every placement, without errors", async () => {
    const page = await open();
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(new URL("/examples/market/?seed=2", page.url()).href);
    const objects = await page.evaluate('import("./main.js").then(({ town }) => town.children.length)');
    expect(objects).toBe(placements(solve(model, { ...options, seed: 2 }).map).length);

    const { width, height, data } = unpng(await page.screenshot());
    const shareOf = (matches) =>
      data.filter((_, at) => at % 4 === 0 && matches(data[at], data[at + 1], data[at + 2])).length / (width * height);
    expect(
      shareOf((red, green) => red > 1.8 * green),
      "roofs",
    ).toBeGreaterThan(0.02);
    expect(
      shareOf((red, green, blue) => green > 1.2 * Math.max(red, blue)),
      "lawns",
    ).toBeGreaterThan(0.02);
    expect(errors).toEqual([]);
  });
});
