// Keeps drawings and opened files in the browser, each with its options and edits. The stored form is a link.
import { signal } from "@preact/signals-core";
import CRC32 from "crc-32";
import type { RgbaImage } from "../../index.js";
import { coalesced } from "../coalesced.js";
import { readLink, writeLink } from "../recipe/link.js";
import { recipeFor, titleOf, type FileSource, type Recipe, type Source } from "../recipe/recipe.js";
import { keptFiles, listWorks, remove, store, works, type Work } from "./database.js";
import { overlapOf } from "./references.js";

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

const linkOf = (recipe: Recipe): string =>
  String(writeLink(recipe, recipe.source.kind === "files" ? keyOf(recipe.source) : undefined));

/** For each work of this tab: the link of the state that was last loaded or stored, and what the store held of it then. */
const known = new Map<symbol, { readonly link: string; readonly stored?: Work }>();
/** The latest state of each work that is not stored yet. */
const pending = new Map<symbol, Recipe>();
/** The same, for those that the browser has refused. */
export const unkept = signal<readonly Recipe[]>([]);

const isSame = (a: Work, b: Work | undefined): boolean => a.key === b?.key && a.link === b.link;

/** Undefined also if another tab has gone on with it. */
export const keptAs = ({ work }: Recipe): Work | undefined =>
  works.value.find((each) => isSame(each, known.get(work)?.stored));

async function storeIfChanged(recipe: Recipe): Promise<void> {
  const { source, work } = recipe;
  const [link, before] = [linkOf(recipe), known.get(work)];
  if (link === before?.link) return;
  const state = { kind: source.kind, input: titleOf(source), content: keyOf(source), link };
  await store(state, source, before?.stored, (stored) => known.set(work, { link, stored }));
}

/** Resolves once all that was handed to `keep` is stored, or is among the `unkept`. */
export const whenKept = coalesced(async () => {
  for (const [work, recipe] of pending) {
    pending.delete(work);
    const refused = await storeIfChanged(recipe).then(
      () => [],
      () => [recipe],
    );
    unkept.value = [...unkept.value.filter((other) => other.work !== work), ...refused];
  }
});

export function keep(recipe: Recipe): Promise<void> {
  if (recipe.source.kind !== "example") pending.set(recipe.work, recipe);
  return whenKept();
}

export async function forget(key: string): Promise<void> {
  await remove(key);
  // There may be room for these now.
  for (const recipe of unkept.value) if (!pending.has(recipe.work)) void keep(recipe);
}

/** The recipe as a state of the stored work, if there is one. Nothing is stored until it changes. */
function goingOnFrom(stored: Work | undefined, recipe: Recipe): Recipe {
  const [work = recipe.work] = [...known].find(([, each]) => stored && isSame(stored, each.stored)) ?? [];
  known.set(work, { link: linkOf(recipe), stored });
  return { ...recipe, work };
}

const recipeOf = ({ link }: Work, files?: FileSource): Recipe => readLink(new URLSearchParams(link), files)!;

export function drawingOf(work: Work): RgbaImage | undefined {
  const source = work.kind === "drawing" ? recipeOf(work).source : undefined;
  return source?.kind === "drawing" ? source.sample : undefined;
}

async function worksOn(source: Source): Promise<Work[]> {
  await whenKept();
  await listWorks();
  return works.value.filter(({ content }) => content === keyOf(source));
}

/** For a recipe from an address, which may be older than the work that is kept, and must not take its place. */
export async function loaded(recipe: Recipe): Promise<Recipe> {
  const { source } = recipe;
  if (source.kind === "example") return recipe;
  const files = source.kind === "files" ? source : undefined;
  // A stored link may be in the form of an earlier version.
  const stored = (await worksOn(source)).find((work) => linkOf(recipeOf(work, files)) === linkOf(recipe));
  return goingOnFrom(stored, recipe);
}

export async function reopen(work: Work): Promise<Recipe> {
  const files = work.kind === "files" ? await keptFiles(work.content) : undefined;
  if (work.kind === "files" && !files) throw new Error("That work is no longer kept.");
  return goingOnFrom(work, recipeOf(work, files));
}

/** The latest work that was done on these very files. */
export async function keptRecipe(source: FileSource): Promise<Recipe | undefined> {
  const [work] = await worksOn(source);
  return work && goingOnFrom(work, recipeOf(work, source));
}

/** Files that were changed in an editor start with the options and edits of their namesakes, whose work stays. */
export async function recipeForFiles(source: FileSource): Promise<Recipe> {
  const same = await keptRecipe(source);
  if (same) return same;
  for (const work of works.value.filter(({ input }) => input === titleOf(source))) {
    const earlier = await keptFiles(work.content);
    if (earlier && overlapOf(earlier.paths[0], source.paths[0]) > 0) return recipeOf(work, source);
  }
  return recipeFor(source);
}
