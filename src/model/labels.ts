/** How a tile and its orientation are spelt in CSV, text and prefabs. */
import type { Part, Tile } from "./model.js";

/** `road`, `road@90` when it is turned clockwise, `road@f90` when it is flipped first. */
const formLabel = ({ name, rotation, flipped }: Tile): string =>
  rotation || flipped ? `${name}@${flipped ? "f" : ""}${rotation}` : name;

/** The cells of a module count from its origin: x fastest, then y, then z. */
export const numberOfPart = ({ x, y, z, width, height }: Part): number => x + width * (y + height * z);

/** A cell of a module adds its number, as in `house@90#2`. */
export const tileLabel = (tile: Tile): string => formLabel(tile) + (tile.part ? `#${numberOfPart(tile.part)}` : "");

export function tileOfLabel(label: string): Tile {
  const [, name, flip, degrees] = /^(.+)@(f?)(0|[1-9]\d{1,2})$/s.exec(label) ?? [];
  const tile = { name, rotation: Number(degrees), flipped: flip === "f" };
  const isTurn = tile.rotation < 360 && (tile.rotation % 90 === 0 || tile.rotation % 60 === 0);
  const turned = isTurn && formLabel(tile) === label ? tile : { name: label, rotation: 0, flipped: false };
  return /^#[\da-f]{8}$/i.test(label) ? { ...turned, name: label.toLowerCase(), color: label.toLowerCase() } : turned;
}
