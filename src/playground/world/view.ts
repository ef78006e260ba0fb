// Draws the world, and only when the camera moves, a block arrives or the marks change.
import { signal } from "@preact/signals-core";
import type { Area, Point } from "../../index.js";
import { cellAtPixel, pixelsOfCells } from "../look.js";
import type { Outlook } from "../recipe/link.js";
import { outlook } from "../state.js";
import { byId } from "../ui/dom.js";
import { markPin, outline } from "../ui/marks.js";
import type { Blocks } from "./blocks.js";
import { Camera } from "../ui/camera.js";

/** The cells in view, of a world that has started. */
export const sight = signal<{ readonly area: Area; readonly blocks: Blocks } | undefined>();

interface WorldMarks {
  readonly pins: readonly Point[];
  readonly cursor?: Point;
}

/** Zooming out ends where the view holds so many cells, or so many pixels of art. */
const MOST_CELLS_IN_VIEW = 150_000;
const MOST_PIXELS_IN_VIEW = 16_000_000;
const LARGEST_CELL = 96;
/** In CSS pixels a millisecond. */
const DRIFT = { x: 0.09, y: 0.03 };
const RATE_WINDOW_MS = 500;
const NOT_YET_MADE = "#353354";

export class WorldView {
  readonly canvas = byId<HTMLCanvasElement>("world");
  readonly drift = byId<HTMLInputElement>("drift");
  readonly camera = new Camera(this.canvas, () => this.redraw());
  marks: WorldMarks = { pins: [] };
  private blocks?: Blocks;
  /** The outlook that this view last gave. Any other comes from a link. */
  reported?: Outlook;
  private request = 0;
  /** When the last frame was drawn, if this one follows it without a pause. */
  private before?: number;
  private rate = { frames: 0, ms: 0 };

  show(blocks: Blocks | undefined): void {
    this.blocks?.close();
    this.blocks = blocks;
    sight.value = undefined;
    this.canvas.ariaBusy = String(blocks !== undefined);
    this.lookFrom(outlook.peek());
  }

  /** Without an outlook, from 0,0 and at a zoom that suits the art. */
  lookFrom(from: Outlook | undefined): void {
    if (this.blocks) {
      const { cellWidth, pitch } = this.blocks.grid;
      const { x = 0, y = 0, zoom = cellWidth === 1 ? 6 : Math.max(1, Math.round(24 / cellWidth)) } = from ?? {};
      Object.assign(this.camera, { x: x * cellWidth, y: y * pitch, zoom });
    }
    this.redraw();
  }

  /** The cell at a place of the canvas, given in shares of its sides. */
  cellAt(across: number, down: number): Point {
    const { canvas, camera } = this;
    const scale = camera.zoom * devicePixelRatio;
    const [left, top] = [((across - 0.5) * canvas.width) / scale, ((down - 0.5) * canvas.height) / scale];
    return cellAtPixel(this.blocks!.grid, camera.x + left, camera.y + top);
  }

  redraw(): void {
    this.request ||= requestAnimationFrame((now) => this.frame(now));
  }

  private frame(now: number): void {
    const ms = now - (this.before ?? now);
    this.request = 0;
    if (this.blocks) {
      const moving = Math.min(ms, 100);
      this.camera.advance(moving);
      if (this.drift.checked) this.camera.pan(DRIFT.x * moving, DRIFT.y * moving);
    }
    this.before = this.request ? now : undefined;
    this.draw();
    if (ms > 0) this.count(ms);
  }

  private count(ms: number): void {
    this.rate = { frames: this.rate.frames + 1, ms: this.rate.ms + ms };
    if (this.rate.ms < RATE_WINDOW_MS) return;
    byId("world-rate").textContent = `${Math.round((1000 * this.rate.frames) / this.rate.ms)} fps`;
    this.rate = { frames: 0, ms: 0 };
  }

  private draw(): void {
    const { canvas, camera, blocks } = this;
    // An opaque canvas spares the browser from blending it with the page.
    const context = canvas.getContext("2d", { alpha: false })!;
    context.fillStyle = NOT_YET_MADE;
    context.fillRect(0, 0, canvas.width, canvas.height);
    byId("gauges").hidden = !blocks;
    if (!blocks || canvas.width === 0) return;
    const { cellWidth, pitch } = blocks.grid;
    const mostPixels = Math.min(MOST_PIXELS_IN_VIEW, MOST_CELLS_IN_VIEW * cellWidth * pitch);
    const least = Math.sqrt((canvas.width * canvas.height) / mostPixels) / devicePixelRatio;
    camera.limits = { least, most: Math.max(2, LARGEST_CELL / cellWidth) };
    camera.zoom = Math.max(least, Math.min(camera.limits.most, camera.zoom));

    const scale = camera.zoom * devicePixelRatio;
    if (blocks.rows < Infinity) {
      // A strip fills the view from top to bottom, or else lies in its middle.
      const half = Math.min(canvas.height / scale, blocks.height) / 2;
      camera.y = Math.max(half, Math.min(blocks.height - half, camera.y));
    }
    const visible = blocks.look({
      x: camera.x,
      y: camera.y,
      width: canvas.width / scale,
      height: canvas.height / scale,
    });
    // Edges are rounded apart from the camera, so that blocks meet exactly and do not shimmer as they move.
    const [left, top] = [canvas.width / 2 - camera.x * scale, canvas.height / 2 - camera.y * scale].map(Math.round);
    const edge = (art: number): number => Math.round(art * scale);
    context.imageSmoothingEnabled = scale < 1;
    for (const { column, row, bitmap } of visible) {
      if (!bitmap) continue;
      const [x, y] = [column * blocks.width, row * blocks.height];
      const [width, height] = [edge(x + bitmap.width) - edge(x), edge(y + bitmap.height) - edge(y)];
      context.drawImage(bitmap, left + edge(x), top + edge(y), width, height);
    }
    const boxOf = (cell: Point): Area => {
      const { x, y, width, height } = pixelsOfCells(blocks.grid, cell);
      return { x: left + edge(x), y: top + edge(y), width: edge(width), height: edge(height) };
    };
    const { pins, cursor } = this.marks;
    for (const pin of pins) markPin(context, boxOf(pin));
    if (cursor) outline(context, boxOf(cursor));
    canvas.ariaBusy = String(
      blocks.isEditing ||
        visible.length === 0 ||
        visible.some((block) => !block.bitmap || block.isStale || block.isAskedFor),
    );
    this.report(blocks);
  }

  /** Tells the rest of the page where the camera is. */
  private report(blocks: Blocks): void {
    const { camera } = this;
    const { cellWidth, pitch, shift } = blocks.grid;
    const now = { x: camera.x / cellWidth, y: camera.y / pitch, zoom: camera.zoom };
    if (JSON.stringify(now) !== JSON.stringify(outlook.value)) outlook.value = this.reported = now;
    const [first, last] = [this.cellAt(0, 0), this.cellAt(1, 1)];
    // A region of hexagons starts on an even row, and its odd rows lie half a cell to the east.
    const top = blocks.rows < Infinity ? Math.max(0, first.y) : first.y;
    const [x, y] = shift > 0 ? [first.x - 1, top - (top & 1)] : [first.x, top];
    const area = { x, y, width: last.x - x + (shift > 0 ? 2 : 1), height: Math.min(last.y + 1, blocks.rows) - y };
    if (blocks.width > 0 && JSON.stringify(area) !== JSON.stringify(sight.value?.area)) sight.value = { area, blocks };
    byId("world-place").textContent = `${Math.floor(camera.x / cellWidth)}, ${Math.floor(camera.y / pitch)}`;
    byId("world-zoom").textContent = `${Math.round(camera.zoom * 100)}%`;
  }
}
