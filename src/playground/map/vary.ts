// The slider that makes a part of the map anew.
import { computed } from "@preact/signals-core";
import { made, recipe } from "../state.js";
import { bind, byId } from "../ui/dom.js";
import { percent } from "../ui/words.js";
import { Drag, held } from "./edits.js";

/** After any other edit, the slider starts again from the map that is there. */
const fraction = computed(() => {
  const last = recipe.value.edits.at(-1);
  return last && "vary" in last ? last.vary : 0;
});

export function setUpVary(): void {
  const slider = byId<HTMLInputElement>("vary");
  let drag: Drag | undefined;
  slider.oninput = () => (drag ??= new Drag()).follow({ vary: slider.valueAsNumber });
  slider.onchange = () => (drag = undefined);
  bind(slider.id, () => {
    const [now] = [fraction.value, held.value];
    return drag ? {} : { value: String(now), ariaValueText: percent(now) };
  });
  bind(slider.id, () => ({ disabled: !made.value }));
}
