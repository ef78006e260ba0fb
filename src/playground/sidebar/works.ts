// The drawings and files that this browser keeps.
import { effect, signal } from "@preact/signals-core";
import { listWorks, rename, works, type Work } from "../files/database.js";
import { drawingOf, forget, keptAs, reopen, whenKept } from "../files/shelf.js";
import { firstDrawing } from "../recipe/drawing.js";
import { recipeFor } from "../recipe/recipe.js";
import { recipe, replaceRecipe, report, source } from "../state.js";
import { byId, element } from "../ui/dom.js";
import { swatch } from "../ui/swatch.js";

const dateOf = (time: number): string =>
  new Date(time).toLocaleString("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

function rowOf(work: Work): HTMLElement {
  const { key, title } = work;
  const drawing = drawingOf(work);
  const open = element(
    "button",
    { className: "quiet", title, onclick: () => reopen(work).then(replaceRecipe, report) },
    drawing ? swatch(drawing) : "",
    element("span", {}, title, element("small", {}, dateOf(work.time))),
  );
  const action = (name: string, sign: string, onclick: () => unknown): HTMLElement =>
    element("button", { className: "quiet", ariaLabel: `${name} ${title}`, title: name, onclick }, sign);
  function askForTitle(): void {
    const wanted = prompt(`A new name for ${title}`, title)?.trim();
    if (wanted) rename(key, wanted).catch(report);
  }
  const askToForget = (): unknown => confirm(`Forget ${title} and its edits for good?`) && forget(key).catch(report);
  return element("li", {}, open, action("Rename", "Aa", askForTitle), action("Forget", "×", askToForget));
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
  const [list, isOpen] = [byId<HTMLDetailsElement>("kept"), signal(false)];
  list.ontoggle = () => (isOpen.value = list.open);
  // Open, it would push the controls of the new source out of view.
  source.subscribe(() => (list.open = false));
  effect(() => {
    const own = keptAs(recipe.value);
    const others = works.value.filter((work) => work !== own);
    list.hidden = others.length === 0;
    byId("kept-title").textContent = `Your other work (${others.length})`;
    byId("works").replaceChildren(...(isOpen.value ? others.map(rowOf) : []));
  });
}
