// The fields for how a source is read, and for the size and seed of the map.
import { computed, effect } from "@preact/signals-core";
import { OF_EXAMPLES } from "../../formats/options.js";
import { PICTURE_ENDING } from "../../formats/pictures/names.js";
import { exampleOf, type Reading } from "../recipe/recipe.js";
import { changeReading, changeSettings, drawSeed, model, opening, recipe, settings, source } from "../state.js";
import { byId, field } from "../ui/dom.js";

const reading = computed(() => recipe.value.reading);
const pathsMatch = (pattern: RegExp): boolean =>
  source.value.kind === "files" && source.value.paths.every((path) => pattern.test(path));

// These go by the source where they can, since the fields are needed most when it gives no model.
const exampleKind = computed(() => exampleOf(source.value)?.kind);
const isPicture = (): boolean => pathsMatch(PICTURE_ENDING);
const isTiles = (): boolean => [exampleKind.value, reading.value.model, model.value?.kind].includes("tiled");
const isSample = (): boolean => !isTiles() && !pathsMatch(/\.(jsonc?|xml|tsx|tsj|tres|glb|gltf)$/i);
const mayOverlap = (): boolean => isSample() && ![exampleKind.value, reading.value.model].includes("learned");
const isCut = (): boolean => reading.value.tileSize !== undefined;
const isPixels = (): boolean =>
  source.value.kind === "files" ? isPicture() && !isCut() : exampleKind.value !== "learned";
const lacksPictures = (): boolean =>
  reading.value.images === false ||
  /images: false/.test(opening.value?.fault ?? "") ||
  (pathsMatch(/\.(xml|t[ms][xj]|ldtk|tscn|tres)$/i) && Boolean(opening.value?.missing.length));

interface Control {
  readonly key: keyof Reading;
  isShown(): boolean;
  /** What holds while the option is left out. */
  usual?(): unknown;
  /** The options that the library might refuse after a change of this one. */
  readonly clears?: readonly (keyof Reading)[];
  /** For an option that is typed as text. */
  readonly text?: { read(typed: string): unknown; write(reading: Reading): string };
  /** What a list offers. */
  names?(): readonly string[] | undefined;
}

const TILE_SIZE: Control["text"] = {
  read(typed) {
    const [width, height = width] = typed.match(/\d+/g)!.map(Number);
    return width === height ? width : { width, height };
  },
  write: ({ tileSize }) =>
    typeof tileSize === "object" ? `${tileSize.width}×${tileSize.height}` : `${tileSize ?? ""}`,
};

const OF_LEVELS = OF_EXAMPLES as (keyof Reading)[];

const NOVELTY: Control = {
  key: "novelty",
  isShown: () => model.value?.kind === "learned",
  usual: () => model.value?.examples?.novelty,
};

/** By the id of the input. */
const CONTROLS: Record<string, Control> = {
  "read-as": {
    key: "model",
    isShown: () => pathsMatch(/\.(vox|tm[xj]|tscn)$/i) || isPicture(),
    clears: [...OF_LEVELS, "n", "symmetry", "periodicInput", "ground", "rotate", "tolerance", "wangSet"],
  },
  novelty: NOVELTY,
  "compare-novelty": NOVELTY,
  n: { key: "n", isShown: mayOverlap, clears: OF_LEVELS },
  ground: { key: "ground", isShown: mayOverlap, usual: () => false, clears: OF_LEVELS },
  symmetry: { key: "symmetry", isShown: isSample },
  "periodic-input": {
    key: "periodicInput",
    isShown: isSample,
    usual: () => isPixels() && reading.value.model !== "learned",
  },
  "tile-size": { key: "tileSize", isShown: isPicture, text: TILE_SIZE, clears: OF_LEVELS },
  margin: { key: "margin", isShown: () => isCut() || reading.value.margin !== undefined },
  spacing: { key: "spacing", isShown: () => isCut() || reading.value.spacing !== undefined },
  rotate: { key: "rotate", isShown: () => isPicture() && isTiles(), usual: () => false },
  tolerance: { key: "tolerance", isShown: () => isPicture() && isTiles() },
  subset: {
    key: "subset",
    isShown: () => Boolean(opening.value?.subsets?.length || reading.value.subset),
    names: () => opening.value?.subsets,
  },
  "wang-set": {
    key: "wangSet",
    isShown: () => !isSample() && Boolean(opening.value?.wangSets?.length),
    names: () => opening.value?.wangSets,
  },
  images: { key: "images", isShown: lacksPictures, usual: () => true },
};

function valueOf(input: HTMLInputElement, { key, usual, names, text }: Control): unknown {
  if (input.type === "checkbox")
    return input.checked === usual!() && key !== "periodicInput" ? undefined : input.checked;
  if (input.value === "") return undefined;
  return text?.read(input.value) ?? (names || key === "model" ? input.value : Number(input.value));
}

function setUpControl(id: string, control: Control): void {
  const { key, isShown, usual, clears = [], names, text } = control;
  effect(() => void (byId(id).closest("label")!.hidden = !isShown()));
  if (names) {
    effect(() => {
      // A link may name one in another letter case.
      const chosen = String(reading.value[key] ?? "");
      const all = [...new Set(["", ...(names() ?? []), chosen])];
      byId(id).replaceChildren(...all.map((name) => new Option(name || "Default", name, false, name === chosen)));
    });
  }
  const cleared = Object.fromEntries(clears.map((other) => [other, undefined]));
  field(
    id,
    () => text?.write(reading.value) ?? reading.value[key] ?? usual?.(),
    (input) => changeReading({ ...cleared, [key]: valueOf(input, control) }),
  );
}

export function setUpOptions(): void {
  for (const [id, control] of Object.entries(CONTROLS)) setUpControl(id, control);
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
  for (const id of ["new-map", "new-maps", "new-world"]) byId(id).onclick = drawSeed;
}
