// Opens what the address asks for, and keeps the address a link to what is shown.
import { batch } from "@preact/signals-core";
import { coalesced } from "./coalesced.js";
import { withFiles } from "./files/references.js";
import { keep, keptFiles, keyOf, recipeForFiles, whenKept } from "./files/shelf.js";
import { compareIfLevel } from "./making.js";
import { otherVersionOf, readLink, readOutlook, readServedInput, writeLink, writeOutlook } from "./recipe/link.js";
import type { FileSource, Recipe } from "./recipe/recipe.js";
import { notice, outlook, recipe, report, replaceRecipe, tab, TABS } from "./state.js";

/** Browsers limit how often the address may change. */
const PAUSE_MS = 300;

function fragmentOf(shared: Recipe, kept?: string): string {
  const link = writeLink(shared, kept);
  if (tab.value !== "map") link.set("tab", tab.value);
  if (outlook.value) link.set("at", writeOutlook(outlook.value));
  return `#${link}`;
}

export const linkTo = (shared: Recipe): string => `${location.origin}${location.pathname}${fragmentOf(shared)}`;

/** `served` is the input of `tilewave play`, as it is on the disk now. */
async function recipeOf(link: URLSearchParams, served?: FileSource): Promise<Recipe | undefined> {
  const kept = link.has("kept") ? ((await keptFiles(link.get("kept")!)) ?? served) : undefined;
  if (link.has("kept") && !kept) {
    throw new Error(
      "This address names files that this browser does not keep. To pass a map on, use Export and Copy link.",
    );
  }
  const linked = readLink(link, kept);
  if (!served) return linked;
  if (!linked) return recipeForFiles(served);
  if (kept?.paths.join() !== served.paths.join()) return linked;
  // Stored once as it was, the work then moves on to the new files and leaves no second copy.
  await keep(linked);
  return { ...linked, source: withFiles(kept, served.files) };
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

const writeAddress = coalesced(async () => {
  // The address names files only once they can be found again.
  await whenKept();
  const { source } = recipe.value;
  history.replaceState(null, "", fragmentOf(recipe.value, source.kind === "files" ? keyOf(source) : undefined));
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
});

export async function followAddress(): Promise<void> {
  await openAddress(new URL(location.href), true).catch(report);
  // By the time of the event, the page may have replaced the address.
  addEventListener("hashchange", ({ newURL }) => openAddress(new URL(newURL), false).catch(report));
  recipe.subscribe(keep);
  for (const part of [recipe, tab, outlook]) part.subscribe(() => writeAddress().catch(report));
}
