// An edit of the world joins the recipe at once, so that it outlasts a change of tab. If it does not fit, it leaves again.
import type { Pin, Recipe } from "../recipe/recipe.js";
import { change, recipe, refusal, withdraw } from "../state.js";
import { counted } from "../ui/words.js";
import type { Blocks } from "./blocks.js";

/** The edits that no world has tried yet, each with the step that added it. */
const untried = new WeakMap<readonly Pin[], Recipe>();

export function addEdit(pins: readonly Pin[]): void {
  const { worldEdits } = recipe.value;
  if (JSON.stringify(worldEdits.at(-1)) === JSON.stringify(pins)) return;
  change({ worldEdits: [...worldEdits, pins] });
  untried.set(pins, recipe.value);
}

function takeOut(pins: readonly Pin[], step: Recipe): void {
  withdraw(step, (later) =>
    later.worldEdits.includes(pins)
      ? { ...later, worldEdits: later.worldEdits.filter((each) => each !== pins) }
      : later,
  );
}

function wordsFor([{ name, x, y }, ...others]: readonly Pin[]): string {
  const where = others.length > 0 ? `on these ${counted(others.length + 1, "cell")}` : `at ${x}, ${y}`;
  return `That pin does not fit: this world has no way to put "${name}" ${where}.`;
}

/** Makes these all the edits of a world. Those that fitted an earlier one stay in the recipe, whether they fit or not. */
export async function applyEdits(blocks: Blocks, edits: Recipe["worldEdits"]): Promise<void> {
  await blocks.edit(edits);
  const { made, refused } = blocks.tried.value;
  const leftOut = refused.filter((pins) => !untried.has(pins)).length;
  if (leftOut > 0)
    refusal.value = {
      tab: "world",
      text: `Left out, since there is no room in this world: ${counted(leftOut, "edit")}.`,
    };
  for (const pins of made) untried.delete(pins);
  for (const pins of refused.filter((each) => untried.has(each))) {
    takeOut(pins, untried.get(pins)!);
    refusal.value = { tab: "world", text: wordsFor(pins) };
  }
}
