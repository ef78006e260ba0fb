// Adds edits to the recipe, once it is known that they leave a map.
import { computed } from "@preact/signals-core";
import { maker, whenIdle } from "../making.js";
import { briefOf, type Demands, type Edit, type Recipe } from "../recipe/recipe.js";
import { busy, change, demands, made, model, recipe, refusal, remake, takeBack } from "../state.js";

type Kind = Edit extends infer Each ? (Each extends unknown ? keyof Each : never) : never;

const REFUSALS: Record<Kind, string> = {
  area: "That area cannot be filled",
  stroke: "That cannot be painted there",
  vary: "The map cannot be varied so",
  pins: "That pin does not fit",
  nevers: "The map cannot do without that",
  journey: "There is no such route",
  roads: "There are no such roads",
};

/** While one of these is being adjusted, it starts from the same map each time, and leaves no marks of its earlier forms. */
const ADJUSTABLE: readonly Kind[] = ["vary", "nevers", "journey", "roads"];

const kindOf = (edit: Edit): Kind => Object.keys(edit)[0] as Kind;

/** The demands, anew after each refusal, so that a control goes back to what holds. */
export const held = computed(() => ({ ...demands.value, refusal: refusal.value }));

/** With `amends`, it takes the place of the last edit, in the history too. Says whether it was made. */
async function tryEdit(edit: Edit, amends: boolean): Promise<boolean> {
  const before = recipe.value;
  const [kind, last] = [kindOf(edit), before.edits.at(-1)];
  const replaces = amends || (last !== undefined && kindOf(last) === kind && ADJUSTABLE.includes(kind));
  const edits = [...before.edits.slice(0, replaces ? -1 : undefined), edit];
  busy.value = true;
  try {
    const objection = await maker.objection({ ...briefOf(before), edits });
    if (objection) throw new Error(`${REFUSALS[kind]}: ${objection}`);
    if (recipe.value !== before) return false;
    change({ edits }, amends);
    return true;
  } catch (error) {
    if (recipe.value !== before) return false;
    busy.value = false;
    refusal.value = { tab: "map", text: (error as Error).message };
    return false;
  }
}

let queue = Promise.resolve();

/** Tasks run in order, each on the map that the one before has left. */
function enqueue(task: () => unknown): void {
  const aimedAt = model.value;
  queue = queue.then(async () => {
    await whenIdle();
    if (made.value && model.value === aimedAt) await task();
  });
}

/** `editNow` is called when its turn has come, and may find nothing to do. */
export function addEdit(editNow: () => Edit | undefined): void {
  enqueue(() => {
    const edit = editNow();
    return edit && tryEdit(edit, false);
  });
}

/** Where the demands leave no map, there is none to edit. */
export function changeDemand<Key extends "nevers" | "journey" | "roads">(
  key: Key,
  next: (now: Demands[Key]) => Demands[Key],
): void {
  if (made.value) addEdit(() => ({ [key]: next(demands.value[key]) ?? null }) as Edit);
  else remake({ [key]: next(demands.value[key]) });
}

/** A drag that the map follows. However long it goes on, it is one edit and one step to undo. */
export class Drag {
  private wanted?: Edit;
  /** The recipe that it last gave. */
  private given?: Recipe;

  /** Edits that the solver has no time for are skipped. */
  follow(edit: Edit): void {
    this.wanted = edit;
    enqueue(async () => {
      if (this.wanted === edit && (await tryEdit(edit, this.given === recipe.value))) this.given = recipe.value;
    });
  }

  cancel(): void {
    this.wanted = undefined;
    enqueue(() => this.given === recipe.value && takeBack());
  }
}
