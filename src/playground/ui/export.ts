// The dialog that hands the map, or the part of the world that is in view, over: as a file, a link or code.
import { computed } from "@preact/signals-core";
import { linkTo } from "../address.js";
import { isFlat } from "../look.js";
import { maker } from "../making.js";
import { mapCode, worldCode } from "../recipe/code.js";
import type { Source } from "../recipe/recipe.js";
import { worldBriefOf } from "../recipe/world.js";
import { busy, made, opened, opening, recipe, tab } from "../state.js";
import type { Format } from "../workers/downloads.js";
import type { WorldPart } from "../workers/map-worker.js";
import type { Opening } from "../workers/open.js";
import { sight } from "../world/view.js";
import { bind, byId, saveFile } from "./dom.js";
import { plainly } from "./messages.js";

const FORMATS: readonly Format[] = ["png", "tmx", "ldtk", "vox", "json"];

/** What the dialog hands over. */
interface Subject {
  readonly title: string;
  readonly code: string;
  part?(): Promise<WorldPart>;
}

const say = (text: string): void => void (byId("export-status").textContent = text);
const sayError = (error: unknown): void => say(plainly((error as Error).message));

function theMap(): Subject {
  const { recipe, opened, mayPatch } = made.value!;
  return { title: "Take this map with you", code: mapCode(recipe, opened, mayPatch) };
}

function theWorldInView(): Subject {
  const { area, blocks } = sight.value!;
  const brief = worldBriefOf(recipe.value, opened.value!);
  const { seed } = brief;
  const worldEdits = recipe.value.worldEdits.filter((pins) => !blocks.tried.value.refused.includes(pins));
  return {
    title: `Take this view with you: ${area.width}×${area.height} cells from ${area.x}, ${area.y}`,
    code: worldCode({ ...recipe.value, worldEdits }, opened.value!.model, brief, area),
    part: async () => ({ ...area, seed, cells: await blocks.cellsOf(area) }),
  };
}

async function download(format: Format, { part }: Subject): Promise<void> {
  const file = await maker.download(format, Number(byId<HTMLSelectElement>("scale").value), await part?.());
  saveFile(file);
  say(`Saved ${file.name}.`);
}

async function copy(what: "link" | "code"): Promise<void> {
  const field = byId<HTMLInputElement>(what);
  try {
    await navigator.clipboard.writeText(field.value);
    say(`The ${what} is copied.`);
  } catch {
    field.select();
    say(`This browser does not let the page copy. The ${what} is selected for you to copy.`);
  }
}

/** A dropped folder may hold much else, which is not the link's to pass on. */
const usedPartOf = (source: Source, { used }: Opening): Source =>
  source.kind === "files" ? { ...source, files: source.files.filter(({ name }) => used.includes(name)) } : source;

function open(): void {
  const subject = tab.value === "world" ? theWorldInView() : theMap();
  const [{ source }, { model }] = [recipe.value, opened.value!];
  const link = byId<HTMLInputElement>("link");
  say("");
  byId<HTMLTextAreaElement>("code").value = subject.code;
  byId("export-title").textContent = subject.title;
  for (const format of FORMATS) byId(`save-${format}`).onclick = () => download(format, subject).catch(sayError);
  byId("save-ldtk").hidden = !model.tiles.some(({ data }) => Object(data).ldtk);
  byId("save-vox").hidden = isFlat(model);
  try {
    link.value = linkTo({ ...recipe.value, source: usedPartOf(source, opening.value!) });
  } catch (error) {
    link.value = "";
    sayError(error);
  }
  byId<HTMLButtonElement>("copy-link").disabled = !link.value;
  byId("link-note").hidden = source.kind !== "files";
  byId<HTMLDialogElement>("export-dialog").showModal();
}

export function setUpExport(): void {
  const isReady = computed(() => Boolean(tab.value === "world" ? sight.value : made.value));
  bind("export", () => ({ disabled: busy.value || !isReady.value }));
  byId("export").onclick = open;
  for (const what of ["link", "code"] as const) byId(`copy-${what}`).onclick = () => copy(what);
}
