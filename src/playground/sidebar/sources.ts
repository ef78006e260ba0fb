// The examples to pick from, and what the chosen source is.
import { effect } from "@preact/signals-core";
import { examples, type ExampleName } from "../../gallery/index.js";
import type { Model } from "../../index.js";
import { pictureOf } from "../look.js";
import { whenIdle } from "../making.js";
import { firstDrawing } from "../recipe/drawing.js";
import { exampleOf, titleOf } from "../recipe/recipe.js";
import { changeSource, model, report, source } from "../state.js";
import { bind, byId, choice, element } from "../ui/dom.js";
import { show, tileSwatch } from "../ui/swatch.js";
import { counted } from "../ui/words.js";
import { Remote } from "../workers/rpc.js";
import type { StudyApi } from "../workers/study-worker.js";

const MOST_TILES_SHOWN = 40;

async function listExamples(): Promise<void> {
  const artist = new Remote<StudyApi>("study");
  const names = Object.keys(examples) as ExampleName[];
  const drawn = names.map(async (name) => {
    const canvas = element("canvas", { width: 1, height: 1, ariaHidden: "true" });
    const card = choice("example", name, false, () => changeSource({ kind: "example", name }), canvas, name);
    card.title = examples[name].description;
    byId("examples").append(card);
    const radio = card.querySelector("input")!;
    effect(() => void (radio.checked = source.value.kind === "example" && source.value.name === name));
    // The map comes first.
    await whenIdle();
    const image = await artist.call("thumbnail", name);
    if (image) show(canvas, image).className = examples[name].kind;
  });
  await Promise.all(drawn);
  artist.stop();
}

function describeSource(): string {
  if (source.value.kind === "example") return `${examples[source.value.name].description}.`;
  return source.value.kind === "files" ? "Your files stay in this browser." : "";
}

/** The level of an example, or else some of the model's tiles. */
function picturesOf(shown: Model): HTMLCanvasElement[] {
  const example = exampleOf(source.peek());
  if (example?.kind === "learned") {
    return [show(element("canvas", { id: "level", role: "img", ariaLabel: "The level" }), pictureOf(example.sample))];
  }
  const length = Math.min(shown.tiles.length, MOST_TILES_SHOWN);
  return Array.from({ length }, (_, i) => tileSwatch(shown, Math.floor((i * shown.tiles.length) / length)));
}

export function setUpSources(): void {
  listExamples().catch(report);
  byId("draw").onclick = () => {
    changeSource({ kind: "drawing", sample: firstDrawing() });
    byId("editor").scrollIntoView({ block: "nearest" });
  };
  bind("source-title", () => ({ textContent: titleOf(source.value) }));
  bind("source-note", () => ({ textContent: describeSource() }));
  effect(() => {
    const shown = model.value;
    const [tiles, patterns] = [shown?.tiles.length ?? 0, shown?.weights.length ?? 0];
    const hasPatterns = shown?.kind === "overlapping";
    byId("source-size").textContent = !shown ? "" : hasPatterns ? counted(patterns, "pattern") : counted(tiles, "tile");
    byId("tile-sheet").replaceChildren(...(shown && !hasPatterns ? picturesOf(shown) : []));
  });
}
