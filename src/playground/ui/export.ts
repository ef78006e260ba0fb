// The dialog that hands the map over: as a file, a link or code.
import { linkTo } from "../address.js";
import { maker } from "../making.js";
import { writeCode } from "../recipe/code.js";
import type { Source } from "../recipe/recipe.js";
import { busy, made } from "../state.js";
import type { Format } from "../workers/downloads.js";
import type { Opened } from "../workers/open.js";
import { bind, byId, element } from "./dom.js";

const say = (text: string): void => void (byId("export-status").textContent = text);
const sayError = (error: unknown): void => say((error as Error).message);

let lastDownload = "";

async function download(format: Format): Promise<void> {
  const file = await maker.call("download", format, Number(byId<HTMLSelectElement>("scale").value));
  URL.revokeObjectURL(lastDownload);
  lastDownload = URL.createObjectURL(file);
  element("a", { href: lastDownload, download: file.name }).click();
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
const usedPartOf = (source: Source, { used }: Opened): Source =>
  source.kind === "files" ? { ...source, files: source.files.filter(({ name }) => used!.has(name)) } : source;

function open(): void {
  const { recipe, options, opened } = made.value!;
  const link = byId<HTMLInputElement>("link");
  say("");
  byId<HTMLTextAreaElement>("code").value = writeCode(recipe, options);
  try {
    link.value = linkTo({ ...recipe, source: usedPartOf(recipe.source, opened) });
  } catch (error) {
    link.value = "";
    sayError(error);
  }
  byId<HTMLButtonElement>("copy-link").disabled = !link.value;
  byId("link-note").hidden = recipe.source.kind !== "files";
  byId<HTMLDialogElement>("export-dialog").showModal();
}

export function setUpExport(): void {
  bind("export", () => ({ disabled: busy.value || !made.value }));
  byId("export").onclick = open;
  for (const format of ["png", "tiled", "json"] as const)
    byId(`save-${format}`).onclick = () => download(format).catch(sayError);
  for (const what of ["link", "code"] as const) byId(`copy-${what}`).onclick = () => copy(what);
}
