// What is drawn over cells, on the map, the world and the sample alike. Boxes are in pixels of the canvas.
import type { Area } from "../../index.js";

export const INK = "#1f1b33";
export const CREAM = "#f8f1de";
export const YELLOW = "#fbd15b";
const RED = "#ff2d3d";

type Context = CanvasRenderingContext2D;

/** Strokes the current path light inside dark, so that it shows on any art. `width` is in CSS pixels. */
export function trace(context: Context, color = CREAM, width = 2, rim = INK): void {
  for (const [strokeStyle, thickness] of [
    [rim, width + 2],
    [color, width],
  ] as const) {
    Object.assign(context, {
      strokeStyle,
      lineWidth: thickness * devicePixelRatio,
      lineCap: "round",
      lineJoin: "round",
    });
    context.stroke();
  }
}

export function outline(context: Context, { x, y, width, height }: Area): void {
  context.beginPath();
  context.rect(x, y, width, height);
  trace(context);
}

export function disc(context: Context, x: number, y: number, radius: number, fillStyle: string): void {
  Object.assign(context, { fillStyle, strokeStyle: INK, lineWidth: Math.min(radius / 2, 2 * devicePixelRatio) });
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
}

/** A dot in the cell's corner, which leaves the tile in view. */
export function markPin(context: Context, { x, y, width }: Area): void {
  const radius = Math.max(2 * devicePixelRatio, width / 7);
  disc(context, x + width - radius, y + radius, radius, YELLOW);
}

/** A cross, which is large enough to find however small the cell is. */
export function markFault(context: Context, { x, y, width, height }: Area): void {
  const reach = Math.max(4 * devicePixelRatio, Math.min(width, height) / 3);
  context.beginPath();
  for (const slope of [reach, -reach]) {
    context.moveTo(x + width / 2 - reach, y + height / 2 - slope);
    context.lineTo(x + width / 2 + reach, y + height / 2 + slope);
  }
  trace(context, RED, 3, CREAM);
}
