// Files from the pickers, and files and folders that are dropped on the page.
import { READ_EXTENSIONS } from "../../formats/table.js";
import { compareIfLevel, whenIdle } from "../making.js";
import type { GivenFile } from "../recipe/recipe.js";
import { opening, recipe, replaceRecipe, report, source } from "../state.js";
import { byId } from "../ui/dom.js";
import { joined } from "./joining.js";
import { isReadable, isUseful } from "./references.js";
import { keptRecipe, keyOf, recipeForFiles } from "./shelf.js";
import { startsOf } from "./starts.js";

const MAX_FILES = 5000;
const MAX_BYTES = 64 * 2 ** 20;

type Named = readonly [path: string, file: File];

/** What tools keep in a project's folder. */
const isSkipped = (name: string): boolean => name.startsWith(".") || name === "node_modules";

function checkCount({ length }: readonly Named[]): void {
  if (length > MAX_FILES) throw new Error(`The playground opens up to ${MAX_FILES} files.`);
}

async function read(given: readonly Named[]): Promise<GivenFile[]> {
  const usable = given.filter(([path]) => isUseful(path) && !path.split("/").slice(1).some(isSkipped));
  checkCount(usable);
  if (usable.reduce((sum, [, { size }]) => sum + size, 0) > MAX_BYTES)
    throw new Error("The playground opens up to 64 MB of files.");
  return Promise.all(usable.map(async ([name, file]) => ({ name, bytes: new Uint8Array(await file.arrayBuffer()) })));
}

/** Where no file looks right, the reader says what is wrong with the first. */
function firstStart(files: readonly GivenFile[], given: readonly Named[]): string[] {
  const readable = files.find(({ name }) => isReadable(name));
  if (readable) return startsOf(files)[0] ?? [readable.name];
  const what = given.length === 1 ? `${given[0][0]} cannot be read` : "None of these files can be read";
  throw new Error(`${what}. Open a picture, a level or a tile set: .${READ_EXTENSIONS.join(", .")}.`);
}

/** Files that the open input lacks or has read join it, and its options and edits stay. Others are a new input. */
async function openFiles(given: readonly Named[]): Promise<void> {
  const files = await read(given);
  // What the input lacks is known once it has been read.
  if (source.value.kind === "files" && opening.value?.missing.length !== 0) await whenIdle();
  const [before, needs] = [source.value, opening.value];
  const after = before.kind === "files" && needs && joined(before, needs, files);
  if (after) {
    const replacesNothing = needs.missing.length > 0 || keyOf(after) === keyOf(before);
    replaceRecipe((replacesNothing && (await keptRecipe(after))) || { ...recipe.value, source: after });
  } else {
    replaceRecipe(await recipeForFiles({ kind: "files", paths: firstStart(files, given), files }));
  }
  if (!after || needs.missing.length > 0) await compareIfLevel();
}

async function gather(entry: FileSystemEntry, found: Named[]): Promise<void> {
  checkCount(found);
  if (isSkipped(entry.name)) return;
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
  for (const id of ["files", "folder"]) {
    const picker = byId<HTMLInputElement>(id);
    byId(`open-${id}`).onclick = () => picker.click();
    picker.onchange = () => {
      const picked = Array.from(picker.files!, (file): Named => [file.webkitRelativePath || file.name, file]);
      if (picked.length > 0) openFiles(picked).catch(report);
      picker.value = "";
    };
  }

  const veil = byId("drop-veil");
  addEventListener("dragenter", ({ dataTransfer }) => (veil.hidden = !dataTransfer?.types.includes("Files")));
  veil.ondragleave = () => (veil.hidden = true);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    veil.hidden = true;
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    droppedFiles(event.dataTransfer).then(openFiles).catch(report);
  });
}
