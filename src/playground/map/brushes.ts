// The tools that change the cells under a stroke.
import { signal } from "@preact/signals-core";
import type { Point } from "../../index.js";
import { isSamePlace, type Pin } from "../recipe/recipe.js";
import { fitted, painted, type Stroke } from "../recipe/sketch.js";
import { demands, settings } from "../state.js";
import { byId } from "../ui/dom.js";
import { areaWords, listBrushes, tileNames } from "../ui/palette.js";
import { pinsAlong, spanOf } from "../ui/strokes.js";
import { addEdit, Drag } from "./edits.js";
import type { Tool } from "./tool.js";

const pinBrush = signal<string | undefined>();

const isHeld = (pin: Pin): boolean =>
  demands.value.pins.some((held) => isSamePlace(held, pin) && held.name === pin.name);

export const pinTool: Tool = {
  hint: () => "",
  takeUp: (model) => listBrushes(byId("pin-options"), model, tileNames(model), pinBrush),
  apply(stroke) {
    const pins = pinsAlong(stroke, pinBrush.value!);
    addEdit(() => (pins.every(isHeld) ? undefined : { pins }));
  },
  marks: (stroke) => ({ pending: stroke }),
};

export const eraseTool: Tool = {
  hint: () => "Drag over an area to generate it again. The rest of the map stays.",
  apply: (stroke) => addEdit(() => ({ area: spanOf(stroke) })),
  marks: (stroke) => ({ selection: stroke.length > 0 ? spanOf(stroke) : undefined }),
};

const sketchBrush = signal<string | undefined>();
let drag: Drag | undefined;

function strokeOf(cells: readonly Point[]): Stroke {
  const { width, height } = settings.value;
  return { width, height, cells, word: sketchBrush.value! };
}

export const sketchTool: Tool = {
  hint: () => "",
  takeUp: (model) => listBrushes(byId("sketch-options"), model, ["", ...areaWords(model)], sketchBrush),
  follow(cells) {
    if (cells.length === 1) drag = undefined;
    const [stroke, { sketch }] = [strokeOf(cells), demands.value];
    // Where there is nothing to rub out, the map stays.
    if (drag || stroke.word || painted(sketch, stroke) !== sketch) (drag ??= new Drag()).follow({ stroke });
  },
  cancel: () => drag?.cancel(),
  marks(cells, model) {
    const sketch = painted(demands.value.sketch, strokeOf(cells));
    return { sketch: (sketch && fitted(sketch, model, settings.value)) ?? [] };
  },
};
