// Hard rule sets must finish, and not by going blank: a map of background alone is valid too.
import { solve } from "tilewave";
import { describe, expect, test } from "vitest";
import { expectValid, faultsOf } from "../support/checker.js";
import { hardSet } from "../support/hard-sets.js";
import { variety } from "../support/measures.js";

const SEEDS = [0, 1, 2, 3, 4, 5];

// On each, a run that meets no trouble has about twice the variety that is asked for, or more.
const RECIPES = {
  "ragged shores": { seed: 5, side: 40, islands: 2, terraces: 2, looks: 2, texture: 3, designs: 4, buildings: 40 },
  "crowded islands": { seed: 5, side: 40, islands: 8, texture: 5, designs: 4, buildings: 150 },
  "hills and yards": { seed: 2, side: 48, kinds: 2, islands: 2, terraces: 8, looks: 2, yards: 8, period: 4 },
};

describe.each(Object.keys(RECIPES))("%s", (name) => {
  const { model, constraints, level } = hardSet(RECIPES[name]);

  test("the level is a valid and varied map of its own rules", () => {
    expect(model.tiles.length).toBeGreaterThanOrEqual(150);
    expect(model.tiles.length).toBeLessThanOrEqual(600);
    expect(faultsOf(model, { ...level, depth: 1, tiles: model.tiles }, { constraints })).toEqual([]);
    expect(variety(level)).toBeGreaterThan(40);
  });

  test.each(SEEDS)("seed %i solves, with a quarter of the level's variety or more", (seed) => {
    const options = { width: 64, height: 64, seed, constraints };
    const map = expectValid(model, solve(model, options), options);
    expect(variety(map)).toBeGreaterThanOrEqual(variety(level) / 4);
  });
});
