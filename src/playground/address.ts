// Opens what the address asks for, and keeps the address a link to what is shown.
import { batch, computed } from "@preact/signals-core";
import { coalesced } from "./coalesced.js";
import { keptFiles, works } from "./files/database.js";
import { withFiles } from "./files/references.js";
import { keep, keyOf, loaded, recipeForFiles, whenKept } from "./files/shelf.js";
import { compareIfLevel } from "./making.js";
import { otherVersionOf, readLink, readOutlook, readServedInput, writeLink, writeOutlook } from "./recipe/link.js";
import type { FileSource, Recipe } from "./recipe/recipe.js";
import { notice, outlook, recipe, report, replaceRecipe, source, tab, TABS } from "./state.js";

/** Browsers limit how often the address may change. */
const PAUSE_MS = 300;

/** The paths of the input of `tilewave play`, which a reload fetches again. */
let servedPaths: string | undefined;

function fragmentOf(ofRecipe: URLSearchParams): string {
  const link = new URLSearchParams(ofRecipe);
  if (tab.value !== "map") link.set("tab", tab.value);
  if (outlook.value) link.set("at", writeOutlook(outlook.value));
  return `#${link}`;
}

export const linkTo = (shared: Recipe): string =>
  `${location.origin}${location.pathname}${fragmentOf(writeLink(shared))}`;

/** `served` is the input of `tilewave play`, as it is on the disk now. */
async function recipeOf(link: URLSearchParams, served?: FileSource): Promise<Recipe | undefined> {
  const kept = link.has("kept") ? ((await keptFiles(link.get("kept")!)) ?? served) : undefined;
  if (link.has("kept") && !kept) {
    throw new Error(
      "This address names files that this browser does not keep. To pass a map on, use Export and Copy link.",
    );
  }
  const linked = readLink(link, kept) ?? (served && (await recipeForFiles(served)));
  const found = linked && (await loaded(linked));
  servedPaths ??= served?.paths.join();
  const isServed = found && kept && served && kept.paths.join() === servedPaths;
  return isServed ? { ...found, source: withFiles(kept, served.files) } : found;
}

async function openAddress({ hash, searchParams }: URL, isFirst: boolean): Promise<void> {
  const link = new URLSearchParams(hash.slice(1));
  const isServed = isFirst && searchParams.has("input");
  const linked = await recipeOf(link, isServed ? readServedInput(await (await fetch("input.json")).json()) : undefined);
  if (!linked) return;
  batch(() => {
    replaceRecipe(linked, isFirst);
    tab.value = TABS.find((name) => name === link.get("tab")) ?? "map";
    outlook.value = readOutlook(link.get("at"));
    const version = otherVersionOf(link);
    if (version) notice.value = `This link was made with tilewave ${version}, so the map may differ.`;
  });
  if (!hash) void compareIfLevel();
}

const canBeFoundAgain = computed(() => {
  const shown = source.value;
  if (shown.kind !== "files") return false;
  return shown.paths.join() === servedPaths || works.value.some(({ content }) => content === keyOf(shown));
});

/** It only names files that can be found again. It holds any others, if they fit. */
const ownLink = computed(() => {
  try {
    if (!canBeFoundAgain.value) return writeLink(recipe.value);
  } catch (error) {
    if (source.value.kind !== "files") throw error;
  }
  return writeLink(recipe.value, keyOf(source.value));
});

const writeAddress = coalesced(async () => {
  await whenKept();
  history.replaceState(null, "", fragmentOf(ownLink.value));
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
});

export async function followAddress(): Promise<void> {
  await openAddress(new URL(location.href), true).catch(report);
  // By the time of the event, the page may have replaced the address.
  addEventListener("hashchange", ({ newURL }) => openAddress(new URL(newURL), false).catch(report));
  recipe.subscribe(keep);
  for (const part of [recipe, canBeFoundAgain, tab, outlook]) part.subscribe(() => writeAddress().catch(report));
}
