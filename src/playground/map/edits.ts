// Adds edits to the recipe, once it is known that they leave a map.
import { maker, whenIdle } from "../making.js";
import { briefOf, type Edit } from "../recipe/recipe.js";
import { busy, change, made, model, recipe, refusal } from "../state.js";

const refusalOf = (edit: Edit): string =>
  "pins" in edit ? "That pin does not fit" : "area" in edit ? "That area cannot be filled" : "There is no such route";

async function tryEdit(edit: Edit): Promise<void> {
  const before = recipe.value;
  // A route that is being adjusted starts from the same map each time, so that it leaves no marks of its earlier forms.
  const replaces = "journey" in edit && "journey" in (before.edits.at(-1) ?? {});
  const edits = [...before.edits.slice(0, replaces ? -1 : undefined), edit];
  busy.value = true;
  try {
    const objection = await maker.objection({ ...briefOf(before), edits });
    if (objection) throw new Error(`${refusalOf(edit)}: ${objection}`);
    if (recipe.value === before) change({ edits });
  } catch (error) {
    if (recipe.value !== before) return;
    busy.value = false;
    refusal.value = { tab: "map", text: (error as Error).message };
  }
}

let queue = Promise.resolve();

/** Edits take effect in order. `editNow` is called on the map that the one before has left, and may find nothing to do. */
export function addEdit(editNow: () => Edit | undefined): void {
  const aimedAt = model.value;
  queue = queue.then(async () => {
    await whenIdle();
    const edit = made.value && model.value === aimedAt && editNow();
    if (edit) await tryEdit(edit);
  });
}
