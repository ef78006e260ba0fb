// What every part of the page shares. The page changes `recipe`; making.ts keeps `opening` and `made` in step with it.
import { batch, computed, signal } from "@preact/signals-core";
import { optionsOf } from "./recipe/calls.js";
import type { Outlook } from "./recipe/link.js";
import { afresh, demandsOf, recipeFor, type Reading, type Recipe, type Settings } from "./recipe/recipe.js";
import type { Opened, Opening } from "./workers/open.js";
import type { Outcome } from "./workers/outcome.js";

export const TABS = ["map", "compare", "world", "rules", "race"] as const;
type Tab = (typeof TABS)[number];
export const tab = signal<Tab>("map");
/** Undefined until the world of this work has been looked at. */
export const outlook = signal<Outlook | undefined>();

export const recipe = signal<Recipe>(recipeFor({ kind: "example", name: "kingdom" }));
export const source = computed(() => recipe.value.source);
export const demands = computed(() => demandsOf(recipe.value));

/** Undefined while a new source is being read. */
export const opening = signal<Opening | undefined>();
/** Undefined while the source gives no model. */
export const opened = computed(() => opening.value?.opened);
export const model = computed(() => opened.value?.model);

export interface Made extends Outcome {
  readonly recipe: Recipe;
  readonly opened: Opened;
}

/** Undefined while the recipe gives no map. */
export const made = signal<Made | undefined>();
export const busy = signal(true);

/** The recipe's settings, over those of its source. */
export const settings = computed(() => optionsOf(recipe.value, opened.value));

/** Why the recipe gives no map. */
export const failure = signal("");
export function fail(error: unknown): void {
  batch(() => {
    made.value = undefined;
    failure.value = (error as Error).message;
  });
}

/** What went wrong with the user's last action, which changed nothing. */
export const notice = signal("");
export const report = (error: unknown): void => void (notice.value = (error as Error).message);

/** Why an edit was not made. It is shown only on the tab that it was meant for. */
export const refusal = signal<{ readonly tab: Tab; readonly text: string } | undefined>();

const MOST_UNDONE = 200;
/** In both, the nearest comes last. */
const past = signal<readonly Recipe[]>([]);
const future = signal<readonly Recipe[]>([]);
export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

/** Of the works that were left, to which undo may lead back. */
const outlooks = new Map<symbol, Outlook | undefined>();

/** Nothing that was made from other work stays on show as if it belonged to this. */
function show(next: Recipe): void {
  if (next.work !== recipe.value.work) {
    outlooks.set(recipe.value.work, outlook.value);
    outlook.value = outlooks.get(next.work);
    opening.value = made.value = undefined;
    failure.value = "";
  }
  recipe.value = next;
  notice.value = "";
  refusal.value = undefined;
}

/** With `amend`, one undo takes back this change and the one before. */
export function replaceRecipe(next: Recipe, amend = false): void {
  batch(() => {
    if (!amend) past.value = [...past.value.slice(-MOST_UNDONE), recipe.value];
    future.value = [];
    show(next);
  });
}

function travel(from: typeof past, to: typeof past): void {
  const next = from.value.at(-1);
  if (!next) return;
  batch(() => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, recipe.value];
    show(next);
  });
}

export const undo = (): void => travel(past, future);
export const redo = (): void => travel(future, past);

/** Takes a change out of the history, as if it had never been made. `without` takes it out of a later recipe. */
export function withdraw(step: Recipe, without: (later: Recipe) => Recipe): void {
  const mended = (all: readonly Recipe[]): Recipe[] => all.filter((each) => each !== step).map(without);
  const trail = mended([...past.value, recipe.value]);
  batch(() => {
    recipe.value = trail.pop()!;
    [past.value, future.value] = [trail, mended(future.value)];
  });
}

/** Undoes the last change, and leaves nothing to redo. */
export function takeBack(): void {
  undo();
  future.value = [];
}

export const change = (next: Partial<Recipe>, amend = false): void =>
  replaceRecipe({ ...recipe.value, ...next }, amend);

/** For a change that calls for a new map. What the tools ask for stays. */
export const remake = (next: Partial<Recipe>, amend = false): void =>
  change({ ...afresh(recipe.value), ...next }, amend);

/** An option that is undefined is taken out. */
export function changeReading(next: Reading): void {
  const given = Object.entries({ ...recipe.value.reading, ...next }).filter(([, value]) => value !== undefined);
  remake({ reading: Object.fromEntries(given) });
}

export const changeSettings = (next: Settings): void => remake({ settings: { ...recipe.value.settings, ...next } });

export const drawSeed = (): void => changeSettings({ seed: crypto.getRandomValues(new Uint32Array(1))[0] % 1_000_000 });
