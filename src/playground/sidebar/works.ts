// The drawings and files that this browser keeps.
import { effect } from "@preact/signals-core";
import { forget, listWorks, reopen, storedKeyOf, whenKept, works, type Work } from "../files/shelf.js";
import { firstDrawing } from "../recipe/drawing.js";
import { recipeFor } from "../recipe/recipe.js";
import { recipe, replaceRecipe, report, source } from "../state.js";
import { byId, element } from "../ui/dom.js";

const dateOf = (time: number): string =>
  new Date(time).toLocaleString("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

function rowOf(work: Work): HTMLElement {
  const open = element(
    "button",
    { className: "quiet" },
    element("span", {}, work.title),
    element("small", {}, dateOf(work.time)),
  );
  open.onclick = () => reopen(work).then(replaceRecipe, report);
  const drop = element("button", { className: "quiet", ariaLabel: `Forget ${work.title}`, title: "Forget" }, "×");
  drop.onclick = () => confirm(`Forget ${work.title} and its edits for good?`) && forget(work.key).catch(report);
  return element("li", {}, open, drop);
}

/** The latest drawing, or else a first one. */
async function draw(): Promise<void> {
  if (source.value.kind !== "drawing") {
    await whenKept();
    const latest = works.value.find(({ kind }) => kind === "drawing");
    replaceRecipe(latest ? await reopen(latest) : recipeFor({ kind: "drawing", sample: firstDrawing() }));
  }
  byId("editor").scrollIntoView({ block: "nearest" });
}

export function setUpWorks(): void {
  void listWorks();
  byId("draw").onclick = () => draw().catch(report);
  // Open, it would push the controls of the new source out of view.
  source.subscribe(() => (byId<HTMLDetailsElement>("kept").open = false));
  effect(() => {
    const others = works.value.filter(({ key }) => key !== storedKeyOf(recipe.value));
    byId("kept").hidden = others.length === 0;
    byId("kept-title").textContent = `Your other work (${others.length})`;
    byId("works").replaceChildren(...others.map(rowOf));
  });
}
