// The Map tab.
import { computed, effect, signal } from "@preact/signals-core";
import type { Point } from "../../index.js";
import { pinsInForce } from "../recipe/calls.js";
import { isWithin, titleOf } from "../recipe/recipe.js";
import { demands, drawSeed, made, model, opening, recipe, source } from "../state.js";
import { bind, bindRadios, byId, roomOf } from "../ui/dom.js";
import { clashing } from "../ui/problems.js";
import { followStrokes, type Strokes } from "../ui/strokes.js";
import { counted, duration } from "../ui/words.js";
import { setUpInspector } from "./inspector.js";
import { MarkPainter, scaleToFit, type Marks, type View } from "./paint.js";
import { isAwaited, leaveEnd, setUpPlayback, shown, step, stepBack, togglePlay, type Shown } from "./playback.js";
import { Projection } from "./projection.js";
import { setUpTools, tool } from "./tools.js";
import { setUpVary } from "./vary.js";
import { followZoom } from "./zoom.js";

const KEYS: Record<string, (() => void) | undefined> = { n: drawSeed, p: togglePlay, ".": step, ",": stepBack };

/** In pixels. A map that is zoomed further is stretched, since all of it is drawn again as the cursor moves. */
const MOST_SIDE = 3072;

const view = signal<View>("tiles");
/** The picture of other work stays until the new one comes, but is nothing to work on. */
const isCurrent = computed(() => shown.value?.made.recipe.work === recipe.value.work);
const size = computed(() => (shown.value?.matrix && isCurrent.value ? shown.value.made.size : undefined));

/** Places are in shares of the picture's sides. */
function cellAt(across: number, down: number): Point {
  const { width, height } = shown.value!.bitmap;
  return new Projection(shown.value!, 1).cellAt({ x: across * width, y: down * height });
}

function placeOf(cell: Point): Point {
  const [{ x, y }, { width, height }] = [new Projection(shown.value!, 1).middleOf(cell), shown.value!.bitmap];
  return { x: x / width, y: y / height };
}

function summary(): string {
  if (isAwaited.value) return opening.value ? "Solving…" : `Opening ${titleOf(source.value)}…`;
  if (!made.value) return "";
  const { size, recipe, stats, milliseconds, changed, patched, tours } = made.value;
  if (patched.length > 0) return `Patched in ${counted(patched.length, "cell")}`;
  const edit = recipe.edits.at(-1);
  if (edit && "area" in edit && stats.decisions === 0) return "Only one way to fill that area; erase a larger one";
  const { width, height, depth } = size;
  const what = edit ? `, ${counted(changed!, "cell")} changed,` : ` ${width}×${height}${depth > 1 ? `×${depth}` : ""}`;
  const way = tours.length > 0 ? `; a way of ${counted(tours.at(-1)!.moves, "step")}` : "";
  return `Solved${what} in ${duration(milliseconds)}${way}`;
}

function marksOf({ made, position }: Shown, stroke: readonly Point[]): Marks {
  const { size, opened, stats } = made;
  const isFinished = position >= stats.steps;
  return {
    view: view.value,
    pins: pinsInForce(demands.value.pins, opened.model, size),
    faults: [...clashing.value, ...(isFinished ? made.patched : [])],
    tours: isFinished ? made.tours : [],
    ...tool.value.marks?.(stroke, opened.model),
  };
}

export function setUpMap(): void {
  const canvas = byId<HTMLCanvasElement>("map");
  const room = roomOf(byId("map-stage"));
  const strokes: Strokes = followStrokes(canvas, {
    size: () => size.value,
    cellAt,
    onStroke: () => (tool.value.follow?.(strokes.stroke.value), true),
    onCancel: () => tool.value.cancel?.(),
    onEnd: (stroke) => model.value && tool.value.apply?.(stroke),
  });
  const cursor = computed(() => {
    const at = strokes.cursor.value;
    return at && size.value && isWithin(size.value, at) ? at : undefined;
  });
  canvas.addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || KEYS[event.key]?.());

  setUpPlayback();
  setUpTools();
  setUpVary();
  setUpInspector(cursor);
  bindRadios("cell-views", view);
  view.subscribe((chosen) => chosen === "tiles" || leaveEnd());
  bind("legend", () => ({ hidden: view.value === "tiles" }));
  bind("summary", () => ({
    textContent: summary(),
    className: isAwaited.value ? "note" : made.value?.patched.length ? "bad" : "",
  }));
  bind("map", () => ({ className: isCurrent.value && (made.value || clashing.value.length > 0) ? "" : "stale" }));

  const fitted = computed(() => {
    if (!shown.value || room.value.width === 0) return undefined;
    const { bitmap, made } = shown.value;
    const scale = scaleToFit(bitmap, room.value);
    const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.round(side * scale) / devicePixelRatio);
    return { width, height, columns: made.size.width };
  });
  const zoom = followZoom(fitted, () => cursor.value && placeOf(cursor.value));

  effect(() => {
    if (!shown.value || !fitted.value) return;
    const [{ bitmap }, { width, height }] = [shown.value, fitted.value];
    const sharpness =
      devicePixelRatio * Math.min(zoom.value, Math.max(1, MOST_SIDE / devicePixelRatio / Math.max(width, height)));
    Object.assign(canvas, { width: Math.round(width * sharpness), height: Math.round(height * sharpness) });
    canvas.style.width = `${width * zoom.value}px`;
    const context = canvas.getContext("2d")!;
    context.imageSmoothingEnabled = canvas.width < bitmap.width;
    context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    if (!size.value) return;
    new MarkPainter(context, shown.value, new Projection(shown.value, canvas.width / bitmap.width)).paint({
      ...marksOf(shown.value, strokes.stroke.value),
      cursor: cursor.value,
    });
  });
}
