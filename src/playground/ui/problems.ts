// The bar that says what went wrong, or what is amiss with a map that is shown all the same.
import { computed, effect, signal } from "@preact/signals-core";
import { unkept } from "../files/shelf.js";
import { pinsInForce } from "../recipe/calls.js";
import { isSamePlace, titleOf } from "../recipe/recipe.js";
import { demands, failure, made, model, notice, opened, opening, refusal, remake, tab } from "../state.js";
import { bind, byId } from "./dom.js";
import { pinsNamedIn, worded } from "./messages.js";
import { counted } from "./words.js";

/** About the user's last action. */
const complaint = computed(() => notice.value || (refusal.value?.tab === tab.value ? refusal.value.text : ""));
/** The world needs a model, but no map. */
const hindrance = computed(() => (tab.value === "world" && model.value ? "" : failure.value));

/** The places of the pins that cannot hold, by the message that is shown. */
export const clashing = computed(() => pinsNamedIn(complaint.value || hindrance.value));

const missing = computed(() => {
  const paths = opening.value?.missing ?? [];
  const which = paths.length === 1 ? "the file that is" : `the ${paths.length} files that are`;
  return paths.length === 0 ? "" : `Open or drop ${which} missing: ${paths.join(", ")}`;
});

const faultsOfMap = computed(() => {
  if (!made.value || tab.value !== "map") return [];
  const {
    patched,
    size,
    warnings,
    opened: { model, options },
  } = made.value;
  const { pins } = demands.value;
  const waiting = pins.length - pinsInForce(pins, model, size).length;
  return [
    patched.length > 0 &&
      `The rules are broken at ${counted(patched.length, "marked cell")}, where the fallback tile "${options.fallback}" stands in.`,
    waiting > 0 && `Kept for later: ${counted(waiting, "pin")} outside this map, or of a tile that it lacks.`,
    ...warnings.map((text) => `${text[0].toUpperCase()}${text.slice(1)}.`),
  ];
});

const notKept = computed(() => {
  const titles = unkept.value.map(({ source }) => titleOf(source)).join(", ");
  return titles && `This browser has no room to keep ${titles}. Export it before you leave, or forget other work.`;
});

const dismissed = signal("");
const warning = computed(() => {
  const text = [notKept.value, missing.value, ...(opened.value?.warnings ?? []), ...faultsOfMap.value]
    .filter(Boolean)
    .join(" ");
  return text === dismissed.value ? "" : text;
});

/** A reader names only the first file that it misses. */
const fault = computed(() => (hindrance.value.includes("this file is missing") && missing.value) || hindrance.value);
const shown = computed(() => complaint.value || fault.value || warning.value);

export function setUpProblems(): void {
  bind("problem", () => ({
    hidden: !shown.value,
    className: complaint.value || fault.value ? "problem" : "problem warning",
  }));
  const withLeftOut = computed(() => {
    const { model, leftOut = [] } = opened.value ?? {};
    return model && leftOut.length > 0 ? { ...model, tiles: [...model.tiles, ...leftOut] } : model;
  });
  effect(() => byId("problem-text").replaceChildren(...worded(shown.value, withLeftOut.value)));
  bind("dismiss", () => ({ hidden: !complaint.value && Boolean(fault.value) }));
  byId("dismiss").onclick = () => {
    if (notice.value) notice.value = "";
    else if (complaint.value) refusal.value = undefined;
    else dismissed.value = warning.value;
  };

  const others = computed(() => demands.value.pins.filter((pin) => !clashing.value.some((at) => isSamePlace(at, pin))));
  bind("drop-clashing", () => ({
    hidden: Boolean(complaint.value) || others.value.length === demands.value.pins.length,
  }));
  byId("drop-clashing").onclick = () => remake({ pins: others.value });
}
