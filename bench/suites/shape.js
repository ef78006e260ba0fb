// What it costs to shape a map with share and prefer, and to edit a world.
import { keep, only, pin, prefer, share, solve, tiledModel, weigh, World } from "tilewave";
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

const square = (x, y, side) => ({ x, y, width: side, height: side });
const squares = Array.from({ length: 200 }, (_, tile) => tile);
/** Odd and even tiles alternate all over a world. No small box shows that, so a refusal has to try the widest. */
const chequered = tiledModel({
  tiles: Object.fromEntries(squares.map((tile) => [tile, {}])),
  rules: squares.flatMap((a) =>
    squares
      .filter((b) => (a + b) % 2 && (7 * a + 13 * b + a * b) % 5)
      .flatMap((b) => ["east", "south"].map((side) => [`${a}`, `${b}`, side])),
  ),
});
const hills = examples.hills.model();
const REFUSED = {
  "terrain: two pins clash": [terrain, () => [pin("water", { x: 0, y: 0 }), pin("mountains", { x: 1, y: 0 })]],
  "terrain: a pin clashes with 400²": [
    terrain,
    () => [only("mountains", square(0, 0, 400)), pin("water", { x: 5, y: 5 })],
  ],
  "200 tiles: a pin off the beat": [chequered, (world) => [pin(world.get(1, 0).name, { x: 0, y: 0 })]],
  "hills: a piece of another level": [
    hills,
    () => [keep(solved(solve(hills, { width: 12, height: 18, seed: 1 })), { x: 0, y: 0 })],
  ],
};

function refuse(world, edit) {
  try {
    world.edit(edit);
  } catch (error) {
    if (error.code === "no-map") return;
    throw error;
  }
  throw new Error("the edit was not refused");
}

const refusals = [];
for (const [name, [model, editFor]] of Object.entries(REFUSED)) {
  const world = new World(model, { seed: 1, height: Infinity });
  const edit = editFor(world);
  const alone = await time(() => refuse(world, edit));
  // One at each distance within which earlier pins are let go.
  for (const far of [1, 2, 4, 8, 16, 40]) world.edit([pin(world.get(-far, -far).name, { x: -far, y: -far })]);
  refusals.push({ edit: name, alone: showTime(alone), "among pins": showTime(await time(() => refuse(world, edit))) });
}
printTable("An edit that is refused (goal: under half a second)", refusals);
