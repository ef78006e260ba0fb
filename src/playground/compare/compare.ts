// The Compare tab: the level beside the map and those of the next seeds.
import { computed, effect } from "@preact/signals-core";
import type { Seed } from "../../index.js";
import type { Extent } from "../look.js";
import { maker } from "../making.js";
import { afresh, briefOf, type Brief } from "../recipe/recipe.js";
import { busy, changeSettings, made, model, opened, settings, tab, type Made } from "../state.js";
import { bind, byId, element, roomOf } from "../ui/dom.js";
import { plainly } from "../ui/messages.js";
import { show } from "../ui/swatch.js";
import { percent } from "../ui/words.js";
import { setUpLessons } from "./lessons.js";

const CARDS = 4;

const seedAfter = (seed: Seed, count: number): Seed =>
  /^\d{1,15}$/.test(`${seed}`) ? Number(seed) + count : `${seed}+${count}`;

const cardOf = (): HTMLButtonElement =>
  element("button", { className: "version" }, element("canvas", { width: 0, height: 0 }), element("span"));
const cards = Array.from({ length: CARDS }, cardOf);
const canvasOf = (card: HTMLElement): HTMLCanvasElement => card.querySelector("canvas")!;
const caption = (card: HTMLElement, title: string, note = ""): void =>
  card.querySelector("span")!.replaceChildren(element("strong", {}, title), ` ${note}`);

/** The number of columns at which pictures of this shape are largest. */
function columnsFor(picture: Extent, room: Extent): number {
  const scaleAt = (columns: number): number =>
    Math.min(room.width / columns / picture.width, (room.height * columns) / CARDS / picture.height);
  return [1, 2, CARDS].reduce((best, columns) => (scaleAt(columns) > scaleAt(best) ? columns : best));
}

async function fill(card: HTMLButtonElement, brief: Brief, title: string, isWanted: () => boolean): Promise<void> {
  const canvas = canvasOf(card);
  try {
    const { bitmap, likeness } = await maker.preview(brief);
    if (isWanted()) {
      Object.assign(canvas, { width: bitmap.width, height: bitmap.height }).getContext("2d")!.drawImage(bitmap, 0, 0);
      caption(card, title, likeness && `${percent(likeness.windows)} alike, ${percent(likeness.copied)} copied`);
      card.ariaBusy = "false";
    }
    bitmap.close();
  } catch (error) {
    if (!isWanted()) return;
    canvas.width = 0;
    caption(card, title, plainly((error as Error).message));
    card.ariaBusy = "false";
  }
}

async function fillMaps(some: HTMLButtonElement[], { recipe }: Made, isWanted: () => boolean): Promise<void> {
  const first = settings.peek().seed;
  for (const [index, card] of some.entries()) {
    if (!isWanted()) return;
    const seed = seedAfter(first, index);
    const brief = index === 0 ? briefOf(recipe) : { ...afresh(recipe), settings: { ...recipe.settings, seed } };
    card.onclick = () => {
      if (index > 0) changeSettings({ seed });
      tab.value = "map";
    };
    await fill(card, brief, index === 0 ? "This map" : `Seed ${seed}`, isWanted);
  }
}

export function setUpCompare(): void {
  const list = byId("versions");
  list.append(...cards);
  setUpLessons();
  bind("measures", () => ({ hidden: !model.value?.examples }));
  const room = roomOf(list);
  const isShown = computed(() => tab.value === "compare");
  const level = computed(() => opened.value?.level);
  effect(() => {
    const shape = made.value?.size;
    if (shape) list.style.setProperty("--columns", String(columnsFor(shape, room.value)));
  });
  effect(() => {
    if (!isShown.value) return;
    const maps = cards.slice(level.value ? 1 : 0);
    for (const card of cards)
      Object.assign(card, { disabled: !maps.includes(card), ariaBusy: String(maps.includes(card)) });
    if (level.value) {
      show(canvasOf(cards[0]), level.value);
      caption(cards[0], "The example");
    }
    list.hidden = !made.value && !busy.value;
    if (!made.value || busy.value) return;
    let isWanted = true;
    void fillMaps(maps, made.value, () => isWanted);
    return () => (isWanted = false);
  });
}
