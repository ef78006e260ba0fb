// What it costs to shape a map with share and prefer, and to edit a world.
import { pin, prefer, share, solve, weigh, World } from "tilewave";
import { examples } from "tilewave/gallery";
import { median, printTable, showRatio, showTime, solved, time } from "../harness.js";

const terrain = examples.terrain.model();
const WORDS = { w: "water", l: "meadows", f: "woods", m: "mountains" };
const sketch = ["wwwwww", "wlfmlw", "wwflww", "wlwwlw"].map((row) => [...row].map((letter) => WORDS[letter]));
const sea = share("water", 0.4, { featureSize: 60 });

/** Each gives a model, and its constraints for a map that the model has made. */
const CASES = {
  "terrain: one share": [terrain, () => [sea]],
  "terrain: three shares": [terrain, () => [sea, share("woods", 0.2), share("mountains", 0.05, { featureSize: 30 })]],
  "terrain: weigh by noise": [terrain, () => [weigh("cabin", { noise: 40, max: 4 })]],
  "terrain: a sketch": [terrain, () => [prefer(sketch)]],
  "terrain: a map and a pin": [terrain, (map) => [prefer(map), pin("mountain", { x: 20, y: 20 })]],
  "kingdom: one share": [examples.kingdom.model(), () => [share(["open", "woods"], 0.8, { featureSize: 40 })]],
  "village: one share": [examples.village.model(), () => [share("water", 0.3, { featureSize: 30 })]],
  "dungeon: a map": [examples.dungeon.model(), (map) => [prefer(map)]],
};

const rows = [];
for (const [name, [model, constraintsFor]] of Object.entries(CASES)) {
  const row = { case: name };
  for (const side of [48, 256, 1024]) {
    const size = { width: side, height: side };
    const constraints = constraintsFor(solved(solve(model, { ...size, seed: "first" })));
    const plain = await time((seed) => solved(solve(model, { ...size, seed })));
    const shaped = await time((seed) => solved(solve(model, { ...size, seed, constraints })));
    row[`${side}²`] = `${showTime(shaped)}, ${showRatio(shaped / plain)}`;
  }
  rows.push(row);
}
printTable("Beside a plain solve; 1024² is solved in a band (goal: 2×)", rows);

const EDITS = 400;
const edits = ["terrain", "kingdom", "metro", "dungeon", "village", "islands"].map((name) => {
  const world = new World(examples[name].model(), { seed: 1 });
  world.region({ x: -64, y: -64, width: 448, height: 448 });
  const [times, cells] = [[], []];
  for (let edit = 0; edit < EDITS; edit++) {
    const at = { x: 16 * (edit % 20), y: 16 * Math.floor(edit / 20) };
    const demand = pin(world.get(edit % 64, -20 - (edit >> 6)).name, at);
    const start = performance.now();
    const { length } = world.edit([demand]);
    if (length === 0) continue;
    times.push(performance.now() - start);
    cells.push(length);
  }
  const slow = times.toSorted((a, b) => a - b)[Math.floor(0.9 * times.length)];
  return { world: name, median: showTime(median(times)), "90%": showTime(slow), "cells changed": median(cells) };
});
printTable("Pinning one cell of a world to another tile (goal: under 2 ms)", edits);
