import { readFileSync } from "node:fs";
import { join } from "node:path";
import { solve } from "tilewave";
import { load } from "tilewave/node";
import { describe, expect, test } from "vitest";
import { CORPUS } from "../../bench/corpus.js";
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
