import type { RgbaImage } from "../index.js";
import { palette } from "./palette.js";

/** A picture as rows of text, with one character of the palette for each pixel. */
export type Art = readonly string[];

/** Reads rows that stand on lines of their own. */
export const art = (text: string): Art => text.trim().split(/\s+/);

/** Reads pictures that stand side by side under their names. An empty line starts another shelf of them. */
export function sheet(text: string): Record<string, Art> {
  const shelves = text.trim().split("\n\n");
  return Object.fromEntries(
    shelves.flatMap((shelf) => {
      const [names, ...rows] = shelf.split("\n").map(art);
      return names.map((name, column) => [name, rows.map((row) => row[column])]);
    }),
  );
}

export function picture(rows: Art): RgbaImage {
  const pixels = rows.join("");
  const data = new Uint8ClampedArray(pixels.length * 4);
  const view = new DataView(data.buffer);
  for (let i = 0; i < pixels.length; i++) view.setUint32(i * 4, palette[pixels[i]] * 256 + 255);
  return { width: rows[0].length, height: rows.length, data };
}
