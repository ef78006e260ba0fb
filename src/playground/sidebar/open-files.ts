// Files from the picker, and files and folders that are dropped on the page.
import type { FileSource } from "../recipe/recipe.js";
import { changeSource, report } from "../state.js";
import { byId } from "../ui/dom.js";

const MAX_FILES = 5000;
const MAX_BYTES = 64 * 2 ** 20;

/** A file of an earlier kind may refer to those of later kinds. Only samples can be read several at a time. */
const KINDS = [
  { pattern: /\.(tmx|tmj)$/i, several: true },
  { pattern: /\.jsonc?$/i, several: false },
  { pattern: /\.(tsx|tsj|xml)$/i, several: false },
  { pattern: /\.vox$/i, several: true },
  { pattern: /\.png$/i, several: true },
  { pattern: /\.(csv|tsv|txt)$/i, several: true },
];

type Named = readonly [path: string, file: File];

async function sourceOf(given: readonly Named[]): Promise<FileSource> {
  const usable = given.filter(([path]) => KINDS.some(({ pattern }) => pattern.test(path)));
  const names = usable.map(([path]) => path).sort();
  const kind = KINDS.find(({ pattern }) => names.some((name) => pattern.test(name)));
  if (!kind) {
    const what = given.length === 1 ? `${given[0][0]} cannot be read` : "None of these files can be read";
    throw new Error(`${what}. Open a PNG picture, a tile set (.json, .xml, .tsx), or a .tmx, .csv, .txt or .vox map.`);
  }
  const paths = names.filter((name) => kind.pattern.test(name));
  if (paths.length > 1 && !kind.several) throw new Error(`Open one tile set at a time, not ${paths.join(" and ")}.`);
  if (usable.reduce((sum, [, { size }]) => sum + size, 0) > MAX_BYTES)
    throw new Error("The playground opens up to 64 MB of files.");
  const read = async ([name, file]: Named): Promise<FileSource["files"][0]> => ({
    name,
    bytes: new Uint8Array(await file.arrayBuffer()),
  });
  return { kind: "files", paths, files: await Promise.all(usable.map(read)) };
}

async function gather(entry: FileSystemEntry, found: Named[]): Promise<void> {
  if (found.length > MAX_FILES) throw new Error(`The playground opens up to ${MAX_FILES} files.`);
  if (entry.name.startsWith(".")) return;
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    return void found.push([entry.fullPath.slice(1), file]);
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = (): Promise<FileSystemEntry[]> => new Promise((...settle) => reader.readEntries(...settle));
  for (let batch; (batch = await nextBatch()).length > 0;) for (const inner of batch) await gather(inner, found);
}

async function droppedFiles({ items }: DataTransfer): Promise<Named[]> {
  // The items are gone after the first await. Only those that come from a disk have an entry.
  const dropped = Array.from(items, (item) => item.webkitGetAsEntry() ?? item.getAsFile());
  const found: Named[] = [];
  for (const each of dropped) {
    if (each instanceof File) found.push([each.name, each]);
    else if (each) await gather(each, found);
  }
  return found;
}

export function setUpOpening(): void {
  const picker = byId<HTMLInputElement>("files");
  byId("open").onclick = () => picker.click();
  picker.onchange = () => {
    const picked = Array.from(picker.files!, (file): Named => [file.name, file]);
    if (picked.length > 0) sourceOf(picked).then(changeSource, report);
    picker.value = "";
  };

  const veil = byId("drop-veil");
  addEventListener("dragenter", ({ dataTransfer }) => (veil.hidden = !dataTransfer?.types.includes("Files")));
  veil.ondragleave = () => (veil.hidden = true);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    veil.hidden = true;
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    droppedFiles(event.dataTransfer).then(sourceOf).then(changeSource, report);
  });
}
