import { tooLarge } from "../arguments.js";
import type { Model, RgbaImage } from "../index.js";
import { numberOfPart } from "../model/labels.js";
import { imageOf, pixelOfColor } from "../model/pixels.js";
import { over, tileStamps } from "../model/render/stamps.js";
import { eachDot, LETTER_HEIGHT, LETTER_WIDTH } from "./font.js";

const [PAPER, CARD, BLANK, INK, FAINT, ALARM] = [
  "#15171cff",
  "#252932ff",
  "#3a404dff",
  "#f2f2eeff",
  "#98a0b0ff",
  "#ff6b5eff",
].map(pixelOfColor);
const GAP = 4;
const MAX_PIXELS = 2 ** 26;

/** For each side and tile, the tiles that may lie there. A pattern stands for the tile in its first corner. */
function neighboursOf({ tiles, patterns, weights, rules }: Model): number[][][] {
  const size = patterns.length / weights.length;
  return rules.map(({ classOf, starts, allowed }) => {
    const classes = tiles.map(() => new Set<number>());
    classOf.forEach((kind, pattern) => classes[patterns[pattern * size]].add(kind));
    return classes.map((kinds) => {
      const found = new Set<number>();
      for (const kind of kinds)
        for (let i = starts[kind]; i < starts[kind + 1]; i++) found.add(patterns[allowed[i] * size]);
      return [...found].sort((a, b) => a - b);
    });
  });
}

class Sheet {
  readonly pixels: Int32Array;

  constructor(
    readonly width: number,
    height: number,
  ) {
    this.pixels = new Int32Array(width * height).fill(PAPER);
  }

  fill(x: number, y: number, width: number, height: number, pixel: number): void {
    for (let row = y; row < y + height; row++)
      this.pixels.fill(pixel, x + row * this.width, x + width + row * this.width);
  }

  write(x: number, y: number, text: string, pixel: number): void {
    eachDot(text, (dx, dy, size) => this.fill(x + dx, y + dy, size, size, pixel));
  }

  stamp(x: number, y: number, width: number, height: number, source: Int32Array, sourceWidth: number): void {
    const sourceHeight = source.length / sourceWidth;
    for (let dy = 0; dy < height; dy++) {
      const row = sourceWidth * Math.floor((dy * sourceHeight) / height);
      for (let dx = 0; dx < width; dx++) {
        this.pixels[x + dx + (y + dy) * this.width] = over(source[row + Math.floor((dx * sourceWidth) / width)], BLANK);
      }
    }
  }
}

/** A card for each tile: its name, its picture, and for each side the pictures of its allowed neighbours. */
export function contactSheet(model: Model): RgbaImage {
  const { tiles, topology } = model;
  const stamps = tileStamps(tiles, topology.name);
  const longest = Math.max(stamps.width, stamps.height);
  const zoom = longest > 32 ? 32 / longest : Math.ceil(16 / longest);
  const [width, height] = [stamps.width, stamps.height].map((side) => Math.max(1, Math.round(side * zoom)));
  const neighbours = neighboursOf(model);
  const most = neighbours.flat().reduce((count, list) => Math.max(count, list.length), 0);
  const shown = Math.min(most, tiles.length > 256 ? 8 : 32);

  const sideNames = topology.sides.map((side) => side.slice(0, 12));
  const namesLeft = 2 * GAP + 2 * width + GAP;
  const listsLeft = namesLeft + LETTER_WIDTH * Math.max(...sideNames.map((side) => side.length)) + GAP;
  const lineHeight = Math.max(height, LETTER_HEIGHT) + GAP;
  const linesTop = 2 * GAP + LETTER_HEIGHT + GAP;
  const cardWidth = listsLeft + shown * (width + GAP) + (most > shown ? 6 : 4) * LETTER_WIDTH;
  const cardHeight = linesTop + Math.max(2, sideNames.length) * lineHeight + GAP;
  const columns = Math.min(tiles.length, Math.max(1, Math.round(Math.sqrt((tiles.length * cardHeight) / cardWidth))));
  const sheetWidth = columns * (cardWidth + GAP) + GAP;
  const sheetHeight = Math.ceil(tiles.length / columns) * (cardHeight + GAP) + GAP;
  if (sheetWidth * sheetHeight > MAX_PIXELS) {
    tooLarge(
      `a contact sheet of ${tiles.length} tiles would be past the limit of ${MAX_PIXELS} pixels; choose a subset`,
    );
  }

  const sheet = new Sheet(sheetWidth, sheetHeight);
  tiles.forEach((tile, index) => {
    const left = GAP + (index % columns) * (cardWidth + GAP);
    const top = GAP + Math.floor(index / columns) * (cardHeight + GAP);
    sheet.fill(left, top, cardWidth, cardHeight, CARD);
    const title =
      `${tile.name}${tile.part ? ` ${numberOfPart(tile.part)}` : ""}${tile.flipped ? ", flipped" : ""}${tile.rotation ? `, turned ${tile.rotation}` : ""}`
        .toUpperCase()
        .slice(0, Math.floor((cardWidth - 2 * GAP) / LETTER_WIDTH));
    sheet.write(left + 2 * GAP, top + 2 * GAP, title, INK);
    sheet.stamp(left + 2 * GAP, top + linesTop, 2 * width, 2 * height, stamps.of(index), stamps.width);
    sideNames.forEach((name, side) => {
      const list = neighbours[side][index];
      const y = top + linesTop + side * lineHeight;
      const textY = y + ((lineHeight - GAP - LETTER_HEIGHT) >> 1);
      const xOf = (place: number): number => left + listsLeft + place * (width + GAP);
      sheet.write(left + namesLeft, textY, name, FAINT);
      list
        .slice(0, shown)
        .forEach((other, place) => sheet.stamp(xOf(place), y, width, height, stamps.of(other), stamps.width));
      if (list.length === 0) sheet.write(xOf(0), textY, "none", ALARM);
      if (list.length > shown) sheet.write(xOf(shown), textY, `+${list.length - shown}`, FAINT);
    });
  });
  return imageOf(sheetWidth, sheetHeight, sheet.pixels);
}
