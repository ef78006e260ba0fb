// The browser's store of works and their files. All tabs share it, so each change is one transaction that reads first.
import { signal } from "@preact/signals-core";
import { openDB, type DBSchema, type IDBPDatabase, type IDBPObjectStore } from "idb";
import type { FileSource, Source } from "../recipe/recipe.js";

/** One state of a work. */
export interface State {
  readonly kind: Source["kind"];
  /** The name of what it reads. */
  readonly input: string;
  /** The key of its drawing, or of its files, which several works may share. */
  readonly content: string;
  readonly link: string;
}

export interface Work extends State {
  readonly key: string;
  /** No other work has it. */
  readonly title: string;
  /** The keys of the files that it had before, which bookmarks may still name. */
  readonly former: readonly string[];
  readonly time: number;
}

/** Version 0.2.0 stored a work under the key of its content, and gave all drawings one title. */
type Stored = Work | Omit<Work, "input" | "content" | "former">;

interface Schema extends DBSchema {
  works: { key: string; value: Stored };
  /** Files are large and seldom change, so they lie apart. */
  files: { key: string; value: FileSource };
}

const VERSION = 1;
const STORES = ["works", "files"] as const;
type Store<Name extends (typeof STORES)[number]> = IDBPObjectStore<Schema, typeof STORES, Name, "readwrite">;

/** The latest first. */
export const works = signal<readonly Work[]>([]);

const otherTabs = new BroadcastChannel("tilewave");
otherTabs.onmessage = listWorks;

let database: Promise<IDBPDatabase<Schema>> | undefined;
const opened = async (): Promise<IDBPDatabase<Schema>> =>
  (database ??= openDB("tilewave", VERSION, {
    upgrade: (made) => STORES.forEach((name) => made.createObjectStore(name)),
  }));

function freeTitle(wanted: string, others: readonly Work[]): string {
  let title = wanted;
  for (let count = 2; others.some((other) => other.title === title); count++) title = `${wanted} (${count})`;
  return title;
}

function worksOf(stored: readonly Stored[]): Work[] {
  const all = stored.filter((work) => "content" in work);
  for (const old of stored.filter((work) => !("content" in work)).sort((a, b) => a.time - b.time))
    all.push({ ...old, input: old.title, title: freeTitle(old.title, all), content: old.key, former: [] });
  return all.sort((a, b) => b.time - a.time);
}

/** A browser that stores nothing has nothing to list. */
export async function listWorks(): Promise<void> {
  works.value = await opened()
    .then((stores) => stores.getAll("works"))
    .then(worksOf, () => []);
}

/** Also deletes the files that no work needs afterwards. */
async function change(
  make: (all: Work[], works: Store<"works">, files: Store<"files">) => Promise<unknown>,
): Promise<Work[]> {
  const transaction = (await opened()).transaction(STORES, "readwrite");
  const [list, files] = [transaction.objectStore("works"), transaction.objectStore("files")];
  async function run(): Promise<Work[]> {
    await make(worksOf(await list.getAll()), list, files);
    const all = worksOf(await list.getAll());
    for (const key of await files.getAllKeys())
      if (!all.some(({ content }) => content === key)) await files.delete(key);
    return all;
  }
  const [all] = await Promise.all([run(), transaction.done]);
  otherTabs.postMessage("changed");
  return all;
}

/**
 * Stores the state that follows `before`. If another tab has gone on from there in the meantime, this one becomes a
 * work of its own, so that neither is lost. `onStored` is called before `works` changes.
 */
export async function store(
  state: State,
  source: Source,
  before: Work | undefined,
  onStored: (work: Work) => void,
): Promise<void> {
  let work: Work;
  const after = await change(async (all, works, files) => {
    const own = all.find(({ key, link }) => key === before?.key && link === before.link);
    const hasOtherFiles = own?.kind === "files" && own.content !== state.content;
    work = {
      ...state,
      key: own?.key ?? crypto.getRandomValues(new Uint32Array(2)).join("-"),
      title: own?.title ?? freeTitle(state.input, all),
      former: [...(own?.former ?? []), ...(hasOtherFiles ? [own.content] : [])],
      time: Date.now(),
    };
    if (source.kind === "files" && !(await files.count(state.content))) await files.put(source, state.content);
    await works.put(work, work.key);
  });
  onStored(work!);
  works.value = after;
}

export async function rename(key: string, title: string): Promise<void> {
  works.value = await change(async (all, works) => {
    const [work, others] = [all.find((each) => each.key === key), all.filter((each) => each.key !== key)];
    if (work) await works.put({ ...work, title: freeTitle(title, others) }, key);
  });
}

export async function remove(key: string): Promise<void> {
  works.value = await change((_, works) => works.delete(key));
}

/** The files with this key, or those that have taken their place. */
export async function keptFiles(key: string): Promise<FileSource | undefined> {
  await listWorks();
  const work =
    works.value.find(({ content }) => content === key) ?? works.value.find(({ former }) => former.includes(key));
  return work && (await opened()).get("files", work.content);
}
