// What the view and the tools lay over the picture of a map.
import type { Area, Point } from "../../index.js";
import { remember } from "../../remember.js";
import { extentOf, pixelsOfCells, type Extent, type Grid } from "../look.js";
import type { Sketch } from "../recipe/recipe.js";
import { brushRadius } from "../recipe/sketch.js";
import { CREAM, disc, INK, markFault, markPin, outline, trace, YELLOW } from "../ui/marks.js";
import { wordSwatch } from "../ui/palette.js";
import type { Choices } from "../workers/frames.js";
import type { Shown } from "./playback.js";

export type View = "tiles" | "entropy" | "remaining";

export interface Marks {
  readonly view: View;
  readonly pins: readonly Point[];
  /** Pins that cannot hold, and cells that break the rules. */
  readonly faults: readonly Point[];
  /** Each from its start to its goal. */
  readonly ways: readonly (readonly Point[])[];
  /** The names of the tiles to darken. */
  readonly solid?: readonly string[];
  /** While it is being painted, even if it is blank. */
  readonly sketch?: Sketch;
  readonly selection?: Area;
  readonly cursor?: Point;
}

/** From nearly decided to wide open. The legend in the styles has the same stops. */
const HEAT = ["#fbd15b", "#f2964f", "#dc5b4d", "#a03a4a", "#7c5099", "#353354"];
const ENDS = [
  ["S", "#b1d96f"],
  ["G", "#f3a0aa"],
];
/** In CSS pixels, the smallest cell that can hold a number. */
const LEGIBLE = 15;
const SKETCH_SWATCH = 8;

/** Whole numbers keep every pixel of the art square, and are given up only where they would waste much room. */
export function scaleToFit(picture: ImageBitmap, room: Extent): number {
  const most = Math.min(room.width / picture.width, room.height / picture.height);
  return Math.floor(most) / most > 0.8 ? Math.floor(most) : most;
}

export class MarkPainter {
  /** From pixels of the grid to those of the canvas. */
  private readonly scale: number;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly shown: Shown,
    private readonly grid: Grid,
  ) {
    this.scale = context.canvas.width / extentOf(grid, shown.made.size).width;
  }

  paint({ view, pins, faults, ways, solid, sketch, selection, cursor }: Marks): void {
    const { context } = this;
    Object.assign(context, { textAlign: "center", textBaseline: "middle" });
    this.undecided(view);
    if (solid) this.darken(new Set(solid));
    if (sketch) this.sketch(sketch);
    for (const way of ways) this.way(way);
    for (const pin of pins) markPin(context, this.boxOf(pin));
    for (const fault of faults) markFault(context, this.boxOf(fault));
    if (selection) this.fill(this.boxOf(selection), `${INK}99`);
    const outlined = selection ?? cursor;
    if (sketch && cursor) this.brush(cursor);
    else if (outlined) outline(context, this.boxOf(outlined));
  }

  private boxOf(cells: Point | Area): Area {
    const { x, y, width, height } = pixelsOfCells(this.grid, cells);
    const [west, north, east, south] = [x, y, x + width, y + height].map((edge) => Math.round(edge * this.scale));
    return { x: west, y: north, width: east - west, height: south - north };
  }

  private boxAt(index: number): Area {
    const { width } = this.shown.made.size;
    return this.boxOf({ x: index % width, y: Math.floor(index / width) });
  }

  private fill({ x, y, width, height }: Area, fillStyle: string): void {
    Object.assign(this.context, { fillStyle }).fillRect(x, y, width, height);
  }

  private darken(names: ReadonlySet<string>): void {
    const { cells, made } = this.shown;
    cells.forEach(({ tiles }, index) => {
      if (tiles.length === 1 && names.has(made.opened.model.tiles[tiles[0]].name))
        this.fill(this.boxAt(index), `${INK}a0`);
    });
  }

  /** The borders of what is painted, and a small swatch here and there, which leaves the map in view. */
  private sketch(rows: Sketch): void {
    const { context } = this;
    context.beginPath();
    rows.forEach((row, down) =>
      row.forEach((word, across) => {
        const endsEast = word !== (row[across + 1] ?? word);
        const endsSouth = word !== (rows[down + 1] ?? row)[across];
        if (!endsEast && !endsSouth) return;
        const { x, y, width, height } = this.boxOf({ x: across, y: down });
        if (endsEast) context.rect(x + width, y, 0, height);
        if (endsSouth) context.rect(x, y + height, width, 0);
      }),
    );
    trace(context, CREAM, 1);

    const gap = Math.round(1.5 * brushRadius(this.shown.made.size));
    const side = SKETCH_SWATCH * devicePixelRatio;
    const swatches = new Map<string, HTMLCanvasElement>();
    for (let down = gap >> 1; down < rows.length; down += gap) {
      for (let across = gap >> 1; across < rows[down].length; across += gap) {
        const word = rows[down][across];
        if (!word) continue;
        const { x, y, width, height } = this.boxOf({ x: across, y: down });
        const box = { x: x + (width - side) / 2, y: y + (height - side) / 2, width: side, height: side };
        outline(context, box);
        const swatch = remember(swatches, word, () => wordSwatch(this.shown.made.opened.model, word));
        context.drawImage(swatch, box.x, box.y, side, side);
      }
    }
  }

  private brush(at: Point): void {
    const { x, y, width, height } = this.boxOf(at);
    const radius = brushRadius(this.shown.made.size) * this.grid.cellWidth * this.scale;
    this.context.beginPath();
    this.context.arc(x + width / 2, y + height / 2, radius, 0, 2 * Math.PI);
    trace(this.context);
  }

  private way(cells: readonly Point[]): void {
    if (cells.length === 0) return;
    const { context } = this;
    const { width, height } = context.canvas;
    const middles = cells.map((cell) => this.boxOf(cell)).map((box) => [box.x + box.width / 2, box.y + box.height / 2]);
    context.beginPath();
    middles.forEach(([x, y], index) => {
      const [lastX, lastY] = middles[index - 1] ?? [x, y];
      const wraps = cells.length > 2 && (Math.abs(x - lastX) > width / 2 || Math.abs(y - lastY) > height / 2);
      context[wraps ? "moveTo" : "lineTo"](x, y);
    });
    trace(context, YELLOW, 3);
    const radius = 9 * devicePixelRatio;
    [middles[0], middles.at(-1)!].slice(0, cells.length).forEach(([x, y], end) => {
      disc(context, x, y, radius, ENDS[end][1]);
      Object.assign(context, { font: `700 ${1.3 * radius}px system-ui`, fillStyle: INK }).fillText(ENDS[end][0], x, y);
    });
  }

  private undecided(view: View): void {
    const { context, grid } = this;
    const { cells } = this.shown;
    const measure = ({ tiles, entropy }: Choices): number => (view === "remaining" ? tiles.length - 1 : entropy);
    const most = cells.reduce((highest, cell) => Math.max(highest, measure(cell)), Number.MIN_VALUE);
    const side = Math.min(grid.cellWidth, grid.pitch) * this.scale;
    const hasNumbers = view === "remaining" && side >= LEGIBLE * devicePixelRatio;
    context.font = `600 ${side * 0.45}px system-ui`;
    cells.forEach((cell, index) => {
      if (cell.tiles.length < 2) return;
      const box = this.boxAt(index);
      const openness = measure(cell) / most;
      const heat = Math.round(openness * (HEAT.length - 1));
      context.globalAlpha = view === "tiles" ? 0.3 + 0.62 * openness : 1;
      this.fill(box, view === "tiles" ? HEAT.at(-1)! : HEAT[heat]);
      if (!hasNumbers) return;
      context.fillStyle = heat < HEAT.length / 2 ? INK : CREAM;
      context.fillText(String(cell.tiles.length), box.x + box.width / 2, box.y + box.height / 2);
    });
    context.globalAlpha = 1;
  }
}
