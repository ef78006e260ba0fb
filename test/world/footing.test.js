// A world has the mix of tiles of a single solve, and shows no grid. Each model here needs one part of the footing.
import { solve, World } from "tilewave";
import { examples } from "tilewave/gallery";
import { expect, test } from "vitest";
import { dominoes, square } from "./helpers.js";

const SIDE = 1024;

function mixOf({ cells, tiles }, isCounted = () => true) {
  const counts = new Float64Array(tiles.length);
  cells.forEach((tile, at) => (counts[tile] += isCounted(at)));
  const total = counts.reduce((sum, count) => sum + count);
  return counts.map((count) => count / total);
}

const distance = (one, other) => one.reduce((sum, share, at) => sum + Math.abs(share - other[at]), 0) / 2;

function driftOf(model, side) {
  const region = new World(model, { seed: 7 }).region(square(0, 0, side));
  return distance(mixOf(region), mixOf(solve(model, { width: side, height: side, seed: 7 }).map));
}

test("the kingdom's mix drifts inside a small rim, so it gets large blocks", () => {
  expect(driftOf(examples.kingdom.model(), SIDE)).toBeLessThan(0.1);
});

test("the terrain has large features, which a short background would stamp along the grid", () => {
  const world = new World(examples.terrain.model(), { seed: 7 });
  const region = world.region(square(0, 0, SIDE));
  const band = world.blockSize / 8;
  const bandOf = (at) => Math.floor(at / band + 0.5) % 8;
  const mixes = Array.from({ length: 8 }, (_, index) => [
    mixOf(region, (at) => bandOf(at % SIDE) === index),
    mixOf(region, (at) => bandOf(Math.floor(at / SIDE)) === index),
  ]);
  const whole = mixOf(region);
  expect(Math.max(...mixes.flat().map((mix) => distance(mix, whole)))).toBeLessThan(0.08);
});

test("rules whose rims are hard to meet get small blocks, and easy ones do not", () => {
  expect([dominoes, examples.pipes.model()].map((model) => new World(model).blockSize)).toEqual([32, 64]);
});
