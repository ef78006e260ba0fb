/** How a tile and its orientation are spelt in files. */
import { tileLabel, tileOfLabel } from "../model/labels.js";
import type { Form, Tile } from "../model/model.js";

export { tileLabel, tileOfLabel };

const UNTURNED = "@0";

/** Whether a name, after any endings `@0`, would be read as a turned tile or as another spelling of a colour. */
function readsAsOther(name: string): boolean {
  let end = name.length;
  while (name.endsWith(UNTURNED, end)) end -= UNTURNED.length;
  const stem = name.slice(0, end);
  return tileOfLabel(stem).name !== stem;
}

/** A label that gives the tile back whatever its name: one named `a@90` is `a@90@0`. */
export function exactLabel(tile: Tile): string {
  const label = tileLabel(tile);
  return label === tile.name && readsAsOther(label) ? label + UNTURNED : label;
}

export const tileOfExactLabel = (label: string): Tile =>
  label.endsWith(UNTURNED) && readsAsOther(label)
    ? { name: label.slice(0, -UNTURNED.length), rotation: 0, flipped: false }
    : tileOfLabel(label);

/** The classic formats count quarter turns anticlockwise, and from 4 on mirror the result. */
export const classicOrientation = (index: number): Omit<Form, "name"> =>
  index < 4 ? { rotation: ((4 - index) % 4) * 90, flipped: false } : { rotation: (index - 4) * 90, flipped: true };

/** `road 1`. A hole has no number. */
export const classicLabel = ({ name, rotation, flipped }: Form): string =>
  name && `${name} ${flipped ? 4 + rotation / 90 : (4 - rotation / 90) % 4}`;
