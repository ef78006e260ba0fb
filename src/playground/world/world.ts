// The World tab. It draws only when the camera moves or a block arrives.
import { computed, effect } from "@preact/signals-core";
import { model, settings, tab } from "../state.js";
import { byId, prefersCalm, roomOf } from "../ui/dom.js";
import { Blocks } from "./blocks.js";
import { Camera } from "./camera.js";

/** Zooming out ends where the view holds so many cells, or so many pixels of art. */
const MOST_CELLS_IN_VIEW = 150_000;
const MOST_PIXELS_IN_VIEW = 16_000_000;
const LARGEST_CELL = 96;
/** In CSS pixels a millisecond. */
const DRIFT = { x: 0.09, y: 0.03 };
const RATE_WINDOW_MS = 500;
const NOT_YET_MADE = "#353354";

class WorldView {
  readonly canvas = byId<HTMLCanvasElement>("world");
  readonly drift = byId<HTMLInputElement>("drift");
  readonly camera = new Camera(this.canvas, () => this.redraw());
  private blocks?: Blocks;
  private request = 0;
  /** When the last frame was drawn, if this one follows it without a pause. */
  private before?: number;
  private rate = { frames: 0, ms: 0 };

  show(blocks: Blocks | undefined): void {
    const { cellWidth } = this.blocks?.grid ?? {};
    this.blocks?.close();
    this.blocks = blocks;
    this.canvas.ariaBusy = "true";
    if (blocks && blocks.grid.cellWidth !== cellWidth) {
      const zoom = blocks.grid.cellWidth === 1 ? 6 : Math.max(1, Math.round(24 / blocks.grid.cellWidth));
      Object.assign(this.camera, { x: 0, y: 0, zoom });
    }
    this.redraw();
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
    if (!blocks || canvas.width === 0) return;
    const { cellWidth, pitch } = blocks.grid;
    const mostPixels = Math.min(MOST_PIXELS_IN_VIEW, MOST_CELLS_IN_VIEW * cellWidth * pitch);
    const least = Math.sqrt((canvas.width * canvas.height) / mostPixels) / devicePixelRatio;
    camera.limits = { least, most: Math.max(2, LARGEST_CELL / cellWidth) };
    camera.zoom = Math.max(least, camera.zoom);

    const scale = camera.zoom * devicePixelRatio;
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
    canvas.ariaBusy = String(visible.length === 0 || visible.some(({ bitmap }) => !bitmap));
    byId("world-place").textContent = `${Math.floor(camera.x / cellWidth)}, ${Math.floor(camera.y / pitch)}`;
    byId("world-zoom").textContent = `${Math.round(camera.zoom * 100)}%`;
  }
}

export function setUpWorld(): void {
  const view = new WorldView();
  const { canvas, camera, drift } = view;
  const seed = computed(() => settings.value.seed);
  const problem = byId("world-problem");

  roomOf(byId("world-stage")).subscribe((room) => {
    Object.assign(canvas, room);
    view.redraw();
  });
  effect(() => {
    problem.textContent = "";
    if (tab.value !== "world" || !model.value) return view.show(undefined);
    const showError = ({ message }: Error): void => void (problem.textContent = message);
    view.show(new Blocks(model.value, seed.value, () => view.redraw(), showError));
  });

  drift.checked = !prefersCalm();
  drift.onchange = () => view.redraw();
  for (const type of ["pointerdown", "keydown"]) canvas.addEventListener(type, () => (drift.checked = false));
  byId("zoom-in").onclick = camera.zoomIn;
  byId("zoom-out").onclick = camera.zoomOut;
}
