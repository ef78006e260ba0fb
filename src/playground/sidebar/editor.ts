// The pixel editor. The first stroke on an example or a picture turns it into a drawing.
import { computed, effect, signal } from "@preact/signals-core";
import { examples } from "../../gallery/index.js";
import type { Point, RgbaImage } from "../../index.js";
import { sameImage } from "../../model/pixels.js";
import type { Extent } from "../look.js";
import { maker } from "../making.js";
import { blankDrawing, CLEAR, colorsOf, floodFrom, resized, withPixels } from "../recipe/drawing.js";
import { recipeFor } from "../recipe/recipe.js";
import { opened, recipe, remake, replaceRecipe, report, settings, source, takeBack } from "../state.js";
import { bind, bindRadios, byId, choice, element, field, saveFile } from "../ui/dom.js";
import { outline } from "../ui/marks.js";
import { followStrokes } from "../ui/strokes.js";
import { show } from "../ui/swatch.js";

const MOST_COLORS = 17;
/** Offered after the sample's own. */
const SPARE_COLORS = [
  "#1f1b33",
  "#f8f1de",
  "#dc5b4d",
  "#fbd15b",
  "#7dbf5e",
  "#2f8056",
  "#6cc5d9",
  "#2a5d9c",
  "#7c5099",
];
const CANVAS_SIDE = 280;

const sample = computed(() => {
  const shown = source.value;
  if (shown.kind !== "example") return shown.kind === "drawing" ? shown.sample : opened.value?.sample;
  const example = examples[shown.name];
  return example.kind === "overlapping" ? example.sample : undefined;
});
const color = signal("#dc5b4dff");
const tool = signal<"pencil" | "fill" | "eraser">("pencil");

/** A drawing that starts from an example or a file is new work, and leaves that one as it was. */
function draw(image: RgbaImage, amend = false): void {
  const drawing = { kind: "drawing", sample: image } as const;
  if (source.value.kind === "drawing") return remake({ source: drawing }, amend);
  const { width, height } = settings.value;
  const { n, symmetry, periodicInput, ground } = recipe.value.reading;
  const kept = { ...recipe.value.settings, ...(width && { width, height }) };
  remake({ work: Symbol(), source: drawing, reading: { n, symmetry, periodicInput, ground }, settings: kept });
}

function paint(cells: readonly Point[], hasChanged: boolean): boolean {
  if (hasChanged && tool.value === "fill") return false;
  const image = sample.value!;
  const places = tool.value === "fill" ? floodFrom(image, cells[0]) : cells;
  const painted = withPixels(image, places, tool.value === "eraser" ? CLEAR : color.value);
  if (sameImage(painted, image)) return false;
  draw(painted, hasChanged);
  return true;
}

function setUpCanvasControls(): void {
  for (const side of ["width", "height"] as const) {
    field(
      `sample-${side}`,
      () => sample.value?.[side],
      ({ valueAsNumber }) => {
        const { width, height }: Extent = { ...sample.value!, [side]: valueAsNumber };
        draw(resized(sample.value!, width, height));
      },
    );
  }
  byId("blank").onclick = () => {
    replaceRecipe(recipeFor({ kind: "drawing", sample: blankDrawing(sample.value!) }));
    tool.value = "pencil";
  };
  byId("save-sample").onclick = () =>
    maker.png(sample.value!).then((png) => saveFile(new File([png], "sample.png")), report);
}

function pick(next: string): void {
  color.value = next;
  if (tool.value === "eraser") tool.value = "pencil";
}

function setUpColors(): void {
  // As one text, so that the buttons are made again only when the colours change.
  const offered = computed(() => {
    const own = sample.value ? colorsOf(sample.value).filter((each) => each !== CLEAR) : [];
    return [...new Set([...own, ...SPARE_COLORS.map((each) => `${each}ff`)])].slice(0, MOST_COLORS).sort().join();
  });
  effect(() => {
    const buttons = offered.value.split(",").map((each) => {
      const chip = element("span", { className: "swatch" });
      chip.style.background = each;
      return choice("color", each, each === color.peek(), () => pick(each), chip);
    });
    byId("colors").replaceChildren(...buttons);
  });
  const mixer = byId<HTMLInputElement>("own-color");
  bind(mixer.id, () => ({ value: color.value.slice(0, 7) }));
  mixer.oninput = () => {
    pick(`${mixer.value}ff`);
    for (const radio of byId("colors").querySelectorAll("input")) radio.checked = false;
  };
}

export function setUpEditor(): void {
  const canvas = byId<HTMLCanvasElement>("sample");
  const { cursor } = followStrokes(canvas, {
    size: () => sample.value,
    cellAt: (across, down) => ({
      x: Math.floor(across * sample.value!.width),
      y: Math.floor(down * sample.value!.height),
    }),
    onStroke: paint,
    onCancel: takeBack,
  });
  bind("editor", () => ({ hidden: !sample.value }));
  bindRadios("editor-tools", tool);
  setUpColors();
  setUpCanvasControls();

  const pixels = element("canvas");
  effect(() => {
    if (!sample.value) return;
    const { width, height } = sample.value;
    const scale = Math.floor((CANVAS_SIDE * devicePixelRatio) / Math.max(width, height));
    Object.assign(canvas, { width: width * scale, height: height * scale });
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    const context = canvas.getContext("2d")!;
    context.imageSmoothingEnabled = false;
    context.drawImage(show(pixels, sample.value), 0, 0, canvas.width, canvas.height);
    if (cursor.value)
      outline(context, { x: cursor.value.x * scale, y: cursor.value.y * scale, width: scale, height: scale });
  });
}
