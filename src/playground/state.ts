// What every part of the page shares. The page changes `recipe`; making.ts keeps `opened` and `made` in step with it.
import { batch, computed, signal } from "@preact/signals-core";
import { isWithin, pinsOf, recipeFor, type Reading, type Recipe, type Settings, type Source } from "./recipe/recipe.js";
import type { Outcome } from "./workers/map-worker.js";
import type { Opened } from "./workers/open.js";

export const TABS = ["map", "world", "rules", "race"] as const;
export const tab = signal<(typeof TABS)[number]>("map");

export const recipe = signal<Recipe>(recipeFor({ kind: "example", name: "kingdom" }));
export const source = computed(() => recipe.value.source);

/** Undefined while the source gives no model. */
export const opened = signal<Opened | undefined>();
export const model = computed(() => opened.value?.model);

export interface Made extends Outcome {
  readonly recipe: Recipe;
  readonly opened: Opened;
}

/** Undefined while the recipe gives no map. */
export const made = signal<Made | undefined>();
export const busy = signal(true);

/** The recipe's settings, over those of its source. */
export const settings = computed(() => ({ seed: 1, ...opened.value?.options, ...recipe.value.settings }));

/** Why the recipe gives no map. */
export const failure = signal("");
/** What went wrong with the user's last action, which changed nothing. */
export const notice = signal("");
export const report = (error: unknown): void => void (notice.value = (error as Error).message);

const MOST_UNDONE = 200;
const history = signal<readonly Recipe[]>([]);
export const canUndo = computed(() => history.value.length > 0);

/** With `amend`, one undo takes back this change and the one before. */
export function change(next: Partial<Recipe>, amend = false): void {
  batch(() => {
    if (!amend) history.value = [...history.value.slice(-MOST_UNDONE), recipe.value];
    recipe.value = { ...recipe.value, ...next };
    notice.value = "";
  });
}

export function undo(): void {
  if (!canUndo.value) return;
  change(history.value.at(-1)!, true);
  history.value = history.value.slice(0, -1);
}

export const changeSource = (next: Source): void => change(recipeFor(next));

/** Another model may lack the pinned tiles, so the pins go. An option that is undefined is taken out. */
export function changeReading(next: Reading): void {
  const given = Object.entries({ ...recipe.value.reading, ...next }).filter(([, value]) => value !== undefined);
  change({ reading: Object.fromEntries(given), pins: [], edits: [] });
}

/** The map is solved afresh, around the pins that still lie on it. */
export function changeSettings(next: Settings): void {
  const { width = Infinity, height = Infinity } = next;
  const pins = pinsOf(recipe.value).filter((pin) => isWithin({ x: 0, y: 0, width, height }, pin));
  change({ settings: { ...recipe.value.settings, ...next }, pins, edits: [] });
}

export const drawSeed = (): void => changeSettings({ seed: crypto.getRandomValues(new Uint32Array(1))[0] % 1_000_000 });
