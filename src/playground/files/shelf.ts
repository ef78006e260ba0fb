// Keeps drawings and opened files in the browser, each with its options and edits. The stored form is a link.
import { signal } from "@preact/signals-core";
import CRC32 from "crc-32";
import { coalesced } from "../coalesced.js";
import { readLink, writeLink } from "../recipe/link.js";
import { recipeFor, titleOf, type FileSource, type Recipe, type Source } from "../recipe/recipe.js";
import { notice } from "../state.js";

export interface Work {
  readonly key: string;
  readonly kind: Source["kind"];
  readonly title: string;
  readonly link: string;
  readonly time: number;
}

const VERSION = 1;
/** Files are large and seldom change, so they lie apart. */
const STORES = ["works", "files"];

/** The latest first. */
export const works = signal<readonly Work[]>([]);

let database: Promise<IDBDatabase> | undefined;

const openDatabase = (): Promise<IDBDatabase> =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open("tilewave", VERSION);
    request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Gives the result of the request that `use` returns, once all that it asked for is done. */
async function transact<Value>(
  use: (works: IDBObjectStore, files: IDBObjectStore) => IDBRequest<Value>,
): Promise<Value> {
  const transaction = (await (database ??= openDatabase())).transaction(STORES, "readwrite");
  const request = use(transaction.objectStore("works"), transaction.objectStore("files"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

type Change = (works: IDBObjectStore, files: IDBObjectStore) => void;

async function listAfter(change?: Change): Promise<Work[]> {
  const all = await transact<Work[]>((works, files) => (change?.(works, files), works.getAll()));
  return all.sort((a, b) => b.time - a.time);
}

const keysOfSources = new WeakMap<Source, string>();

/** It depends on the content alone, so the same files find their work again, and others of the same names do not. */
export function keyOf(source: Source): string {
  if (source.kind === "example") return "";
  if (!keysOfSources.has(source)) {
    const parts =
      source.kind === "drawing"
        ? [source.sample.width, CRC32.buf(source.sample.data as Uint8Array)]
        : [source.paths, source.files.map(({ name, bytes }) => [name, CRC32.buf(bytes)]).sort()];
    keysOfSources.set(source, (CRC32.str(JSON.stringify(parts)) >>> 0).toString(36));
  }
  return keysOfSources.get(source)!;
}

/** The latest state of each work that is not stored yet, and the key under which each was last stored. */
const pending = new Map<symbol, Recipe>();
const storedKeys = new Map<symbol, string>();
let hasWarned = false;

async function store(recipe: Recipe): Promise<void> {
  const { source, work } = recipe;
  const [key, earlier] = [keyOf(source), storedKeys.get(work)];
  const link = String(writeLink(recipe, source.kind === "files" ? key : undefined));
  const all = await listAfter((works, files) => {
    if (earlier && earlier !== key) for (const each of [works, files]) each.delete(earlier);
    if (source.kind === "files") {
      const present = files.count(key);
      present.onsuccess = () => present.result || files.put(source, key);
    }
    works.put({ key, kind: source.kind, title: titleOf(source), link, time: Date.now() } satisfies Work, key);
  });
  storedKeys.set(work, key);
  works.value = all;
}

/** While a stroke is being stored, its drawing still lies under the former key. */
export const storedKeyOf = ({ work, source }: Recipe): string => storedKeys.get(work) ?? keyOf(source);

/** Resolves once all that was handed to `keep` is stored. */
export const whenKept = coalesced(async () => {
  for (const [work, recipe] of pending) {
    pending.delete(work);
    await store(recipe).catch(() => {
      if (!hasWarned) notice.value = "This browser has no room to keep your work. Export it before you leave the page.";
      hasWarned = true;
    });
  }
});

export function keep(recipe: Recipe): Promise<void> {
  if (recipe.source.kind !== "example") pending.set(recipe.work, recipe);
  return whenKept();
}

/** A browser that stores nothing has nothing to list or to find. */
export const listWorks = (): Promise<void> =>
  listAfter().then(
    (all) => void (works.value = all),
    () => {},
  );
export const keptFiles = (key: string): Promise<FileSource | undefined> =>
  transact((_, files) => files.get(key)).catch(() => undefined);

export async function forget(key: string): Promise<void> {
  works.value = await listAfter((...stores) => stores.forEach((each) => each.delete(key)));
}

export async function reopen({ key, link }: Work): Promise<Recipe> {
  const files = await keptFiles(key);
  return readLink(new URLSearchParams(link), files) ?? Promise.reject(new Error("That work is no longer kept."));
}

/** The work that was done on these very files. */
export async function keptRecipe(source: FileSource): Promise<Recipe | undefined> {
  await whenKept();
  await listWorks();
  const work = works.value.find(({ key }) => key === keyOf(source));
  return work && readLink(new URLSearchParams(work.link), source);
}

export const recipeForFiles = async (source: FileSource): Promise<Recipe> =>
  (await keptRecipe(source)) ?? recipeFor(source);
