// Each built-in input beside a map made from it.
import { prefer, toImage } from "tilewave";
import { examples } from "tilewave/gallery";
import { canvas, column, enlarged, generate, grid, labelled, paste, row } from "./page.js";

const PAGE_WIDTH = 1500;
/** The room for a sample or a set of tiles, left of its map. */
const SAMPLE_WIDTH = 120;
const TILES_WIDTH = 158;

/** A small map of terrain would otherwise show only one or two of its six levels. */
const CONSTRAINTS = { terrain: [prefer([["deep", "shallows", "beach", "meadows", "woods", "mountains"]])] };

const mapOf = (name, size) => generate(name, { ...size, constraints: CONSTRAINTS[name] ?? [] });

function beside(input, room, map) {
  const page = canvas(room + map.width, map.height);
  paste(page, input, 0, 0);
  paste(page, map, room, 0);
  return page;
}

/** The map is as high as the level, and fills the rest of the row. */
function levelCard(name) {
  const { sample, solveOptions } = examples[name];
  const pictureOf = (map) => toImage(map, map.depth > 1 ? { view: "isometric", scale: 4 } : {});
  const level = pictureOf(sample);
  const width = sample.depth > 1 ? sample.width : Math.floor((PAGE_WIDTH / level.width - 1) * sample.width) - 3;
  return row([level, pictureOf(generate(name, { ...solveOptions, width }))]);
}

function sampleCard(name) {
  const map = mapOf(name, { width: 90, height: 56 });
  return beside(enlarged(examples[name].sample, 3), SAMPLE_WIDTH, toImage(map, { scale: 4 }));
}

function tileSetCard(name) {
  const images = examples[name].model().tiles.map((tile) => tile.image);
  const size = images[0].width;
  const scale = size > 12 ? 1 : 2;
  const tiles = grid(images, Math.floor((TILES_WIDTH - 12) / ((size + 2) * scale)), 2);
  const map = mapOf(name, { width: 288 / size, height: 192 / size });
  return beside(enlarged(tiles, scale), TILES_WIDTH, toImage(map, { scale: 2 }));
}

export function gallery() {
  const cards = (kind, cardOf) =>
    Object.keys(examples)
      // The overworld has a picture of its own.
      .filter((name) => examples[name].kind === kind && name !== "overworld")
      .map((name) => labelled(name, cardOf(name)));
  return column([
    ...cards("learned", levelCard),
    grid(cards("overlapping", sampleCard), 3),
    grid(cards("tiled", tileSetCard), 2),
  ]);
}
