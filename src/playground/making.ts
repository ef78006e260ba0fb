// Keeps the model and the map in step with the recipe.
import { batch } from "@preact/signals-core";
import type { Plan, Recipe } from "./recipe/recipe.js";
import { busy, failure, made, opened, recipe } from "./state.js";
import type { MapApi } from "./workers/map-worker.js";
import { Remote } from "./workers/rpc.js";

export const maker = new Remote<MapApi>("map");

/** A solve that is out of date gets this long to finish, so that the map keeps up with a moving pencil. */
const GRACE_MS = 200;

/** Without the source, whose files need not be sent again. */
export const planOf = ({ settings, pins, edits }: Recipe): Plan => ({ settings, pins, edits });

/** Resolves once the recipe has been made, or has failed. */
export const whenIdle = (): Promise<void> =>
  new Promise((resolve) => {
    const stop = busy.subscribe((isBusy) => isBusy || queueMicrotask(() => resolve(stop())));
  });

let openedFor: Recipe | undefined;

async function make(wanted: Recipe): Promise<void> {
  try {
    if (wanted.source !== openedFor?.source || wanted.reading !== openedFor.reading) {
      openedFor = undefined;
      opened.value = await maker.call("open", wanted.source, wanted.reading);
      openedFor = wanted;
    }
    const outcome = await maker.call("make", planOf(wanted));
    batch(() => {
      made.value = { ...outcome, recipe: wanted, opened: opened.value! };
      failure.value = "";
    });
  } catch (error) {
    if (wanted !== recipe.value) return;
    batch(() => {
      if (!openedFor) opened.value = undefined;
      made.value = undefined;
      failure.value = (error as Error).message;
    });
  }
}

export function followRecipe(): void {
  let running = false;
  let grace: number | undefined;
  async function catchUp(): Promise<void> {
    if (running) return void (grace ??= window.setInterval(() => maker.call("abort"), GRACE_MS));
    busy.value = running = true;
    for (let done; done !== recipe.value;) {
      await make((done = recipe.value));
      clearInterval(grace);
      grace = undefined;
    }
    busy.value = running = false;
  }
  recipe.subscribe(catchUp);
}
