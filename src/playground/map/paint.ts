// What the view and the tools lay over the picture of a map.
import type { Area, Point } from "../../index.js";
import { remember } from "../../remember.js";
import type { Extent } from "../look.js";
import { isWithin } from "../recipe/recipe.js";
import { brushRadius, type Sketch } from "../recipe/sketch.js";
import { element } from "../ui/dom.js";
import { CREAM, disc, INK, markFault, markPin, outline, trace, YELLOW } from "../ui/marks.js";
import { wordSwatch } from "../ui/palette.js";
import type { Choices } from "../workers/frames.js";
import type { Tour } from "../workers/outcome.js";
import type { Shown } from "./playback.js";
import type { Projection } from "./projection.js";

export type View = "tiles" | "entropy" | "remaining";

export interface Marks {
  readonly view: View;
  readonly pins: readonly Point[];
  /** Those of a stroke that is under way. */
  readonly pending?: readonly Point[];
  /** Pins that cannot hold, and cells that break the rules. */
  readonly faults: readonly Point[];
  readonly tours: readonly Tour[];
  readonly showsStages?: boolean;
  /** Of a route that has no goal yet. */
  readonly start?: Point;
  /** What roads join. */
  readonly places?: readonly Point[];
  /** Flags for the model's tiles. */
  readonly darkened?: Uint8Array;
  readonly outlined?: Uint8Array;
  /** While it is being painted, even if it is blank. */
  readonly sketch?: Sketch;
  readonly selection?: Area;
  readonly cursor?: Point;
}

/** From nearly decided to wide open. The legend in the styles has the same stops. */
const HEAT = ["#fbd15b", "#f2964f", "#dc5b4d", "#a03a4a", "#7c5099", "#353354"];
const [START, GOAL] = ["#b1d96f", "#f3a0aa"];
const STAGES = ["#5ec8ff", "#ffa347", "#d98cff", "#5ee0b0", "#ff7a90"];
/** In CSS pixels, the smallest cell that can hold a number. */
const LEGIBLE = 15;
const SKETCH_SWATCH = 8;
/** In cells. The ring leaves the place's tile in view. */
const PLACE_RADIUS = 0.9;

export const stageColor = (stage: number): string => STAGES[stage % STAGES.length];

/** Whole numbers keep every pixel of the art square, and are given up only where they would waste much room. */
export function scaleToFit(picture: ImageBitmap, room: Extent): number {
  const most = Math.min(room.width / picture.width, room.height / picture.height);
  return Math.floor(most) / most > 0.8 ? Math.floor(most) : most;
}

const opacity = (share: number): string =>
  Math.round(255 * share)
    .toString(16)
    .padStart(2, "0");

export class MarkPainter {
  private readonly size: Extent;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly shown: Shown,
    private readonly projection: Projection,
  ) {
    this.size = shown.made.size;
  }

  paint(marks: Marks): void {
    const { view, pins, pending = [], faults, tours, start, places = [], darkened, outlined, sketch } = marks;
    const { selection, cursor } = marks;
    const { context, projection } = this;
    Object.assign(context, { textAlign: "center", textBaseline: "middle" });
    this.undecided(view);
    if (darkened) this.wash((cell) => this.hasOneOf(darkened, cell) && `${INK}a0`);
    if (marks.showsStages) for (const tour of tours) this.stages(tour);
    if (outlined) this.borders((cell) => this.hasOneOf(outlined, cell));
    if (sketch) this.sketch(sketch);
    for (const tour of tours) this.tour(tour);
    if (start) this.badge(start, "S", START);
    for (const place of places) if (isWithin(this.size, place)) this.ring(place, PLACE_RADIUS);
    for (const pin of [...pins, ...pending]) markPin(context, projection.boxOf(pin));
    for (const fault of faults) markFault(context, projection.boxOf(fault));
    if (selection) this.wash((cell) => isWithin(selection, cell) && `${INK}99`);
    if (sketch && cursor) this.ring(cursor, brushRadius(this.size));
    else if (selection) this.outline(selection);
    else if (cursor) this.outline({ ...cursor, width: 1, height: 1 });
  }

  private eachCell(visit: (cell: Point) => void): void {
    for (let y = 0; y < this.size.height; y++) for (let x = 0; x < this.size.width; x++) visit({ x, y });
  }

  private choicesAt({ x, y }: Point): Choices {
    return this.shown.cells[x + y * this.size.width];
  }

  private hasOneOf(flags: Uint8Array, cell: Point): boolean {
    const { tiles } = this.choicesAt(cell);
    return tiles.length === 1 && flags[tiles[0]] > 0;
  }

  /** Lays colours over cells. As one small picture, they meet without seams. It has two pixels to a cell, for hexagons. */
  private wash(colorOf: (cell: Point) => string | false): void {
    const { context, projection, size } = this;
    const layer = element("canvas", { width: 2 * size.width + 1, height: size.height }).getContext("2d")!;
    this.eachCell((cell) => {
      const fillStyle = colorOf(cell);
      if (fillStyle) Object.assign(layer, { fillStyle }).fillRect(2 * projection.westOf(cell), cell.y, 2, 1);
    });
    context.save();
    context.setTransform(projection.matrix.scale(0.5, 1));
    context.imageSmoothingEnabled = false;
    context.drawImage(layer.canvas, 0, 0);
    context.restore();
  }

  /** Traces what is drawn in the space of cells, with a line that is as thick in every direction. */
  private traceInCells(draw: () => void, width?: number): void {
    const { context } = this;
    context.setTransform(this.projection.matrix);
    context.beginPath();
    draw();
    context.resetTransform();
    trace(context, CREAM, width);
  }

  private outline(area: Area): void {
    this.traceInCells(() => this.context.rect(this.projection.westOf(area), area.y, area.width, area.height));
  }

  /** Between cells of unlike kinds. */
  private borders(kindOf: (cell: Point) => unknown): void {
    const { context, projection, size } = this;
    const draw = (cell: Point): void => {
      const [{ x, y }, west, kind] = [cell, projection.westOf(cell), kindOf(cell)];
      if (x + 1 < size.width && kind !== kindOf({ x: x + 1, y })) context.rect(west + 1, y, 0, 1);
      if (y + 1 < size.height && kind !== kindOf({ x, y: y + 1 })) context.rect(west, y + 1, 1, 0);
    };
    this.traceInCells(() => this.eachCell(draw), 1);
  }

  /** The borders of what is painted, and a small swatch here and there, which leaves the map in view. */
  private sketch(rows: Sketch): void {
    const { context } = this;
    this.borders(({ x, y }) => rows[y]?.[x]);
    const gap = Math.round(1.5 * brushRadius(this.size));
    const side = SKETCH_SWATCH * devicePixelRatio;
    const swatches = new Map<string, HTMLCanvasElement>();
    for (let down = gap >> 1; down < rows.length; down += gap) {
      for (let across = gap >> 1; across < rows[down].length; across += gap) {
        const word = rows[down][across];
        if (!word) continue;
        const { x, y } = this.projection.middleOf({ x: across, y: down });
        const box = { x: x - side / 2, y: y - side / 2, width: side, height: side };
        outline(context, box);
        const swatch = remember(swatches, word, () => wordSwatch(this.shown.made.opened.model, word));
        context.drawImage(swatch, box.x, box.y, side, side);
      }
    }
  }

  /** `radius` is in cells. */
  private ring(at: Point, radius: number): void {
    const [x, y] = [this.projection.westOf(at) + 0.5, at.y + 0.5];
    this.traceInCells(() => this.context.arc(x, y, radius, 0, 2 * Math.PI));
  }

  private badge(cell: Point, text: string, color: string): void {
    const [{ x, y }, radius] = [this.projection.middleOf(cell), 9 * devicePixelRatio];
    disc(this.context, x, y, radius, color);
    const font = `700 ${(text.length > 1 ? 1 : 1.3) * radius}px system-ui`;
    Object.assign(this.context, { font, fillStyle: INK }).fillText(text, x, y);
  }

  private stages({ stages }: Tour): void {
    const colors = new Map<number, string>();
    const placeOf = ({ x, y }: Point): number => x + y * this.size.width;
    stages.forEach(({ cells }, stage) => cells.forEach((cell) => colors.set(placeOf(cell), `${stageColor(stage)}90`)));
    this.wash((cell) => colors.get(placeOf(cell)) ?? false);
  }

  private tour({ cells, stages }: Tour): void {
    if (cells.length === 0) return;
    const { context } = this;
    const { width, height } = this.size;
    context.beginPath();
    cells.forEach((cell, index) => {
      const [{ x, y }, last] = [this.projection.middleOf(cell), cells[index - 1] ?? cell];
      const wraps = Math.abs(cell.x - last.x) > width / 2 || Math.abs(cell.y - last.y) > height / 2;
      context[wraps ? "moveTo" : "lineTo"](x, y);
    });
    trace(context, YELLOW, 3);
    stages.forEach(({ key, door }, stage) => {
      if (key) this.badge(key, `K${stage + 1}`, stageColor(stage));
      if (door) this.badge(door, `D${stage + 1}`, stageColor(stage));
    });
    this.badge(cells[0], "S", START);
    this.badge(cells.at(-1)!, "G", GOAL);
  }

  private undecided(view: View): void {
    const { context, projection } = this;
    const measure = ({ tiles, entropy }: Choices): number => (view === "remaining" ? tiles.length - 1 : entropy);
    const most = this.shown.cells.reduce((highest, cell) => Math.max(highest, measure(cell)), Number.MIN_VALUE);
    const isOpen = (cell: Point): boolean => this.choicesAt(cell).tiles.length > 1;
    const opennessAt = (cell: Point): number => measure(this.choicesAt(cell)) / most;
    const heatAt = (cell: Point): number => Math.round(opennessAt(cell) * (HEAT.length - 1));
    const colorAt = (cell: Point): string =>
      view === "tiles" ? HEAT.at(-1)! + opacity(0.3 + 0.62 * opennessAt(cell)) : HEAT[heatAt(cell)];
    this.wash((cell) => isOpen(cell) && colorAt(cell));

    const { width, height } = projection.boxOf({ x: 0, y: 0 });
    const side = Math.min(width, height);
    if (view !== "remaining" || side < LEGIBLE * devicePixelRatio) return;
    context.font = `600 ${side * 0.45}px system-ui`;
    this.eachCell((cell) => {
      if (!isOpen(cell)) return;
      const { x, y } = projection.middleOf(cell);
      context.fillStyle = heatAt(cell) < HEAT.length / 2 ? INK : CREAM;
      context.fillText(String(this.choicesAt(cell).tiles.length), x, y);
    });
  }
}
