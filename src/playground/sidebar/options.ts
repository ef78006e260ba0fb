// The fields for how a source is read, and for the size and seed of the map.
import { computed } from "@preact/signals-core";
import { examples } from "../../gallery/index.js";
import { changeReading, changeSettings, drawSeed, model, recipe, settings, source } from "../state.js";
import { bind, byId } from "../ui/dom.js";

const reading = computed(() => recipe.value.reading);
const pathsMatch = (pattern: RegExp): boolean =>
  source.value.kind === "files" && source.value.paths.every((path) => pattern.test(path));

/** Told from the source, since the fields are needed most when it gives no model. */
function isSample(): boolean {
  if (source.value.kind === "example") return examples[source.value.name].kind === "overlapping";
  return !pathsMatch(/\.(jsonc?|xml|tsx|tsj)$/i);
}

function field(id: string, shown: () => unknown, apply: (input: HTMLInputElement) => void): void {
  const input = byId<HTMLInputElement>(id);
  bind(id, () => (input.type === "checkbox" ? { checked: Boolean(shown()) } : { value: String(shown() ?? "") }));
  input.onchange = () => input.reportValidity() && apply(input);
}

function setUpReading(): void {
  bind("learning", () => ({ hidden: !isSample() }));
  bind("tile-size-field", () => ({ hidden: !pathsMatch(/\.png$/i) }));
  bind("subset-field", () => ({ hidden: !pathsMatch(/\.(jsonc?|xml)$/i) }));
  for (const [id, key] of [
    ["n", "n"],
    ["symmetry", "symmetry"],
    ["tile-size", "tileSize"],
  ] as const) {
    field(
      id,
      () => reading.value[key],
      ({ value }) => changeReading({ [key]: Number(value) || undefined }),
    );
  }
  field(
    "periodic-input",
    () => reading.value.periodicInput ?? model.value?.kind !== "adjacent",
    ({ checked }) => changeReading({ periodicInput: checked }),
  );
  field(
    "ground",
    () => reading.value.ground,
    ({ checked }) => changeReading({ ground: checked || undefined }),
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
