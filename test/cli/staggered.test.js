import { expect, test } from "vitest";
import { project } from "./run.js";

const COLUMNS = `<map orientation="hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="2"
  tilewidth="4" tileheight="4" width="3" height="3">
  <tileset firstgid="1" name="t" tilewidth="4" tileheight="4" tilecount="2"/>
  <layer name="a" width="3" height="3"><data encoding="csv">1,1,1,1,2,1,1,1,1</data></layer></map>`;

test("generate --json has the axes of its flags where Tiled staggers columns", () => {
  const { run } = project({ "a.tmx": COLUMNS });
  const line = "generate a.tmx --model adjacent --seed 1 -s 7x4 --pin t:1=5,2 --count t:1=1";
  const { width, height, rows } = JSON.parse(run(line, "--json").stdout);
  expect([width, height, rows[0].length, rows.length]).toEqual([7, 4, 7, 4]);
  expect(rows[2][5]).toBe("t:1");
  const { placements } = JSON.parse(run(line, "--placements").stdout);
  expect(placements.filter(({ name }) => name === "t:1")).toMatchObject([{ x: 5, y: 2 }]);
});
