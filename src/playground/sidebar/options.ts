// The fields for how a source is read, and for the size and seed of the map.
import { computed } from "@preact/signals-core";
import { exampleOf, type Reading } from "../recipe/recipe.js";
import { changeReading, changeSettings, drawSeed, model, recipe, settings, source } from "../state.js";
import { bind, byId } from "../ui/dom.js";

const reading = computed(() => recipe.value.reading);
const pathsMatch = (pattern: RegExp): boolean =>
  source.value.kind === "files" && source.value.paths.every((path) => pattern.test(path));

const exampleKind = computed(() => exampleOf(source.value)?.kind);

/** Told from the source, since the fields are needed most when it gives no model. */
const isSample = (): boolean => exampleKind.value !== "tiled" && !pathsMatch(/\.(jsonc?|xml|tsx|tsj)$/i);

/** Only a sample of pixels wraps unless asked. */
const isPixels = (): boolean =>
  source.value.kind === "files" ? pathsMatch(/\.png$/i) && !reading.value.tileSize : exampleKind.value !== "learned";

/** For the options that may choose another model, which would refuse a novelty. */
const changeModel = (next: Reading): void => changeReading({ ...next, novelty: undefined });

function field(id: string, shown: () => unknown, apply: (input: HTMLInputElement) => void): void {
  const input = byId<HTMLInputElement>(id);
  bind(id, () => (input.type === "checkbox" ? { checked: Boolean(shown()) } : { value: String(shown() ?? "") }));
  input.onchange = () => input.reportValidity() && apply(input);
}

function setUpReading(): void {
  bind("learning", () => ({ hidden: !isSample() }));
  bind("novelty-field", () => ({ hidden: model.value?.kind !== "learned" }));
  for (const id of ["n-field", "ground-field"]) bind(id, () => ({ hidden: exampleKind.value === "learned" }));
  bind("tile-size-field", () => ({ hidden: !pathsMatch(/\.png$/i) }));
  bind("subset-field", () => ({ hidden: !pathsMatch(/\.(jsonc?|xml)$/i) }));
  field(
    "novelty",
    () => reading.value.novelty ?? model.value?.examples?.novelty,
    ({ valueAsNumber }) => changeReading({ novelty: valueAsNumber }),
  );
  for (const [id, key, apply] of [
    ["n", "n", changeModel],
    ["symmetry", "symmetry", changeReading],
    ["tile-size", "tileSize", changeModel],
  ] as const) {
    field(
      id,
      () => reading.value[key],
      ({ value }) => apply({ [key]: Number(value) || undefined }),
    );
  }
  field(
    "periodic-input",
    () => reading.value.periodicInput ?? isPixels(),
    ({ checked }) => changeReading({ periodicInput: checked }),
  );
  field(
    "ground",
    () => reading.value.ground,
    ({ checked }) => changeModel({ ground: checked || undefined }),
  );
  field(
    "subset",
    () => reading.value.subset,
    ({ value }) => changeReading({ subset: value.trim() || undefined }),
  );
}

export function setUpOptions(): void {
  setUpReading();
  for (const side of ["width", "height"] as const)
    field(
      side,
      () => settings.value[side],
      ({ valueAsNumber }) => changeSettings({ [side]: valueAsNumber }),
    );
  field(
    "seed",
    () => settings.value.seed,
    ({ value }) => changeSettings({ seed: value }),
  );
  field(
    "periodic",
    () => settings.value.periodic,
    ({ checked }) => changeSettings({ periodic: checked }),
  );
  for (const id of ["new-map", "new-world"]) byId(id).onclick = drawSeed;
}
