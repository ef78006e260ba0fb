// The strip under the map: what the cell under the cursor may still become.
import { effect, type ReadonlySignal } from "@preact/signals-core";
import type { Point } from "../../index.js";
import { isFlat } from "../look.js";
import { model } from "../state.js";
import { bind, byId, element } from "../ui/dom.js";
import { tileSwatch } from "../ui/swatch.js";
import { counted, percent, tileLabel } from "../ui/words.js";
import { shown, type Shown } from "./playback.js";
import { toolName } from "./tools.js";

const MOST_SHOWN = 10;

const HINT = "Rewind, then point at a cell to see the tiles that it has left.";

function describe({ cells, made }: Shown, { x, y }: Point): (Node | string)[] {
  const { model } = made.opened;
  const { tiles, shares, entropy } = cells[x + y * made.size.width];
  const place = element("strong", {}, `Cell ${x}, ${y} `);
  if (tiles.length === 0) return [place, "has no tile"];
  if (tiles.length === 1) return [place, tileSwatch(model, tiles[0]), tileLabel(model.tiles[tiles[0]])];
  const likeliest = [...tiles.keys()].sort((a, b) => shares[b] - shares[a]).slice(0, MOST_SHOWN);
  const chips = likeliest.map((i) => {
    const label = tileLabel(model.tiles[tiles[i]]);
    const chip = { className: "chip", role: "img", ariaLabel: `${label}, ${percent(shares[i])}` };
    return element("span", chip, tileSwatch(model, tiles[i]), percent(shares[i]));
  });
  const summary = `${counted(tiles.length, "tile")} left, entropy ${(entropy / Math.LN2).toFixed(2)} bits`;
  return [place, element("span", {}, summary), ...chips];
}

export function setUpInspector(cursor: ReadonlySignal<Point | undefined>): void {
  bind("inspector", () => ({ hidden: toolName.value !== "inspect" || !model.value || !isFlat(model.value) }));
  effect(() => {
    const isLooking = toolName.value === "inspect" && cursor.value && shown.value;
    byId("inspector").replaceChildren(...(isLooking ? describe(shown.value!, cursor.value!) : [HINT]));
  });
}
