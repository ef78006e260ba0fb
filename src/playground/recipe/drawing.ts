// Samples as the pixel editor sees them: one "#rrggbbaa" for each pixel. No function changes its argument.
import type { Point, RgbaImage } from "../../index.js";

export const CLEAR = "#00000000";

export function colorsOf({ data }: RgbaImage): string[] {
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  return Array.from(
    { length: data.length / 4 },
    (_, i) =>
      `#${view
        .getUint32(i * 4)
        .toString(16)
        .padStart(8, "0")}`,
  );
}

export function imageOf(width: number, colors: readonly string[]): RgbaImage {
  const data = new Uint8ClampedArray(colors.length * 4);
  const view = new DataView(data.buffer);
  colors.forEach((color, i) => view.setUint32(i * 4, parseInt(color.slice(1), 16)));
  return { width, height: colors.length / width, data };
}

export function withPixels(image: RgbaImage, places: readonly Point[], color: string): RgbaImage {
  const colors = colorsOf(image);
  for (const { x, y } of places) colors[x + y * image.width] = color;
  return imageOf(image.width, colors);
}

/** The top left corner stays, and new pixels are clear. */
export function resized(image: RgbaImage, width: number, height: number): RgbaImage {
  const colors = colorsOf(image);
  const colorAt = (x: number, y: number): string => (x < image.width && colors[x + y * image.width]) || CLEAR;
  return imageOf(
    width,
    Array.from({ length: width * height }, (_, i) => colorAt(i % width, Math.floor(i / width))),
  );
}

export const blankDrawing = ({ width, height }: RgbaImage): RgbaImage =>
  imageOf(width, Array(width * height).fill(CLEAR));

/** The pixels that are joined to this one by its own colour. */
export function floodFrom(image: RgbaImage, start: Point): Point[] {
  const { width, height } = image;
  const colors = colorsOf(image);
  const color = colors[start.x + start.y * width];
  const flooded: Point[] = [];
  for (const open = [start]; open.length > 0;) {
    const { x, y } = open.pop()!;
    if (x < 0 || y < 0 || x >= width || y >= height || colors[x + y * width] !== color) continue;
    colors[x + y * width] = "";
    flooded.push({ x, y });
    open.push({ x: x - 1, y }, { x: x + 1, y }, { x, y: y - 1 }, { x, y: y + 1 });
  }
  return flooded;
}

/** A new drawing starts as a room with corridors, so that there is a map before the first stroke. */
export function firstDrawing(): RgbaImage {
  const colors: Record<string, string> = { ".": "#353354ff", "#": "#f8f1deff", o: "#f2964fff", "+": "#8d92aeff" };
  const rows = `
    .....+..........
    .....+..........
    ..########......
    ..#oooooo#......
    ..#oooooo#......
    ++#oooooo#++++++
    ..#oooooo#...+..
    ..#oooooo#...+..
    ..#oooooo#...+..
    ..########...+..
    .....+.......+..
    .....+++++++++..
    .....+..........
    .....+..........
    .....+..........
    .....+..........`;
  return imageOf(
    16,
    Array.from(rows.replace(/\s/g, ""), (letter) => colors[letter]),
  );
}
