import { readFileSync } from "node:fs";
import { join } from "node:path";
import { solve, World } from "tilewave";
import { load } from "tilewave/node";
import { describe, expect, test } from "vitest";
import { classicPath, CORPUS } from "../../bench/corpus.js";
import { readClassicSamples } from "../../src/formats/classic/samples.ts";
import { expectValid } from "../support/checker.js";

const SEEDS = 3 * Number(process.env.TILEWAVE_FUZZ ?? 1);

describe.skipIf(!CORPUS)("the classic samples.xml", () => {
  test("every entry solves with default settings, but for a chessboard of odd size", async () => {
    const name = join(CORPUS, "classic/samples.xml");
    const entries = readClassicSamples({ name, bytes: readFileSync(name) });
    expect(entries.length).toBeGreaterThan(80);
    const unsolved = new Set();
    for (const { name, path, modelOptions, width, height, periodic } of entries) {
      const model = await load(path, modelOptions);
      for (let seed = 0; seed < SEEDS; seed++) {
        const options = { width, height, periodic, seed };
        const result = solve(model, options);
        if (result.status === "solved") expectValid(model, result, options);
        else unsolved.add(`${name} ${width}×${height}: ${result.status}`);
      }
    }
    expect([...unsolved]).toEqual(["Chess 47×47: impossible"]);
  });
});

describe.skipIf(!CORPUS)("classic inputs that are hard to close", () => {
  test.each(["Nested", "Link"])("the ends of a wrapping map of %s meet after few repairs", async (name) => {
    const model = await load(classicPath(`samples/${name}.png`), { model: "overlapping" });
    const repairsOf = (seed) => solve(model, { width: 48, height: 48, periodic: true, seed }).stats.repairs;
    expect(Array.from({ length: 20 }, (_, seed) => repairsOf(seed)).reduce((a, b) => a + b)).toBeLessThan(300);
  });

  test("few blocks of a world of cliffs need caution", async () => {
    const world = new World(await load(classicPath("tilesets/Summer.xml")), { seed: 1 });
    world.region({ x: 0, y: 0, width: 768, height: 768 });
    expect(world.stats.split).toBeLessThan(8);
  });
});
