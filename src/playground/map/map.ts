// The Map tab.
import { computed, effect, signal } from "@preact/signals-core";
import type { Point } from "../../index.js";
import { cellAtPixel, extentOf, gridOf, isFlat } from "../look.js";
import { pinsInForce } from "../recipe/calls.js";
import { isWithin, titleOf } from "../recipe/recipe.js";
import { fitted } from "../recipe/sketch.js";
import { demands, drawSeed, made, opening, recipe, source } from "../state.js";
import { bind, bindRadios, byId, roomOf } from "../ui/dom.js";
import { clashing } from "../ui/problems.js";
import { followStrokes, spanOf } from "../ui/strokes.js";
import { counted, duration } from "../ui/words.js";
import { setUpInspector } from "./inspector.js";
import { MarkPainter, scaleToFit, type Marks, type View } from "./paint.js";
import { isAwaited, leaveEnd, setUpPlayback, shown, step, stepBack, togglePlay, type Shown } from "./playback.js";
import { loneStart, setUpRoute } from "./route.js";
import { applyTool, followTool, setUpTools, tool } from "./tools.js";

const KEYS: Record<string, (() => void) | undefined> = { n: drawSeed, p: togglePlay, ".": step, ",": stepBack };

const view = signal<View>("tiles");
const shownModel = computed(() => shown.value?.made.opened.model);
/** A volume is drawn from a corner, and has no cells to point at. */
const grid = computed(() => (shownModel.value && isFlat(shownModel.value) ? gridOf(shownModel.value) : undefined));
/** The picture of other work stays until the new one comes, but is nothing to work on. */
const isCurrent = computed(() => shown.value?.made.recipe.work === recipe.value.work);
const size = computed(() => (grid.value && isCurrent.value ? shown.value!.made.size : undefined));

function cellAt(across: number, down: number): Point {
  const { width, height } = extentOf(grid.value!, size.value!);
  return cellAtPixel(grid.value!, across * width, down * height);
}

function summary(): string {
  if (isAwaited.value) return opening.value ? "Solving…" : `Opening ${titleOf(source.value)}…`;
  if (!made.value) return "";
  const { size, recipe, stats, milliseconds, changed, patched, ways } = made.value;
  if (patched.length > 0) return `Patched in ${counted(patched.length, "cell")}`;
  const edit = recipe.edits.at(-1);
  if (edit && "area" in edit && stats.decisions === 0) return "Only one way to fill that area; erase a larger one";
  const { width, height, depth } = size;
  const what = edit ? `, ${counted(changed!, "cell")} changed,` : ` ${width}×${height}${depth > 1 ? `×${depth}` : ""}`;
  const way = ways.length > 0 ? `; a way of ${counted(ways.at(-1)!.length - 1, "step")}` : "";
  return `Solved${what} in ${duration(milliseconds)}${way}`;
}

function marksOf({ made, position }: Shown, stroke: readonly Point[]): Marks {
  const { size, opened, stats } = made;
  const isFinished = position >= stats.decisions;
  const strokeOf = (name: typeof tool.value): readonly Point[] => (tool.value === name ? stroke : []);
  const { sketch } = recipe.value;
  return {
    view: view.value,
    pins: [...pinsInForce(demands.value.pins, opened.model, size), ...strokeOf("pin")],
    faults: [...clashing.value, ...(isFinished ? made.patched : [])],
    ways: [...(isFinished ? made.ways : []), loneStart.value ? [loneStart.value] : []],
    solid: tool.value === "route" ? demands.value.journey?.solid : undefined,
    sketch: tool.value === "sketch" ? ((sketch && fitted(sketch, opened.model, size)) ?? []) : undefined,
    selection: strokeOf("erase").length > 0 ? spanOf(stroke) : undefined,
  };
}

export function setUpMap(): void {
  const canvas = byId<HTMLCanvasElement>("map");
  const room = roomOf(byId("map-stage"));
  const strokes = followStrokes(canvas, { size: () => size.value, cellAt, onStroke: followTool, onEnd: applyTool });
  const cursor = computed(() => {
    const at = strokes.cursor.value;
    return at && size.value && isWithin(size.value, at) ? at : undefined;
  });
  canvas.addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || KEYS[event.key]?.());

  setUpPlayback();
  setUpTools();
  setUpRoute(computed(() => tool.value === "route"));
  setUpInspector(cursor);
  bindRadios("cell-views", view);
  view.subscribe((chosen) => chosen === "tiles" || leaveEnd());
  bind("legend", () => ({ hidden: view.value === "tiles" }));
  bind("summary", () => ({
    textContent: summary(),
    className: isAwaited.value ? "note" : made.value?.patched.length ? "bad" : "",
  }));
  bind("map", () => ({ className: isCurrent.value && (made.value || clashing.value.length > 0) ? "" : "stale" }));

  effect(() => {
    if (!shown.value || room.value.width === 0) return;
    const { bitmap } = shown.value;
    const scale = scaleToFit(bitmap, room.value);
    Object.assign(canvas, { width: Math.round(bitmap.width * scale), height: Math.round(bitmap.height * scale) });
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    const context = canvas.getContext("2d")!;
    context.imageSmoothingEnabled = scale < 1;
    context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    if (!size.value) return;
    new MarkPainter(context, shown.value, grid.value!).paint({
      ...marksOf(shown.value, strokes.stroke.value),
      cursor: cursor.value,
    });
  });
}
