// The dialog that hands the map, or the part of the world that is in view, over: as a file, a link or code.
import { computed } from "@preact/signals-core";
import { cameFrom, editorPart } from "../../formats/editor-data.js";
import { resolvePath } from "../../formats/source.js";
import { labelOfExtension, WRITTEN_EXTENSIONS } from "../../formats/table.js";
import { linkTo } from "../address.js";
import { maker } from "../making.js";
import { mapCode, outputName, worldCode } from "../recipe/code.js";
import type { Source } from "../recipe/recipe.js";
import { worldBriefOf } from "../recipe/world.js";
import { busy, made, opened, opening, recipe, tab } from "../state.js";
import type { WorldPart } from "../workers/map-worker.js";
import type { Opening } from "../workers/open.js";
import { sight } from "../world/view.js";
import { bind, byId, element, saveFile } from "./dom.js";
import { plainly } from "./messages.js";

/** What the dialog hands over. */
interface Subject {
  readonly title: string;
  readonly code: string;
  /** Where the files hold more than the page shows, or less. */
  readonly note: string;
  part?(): Promise<WorldPart>;
}

const say = (text: string): void => void (byId("export-status").textContent = text);
const sayError = (error: unknown): void => say(plainly((error as Error).message));

function theMap(): Subject {
  const { recipe, opened, mayPatch } = made.value!;
  const note = cameFrom("tiled", opened.model) ? "Only Tiled’s files have the objects and the background." : "";
  return { title: "Take this map with you", code: mapCode(recipe, opened, mayPatch), note };
}

function theWorldInView(): Subject {
  const { area, blocks } = sight.value!;
  const brief = worldBriefOf(recipe.value, opened.value!);
  const { seed } = brief;
  const worldEdits = recipe.value.worldEdits.filter((pins) => !blocks.tried.value.refused.includes(pins));
  return {
    title: `Take this view with you: ${area.width}×${area.height} cells from ${area.x}, ${area.y}`,
    code: worldCode({ ...recipe.value, worldEdits }, opened.value!.model, brief, area),
    note: opened.value!.model.tiles.some(({ data }) => editorPart(data))
      ? "The world shows bare tiles. A file also has what the editor adds, such as objects and automatic art."
      : "",
    part: async () => ({ ...area, seed, cells: await blocks.cellsOf(area) }),
  };
}

async function download(extension: string, { part }: Subject): Promise<void> {
  const { source } = recipe.value;
  const input = source.kind === "files" ? source.paths[0] : "input";
  // A file refers to the input's art by the way from its own folder.
  const path = resolvePath(input, outputName(source, extension));
  say("Saving…");
  const file = await maker.download(path, Number(byId<HTMLSelectElement>("scale").value), await part?.());
  saveFile(file);
  const isBeside = source.kind === "files" && extension !== "png" && path.endsWith(file.name);
  say(`Saved ${file.name}.${isBeside ? ` Any paths in it count from the folder of ${input}.` : ""}`);
}

function buttonFor(extension: string, subject: Subject): HTMLElement {
  const onclick = (): unknown => download(extension, subject).catch(sayError);
  return element("button", { id: `save-${extension}`, title: `.${extension}`, onclick }, labelOfExtension(extension));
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
  const { source } = recipe.value;
  const link = byId<HTMLInputElement>("link");
  say("");
  byId<HTMLTextAreaElement>("code").value = subject.code;
  byId("export-title").textContent = subject.title;
  byId("save-png").onclick = () => download("png", subject).catch(sayError);
  const others = WRITTEN_EXTENSIONS.filter((extension) => extension !== "png");
  byId("formats").replaceChildren(...others.map((extension) => buttonFor(extension, subject)));
  byId("formats-note").textContent = subject.note;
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
