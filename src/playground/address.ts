// Opens what the address asks for, and keeps the address a link to what is shown.
import { effect } from "@preact/signals-core";
import { otherVersionOf, readLink, readServedInput, writeLink } from "./recipe/link.js";
import { recipeFor, type Recipe } from "./recipe/recipe.js";
import { change, notice, recipe, report, tab, TABS } from "./state.js";

/** Browsers limit how often the address may change. */
const SETTLE_MS = 300;

export function linkTo(shared: Recipe): string {
  const link = writeLink(shared);
  if (tab.value !== "map") link.set("tab", tab.value);
  return `${location.origin}${location.pathname}#${link}`;
}

async function openAddress({ hash, searchParams }: URL, isFirst: boolean): Promise<void> {
  const link = new URLSearchParams(hash.slice(1));
  const linked = readLink(link);
  if (linked) {
    change(linked, isFirst);
    tab.value = TABS.find((name) => name === link.get("tab")) ?? "map";
    const version = otherVersionOf(link);
    if (version) notice.value = `This link was made with tilewave ${version}, so the map may differ.`;
  } else if (searchParams.has("input")) {
    change(recipeFor(readServedInput(await (await fetch("input.json")).json())), isFirst);
  }
}

export async function followAddress(): Promise<void> {
  await openAddress(new URL(location.href), true).catch(report);
  // By the time of the event, the timer below may have replaced the address.
  addEventListener("hashchange", ({ newURL }) => openAddress(new URL(newURL), false).catch(report));
  effect(() => {
    // Files stay out of the address, so that under `tilewave play` a reload reads them from the disk again.
    const address = recipe.value.source.kind === "files" ? location.pathname + location.search : linkTo(recipe.value);
    const timer = setTimeout(() => history.replaceState(null, "", address), SETTLE_MS);
    return () => clearTimeout(timer);
  });
}
