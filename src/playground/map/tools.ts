// The tools, and which of them is in use.
import { computed, effect, signal } from "@preact/signals-core";
import { isFlat } from "../look.js";
import { NO_DEMANDS } from "../recipe/recipe.js";
import { change, model, recipe } from "../state.js";
import { bind, bindRadios, byId } from "../ui/dom.js";
import { eraseTool, pinTool, sketchTool } from "./brushes.js";
import { neverTool } from "./never.js";
import { roadsTool } from "./roads.js";
import { routeTool } from "./route.js";
import type { Tool } from "./tool.js";

const TOOLS = {
  inspect: { hint: () => "" } as Tool,
  pin: pinTool,
  erase: eraseTool,
  sketch: sketchTool,
  never: neverTool,
  route: routeTool,
  roads: roadsTool,
};

export const toolName = signal<keyof typeof TOOLS>("inspect");
export const tool = computed(() => TOOLS[toolName.value]);

export function setUpTools(): void {
  bindRadios("tools", toolName);
  for (const [name, each] of Object.entries(TOOLS)) {
    each.setUp?.();
    if (each.takeUp) bind(`${name}-options`, () => ({ hidden: toolName.value !== name || !model.value }));
  }
  effect(() => model.value && tool.value.takeUp?.(model.value));
  bind("tool-hint", () => ({ textContent: model.value ? tool.value.hint() : "" }));
  effect(() => {
    const hasLayers = model.value !== undefined && !isFlat(model.value);
    for (const id of ["tools", "cell-views"]) byId<HTMLFieldSetElement>(id).disabled = hasLayers;
    if (hasLayers) toolName.value = "inspect";
  });
  effect(() => void (byId("map").dataset.tool = toolName.value));
  bind("clear-edits", () => {
    const { pins, nevers, edits, sketch, journey, roads } = recipe.value;
    return { disabled: pins.length + nevers.length + edits.length === 0 && !sketch && !journey && !roads };
  });
  byId("clear-edits").onclick = () => change({ ...NO_DEMANDS, edits: [] });
}
