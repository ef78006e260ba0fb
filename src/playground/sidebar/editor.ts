// The pixel editor. The first stroke on an example or a picture turns it into a drawing.
import { computed, effect, signal } from "@preact/signals-core";
import { examples } from "../../gallery/index.js";
import type { Point } from "../../index.js";
import { colorsOf, patchAt, withPixels } from "../recipe/drawing.js";
import { change, opened, recipe, settings, source } from "../state.js";
import { bind, bindRadios, byId, choice, element } from "../ui/dom.js";
import { followStrokes, outline } from "../ui/strokes.js";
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
const tool = signal<"pencil" | "fill">("pencil");

function paint(cells: readonly Point[], isFirst: boolean): void {
  if (tool.value === "fill" && !isFirst) return;
  const image = sample.value!;
  const painted = withPixels(image, tool.value === "fill" ? patchAt(image, cells[0]) : cells, color.value);
  const { width, height } = settings.value;
  const kept = { ...recipe.value.settings, ...(width && { width, height }) };
  change({ source: { kind: "drawing", sample: painted }, settings: kept, pins: [], edits: [] }, !isFirst);
}

function setUpColors(): void {
  // As one text, so that the buttons are made again only when the colours change.
  const offered = computed(() => {
    const own = sample.value ? colorsOf(sample.value) : [];
    return [...new Set([...own, ...SPARE_COLORS.map((each) => `${each}ff`)])].slice(0, MOST_COLORS).sort().join();
  });
  effect(() => {
    const buttons = offered.value.split(",").map((each) => {
      const chip = element("span", { className: "swatch" });
      chip.style.background = each;
      return choice("color", each, each === color.peek(), () => (color.value = each), chip);
    });
    byId("colors").replaceChildren(...buttons);
  });
  const mixer = byId<HTMLInputElement>("own-color");
  bind(mixer.id, () => ({ value: color.value.slice(0, 7) }));
  mixer.oninput = () => {
    color.value = `${mixer.value}ff`;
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
  });
  bind("editor", () => ({ hidden: !sample.value }));
  bindRadios("editor-tools", tool);
  setUpColors();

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
    if (cursor.value) outline(context, cursor.value.x * scale, cursor.value.y * scale, scale, scale);
  });
}
