/** How a tile and its orientation are spelt in CSV, text and messages. */
import type { Tile } from "../model/model.js";

type Form = Pick<Tile, "name" | "rotation" | "flipped">;

/** `road`, `road@90` when it is turned clockwise, `road@f90` when it is flipped first. */
export const tileLabel = ({ name, rotation, flipped }: Form): string =>
  rotation || flipped ? `${name}@${flipped ? "f" : ""}${rotation}` : name;

export function tileOfLabel(label: string): Tile {
  const [, name, flip, degrees] = /^(.+)@(f?)(0|[1-9]\d{1,2})$/s.exec(label) ?? [];
  const tile = { name, rotation: Number(degrees), flipped: flip === "f" };
  const isTurn = tile.rotation < 360 && (tile.rotation % 90 === 0 || tile.rotation % 60 === 0);
  const turned = isTurn && tileLabel(tile) === label ? tile : { name: label, rotation: 0, flipped: false };
  return /^#[\da-f]{8}$/i.test(label) ? { ...turned, name: label.toLowerCase(), color: label.toLowerCase() } : turned;
}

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
