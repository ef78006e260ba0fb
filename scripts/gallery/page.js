// Sets pictures on a dark page, with labels.
import { solve } from "tilewave";
import { examples } from "tilewave/gallery";

const PAPER = [0x14, 0x12, 0x22, 0xff];
const LETTERING = [0xc8, 0xca, 0xd8];
const LABEL_HEIGHT = 24;
const GAP = 28;

export const rowsOf = (text) => text.trim().split(/\s*\n\s*/);

/** The letters from A to Z. Any other character is a space. */
const FONT = rowsOf(`
  .#. ##. .## ##. ### ### .## #.# ### ..# #.# #.. #...# #..# .##. ##. .##. ##. .## ### #.# #.# #...# #.# #.# ###
  #.# #.# #.. #.# #.. #.. #.. #.# .#. ..# #.# #.. ##.## ##.# #..# #.# #..# #.# #.. .#. #.# #.# #...# #.# #.# ..#
  ### ##. #.. #.# ##. ##. #.# ### .#. ..# ##. #.. #.#.# #.## #..# ##. #..# ##. .#. .#. #.# #.# #.#.# .#. .#. .#.
  #.# #.# #.. #.# #.. #.. #.# #.# .#. #.# #.# #.. #...# #..# #..# #.. #.#. #.# ..# .#. #.# #.# ##.## #.# .#. #..
  #.# ##. .## ##. ### #.. .## #.# ### .#. #.# ### #...# #..# .##. #.. .#.# #.# ##. .#. ### .#. #...# #.# .#. ###
`).map((row) => row.split(" "));

export const marksOf = (rows) =>
  rows.flatMap((row, y) => [...row].flatMap((mark, x) => (mark === "#" ? [{ x, y }] : [])));

export function generate(name, options, model = examples[name].model()) {
  const result = solve(model, { seed: 1, ...options });
  if (result.status !== "solved") throw new Error(`${name}: ${result.reason}`);
  return result.map;
}

export function canvas(width, height) {
  return { width, height, data: Buffer.alloc(width * height * 4, Buffer.from(PAPER)) };
}

/** Transparent pixels leave the page as it is. */
export function paste(page, image, left, top, scale = 1) {
  for (let y = 0; y < image.height * scale; y++) {
    for (let x = 0; x < image.width * scale; x++) {
      const from = (Math.floor(y / scale) * image.width + Math.floor(x / scale)) * 4;
      if (image.data[from + 3] > 0)
        page.data.set(image.data.subarray(from, from + 4), ((top + y) * page.width + left + x) * 4);
    }
  }
}

/** Draws a square in the middle of each of some cells, which are `cell` pixels wide. */
export function mark(image, points, { cell, side, color }) {
  const dot = { width: 1, height: 1, data: Uint8Array.of(...color, 255) };
  const inset = (cell - side) / 2;
  for (const { x, y } of points) paste(image, dot, x * cell + inset, y * cell + inset, side);
}

export function enlarged(image, scale) {
  const page = canvas(image.width * scale, image.height * scale);
  paste(page, image, 0, 0, scale);
  return page;
}

export function labelled(text, image) {
  const rows = FONT.map((glyphs) => [...text].map((letter) => glyphs[letter.charCodeAt(0) - 97] ?? "..").join("."));
  const page = canvas(Math.max(image.width, 3 * rows[0].length), LABEL_HEIGHT + image.height);
  mark(page, marksOf(rows), { cell: 3, side: 3, color: LETTERING });
  paste(page, image, 0, LABEL_HEIGHT);
  return page;
}

function line(images, along, gap) {
  const most = (side) => Math.max(...images.map((image) => image[side]));
  const length = images.reduce((sum, image) => sum + image[along] + gap, -gap);
  const page = along === "width" ? canvas(length, most("height")) : canvas(most("width"), length);
  let at = 0;
  for (const image of images) {
    paste(page, image, ...(along === "width" ? [at, 0] : [0, at]));
    at += image[along] + gap;
  }
  return page;
}

export const row = (images, gap = GAP) => line(images, "width", gap);
export const column = (images, gap = GAP) => line(images, "height", gap);

export function grid(images, columns, gap = GAP) {
  const rowAt = (_, index) => row(images.slice(index * columns, (index + 1) * columns), gap);
  return column(Array.from({ length: Math.ceil(images.length / columns) }, rowAt), gap);
}

/** Pictures side by side, each under its key. */
export const panels = (images) => row(Object.entries(images).map(([text, image]) => labelled(text, image)));

export function framed(image) {
  const page = canvas(image.width + 2 * GAP, image.height + 2 * GAP);
  paste(page, image, GAP, GAP);
  return page;
}
