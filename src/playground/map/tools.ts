// Pinning and erasing. Each stroke becomes one edit of the recipe.
import { computed, effect, signal } from "@preact/signals-core";
import type { Area, Point } from "../../index.js";
import { isFlat } from "../look.js";
import { maker, planOf, whenIdle } from "../making.js";
import { pinsOf } from "../recipe/recipe.js";
import { busy, change, made, model, recipe, report } from "../state.js";
import { bind, bindRadios, byId, choice } from "../ui/dom.js";
import { boundsOf } from "../ui/strokes.js";
import { tileSwatch } from "../ui/swatch.js";

const MOST_BRUSHES = 500;

export const tool = signal<"inspect" | "pin" | "erase">("inspect");
export const pins = computed(() => pinsOf(recipe.value));
const brush = signal("");

export const erasedBy = (stroke: readonly Point[]): Area => boundsOf([stroke[0], stroke.at(-1)!]);

async function addEdit(stroke: readonly Point[], name: string | undefined): Promise<void> {
  const aimedAt = model.value;
  await whenIdle();
  const before = recipe.value;
  if (!made.value || model.value !== aimedAt) return;
  if (name === undefined) return change({ edits: [...before.edits, { area: erasedBy(stroke), pins: [] }] });
  const added = [...new Map(stroke.map(({ x, y }) => [`${x},${y}`, { name, x, y }])).values()];
  busy.value = true;
  try {
    const edit = await maker.call("fit", planOf(before), boundsOf(stroke), added);
    if (recipe.value === before) change({ edits: [...before.edits, edit] });
  } catch (error) {
    if (recipe.value !== before) return;
    busy.value = false;
    report(error);
  }
}

let queue = Promise.resolve();

/** Strokes take effect in order, each on the map that the one before has left. */
export function applyTool(stroke: readonly Point[]): void {
  const name = tool.value === "pin" ? brush.value : undefined;
  if (tool.value !== "inspect") queue = queue.then(() => addEdit(stroke, name));
}

/** A pin names a tile and leaves its turn to the solver, so there is one brush for each name. */
function listBrushes(): void {
  const shown = model.value;
  if (!shown || tool.value !== "pin") return;
  const firstForms = new Map<string, number>();
  shown.tiles.forEach(({ name }, tile) => firstForms.has(name) || firstForms.set(name, tile));
  if (!firstForms.has(brush.peek())) brush.value = shown.tiles[0].name;
  const buttons = [...firstForms]
    .slice(0, MOST_BRUSHES)
    .map(([name, tile]) =>
      choice("brush", name, name === brush.peek(), () => (brush.value = name), tileSwatch(shown, tile)),
    );
  byId("brushes").replaceChildren(...buttons);
}

export function setUpTools(): void {
  bindRadios("tools", tool);
  effect(listBrushes);
  effect(() => {
    const hasLayers = model.value !== undefined && !isFlat(model.value);
    for (const id of ["tools", "cell-views"]) byId<HTMLFieldSetElement>(id).disabled = hasLayers;
    if (hasLayers) tool.value = "inspect";
  });
  effect(() => void (byId("map").dataset.tool = tool.value));
  bind("brushes", () => ({ hidden: tool.value !== "pin" }));
  bind("clear-edits", () => ({ hidden: recipe.value.pins.length + recipe.value.edits.length === 0 }));
  byId("clear-edits").onclick = () => change({ pins: [], edits: [] });
}
