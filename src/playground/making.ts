// Keeps the model and the map in step with the recipe.
import { batch } from "@preact/signals-core";
import { briefOf, type Recipe } from "./recipe/recipe.js";
import { busy, fail, failure, made, model, opening, recipe, tab } from "./state.js";
import type { MapApi } from "./workers/map-worker.js";
import { startWorker } from "./workers/start.js";

export const maker = startWorker<MapApi>("map").api;

/** A solve that is out of date gets this long to finish, so that the map keeps up with a moving pencil. */
const GRACE_MS = 200;

/** Resolves once the recipe has been made, or has failed. */
export const whenIdle = (): Promise<void> =>
  new Promise((resolve) => {
    const stop = busy.subscribe((isBusy) => isBusy || queueMicrotask(() => resolve(stop())));
  });

/** A level that has just been opened is first shown beside its maps. */
export async function compareIfLevel(): Promise<void> {
  const { work } = recipe.value;
  await whenIdle();
  if (work === recipe.value.work && model.value?.kind === "learned" && tab.value === "map") tab.value = "compare";
}

let openedFor: Recipe | undefined;

async function make(wanted: Recipe): Promise<void> {
  const isLeft = (): boolean => wanted.work !== recipe.value.work;
  try {
    if (!opening.value || wanted.source !== openedFor?.source || wanted.reading !== openedFor.reading) {
      openedFor = undefined;
      const result = await maker.open(wanted.source, wanted.reading, wanted.hasFormerSize);
      if (isLeft()) return;
      [openedFor, failure.value, opening.value] = [wanted, "", result];
    }
    const { opened, fault } = opening.value!;
    if (!opened) throw new Error(fault);
    const outcome = await maker.make(briefOf(wanted));
    if (isLeft()) return;
    batch(() => {
      made.value = { ...outcome, recipe: wanted, opened };
      failure.value = "";
    });
  } catch (error) {
    if (wanted === recipe.value) fail(error);
  }
}

export function followRecipe(): void {
  let running = false;
  let isBehind = false;
  let grace: number | undefined;
  async function catchUp(): Promise<void> {
    isBehind = true;
    if (running) return void (grace ??= window.setInterval(() => maker.abort(), GRACE_MS));
    busy.value = running = true;
    while (isBehind) {
      isBehind = false;
      await make(recipe.value);
      clearInterval(grace);
      grace = undefined;
    }
    busy.value = running = false;
  }
  recipe.subscribe(catchUp);
}
