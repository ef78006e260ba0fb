// Pointer and keyboard on a canvas of cells, for the map, the world and the pixel editor alike.
import { batch, signal, type ReadonlySignal } from "@preact/signals-core";
import type { Area, Point } from "../../index.js";
import type { Pin } from "../recipe/recipe.js";

interface Surface {
  /** In cells. Undefined while there is nothing to work on. */
  size(): { width: number; height: number } | undefined;
  /** The cell at a place of the canvas, given in shares of its sides. */
  cellAt(across: number, down: number): Point;
  /** `cells` have joined the stroke. It says whether they changed something, and is told whether earlier ones have. */
  onStroke?(cells: readonly Point[], hasChanged: boolean): boolean;
  onEnd?(stroke: readonly Point[]): void;
  /** A stroke that has changed something is called off. */
  onCancel?(): void;
}

export interface Strokes {
  readonly cursor: ReadonlySignal<Point | undefined>;
  /** The cells of the stroke under way. */
  readonly stroke: ReadonlySignal<readonly Point[]>;
}

export const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The rectangle between the two ends of a stroke. */
export function spanOf(stroke: readonly Point[]): Area {
  const [from, to] = [stroke[0], stroke.at(-1)!];
  const [width, height] = [Math.abs(to.x - from.x) + 1, Math.abs(to.y - from.y) + 1];
  return { x: Math.min(from.x, to.x), y: Math.min(from.y, to.y), width, height };
}

/** One for each cell of a stroke, which may cross itself. */
export const pinsAlong = (stroke: readonly Point[], name: string): Pin[] => [
  ...new Map(stroke.map(({ x, y }) => [`${x},${y}`, { name, x, y }])).values(),
];

/** The cells after `from`, up to `to`, so that a fast pointer leaves no gaps. */
function lineTo(from: Point, to: Point): Point[] {
  const length = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  const along = (axis: "x" | "y", i: number): number => Math.round(from[axis] + ((to[axis] - from[axis]) * i) / length);
  return Array.from({ length }, (_, i) => ({ x: along("x", i + 1), y: along("y", i + 1) }));
}

/**
 * Arrows move the cursor, Shift with an arrow drags, and Enter or Space clicks or ends the drag. Escape calls it off,
 * and so does a second finger.
 */
export function followStrokes(canvas: HTMLElement, surface: Surface): Strokes {
  const cursor = signal<Point | undefined>();
  const stroke = signal<readonly Point[]>([]);
  let hasChanged = false;
  /** The one that is drawing. */
  let pointer: number | undefined;

  function moveTo({ x, y }: Point, drags: boolean): void {
    const size = surface.size();
    if (!size) return;
    const to = { x: Math.max(0, Math.min(size.width - 1, x)), y: Math.max(0, Math.min(size.height - 1, y)) };
    const last = stroke.value.at(-1);
    const cells = !drags ? [] : last ? lineTo(last, to) : [to];
    batch(() => {
      if (to.x !== cursor.value?.x || to.y !== cursor.value.y) cursor.value = to;
      if (cells.length === 0) return;
      stroke.value = [...stroke.value, ...cells];
      if (!last) hasChanged = false;
      if (surface.onStroke?.(cells, hasChanged)) hasChanged = true;
    });
  }
  function drop(): void {
    pointer = undefined;
    stroke.value = [];
  }
  function cancel(): void {
    if (stroke.value.length > 0 && hasChanged) surface.onCancel?.();
    drop();
  }
  function end(): void {
    if (stroke.value.length > 0) surface.onEnd?.(stroke.value);
    drop();
  }
  function point({ clientX, clientY }: PointerEvent, drags: boolean): void {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    if (surface.size()) moveTo(surface.cellAt((clientX - left) / width, (clientY - top) / height), drags);
  }

  // It may land beside the canvas.
  addEventListener("pointerdown", ({ isPrimary }) => isPrimary || cancel());
  canvas.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    canvas.setPointerCapture((pointer = event.pointerId));
    point(event, true);
  };
  canvas.onpointermove = (event) => event.isPrimary && point(event, event.pointerId === pointer);
  // The second click of a double click is no stroke of its own. Only the mouse's events count clicks.
  let isRepeat = false;
  canvas.onmousedown = ({ detail }) => void (isRepeat = detail > 1 && stroke.value.length > 0);
  canvas.onpointerup = () => {
    if (isRepeat && stroke.value.length === 1) cancel();
    isRepeat = false;
    end();
  };
  canvas.onpointercancel = cancel;
  // A finger leaves as soon as it lifts, and the cell that it touched should stay in view.
  canvas.onpointerleave = ({ pointerType }) => void (pointerType === "mouse" && (cursor.value = undefined));
  canvas.onblur = () => {
    cursor.value = undefined;
    drop();
  };
  canvas.onkeydown = (event) => {
    const [size, arrow] = [surface.size(), ARROWS[event.key]];
    if (!size || !(arrow || ["Enter", " ", "Escape"].includes(event.key))) return;
    event.preventDefault();
    if (event.key === "Escape") return cancel();
    const from = cursor.value ?? { x: size.width >> 1, y: size.height >> 1 };
    moveTo(from, !arrow || event.shiftKey);
    if (arrow) moveTo({ x: from.x + arrow.x, y: from.y + arrow.y }, stroke.value.length > 0);
    else end();
  };
  return { cursor, stroke };
}
