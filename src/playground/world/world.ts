// The World tab: which world is shown, and its edits.
import { computed, effect, signal } from "@preact/signals-core";
import type { Point } from "../../index.js";
import type { Pin } from "../recipe/recipe.js";
import { change, model, notice, outlook, recipe, settings, tab } from "../state.js";
import { bind, bindRadios, byId, element, prefersCalm, roomOf } from "../ui/dom.js";
import { worded } from "../ui/messages.js";
import { listBrushes, tileNames } from "../ui/palette.js";
import { clashing } from "../ui/problems.js";
import { followStrokes, pinsAlong } from "../ui/strokes.js";
import { counted } from "../ui/words.js";
import { Blocks } from "./blocks.js";
import { sight, WorldView } from "./view.js";

const seed = computed(() => settings.value.seed);
const shares = computed(() => recipe.value.shares);
const edits = computed(() => recipe.value.worldEdits);
const tool = signal<"travel" | "pin">("travel");
const brush = signal("");
let queue = Promise.resolve();

async function addEdit(blocks: Blocks, pins: readonly Pin[]): Promise<void> {
  const before = edits.value;
  if (JSON.stringify(before.at(-1)) === JSON.stringify(pins)) return;
  const objection = (await blocks.edit([...before, pins])).at(-1);
  if (objection) notice.value = `That pin does not fit: ${objection}`;
  else if (edits.value === before) change({ worldEdits: [...before, pins] });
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
      if (!sight.value) return;
      const [{ blocks }, pins] = [sight.value, pinsAlong(cells.map(inWorld), brush.value)];
      queue = queue.then(() => addEdit(blocks, pins));
    },
  });
  effect(() => {
    const isPinning = tool.value === "pin" && sight.value;
    view.marks = {
      pins: isPinning ? [...edits.value.flat(), ...stroke.value.map(inWorld)] : [],
      faults: clashing.value,
      cursor: isPinning && cursor.value ? inWorld(cursor.value) : undefined,
    };
    view.redraw();
  });
  bindRadios("world-tools", tool);
  for (const id of ["pen", "world-brushes"]) bind(id, () => ({ hidden: tool.value !== "pin" }));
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
  const blocks = new Blocks(shown, seed.value, shares.value, () => view.redraw(), showError);
  view.show(blocks);
  // An edit that was under way in the former world never ends.
  queue = Promise.resolve();
  return edits.subscribe((all) =>
    blocks.edit(all).then((objections) => {
      const refused = objections.filter(Boolean).length;
      if (refused > 0) notice.value = `Left out, since there is no room in this world: ${counted(refused, "edit")}.`;
    }, showError),
  );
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
