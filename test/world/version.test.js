import { createHash } from "node:crypto";
import { GENERATOR_VERSION, minDistance, pin, weigh, World } from "tilewave";
import { examples } from "tilewave/gallery";
import { expect, test } from "vitest";
import { slopes, square } from "./helpers.js";

const constraints = [pin("5", { x: 3, y: 0 }), minDistance("0", 3), weigh("2", (x) => (x > 0 ? 4 : 1))];

const WORLDS = {
  kingdom: () => new World(examples.kingdom.model(), { seed: 1 }),
  dungeon: () => new World(examples.dungeon.model(), { seed: "two" }),
  hex: () => new World(slopes(5, "hex"), { seed: 3 }),
  cube: () => new World(slopes(5, "cube"), { seed: 4, depth: 3 }),
  constrained: () => new World(slopes(6), { seed: 5, constraints }),
};

// A store must never mix the maps of two generators. If this fails because the maps have changed, raise
// GENERATOR_VERSION and add a line for it here. Never change the line of a version that has been released.
const FINGERPRINTS = {
  1: {
    kingdom: "a4ea6cbce859",
    dungeon: "e29ecc8b6ee0",
    hex: "db177610b5e5",
    cube: "2e199c4b0a3d",
    constrained: "46c1bb7a6a45",
  },
};

test("the maps change only with the generator's version", () => {
  const fingerprint = (world) =>
    createHash("sha256")
      .update(world.region(square(-100, -100, 200)).cells)
      .digest("hex")
      .slice(0, 12);
  const found = Object.entries(WORLDS).map(([name, make]) => [name, fingerprint(make())]);
  expect(Object.fromEntries(found)).toEqual(FINGERPRINTS[GENERATOR_VERSION]);
});
