/** How a tile and its orientation are spelt in files. */
import type { Form } from "../model/model.js";

export { tileLabel, tileOfLabel } from "../model/labels.js";

/** The classic formats count quarter turns anticlockwise, and from 4 on mirror the result. */
export const classicOrientation = (index: number): Omit<Form, "name"> =>
  index < 4 ? { rotation: ((4 - index) % 4) * 90, flipped: false } : { rotation: (index - 4) * 90, flipped: true };

/** `road 1` for each tile. A tile with just two forms calls the turned one 1, whichever way it was turned. */
export function classicLabels(tiles: readonly Form[]): string[] {
  const hasMoreForms = new Set(tiles.filter((tile) => tile.flipped || tile.rotation > 90).map((tile) => tile.name));
  return tiles.map(({ name, rotation, flipped }) => {
    const turns = rotation / 90;
    return `${name} ${flipped ? 4 + turns : hasMoreForms.has(name) ? (4 - turns) % 4 : turns}`;
  });
}
