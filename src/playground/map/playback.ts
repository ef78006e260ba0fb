// Plays the last solve back. The map is known by then, so the film has a length and can be wound both ways.
import { batch, computed, effect, signal } from "@preact/signals-core";
import { coalesced } from "../coalesced.js";
import { maker } from "../making.js";
import type { Recipe } from "../recipe/recipe.js";
import { busy, fail, made, tab, type Made } from "../state.js";
import { bind, byId, prefersCalm } from "../ui/dom.js";
import type { Frame } from "../workers/frames.js";

/** At normal speed, no film is longer and none goes slower. */
const LONGEST_MS = 2500;
const SLOWEST_MS_A_DECISION = 25;

export interface Shown extends Frame {
  readonly made: Made;
  /** Decisions so far. */
  readonly position: number;
}

export const shown = signal<Shown | undefined>();
/** Until the first picture of the recipe's map is there. */
export const isAwaited = computed(() => busy.value || (made.value !== undefined && shown.value?.made !== made.value));
const position = signal(0);
const playing = signal(false);
const length = computed(() => made.value?.stats.steps ?? 0);

function windTo(next: number, plays = false): void {
  batch(() => {
    position.value = Math.max(0, Math.min(length.value, next));
    playing.value = plays && position.value < length.value;
  });
}

const isAtEnd = (): boolean => position.value === length.value;
export const togglePlay = (): void => windTo(isAtEnd() ? 0 : position.value, !playing.value);
export const step = (): void => windTo(isAtEnd() ? 0 : position.value + 1);
export const stepBack = (): void => windTo(position.value - 1);

/** A finished map has nothing undecided to show. */
export function leaveEnd(): void {
  if (isAtEnd()) windTo(Math.floor(length.value / 3));
}

/** Asks for one frame at a time, and skips those that the worker has no time for. */
function fetchFrames(): void {
  const catchUp = coalesced(async () => {
    if (!made.value || (shown.value?.made === made.value && shown.value.position === position.value)) return;
    const wanted = { made: made.value, position: position.value };
    const frame = await maker.frame(wanted.position).catch((error: unknown) => {
      if (wanted.made === made.value) fail(error);
    });
    if (!frame) return;
    const outdated = wanted.made === made.value ? shown.value : frame;
    if (outdated !== frame) shown.value = { ...frame, ...wanted };
    outdated?.bitmap.close();
  });
  for (const wish of [made, position]) wish.subscribe(catchUp);
}

function runClock(): () => void {
  const speed = byId<HTMLSelectElement>("speed");
  const perMs = Math.max(length.value / LONGEST_MS, 1 / SLOWEST_MS_A_DECISION);
  let [exact, before] = [position.peek(), performance.now()];
  let request = requestAnimationFrame(function tick() {
    request = requestAnimationFrame(tick);
    const now = performance.now();
    // The clock waits for the first frame.
    if (shown.value?.made === made.value) exact += (now - before) * perMs * Number(speed.value);
    before = now;
    windTo(Math.floor(exact), true);
  });
  return () => cancelAnimationFrame(request);
}

/** A new map or an erased area is. What follows a brush or a slider should be seen at once. */
function isWorthWatching({ edits, work, settings }: Recipe, earlier?: Recipe): boolean {
  const edit = edits.at(-1);
  return edit ? "area" in edit : work !== earlier?.work || settings !== earlier.settings;
}

export function setUpPlayback(): void {
  let earlier: Recipe | undefined;
  made.subscribe((next) => {
    const plays = next !== undefined && isWorthWatching(next.recipe, earlier) && !prefersCalm() && tab.value === "map";
    windTo(plays ? 0 : Infinity, plays);
    earlier = next?.recipe;
  });
  fetchFrames();
  effect(() => (playing.value && made.value ? runClock() : undefined));

  byId("play").onclick = togglePlay;
  byId("step").onclick = step;
  byId("step-back").onclick = stepBack;
  byId("finish").onclick = () => windTo(Infinity);
  byId("timeline").oninput = ({ target }) => windTo((target as HTMLInputElement).valueAsNumber);
  bind("play", () => ({ ariaLabel: playing.value ? "Pause" : "Play" }));
  bind("timeline", () => ({ max: String(length.value), value: String(position.value) }));
  bind("progress", () => ({
    textContent: made.value && shown.value ? `${shown.value.position} / ${shown.value.made.stats.steps}` : "",
  }));
  bind("transport", () => ({ disabled: !made.value }));
}
