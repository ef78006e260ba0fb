// How much of the map each kind of ground is to be, and in how large patches.
import { computed, effect } from "@preact/signals-core";
import type { Model } from "../../index.js";
import { sharesInForce } from "../recipe/calls.js";
import type { Share } from "../recipe/recipe.js";
import { made, model, recipe, remake } from "../state.js";
import { bind, byId, element } from "../ui/dom.js";
import { mention } from "../ui/messages.js";
import { areaWords, tileNames, wordLook } from "../ui/palette.js";
import { percent } from "../ui/words.js";

const FIRST_SHARE = { fraction: 0.3, featureSize: 12 };

const shares = computed(() => recipe.value.shares);
const shareOf = (word: string): Share | undefined => shares.value.find((share) => share.word === word);

function setShare(word: string, changes: Partial<Share>): void {
  const all = shareOf(word) ? shares.value : [...shares.value, { word, ...FIRST_SHARE }];
  remake({ shares: all.map((share) => (share.word === word ? { ...share, ...changes } : share)) });
}

/** Also gives what stops it from following the recipe. */
function rowOf(of: Model, word: string): [HTMLElement, () => void] {
  const fraction = element("input", { type: "range", min: "0", max: "1", step: "0.05", ariaLabel: `Share of ${word}` });
  const size = element("input", {
    type: "number",
    min: "1",
    max: "1000",
    required: true,
    ariaLabel: `Feature size of ${word}`,
  });
  const outcome = element("small");
  const drop = element(
    "button",
    { className: "quiet", ariaLabel: `Remove the share of ${word}`, title: "Remove" },
    "×",
  );
  fraction.oninput = () => (outcome.textContent = percent(fraction.valueAsNumber));
  fraction.onchange = () => setShare(word, { fraction: fraction.valueAsNumber });
  size.onchange = () => size.reportValidity() && setShare(word, { featureSize: size.valueAsNumber });
  drop.onclick = () => remake({ shares: shares.value.filter((share) => share.word !== word) });
  const share = computed(() => shareOf(word));
  const stop = effect(() => {
    if (!share.value) return;
    [fraction.value, size.value] = [String(share.value.fraction), String(share.value.featureSize)];
  });
  const stopOutcome = effect(() => {
    const reached = made.value?.shares.findLast(
      ({ names, wanted }) => names === word && wanted === share.value?.fraction,
    );
    outcome.textContent = `${percent(share.value?.fraction ?? 0)}${reached ? `, got ${percent(reached.reached)}` : ""}`;
  });
  const sizeLabel = element(
    "label",
    { className: "size", title: "About how many cells across its patches are" },
    "Size",
    size,
  );
  return [element("li", {}, mention(of, word), outcome, drop, fraction, sizeLabel), () => (stop(), stopOutcome())];
}

export function setUpShares(): void {
  const picker = byId<HTMLDetailsElement>("add-share");
  bind("shape", () => ({ hidden: !model.value }));
  // As one text, so that a row is not made again under the hand that is changing it.
  const words = computed(() =>
    JSON.stringify(model.value ? sharesInForce(shares.value, model.value).map(({ word }) => word) : []),
  );
  effect(() => {
    const rows = (JSON.parse(words.value) as string[]).map((word) => rowOf(model.value!, word));
    byId("shares").replaceChildren(...rows.map(([row]) => row));
    return () => rows.forEach(([, stop]) => stop());
  });
  model.subscribe(() => (picker.open = false));
  picker.ontoggle = () => {
    const of = model.value;
    if (!picker.open || !of) return byId("share-words").replaceChildren();
    const buttons = [...new Set([...areaWords(of), ...tileNames(of)])].map((word) => {
      const button = element("button", { className: "bare", ariaLabel: word, title: word }, wordLook(of, word));
      button.onclick = () => {
        picker.open = false;
        setShare(word, {});
        byId("shares").querySelector<HTMLElement>(":scope > :last-child input")?.focus();
      };
      return button;
    });
    byId("share-words").replaceChildren(...buttons);
  };
}
