// The examples to pick from, and what the chosen source is.
import { effect } from "@preact/signals-core";
import { examples, type ExampleName } from "../../gallery/index.js";
import type { Tile } from "../../index.js";
import { works } from "../files/database.js";
import { keptAs, keyOf, recipeForFiles, unkept } from "../files/shelf.js";
import { startsOf } from "../files/starts.js";
import { whenIdle } from "../making.js";
import { recipeFor, titleOf, type FileSource } from "../recipe/recipe.js";
import { model, opened, recipe, replaceRecipe, report, source } from "../state.js";
import { bind, byId, choice, element, paged } from "../ui/dom.js";
import { show, swatch, tileSwatch } from "../ui/swatch.js";
import { counted } from "../ui/words.js";
import type { Opened } from "../workers/open.js";
import { startWorker } from "../workers/start.js";
import type { StudyApi } from "../workers/study-worker.js";

const MOST_TILES_SHOWN = 40;

async function listExamples(): Promise<void> {
  const artist = startWorker<StudyApi>("study");
  const names = Object.keys(examples) as ExampleName[];
  const drawn = names.map(async (name) => {
    const canvas = element("canvas", { width: 1, height: 1, ariaHidden: "true" });
    const card = choice(
      "example",
      name,
      false,
      () => replaceRecipe(recipeFor({ kind: "example", name })),
      canvas,
      name,
    );
    card.title = examples[name].description;
    byId("examples").append(card);
    const radio = card.querySelector("input")!;
    effect(() => void (radio.checked = source.value.kind === "example" && source.value.name === name));
    // The map comes first.
    await whenIdle();
    const image = await artist.api.thumbnail(name);
    if (image) show(canvas, image).className = examples[name].kind;
  });
  await Promise.all(drawn);
  artist.stop();
}

function describeSource(): string {
  const shown = source.value;
  if (shown.kind === "example") return `${examples[shown.name].description}.`;
  if (unkept.value.some(({ work }) => work === recipe.value.work))
    return "This work is not kept, since the browser has no room for it.";
  const own = keptAs(recipe.value);
  if (own) return `Kept in this browser as “${own.title}”. Nothing leaves it.`;
  const hasOther = works.value.some(({ content }) => content === keyOf(shown));
  return `This browser keeps it from your next change on.${hasOther ? " Its other state is under “Your other work”." : ""}`;
}

/** A folder may hold several things to read. */
function listStarts(given: FileSource | undefined): void {
  const select = byId<HTMLSelectElement>("start");
  const starts = given ? startsOf(given.files) : [];
  const labelOf = (paths: string[]): string => (paths.length > 1 ? titleOf({ ...given!, paths }) : paths[0]);
  select.replaceChildren(...starts.map((paths) => new Option(labelOf(paths))));
  select.selectedIndex = starts.findIndex((paths) => paths.join() === given!.paths.join());
  select.closest("label")!.hidden = starts.length < 2;
  select.onchange = () =>
    recipeForFiles({ ...given!, paths: starts[select.selectedIndex] }).then(replaceRecipe, report);
}

/** The level, or else some of the model's tiles. A sample that can be drawn on is in the editor. */
function picturesOf({ model: shown, level, sample }: Opened): HTMLCanvasElement[] {
  if (shown.kind === "overlapping" && (sample || source.peek().kind !== "files")) return [];
  if (level) return [show(element("canvas", { id: "level", role: "img", ariaLabel: "The level" }), level)];
  const length = Math.min(shown.tiles.length, MOST_TILES_SHOWN);
  return Array.from({ length }, (_, i) => tileSwatch(shown, Math.floor((i * shown.tiles.length) / length)));
}

function listLeftOut(tiles: readonly Tile[]): void {
  const list = byId("left-out");
  const pictureOf = ({ name, image }: Tile): HTMLElement => Object.assign(swatch(image!), { title: name });
  list.hidden = tiles.length === 0;
  list.firstElementChild!.textContent = `Left out: ${counted(tiles.length, "tile")}`;
  list.lastElementChild!.replaceChildren(...paged(tiles, MOST_TILES_SHOWN, pictureOf));
}

export function setUpSources(): void {
  effect(() => listLeftOut(opened.value?.leftOut ?? []));
  listExamples().catch(report);
  source.subscribe((given) => listStarts(given.kind === "files" ? given : undefined));
  bind("source-title", () => ({ textContent: titleOf(source.value) }));
  bind("source-note", () => ({ textContent: describeSource() }));
  effect(() => {
    const shown = model.value;
    const [tiles, patterns] = [shown?.tiles.length ?? 0, shown?.weights.length ?? 0];
    const hasPatterns = shown?.kind === "overlapping";
    byId("source-size").textContent = !shown ? "" : hasPatterns ? counted(patterns, "pattern") : counted(tiles, "tile");
    byId("tile-sheet").replaceChildren(...(opened.value ? picturesOf(opened.value) : []));
  });
}
