// The Route tool: a start, a goal, and what each tile is to the player on the way between them.
import { computed, effect, signal } from "@preact/signals-core";
import { namesOf } from "../../constraints/names.js";
import { SOLID } from "../../formats/solid.js";
import type { Model, Point } from "../../index.js";
import { isSamePlace, type Journey } from "../recipe/recipe.js";
import { demands, made, model } from "../state.js";
import { bind, bindRadios, byId, element, field, removable } from "../ui/dom.js";
import { mention } from "../ui/messages.js";
import { listToggles, tilesOf, toggled } from "../ui/palette.js";
import { changeDemand, held } from "./edits.js";
import { stageColor } from "./paint.js";
import { namesUnder, tileAt, type Tool } from "./tool.js";

const USUAL_JUMP = 3;

const HINTS = {
  ends: "Click to move the nearer end.",
  solid: "Click the tiles that block the way.",
  deadly: "Click the tiles that the player must not touch.",
  ladders: "Click the tiles that the player can climb.",
  visits: "Click the tiles that must all be within reach.",
  locks: "Click a key, and then its door. Each colour is what one more key opens.",
};

const journey = computed(() => demands.value.journey);
/** What a click sets. */
const aim = signal<keyof typeof HINTS>("ends");
/** After the first of two clicks. */
const loneStart = signal<Point | undefined>();
const loneKey = signal<string | undefined>();

const adjust = (changes: (now: Journey) => Partial<Journey>): void =>
  changeDemand("journey", (now) => now && { ...now, ...changes(now) });

/** An end on a tile that a level has once, such as its start, stays with that tile on every map. */
function endAt(cell: Point, of: Model): Point | string {
  const tile = of.tiles.indexOf(tileAt(cell)!);
  return of.examples?.lessons?.oneOffs.find(({ tiles }) => tiles.includes(tile))?.name ?? cell;
}

function start(from: Point, to: Point, of: Model): void {
  const solid = namesOf(of).has(SOLID) ? [SOLID] : [];
  const jump = of.examples?.upright ? USUAL_JUMP : 0;
  const ends = { from: endAt(from, of), to: endAt(to, of) };
  aim.value = solid.length > 0 ? "ends" : "solid";
  changeDemand("journey", () => ({ ...ends, solid, jump, minSteps: 0 }));
}

function moveEnd(grabbed: Point, end: Point | string): void {
  adjust(({ from, to }) => {
    const way = made.value?.tours.at(-1)?.cells;
    const gap = (at?: Point | string): number =>
      typeof at === "object" ? Math.hypot(at.x - grabbed.x, at.y - grabbed.y) : Infinity;
    return gap(way?.[0] ?? from) < gap(way?.at(-1) ?? to) ? { from: end } : { to: end };
  });
}

const dropLock = (word: string): void =>
  adjust(({ locks = [] }) => ({ locks: locks.filter(({ key, door }) => word !== key && word !== door) }));

function pickForLock(word: string): void {
  const key = loneKey.value;
  loneKey.value = undefined;
  if (wordsOfLocks(journey.value).includes(word)) dropLock(word);
  else if (key === undefined) loneKey.value = word;
  else if (key !== word) adjust(({ locks = [] }) => ({ locks: [...locks, { key, door: word }] }));
}

function pick(words: readonly string[], of: Model): void {
  const role = aim.value;
  if (role === "ends" || words.length === 0) return;
  if (role === "locks") pickForLock(words[0]);
  else adjust((now) => ({ [role]: toggled(of, now[role] ?? [], words) }));
}

const wordsOfLocks = (of?: Journey): string[] => of?.locks?.flatMap(({ key, door }) => [key, door]) ?? [];

/** Those that have the role which a click gives. */
const picked = computed((): readonly string[] => {
  const [role, now] = [aim.value, held.value.journey];
  if (role === "locks") return [...wordsOfLocks(now), ...(loneKey.value === undefined ? [] : [loneKey.value])];
  return (role !== "ends" && now?.[role]) || [];
});

function chipsOfLocks(of: Model): HTMLElement[] {
  const locks = journey.value?.locks?.filter(({ key, door }) => namesOf(of).has(key) && namesOf(of).has(door)) ?? [];
  return locks.map(({ key, door }, index) => {
    const badge = element("strong", { className: "badge" }, String(index + 1));
    badge.style.background = stageColor(index);
    const words = [badge, mention(of, key), "opens", mention(of, door)];
    return removable(`Remove lock ${index + 1}`, () => dropLock(key), ...words);
  });
}

function setUp(): void {
  bindRadios("route-aims", aim);
  aim.subscribe(() => (loneKey.value = undefined));
  bind("route-controls", () => ({ hidden: !journey.value }));
  bind("route-tiles", () => ({ hidden: !journey.value || aim.value === "ends" }));
  effect(() => {
    const climbs = Boolean(journey.value?.jump);
    byId("aim-ladders").hidden = !climbs;
    if (!climbs && aim.peek() === "ladders") aim.value = "ends";
  });
  for (const [id, key] of [
    ["jump", "jump"],
    ["min-steps", "minSteps"],
  ] as const) {
    field(
      id,
      () => held.value.journey?.[key],
      ({ value }) => adjust(() => ({ [key]: Number(value) })),
    );
  }
  field(
    "no-traps",
    () => held.value.journey?.traps === false,
    ({ checked }) => adjust(() => ({ traps: checked ? false : undefined })),
  );
  byId("drop-route").onclick = () => changeDemand("journey", () => undefined);
}

export const routeTool: Tool = {
  setUp,
  hint() {
    if (journey.value) return loneKey.value === undefined ? HINTS[aim.value] : "Now click its door.";
    return loneStart.value
      ? "Now click the goal."
      : "Click the start and then the goal. The map will have a way between them.";
  },
  takeUp(of) {
    loneStart.value = loneKey.value = undefined;
    // A tile that is not on this map may be on the next, so there is a list too.
    const stopTiles = listToggles(byId("route-tiles"), of, picked, (word) => pick([word], of));
    const stopLocks = effect(() => byId("locks").replaceChildren(...chipsOfLocks(of)));
    return () => (stopTiles(), stopLocks());
  },
  apply(stroke) {
    const [first, last, of] = [stroke[0], stroke.at(-1)!, model.value!];
    if (journey.value) return aim.value === "ends" ? moveEnd(first, endAt(last, of)) : pick(namesUnder(stroke), of);
    const from = loneStart.value ?? first;
    loneStart.value = isSamePlace(from, last) ? from : undefined;
    if (!loneStart.value) start(from, last, of);
  },
  marks(_, of) {
    const isMarking = aim.value !== "ends" && aim.value !== "solid";
    return {
      darkened: tilesOf(of, journey.value?.solid ?? []),
      outlined: isMarking ? tilesOf(of, picked.value) : undefined,
      start: loneStart.value,
      showsStages: true,
    };
  },
};
