// Redraws the pictures of the README and the manual from the built-in examples. Run it with `npm run gallery`.
import { pin, route, solve, toImage } from "tilewave";
import { examples } from "tilewave/gallery";
import { loadJob, save } from "tilewave/node";
import { makeDungeon } from "../examples/dungeon/level.js";
import { journey, makeLevel } from "../examples/platformer/level.js";

const PAPER = [0x14, 0x12, 0x22, 0xff];
const LETTERING = [0xc8, 0xca, 0xd8, 0xff];
const PAGE_WIDTH = 1552;
const MARGIN = 28;
const LABEL_HEIGHT = 24;
/** The room for a sample or a set of tiles, left of its output. */
const SAMPLE_WIDTH = 120;
const TILES_WIDTH = 158;

/** Options for the gallery's maps, where seed 1 alone shows too little. */
const CHOICES = {
  skyline: { seed: 5 },
  reef: { seed: 5 },
  kingdom: { seed: 2 },
  terrain: {
    seed: 3,
    constraints: [pin("ocean", { x: 0, y: 10 }), pin("boat", { x: 3, y: 8 }), pin("mountain", { x: 15, y: 2 })],
  },
};

const COAST = [884, 816];
const VILLAGE_SEEDS = [9, 5];

const rowsOf = (text) => text.trim().split(/\s*\n\s*/);

/** The letters from A to Z. Any other character is a space. */
const FONT = rowsOf(`
  .#. ##. .## ##. ### ### .## #.# ### ..# #.# #.. #...# #..# .##. ##. .##. ##. .## ### #.# #.# #...# #.# #.# ###
  #.# #.# #.. #.# #.. #.. #.. #.# .#. ..# #.# #.. ##.## ##.# #..# #.# #..# #.# #.. .#. #.# #.# #...# #.# #.# ..#
  ### ##. #.. #.# ##. ##. #.# ### .#. ..# ##. #.. #.#.# #.## #..# ##. #..# ##. .#. .#. #.# #.# #.#.# .#. .#. .#.
  #.# #.# #.. #.# #.. #.. #.# #.# .#. #.# #.# #.. #...# #..# #..# #.. #.#. #.# ..# .#. #.# #.# ##.## #.# .#. #..
  #.# ##. .## ##. ### #.. .## #.# ### .#. #.# ### #...# #..# .##. #.. .#.# #.# ##. .#. ### .#. #...# #.# .#. ###
`).map((row) => row.split(" "));

/** Where the hero picture has land: a mark for each corner of a cell. */
const TITLE = rowsOf(`
  ............#.....#..............................................................................
  ..#...............#..............................................................................
  ..#...............#..............................................................................
  ..#...............#..............................................................................
  ..#...............#..............................................................................
  ..#...............#..............................................................................
  #######.....#.....#.........#####.......#.............#......######.......#.......#.......#####..
  ..#.........#.....#........#.....#......#.............#............#......#.......#......#.....#.
  ..#.........#.....#.......#.......#.....#.............#.............#.....#.......#.....#.......#
  ..#.........#.....#.......#.......#.....#......#......#.............#.....#.......#.....#.......#
  ..#.........#.....#.......#.......#.....#......#......#.............#.....#.......#.....#.......#
  ..#.........#.....#.......#.......#.....#......#......#.............#.....#.......#.....#.......#
  ..#.........#.....#.......#########.....#......#......#......########.....#.......#.....#########
  ..#.........#.....#.......#.............#......#......#.....#.......#......#.....#......#........
  ..#.........#.....#.......#.............#......#......#.....#.......#.......#...#.......#........
  ..#.........#.....#.......#.............#......#......#.....#.......#.......#...#.......#........
  ..#.........#.....#.......#.............#......#......#.....#.......#........#.#........#........
  ...#........#......#.......#.............#....#.#....#......#.......#.........#..........#.......
  ....###.....#.......#.......######........####...####........########.........#...........######.
`);

const marksOf = (rows) => rows.flatMap((row, y) => [...row].flatMap((mark, x) => (mark === "#" ? [{ x, y }] : [])));

function generate(name, options) {
  const result = solve(examples[name].model(), { seed: 1, ...options });
  if (result.status !== "solved") throw new Error(`${name}: ${result.reason}`);
  return result.map;
}

function canvas(width, height) {
  return { width, height, data: Buffer.alloc(width * height * 4, Buffer.from(PAPER)) };
}

/** Transparent pixels leave the page as it is. */
function paste(page, image, left, top, scale = 1) {
  for (let y = 0; y < image.height * scale; y++) {
    for (let x = 0; x < image.width * scale; x++) {
      const from = (Math.floor(y / scale) * image.width + Math.floor(x / scale)) * 4;
      if (image.data[from + 3] > 0)
        page.data.set(image.data.subarray(from, from + 4), ((top + y) * page.width + left + x) * 4);
    }
  }
}

function label(page, name, left, top) {
  const rows = FONT.map((glyphs) => [...name].map((letter) => glyphs[letter.charCodeAt(0) - 97] ?? "..").join("."));
  const dot = { width: 1, height: 1, data: Uint8Array.from(LETTERING) };
  for (const { x, y } of marksOf(rows)) paste(page, dot, left + x * 3, top + y * 3, 3);
}

const pictureOf = (map) => toImage(map, map.depth > 1 ? { view: "isometric", scale: 4 } : {});

/** The map is as high as the level, and fills the rest of the row. */
function drawLevel(page, name, left, top) {
  const { sample, solveOptions } = examples[name];
  const level = pictureOf(sample);
  const room = PAGE_WIDTH - left - level.width - 2 * MARGIN;
  const width = sample.depth > 1 ? sample.width : Math.floor((room * sample.width) / level.width);
  const map = pictureOf(generate(name, { ...solveOptions, width, ...CHOICES[name] }));
  paste(page, level, left, top);
  paste(page, map, left + level.width + MARGIN + Math.floor((room - map.width) / 2), top);
}

function drawSample(page, name, left, top) {
  paste(page, examples[name].sample, left, top, 3);
  paste(page, toImage(generate(name, { width: 90, height: 56, ...CHOICES[name] })), left + SAMPLE_WIDTH, top, 4);
}

function drawTileSet(page, name, left, top) {
  const images = examples[name].model().tiles.map((tile) => tile.image);
  const size = images[0].width;
  const scale = size > 12 ? 1 : 2;
  const pitch = (size + 2) * scale;
  const columns = Math.floor((TILES_WIDTH - 12) / pitch);
  images.forEach((image, i) =>
    paste(page, image, left + (i % columns) * pitch, top + Math.floor(i / columns) * pitch, scale),
  );
  const map = generate(name, { width: 288 / size, height: 192 / size, ...CHOICES[name] });
  paste(page, toImage(map), left + TILES_WIDTH, top, 2);
}

/** Each example's input beside a map made from it. */
function gallery() {
  const namesOf = (kind) => Object.keys(examples).filter((name) => examples[name].kind === kind);
  const heightOf = (name) => pictureOf(examples[name].sample).height;
  const sections = [
    ...namesOf("learned").map((name) => ({ names: [name], columns: 1, height: heightOf(name), draw: drawLevel })),
    { names: namesOf("overlapping"), columns: 3, height: 224, draw: drawSample },
    { names: namesOf("tiled"), columns: 2, height: 384, draw: drawTileSet },
  ];
  const cards = [];
  let top = MARGIN;
  for (const { names, columns, height, draw } of sections) {
    for (; names.length > 0; top += LABEL_HEIGHT + height + MARGIN) {
      for (const [column, name] of names.splice(0, columns).entries()) {
        cards.push({ name, draw, left: MARGIN + (column * (PAGE_WIDTH - MARGIN)) / columns, top });
      }
    }
  }
  const page = canvas(PAGE_WIDTH, top);
  for (const { name, draw, left, top } of cards) {
    label(page, name, left, top);
    draw(page, name, left, top + LABEL_HEIGHT);
  }
  return page;
}

/** The village beside maps that were learned from it. */
function villages() {
  const { sample, solveOptions } = examples.village;
  const images = [sample, ...VILLAGE_SEEDS.map((seed) => generate("village", { ...solveOptions, seed }))].map(
    pictureOf,
  );
  const scale = 2;
  const pitch = images[0].width * scale + MARGIN;
  const page = canvas(MARGIN + images.length * pitch, LABEL_HEIGHT + images[0].height * scale + 2 * MARGIN);
  images.forEach((image, i) => {
    const left = MARGIN + i * pitch;
    label(page, i === 0 ? "the level that you give" : "a level that you get", left, MARGIN);
    paste(page, image, left, MARGIN + LABEL_HEIGHT, scale);
  });
  return page;
}

/** The lowest and highest level of terrain, from ocean (0) to mountain (5), at a distance from the title. */
function levelsAt(distance) {
  if (distance < 1.5) return [3, 4];
  if (distance < 3) return [2, 3];
  if (distance < 5) return [0, 1];
  return distance < 6.1 ? [0, 0] : [0, 5];
}

/** A terrain map whose constraints ask for islands in the shape of the title, and leave the rest to the solver. */
function hero() {
  const [width, height] = [116, 38];
  const marks = marksOf(TITLE).map(({ x, y }) => ({ x: x + 10, y: y + 9 }));
  const levelsOf = (x, y) => levelsAt(Math.min(...marks.map((mark) => Math.hypot(mark.x - x, mark.y - y))));
  const tiles = Object.entries(examples.terrain.tileSet.tiles);
  const constraints = [
    pin("mountain", { x: 56, y: 0 }),
    pin("mountain", { x: 84, y: 0 }),
    pin("mountain", { x: 114, y: 1 }),
    pin("mountain", { x: 1, y: 37 }),
    pin("forest", { x: 114, y: 37 }),
  ];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [low, high] = levelsOf(x, y);
      // A north socket starts with the level of the tile's north-west corner.
      const fitting = tiles.filter(([, { sockets }]) => low <= +sockets.north[0] && +sockets.north[0] <= high);
      constraints.push(
        pin(
          fitting.map(([name]) => name),
          { x, y },
        ),
      );
    }
  }
  return toImage(generate("terrain", { width, height, constraints }));
}

const SHOWN = 512;

/** Every so many cells of a part of a map. */
function thinned(map, left, top, side, step) {
  const cellAt = (_, at) => map.cells[left + step * (at % side) + map.width * (top + step * Math.floor(at / side))];
  return { ...map, width: side, height: side, cells: map.cells.slice(0, side * side).map(cellAt) };
}

/** The overworld of the example, a stretch of its coast, and that of the job file. */
async function overworlds() {
  const { map, colors } = await import("../examples/overworld.js");
  const job = await loadJob(new URL("../examples/overworld.json", import.meta.url));
  const whole = (each) => thinned(each, 0, 0, SHOWN, each.width / SHOWN);
  const pictures = {
    "from the example": toImage(whole(map), { colors }),
    "a piece of its coast": toImage(thinned(map, ...COAST, SHOWN / map.tiles[0].image.width, 1)),
    "from the job file": toImage(whole(solve(job.model, job.options).map)),
  };
  const page = canvas(MARGIN + 3 * (SHOWN + MARGIN), LABEL_HEIGHT + SHOWN + 2 * MARGIN);
  Object.entries(pictures).forEach(([text, image], index) => {
    const left = MARGIN + index * (SHOWN + MARGIN);
    label(page, text, left, MARGIN);
    paste(page, image, left, MARGIN + LABEL_HEIGHT, 1);
  });
  return page;
}

await save(new URL("../docs/images/overworld.png", import.meta.url), await overworlds());
const DUNGEON_COLORS = { "#": "#1f1b33", ".": "#7a6a5c", o: "#8d92ae" };
const MARKS = {
  way: [255, 255, 255],
  gate: [255, 150, 60],
  hero: [74, 176, 240],
  key: [255, 216, 74],
  door: [120, 220, 120],
  boss: [220, 59, 77],
};

/** Draws a square in the middle of each of some cells, of a map whose cells are `cell` pixels wide. */
function mark(page, left, top, cell, points, color, side) {
  const dot = { width: 1, height: 1, data: Uint8Array.of(...color, 255) };
  for (const { x, y } of points)
    paste(page, dot, left + x * cell + (cell - side) / 2, top + y * cell + (cell - side) / 2, side);
}

function drawDungeon(page, seed, left, top) {
  const { map, places } = makeDungeon(seed);
  const { way, gates } = route(map, { from: places.hero, to: places.boss, solid: ["#", "o"] });
  paste(page, toImage(map, { colors: DUNGEON_COLORS }), left, top, 12);
  mark(page, left, top, 12, way, MARKS.way, 4);
  mark(
    page,
    left,
    top,
    12,
    gates().map(({ at }) => at),
    MARKS.gate,
    6,
  );
  for (const [name, at] of Object.entries(places)) mark(page, left, top, 12, [at], MARKS[name], 14);
}

/** The levels of the two games in examples/, with their shortest ways. */
function playable() {
  const level = makeLevel(3);
  const image = toImage(level);
  const page = canvas(image.width + 2 * MARGIN, 360 + image.height + 3 * MARGIN);
  drawDungeon(page, 1, MARGIN, MARGIN);
  drawDungeon(page, 2, page.width - MARGIN - 576, MARGIN);
  paste(page, image, MARGIN, 360 + 2 * MARGIN);
  mark(page, MARGIN, 360 + 2 * MARGIN, 8, route(level, journey).way, MARKS.boss, 4);
  return page;
}

await save(new URL("../docs/images/playable.png", import.meta.url), playable());
await save(new URL("../docs/images/learn.png", import.meta.url), villages());
await save(new URL("../docs/images/gallery.png", import.meta.url), gallery());
await save(new URL("../docs/images/hero.png", import.meta.url), hero());
