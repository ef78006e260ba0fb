// The World tab: which world is shown, and its edits.
import { computed, effect, signal } from "@preact/signals-core";
import type { Point } from "../../index.js";
import type { Pin } from "../recipe/recipe.js";
import { worldBriefOf } from "../recipe/world.js";
import { change, model, opened, outlook, recipe, tab } from "../state.js";
import { bind, bindRadios, byId, element, prefersCalm, roomOf } from "../ui/dom.js";
import { worded } from "../ui/messages.js";
import { listBrushes, tileNames } from "../ui/palette.js";
import { followStrokes, pinsAlong } from "../ui/strokes.js";
import { Blocks } from "./blocks.js";
import { addEdit, applyEdits } from "./edits.js";
import { sight, WorldView } from "./view.js";

const brief = computed(() => opened.value && worldBriefOf(recipe.value, opened.value));
/** The world is made again only when this changes. */
const briefAsText = computed(() => `${brief.value?.height} ${JSON.stringify(brief.value)}`);
const edits = computed(() => recipe.value.worldEdits);
const tool = signal<"travel" | "pin">("travel");
const brush = signal("");

/** The pins that hold, and those that are still being tried. */
function pinsToMark({ tried }: Blocks): Pin[] {
  const { made, refused, holding } = tried.value;
  return [...holding, ...edits.value.filter((pins) => !made.includes(pins) && !refused.includes(pins)).flat()];
}

/** The pen lies over the world while it is being pinned. Its cells count from the corner of the view. */
function setUpPen(view: WorldView): void {
  const inWorld = ({ x, y }: Point): Point => ({ x: x + sight.value!.area.x, y: y + sight.value!.area.y });
  const { cursor, stroke } = followStrokes(byId("pen"), {
    size: () => sight.value?.area,
    cellAt(across, down) {
      const [{ x, y }, { area }] = [view.cellAt(across, down), sight.value!];
      return { x: x - area.x, y: y - area.y };
    },
    onEnd(cells) {
      if (sight.value) addEdit(pinsAlong(cells.map(inWorld), brush.value));
    },
  });
  effect(() => {
    const isPinning = tool.value === "pin" && sight.value;
    view.marks = {
      pins: isPinning ? [...pinsToMark(sight.value!.blocks), ...stroke.value.map(inWorld)] : [],
      cursor: isPinning && cursor.value ? inWorld(cursor.value) : undefined,
    };
    view.redraw();
  });
  bindRadios("world-tools", tool);
  for (const id of ["pen", "world-brushes"]) bind(id, () => ({ hidden: tool.value !== "pin" }));
  bind("world", () => ({ tabIndex: tool.value === "pin" ? -1 : 0 }));
  bind("world-hint", () => ({ hidden: tool.value === "pin" }));
  effect(() => {
    if (tool.value !== "pin" || !model.value) return;
    view.drift.checked = false;
    listBrushes(byId("world-brushes"), model.value, tileNames(model.value), brush);
  });
  bind("clear-world-edits", () => ({ disabled: edits.value.length === 0 }));
  byId("clear-world-edits").onclick = () => change({ worldEdits: [] });
}

/** Gives what ends it. */
function showWorld(view: WorldView): (() => void) | undefined {
  const problem = byId("world-problem");
  const shown = tab.value === "world" ? model.value : undefined;
  problem.replaceChildren();
  if (!shown) return void view.show(undefined);
  function showError({ message }: Error): void {
    problem.replaceChildren(element("span", {}, ...worded(message, shown)));
    view.show(undefined);
  }
  void briefAsText.value;
  const blocks = new Blocks(shown, brief.peek()!, () => view.redraw(), showError);
  view.show(blocks);
  return edits.subscribe((all) => applyEdits(blocks, all).catch(showError));
}

export function setUpWorld(): void {
  const view = new WorldView();
  const { canvas, camera, drift } = view;
  roomOf(byId("world-stage")).subscribe((room) => {
    Object.assign(canvas, room);
    view.redraw();
  });
  effect(() => showWorld(view));
  // A link leads to a place, which should not drift away.
  outlook.subscribe((from) => {
    if (from && from === view.reported) return;
    drift.checked = !from && !prefersCalm() && tool.value === "travel";
    view.lookFrom(from);
  });
  setUpPen(view);

  drift.onchange = () => view.redraw();
  for (const type of ["pointerdown", "keydown"]) canvas.addEventListener(type, () => (drift.checked = false));
  byId("zoom-in").onclick = camera.zoomIn;
  byId("zoom-out").onclick = camera.zoomOut;
}
