// Edits of an earlier generator. Their hashes are not compared, so under another seed they meet a wholly other world.
import { readFileSync } from "node:fs";
import { GENERATOR_VERSION, only, pin, tileMap, verify, World } from "tilewave";
import { WorldPool } from "tilewave/workers";
import { describe, expect, test } from "vitest";
import { faultsOf } from "../support/checker.js";
import { EARLIER_WORLDS } from "./earlier-worlds.js";
import { cycle, dominoes, sameCells, slopes, square } from "./helpers.js";

// Never make this file anew: it stands for the saves that players have.
const FROZEN = JSON.parse(readFileSync(new URL("fixtures/edits-0.2.0.json", import.meta.url), "utf8"));
/** It holds all stored cells but a far peak, and a room whose inside breaks the rules. */
const AREA = square(-100, -100, 200);

const cellsOf = ({ squares }) => squares.flatMap(({ cells }) => cells);
const lostIn = (world, edits) =>
  cellsOf(edits).filter(([x, y, z, tile]) => world.get(x, y, z) !== world.model.tiles[tile]);
const throughJson = (edits) => JSON.parse(JSON.stringify(edits));

/** What would be seen without mending. */
function pastedOver(world, edits) {
  const map = world.region(AREA);
  for (const [x, y, , tile] of cellsOf(edits))
    if (Math.max(Math.abs(x), Math.abs(y)) < 100) map.cells[x - AREA.x + AREA.width * (y - AREA.y)] = tile;
  return map;
}

describe.each(Object.keys(EARLIER_WORLDS))("edits of 0.2.0 in a world of %s", (name) => {
  const { model, constraints } = EARLIER_WORLDS[name];

  test.each([FROZEN[name].seed, "another"])("open whole and valid under the seed %s, and can be saved", (seed) => {
    const edits = { ...FROZEN[name], seed };
    const world = new World(model, { constraints, edits });
    const region = world.region(AREA);
    expect(lostIn(world, edits)).toEqual([]);
    expect(faultsOf(model, region, {})).toEqual([]);
    expect(verify(model, region, { constraints })).toEqual([]);

    const saved = throughJson(world.edits);
    expect(saved.generator).toBe(GENERATOR_VERSION);
    expect(cellsOf(saved)).toEqual(expect.arrayContaining(cellsOf(edits)));
    for (const each of [edits, saved]) {
      const again = new World(model, { constraints, edits: each, cacheCells: 0 });
      again.get(70, 70);
      expect(sameCells(again.region(AREA), region)).toBe(true);
    }
  });
});

test.each(Object.keys(EARLIER_WORLDS).filter((name) => name !== "a rhythm"))("those of %s need mending", (name) => {
  const { model, constraints } = EARLIER_WORLDS[name];
  const unedited = new World(model, { constraints, seed: "another" });
  expect(verify(model, pastedOver(unedited, FROZEN[name]))).not.toEqual([]);
});

test("a room that lies across four squares is kept, and breaks the rules only inside", () => {
  const { model, constraints } = EARLIER_WORLDS["a tile set"];
  const world = new World(model, { constraints, edits: { ...FROZEN["a tile set"], seed: "another" } });
  world.edit([pin("3", { x: 134, y: 128 })]);
  const room = { kind: "keep", piece: world.region(square(125, 125, 6)), at: { x: 25, y: 25 } };
  expect(world.get(127, 127).name).toBe("4");
  expect(verify(model, world.region(square(100, 100, 60)), { constraints: [room] })).toEqual([]);
});

test("a pool gives the cells of a World", async () => {
  const { model, constraints } = EARLIER_WORLDS["a share"];
  const options = { constraints, edits: { ...FROZEN["a share"], seed: "another" } };
  const pool = new WorldPool(model, { ...options, workers: 2 });
  const region = await pool.region(AREA).finally(() => pool.close());
  expect(sameCells(region, new World(model, options).region(AREA))).toBe(true);
});

test.each([0, 1, 2])("a background whose beat is %i moves to that of the edits, and stays there", async (beat) => {
  const model = cycle(3);
  const cells = Uint8Array.from({ length: 9 }, (_, at) => (beat + at + Math.floor(at / 3)) % 3);
  const background = tileMap({ width: 3, height: 3, depth: 1, cells, tiles: model.tiles, topology: "square" });
  const edits = FROZEN["a rhythm"];
  const world = new World(model, { background, edits });
  expect([lostIn(world, edits), verify(model, world.region(AREA))]).toEqual([[], []]);
  const pool = new WorldPool(model, { background, edits: throughJson(world.edits), workers: 1 });
  expect(sameCells(await pool.region(AREA).finally(() => pool.close()), world.region(AREA))).toBe(true);
});

test("many edits of dominoes open, though the search cannot join all their loose halves at once", () => {
  const earlier = new World(dominoes, { seed: 1 });
  for (let at = 0; at < 100; at++)
    earlier.edit([pin("abcd"[at % 4], { x: 6 * (at % 10), y: 6 * Math.floor(at / 10) })]);
  const edits = { ...earlier.edits, generator: 2, seed: 2 };
  const world = new World(dominoes, { edits });
  expect([lostIn(world, edits), verify(dominoes, world.region(square(-70, -70, 200)))]).toEqual([[], []]);
  expect(world.edits.shift).toBeUndefined();
});

test("cells that the world's constraints or rules forbid are refused with their place", () => {
  const edits = FROZEN["a tile set"];
  const constraints = [only("0", square(0, 0, 1))];
  expect(() => new World(slopes(6), { constraints, edits })).toThrow(/the edited cells near .* cannot be fitted/);
  expect(() => new World(cycle(6), { edits })).toThrow(expect.objectContaining({ code: "no-map" }));
  expect(() => new World(slopes(2), { edits })).toThrow(/the tile of an edited cell/);
});
