// Draws a frame on the canvas, with what the view and the tools lay over it.
import type { Area, Point } from "../../index.js";
import type { Grid } from "../look.js";
import { outline } from "../ui/strokes.js";
import type { Choices } from "../workers/frames.js";
import type { Shown } from "./playback.js";

export type View = "tiles" | "entropy" | "remaining";

export interface Marks {
  readonly view: View;
  readonly pins: readonly Point[];
  readonly selection?: Area;
  readonly cursor?: Point;
}

/** From nearly decided to wide open. The legend in the styles has the same stops. */
const HEAT = ["#fbd15b", "#f2964f", "#dc5b4d", "#a03a4a", "#7c5099", "#353354"];
const INK = "#1f1b33";
const CREAM = "#f8f1de";
/** In CSS pixels, the smallest cell that can hold a number. */
const LEGIBLE = 15;

/** Whole numbers keep every pixel of the art square, and are given up only where they would waste much room. */
export function scaleToFit(picture: ImageBitmap, room: { width: number; height: number }): number {
  const most = Math.min(room.width / picture.width, room.height / picture.height);
  return Math.floor(most) / most > 0.8 ? Math.floor(most) : most;
}

export class MapPainter {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly shown: Shown,
    private readonly scale: number,
  ) {}

  picture(): void {
    const { context, scale } = this;
    context.imageSmoothingEnabled = scale < 1;
    context.drawImage(this.shown.bitmap, 0, 0, context.canvas.width, context.canvas.height);
  }

  marks(grid: Grid, { view, pins, selection, cursor }: Marks): void {
    this.undecided(grid, view);
    for (const pin of pins) this.pin(this.boxOf(grid, pin));
    if (selection) {
      this.context.fillStyle = `${INK}99`;
      this.context.fillRect(...this.boxOf(grid, selection));
    }
    const outlined = selection ?? cursor;
    if (outlined) outline(this.context, ...this.boxOf(grid, outlined));
  }

  private boxOf(grid: Grid, { x, y, width = 1, height = 1 }: Point & Partial<Area>): [number, number, number, number] {
    const left = x * grid.cellWidth + (y % 2) * grid.shift;
    const top = y * grid.pitch + (grid.cellHeight - grid.pitch) / 2;
    const edges = [left, top, left + width * grid.cellWidth, top + height * grid.pitch];
    const [west, north, east, south] = edges.map((edge) => Math.round(edge * this.scale));
    return [west, north, east - west, south - north];
  }

  private undecided(grid: Grid, view: View): void {
    const { context } = this;
    const { cells, made } = this.shown;
    const measure = ({ tiles, entropy }: Choices): number => (view === "remaining" ? tiles.length - 1 : entropy);
    const most = cells.reduce((highest, cell) => Math.max(highest, measure(cell)), Number.MIN_VALUE);
    const side = Math.min(grid.cellWidth, grid.pitch) * this.scale;
    const hasNumbers = view === "remaining" && side >= LEGIBLE * devicePixelRatio;
    Object.assign(context, { font: `600 ${side * 0.45}px system-ui`, textAlign: "center", textBaseline: "middle" });
    cells.forEach((cell, index) => {
      if (cell.tiles.length < 2) return;
      const box = this.boxOf(grid, { x: index % made.options.width, y: Math.floor(index / made.options.width) });
      const openness = measure(cell) / most;
      const heat = Math.round(openness * (HEAT.length - 1));
      context.globalAlpha = view === "tiles" ? 0.3 + 0.62 * openness : 1;
      context.fillStyle = view === "tiles" ? HEAT.at(-1)! : HEAT[heat];
      context.fillRect(...box);
      if (!hasNumbers) return;
      context.fillStyle = heat < HEAT.length / 2 ? INK : CREAM;
      context.fillText(String(cell.tiles.length), box[0] + box[2] / 2, box[1] + box[3] / 2);
    });
    context.globalAlpha = 1;
  }

  /** A dot in the cell's corner, which leaves the tile in view. */
  private pin([x, y, width]: readonly number[]): void {
    const { context } = this;
    const radius = Math.max(2 * devicePixelRatio, width / 7);
    Object.assign(context, { fillStyle: HEAT[0], strokeStyle: INK, lineWidth: radius / 2 });
    context.beginPath();
    context.arc(x + width - radius, y + radius, radius, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }
}
