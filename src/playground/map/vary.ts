// The slider that makes a part of the map anew.
import { computed } from "@preact/signals-core";
import { made, recipe, refusal } from "../state.js";
import { bind, byId } from "../ui/dom.js";
import { percent } from "../ui/words.js";
import { Drag } from "./edits.js";

/** After any other edit, the slider starts again from the map that is there. A refusal sends it back too. */
const varied = computed(() => {
  const last = recipe.value.edits.at(-1);
  return { fraction: last && "vary" in last ? last.vary : 0, refusal: refusal.value };
});

export function setUpVary(): void {
  const slider = byId<HTMLInputElement>("vary");
  let drag: Drag | undefined;
  slider.oninput = () => (drag ??= new Drag()).follow({ vary: slider.valueAsNumber });
  slider.onchange = () => (drag = undefined);
  bind(slider.id, () => {
    const { fraction } = varied.value;
    return drag ? {} : { value: String(fraction), ariaValueText: percent(fraction) };
  });
  bind(slider.id, () => ({ disabled: !made.value }));
}
