// The Map tab.
import { computed, effect, signal } from "@preact/signals-core";
import type { Point } from "../../index.js";
import { gridOf, isFlat } from "../look.js";
import { isWithin } from "../recipe/recipe.js";
import { drawSeed, made } from "../state.js";
import { bind, bindRadios, byId, roomOf } from "../ui/dom.js";
import { followStrokes } from "../ui/strokes.js";
import { counted, duration } from "../ui/words.js";
import { setUpInspector } from "./inspector.js";
import { MapPainter, scaleToFit, type View } from "./paint.js";
import { leaveEnd, setUpPlayback, shown, step, stepBack, togglePlay } from "./playback.js";
import { applyTool, erasedBy, pins, setUpTools, tool } from "./tools.js";

const KEYS: Record<string, (() => void) | undefined> = { n: drawSeed, p: togglePlay, ".": step, ",": stepBack };

const view = signal<View>("tiles");
const shownModel = computed(() => shown.value?.made.opened.model);
/** A volume is drawn from a corner, and has no cells to point at. */
const grid = computed(() => (shownModel.value && isFlat(shownModel.value) ? gridOf(shownModel.value) : undefined));
const size = computed(() => grid.value && shown.value!.made.options);

function cellAt(across: number, down: number): Point {
  const { cellWidth, cellHeight, pitch, shift } = grid.value!;
  const { width, height } = shown.value!.bitmap;
  const y = Math.floor((down * height - (cellHeight - pitch) / 2) / pitch);
  return { x: Math.floor((across * width - (y & 1) * shift) / cellWidth), y };
}

function summary(): string {
  if (!made.value) return "";
  const { options, recipe, stats, milliseconds, patched } = made.value;
  if (patched) return `Patched with the fallback tile: ${patched}`;
  const edit = recipe.edits.at(-1);
  if (edit?.pins.length === 0 && stats.decisions === 0) return "Only one way to fill that area; erase a larger one";
  const { width, height, depth = 1 } = edit?.area ?? options;
  const repairs = stats.repairs > 0 ? `, ${counted(stats.repairs, "repair")}` : "";
  return `Solved ${width}×${height}${depth > 1 ? `×${depth}` : ""} in ${duration(milliseconds)}${repairs}`;
}

export function setUpMap(): void {
  const canvas = byId<HTMLCanvasElement>("map");
  const room = roomOf(byId("map-stage"));
  const strokes = followStrokes(canvas, { size: () => size.value, cellAt, onEnd: applyTool });
  const cursor = computed(() => {
    const at = strokes.cursor.value;
    return at && size.value && isWithin({ x: 0, y: 0, ...size.value }, at) ? at : undefined;
  });
  canvas.addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || KEYS[event.key]?.());

  setUpPlayback();
  setUpTools();
  setUpInspector(cursor);
  bindRadios("cell-views", view);
  view.subscribe((chosen) => chosen === "tiles" || leaveEnd());
  bind("legend", () => ({ hidden: view.value === "tiles" }));
  bind("summary", () => ({ textContent: summary() }));
  bind("map", () => ({ className: made.value ? "" : "stale" }));

  effect(() => {
    if (!shown.value || room.value.width === 0) return;
    const { bitmap } = shown.value;
    const scale = scaleToFit(bitmap, room.value);
    Object.assign(canvas, { width: Math.round(bitmap.width * scale), height: Math.round(bitmap.height * scale) });
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    const painter = new MapPainter(canvas.getContext("2d")!, shown.value, scale);
    painter.picture();
    if (!grid.value) return;
    const stroke = strokes.stroke.value;
    painter.marks(grid.value, {
      view: view.value,
      pins: tool.value === "pin" ? [...pins.value, ...stroke] : pins.value,
      selection: tool.value === "erase" && stroke.length > 0 ? erasedBy(stroke) : undefined,
      cursor: cursor.value,
    });
  });
}
