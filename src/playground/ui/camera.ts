// Where the world or the map is seen from, and the pointers, wheel and keys that move it.
import { ARROWS } from "./strokes.js";

/** In CSS pixels a millisecond. */
const KEY_SPEED = 0.7;
const ZOOM_STEP = 1.5;
const ZOOM_KEYS: Record<string, number | undefined> = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };

export class Camera {
  /** The middle of the view, in pixels of the art. */
  x = 0;
  y = 0;
  /** CSS pixels for each pixel of the art. */
  zoom = 1;
  limits = { least: 1, most: 1 };
  private readonly pointers = new Map<number, PointerEvent>();
  private readonly heldKeys = new Set<string>();

  constructor(
    private readonly canvas: HTMLElement,
    private readonly onMove: () => void,
  ) {
    // A pen may lie over the canvas. It takes one pointer and the arrows, and leaves the rest to the camera.
    const stage = canvas.parentElement!;
    canvas.onpointerdown = ({ pointerId }) => canvas.setPointerCapture(pointerId);
    stage.onpointerdown = (event) => this.pointers.set(event.pointerId, event);
    stage.onpointermove = (event) => this.drag(event);
    stage.onpointerup =
      stage.onpointercancel =
      stage.onpointerleave =
        ({ pointerId }) => this.pointers.delete(pointerId);
    stage.onwheel = (event) => {
      event.preventDefault();
      this.zoomBy(2 ** (-Math.max(-100, Math.min(100, event.deltaY)) / (event.ctrlKey ? 100 : 300)), event);
    };
    stage.onkeydown = (event) => this.press(event);
    canvas.onkeyup = ({ key }) => this.heldKeys.delete(key);
    canvas.onblur = () => this.heldKeys.clear();
  }

  /** By CSS pixels. */
  pan(right: number, down: number): void {
    this.x += right / this.zoom;
    this.y += down / this.zoom;
    this.onMove();
  }

  /** The place under `about` stays where it is. */
  zoomBy(factor: number, about?: MouseEvent): void {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const [right, down] = about ? [about.clientX - left - width / 2, about.clientY - top - height / 2] : [0, 0];
    this.pan(right, down);
    this.zoom = Math.max(this.limits.least, Math.min(this.limits.most, this.zoom * factor));
    this.pan(-right, -down);
  }

  zoomIn = (): void => this.zoomBy(ZOOM_STEP);
  zoomOut = (): void => this.zoomBy(1 / ZOOM_STEP);

  /** Moves as the held keys say, for so many milliseconds. */
  advance(ms: number): void {
    for (const key of this.heldKeys) this.pan(ARROWS[key]!.x * KEY_SPEED * ms, ARROWS[key]!.y * KEY_SPEED * ms);
  }

  private press(event: KeyboardEvent): void {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(ARROWS[key] || ZOOM_KEYS[key])) return;
    if (ARROWS[key] && event.target !== this.canvas) return;
    event.preventDefault();
    if (ZOOM_KEYS[key]) return this.zoomBy(ZOOM_KEYS[key]);
    this.heldKeys.add(key);
    // A tap may be over before the next frame.
    if (!event.repeat) this.advance(16);
  }

  private drag(event: PointerEvent): void {
    const before = this.pointers.get(event.pointerId);
    if (!before) return;
    this.pointers.set(event.pointerId, event);
    const other = [...this.pointers.values()].find((each) => each !== event);
    if (other || event.target === this.canvas) this.pan(before.clientX - event.clientX, before.clientY - event.clientY);
    if (!other) return;
    const reach = ({ clientX, clientY }: PointerEvent): number =>
      Math.max(1, Math.hypot(clientX - other.clientX, clientY - other.clientY));
    this.zoomBy(reach(event) / reach(before), event);
  }
}
