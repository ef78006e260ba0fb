// The pictures that open the README and the guides.
import { learn, prefer, route, toImage, World } from "tilewave";
import { examples } from "tilewave/gallery";
import { journey as quest, makeDungeon } from "../../examples/dungeon/level.js";
import { makeWorld, player } from "../../examples/platformer/level.js";
import { startNear } from "../../examples/platformer/hero.js";
import { column, enlarged, generate, grid, labelled, mark, panels, row } from "./page.js";

const { village, kingdom } = examples;

const pictureOf = (map) => toImage(map, { scale: 2 });

/** The maps of seeds 1 and 2, with no constraints. */
function firstTwo(name, size) {
  const [first, second] = [1, 2].map((seed) => generate(name, { ...examples[name].solveOptions, ...size, seed }));
  return { "a level that you get": pictureOf(first), "and another": pictureOf(second) };
}

const given = (name) => ({ "the level that you give": pictureOf(examples[name].sample) });

export const levels = () =>
  column([
    panels({ ...given("crypt"), ...firstTwo("crypt") }),
    panels(given("hills")),
    panels(firstTwo("hills", { width: 64 })),
  ]);

export const villages = () => panels({ ...given("village"), ...firstTwo("village") });

export function novelties() {
  const pictureAt = (novelty) =>
    toImage(generate("village", { width: 64, height: 48 }, learn(village.sample, { novelty })));
  return panels({ "the sample": toImage(village.sample), "least novelty": pictureAt(0), "most novelty": pictureAt(1) });
}

export function tiles() {
  const images = kingdom.model().tiles.map((tile) => tile.image);
  return panels({
    "the tiles": enlarged(grid(images, 5, 2), 4),
    "a map": toImage(generate("kingdom", { width: 46, height: 18 }), { scale: 2 }),
  });
}

const DUNGEON_COLORS = {
  "#": "#1f1b33",
  o: "#8d92ae",
  ...Object.fromEntries([...".@kDB"].map((name) => [name, "#7a6a5c"])),
};
const MARKS = {
  way: [255, 255, 255],
  gate: [255, 150, 60],
  hero: [74, 176, 240],
  key: [255, 216, 74],
  door: [120, 220, 120],
  boss: [220, 59, 77],
};

function dungeon(seed) {
  const cell = 13;
  const map = makeDungeon(seed);
  const { way, gates, stages } = route(map, quest);
  const [{ key, door }] = stages();
  const places = { hero: way[0], key, door, boss: way.at(-1) };
  const image = toImage(map, { colors: DUNGEON_COLORS, scale: cell });
  const doorways = gates().map(({ at }) => at);
  mark(image, way, { cell, side: 5, color: MARKS.way });
  mark(image, doorways, { cell, side: 7, color: MARKS.gate });
  for (const [name, at] of Object.entries(places)) mark(image, [at], { cell, side: 15, color: MARKS[name] });
  return image;
}

/** The levels of the two games in examples/, with their shortest ways. */
export function playable() {
  const world = makeWorld(1);
  const level = world.region({ x: 0, y: 0, width: 160, height: world.height });
  const from = { x: 0, y: Math.floor(startNear(world, 0).y) };
  const journey = { ...player, from, to: { x: 159, y: 0, width: 1, height: world.height } };
  const image = toImage(level);
  mark(image, route(level, journey).way, { cell: 8, side: 4, color: MARKS.boss });
  return column([row([dungeon(1), dungeon(2)], 32), image]);
}

const SHOWN = 512;

/** Every so many cells of a square of a map. A tile that is laid stands for those around it, so that its lines show. */
function thinned(map, left, top, side, step) {
  const isLaid = map.tiles.map(({ tags }) => tags.some((tag) => ["towns", "roads", "rivers"].includes(tag)));
  function cellAt(_, at) {
    const first = left + step * (at % side) + map.width * (top + step * Math.floor(at / side));
    const block = Array.from(
      { length: step * step },
      (_, k) => map.cells[first + (k % step) + map.width * Math.floor(k / step)],
    );
    return block.find((tile) => isLaid[tile]) ?? block[0];
  }
  return { ...map, width: side, height: side, cells: map.cells.slice(0, side * side).map(cellAt) };
}

/** The square of a map that has the most of towns, bridges, sea and woods together. */
function coastOf(map, side) {
  const across = (2 * map.width) / side - 1;
  const squareAt = (_, at) => thinned(map, (side / 2) * (at % across), (side / 2) * Math.floor(at / across), side, 1);
  const countOf = (tag, { cells }) => cells.filter((tile) => map.tiles[tile].tags.includes(tag)).length;
  const scoreOf = (square) =>
    ["towns", "bridges", "shallows", "woods"].reduce((score, tag) => score + Math.min(1, countOf(tag, square)), 0) +
    countOf("bridges", square) * countOf("towns", square);
  const scored = Array.from({ length: across * across }, squareAt).map((square) => ({
    square,
    score: scoreOf(square),
  }));
  return scored.reduce((a, b) => (b.score > a.score ? b : a)).square;
}

const SKETCH = [
  ["deep", "deep", "deep", "deep", "deep"],
  ["deep", "woods", "mountains", "deep", "deep"],
  ["deep", "woods", "meadows", "meadows", "deep"],
  ["deep", "deep", "deep", "meadows", "deep"],
  ["deep", "deep", "deep", "deep", "deep"],
];

/** The overworld of the example, a piece of it, and an island from a sketch. */
export async function overworld() {
  const { map, colors } = await import("../../examples/overworld.js");
  const island = generate("overworld", { width: SHOWN / 2, height: SHOWN / 2, constraints: [prefer(SKETCH)] });
  return panels({
    "from one job file": toImage(thinned(map, 0, 0, SHOWN, map.width / SHOWN), { colors }),
    "a piece of it": toImage(coastOf(map, SHOWN / map.tiles[0].image.width)),
    "from a sketch": toImage(island, { colors, scale: 2 }),
  });
}

/** Each region comes from a world of its own, which knows nothing of the others. */
export function world() {
  const [width, height, columns] = [40, 28, 4];
  const model = village.model();
  const regionAt = (_, at) => {
    const area = { x: 1e6 + width * (at % columns), y: height * Math.floor(at / columns), width, height };
    return toImage(new World(model, { seed: 1 }).region(area));
  };
  return labelled(
    "eight regions that were made apart",
    grid(Array.from({ length: 2 * columns }, regionAt), columns, 3),
  );
}
