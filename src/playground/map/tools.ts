// What a stroke on the map does.
import { effect, signal } from "@preact/signals-core";
import type { Point } from "../../index.js";
import { isFlat } from "../look.js";
import { isSamePlace, type Pin } from "../recipe/recipe.js";
import { painted } from "../recipe/sketch.js";
import { change, demands, model, recipe, remake, settings } from "../state.js";
import { bind, bindRadios, byId } from "../ui/dom.js";
import { areaWords, listBrushes, tileNames } from "../ui/palette.js";
import { pinsAlong, spanOf } from "../ui/strokes.js";
import { addEdit } from "./edits.js";
import { applyRouteTool } from "./route.js";

export const tool = signal<"inspect" | "pin" | "erase" | "sketch" | "route">("inspect");
const brushes = { pin: signal(""), sketch: signal("") };

/** The map follows a sketch while it is being painted. */
export function followTool(cells: readonly Point[], hasChanged: boolean): boolean {
  if (tool.value !== "sketch" || !model.value) return false;
  const before = recipe.value.sketch;
  const sketch = painted(before, settings.value, cells, brushes.sketch.value);
  if (sketch !== before) remake({ sketch }, hasChanged);
  return sketch !== before;
}

const isHeld = (pin: Pin): boolean =>
  demands.value.pins.some((held) => isSamePlace(held, pin) && held.name === pin.name);

export function applyTool(stroke: readonly Point[]): void {
  if (tool.value === "erase") addEdit(() => ({ area: spanOf(stroke) }));
  if (tool.value === "route") applyRouteTool(stroke);
  if (tool.value === "pin") {
    const pins = pinsAlong(stroke, brushes.pin.value);
    addEdit(() => (pins.every(isHeld) ? undefined : { pins }));
  }
}

export function setUpTools(): void {
  bindRadios("tools", tool);
  effect(() => {
    const [shown, chosen, list] = [model.value, tool.value, byId("brushes")];
    list.hidden = !shown || (chosen !== "pin" && chosen !== "sketch");
    if (shown && chosen === "pin") listBrushes(list, shown, tileNames(shown), brushes.pin);
    if (shown && chosen === "sketch") listBrushes(list, shown, ["", ...areaWords(shown)], brushes.sketch);
  });
  effect(() => {
    const hasLayers = model.value !== undefined && !isFlat(model.value);
    for (const id of ["tools", "cell-views"]) byId<HTMLFieldSetElement>(id).disabled = hasLayers;
    if (hasLayers) tool.value = "inspect";
  });
  effect(() => void (byId("map").dataset.tool = tool.value));
  bind("clear-edits", () => {
    const { pins, edits, sketch, journey } = recipe.value;
    return { disabled: pins.length + edits.length === 0 && !sketch && !journey };
  });
  byId("clear-edits").onclick = () => change({ pins: [], edits: [], sketch: undefined, journey: undefined });
}
