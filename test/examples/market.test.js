import { placements, solve, verify } from "tilewave";
import { expect, test } from "vitest";
import { model, options } from "../../examples/market/tiles.js";
import { cellsOf, indexOf } from "../modules/checker.js";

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
