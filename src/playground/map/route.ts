// The Route tool: a start, a goal, and the tiles that block the way between them.
import { computed, effect, signal, type ReadonlySignal } from "@preact/signals-core";
import type { Model, Point } from "../../index.js";
import { isSamePlace, type Journey } from "../recipe/recipe.js";
import { demands, made, model, notice, remake, source } from "../state.js";
import { bind, bindRadios, byId, element, field } from "../ui/dom.js";
import { tileNames, wordSwatch } from "../ui/palette.js";
import { addEdit } from "./edits.js";
import { shown } from "./playback.js";
import { knownSolids } from "./solids.js";

const USUAL_JUMP = 3;

const journey = computed(() => demands.value.journey);
/** It also changes with each refusal, so that a control goes back to what holds. */
const shownJourney = computed(() => ({ journey: journey.value, refusal: notice.value }));
const aim = signal<"ends" | "solid">("ends");
/** After the first of two clicks. */
export const loneStart = signal<Point | undefined>();

function firstJourney(of: Model, from: Point, to: Point): Journey {
  return { from, to, solid: knownSolids(source.value, of), jump: of.examples?.upright ? USUAL_JUMP : 0, minSteps: 0 };
}

/** Where the route leaves no map, there is none to edit. */
function adjust(changes: (now: Journey) => Partial<Journey> | undefined): void {
  function next(): Journey | undefined {
    const changed = journey.value && changes(journey.value);
    return changed && { ...journey.value!, ...changed };
  }
  if (made.value) addEdit(() => ({ journey: next() ?? null }));
  else remake({ journey: next() });
}

/** All the tiles become the opposite of what the first is. */
const toggleSolid = (names: readonly string[]): void =>
  adjust(({ solid }) => ({
    solid: solid.includes(names[0])
      ? solid.filter((name) => !names.includes(name))
      : [...new Set([...solid, ...names])],
  }));

function namesUnder(stroke: readonly Point[]): string[] {
  const { cells, made } = shown.value!;
  const decided = stroke.map(({ x, y }) => cells[x + y * made.size.width].tiles).filter(({ length }) => length === 1);
  return decided.map(([tile]) => made.opened.model.tiles[tile].name);
}

export function applyRouteTool(stroke: readonly Point[]): void {
  const [first, last] = [stroke[0], stroke.at(-1)!];
  if (journey.value && aim.value === "solid") return toggleSolid(namesUnder(stroke));
  if (journey.value) {
    const gap = ({ x, y }: Point): number => Math.hypot(x - first.x, y - first.y);
    return adjust(({ from, to }) => (gap(from) < gap(to) ? { from: last } : { to: last }));
  }
  const from = loneStart.value ?? first;
  loneStart.value = isSamePlace(from, last) ? from : undefined;
  if (loneStart.value || !model.value) return;
  const started = firstJourney(model.value, from, last);
  aim.value = started.solid.length > 0 ? "ends" : "solid";
  addEdit(() => ({ journey: started }));
}

/** A tile that is not on this map may be on the next, so there is a list too. */
function listSolids(of: Model): () => void {
  const boxes = tileNames(of).map((name) =>
    element("input", {
      type: "checkbox",
      value: name,
      ariaLabel: `${name} is solid`,
      onchange: () => toggleSolid([name]),
    }),
  );
  byId("solids").replaceChildren(
    ...boxes.map((box) => element("label", { className: "choice", title: box.value }, box, wordSwatch(of, box.value))),
  );
  return effect(() => {
    const solid = new Set(shownJourney.value.journey?.solid);
    for (const box of boxes) box.checked = solid.has(box.value);
  });
}

function hint(): string {
  if (journey.value) return aim.value === "solid" ? "Click the tiles that block the way." : "";
  return loneStart.value
    ? "Now click the goal."
    : "Click the start and then the goal. The map will have a way between them.";
}

export function setUpRoute(isInUse: ReadonlySignal<boolean>): void {
  bind("route-options", () => ({ hidden: !isInUse.value || !journey.value }));
  bind("route-hint", () => ({ hidden: !isInUse.value || !hint(), textContent: hint() }));
  bindRadios("route-aims", aim);
  effect(() => (isInUse.value && model.value ? listSolids(model.value) : undefined));
  for (const [id, key] of [
    ["jump", "jump"],
    ["min-steps", "minSteps"],
  ] as const) {
    field(
      id,
      () => shownJourney.value.journey?.[key],
      ({ value }) => adjust(() => ({ [key]: Number(value) })),
    );
  }
  byId("drop-route").onclick = () => adjust(() => undefined);
  for (const part of [isInUse, model]) part.subscribe(() => (loneStart.value = undefined));
}
