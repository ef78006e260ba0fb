import { remember } from "../remember.js";
import { overlap, type Box } from "./geometry.js";

const SQUARE = 16;
/** A box that spans more squares is looked at on every query, rather than listed in each. */
const MOST_SQUARES = 1024;

/** Finds which of many boxes meet another, at a cost that depends on how many lie near it. */
export class BoxIndex<Item extends { readonly box: Box }> {
  private readonly squares = new Map<number, Item[]>();
  private readonly large: Item[] = [];

  constructor(readonly items: readonly Item[]) {
    for (const item of items) {
      const keys = keysOf(item.box);
      if (!keys) this.large.push(item);
      else for (const key of keys) remember(this.squares, key, () => []).push(item);
    }
  }

  meeting(box: Box): Item[] {
    const keys = this.squares.size > 0 ? keysOf(box) : [];
    const near = keys ? new Set([...this.large, ...keys.flatMap((key) => this.squares.get(key) ?? [])]) : this.items;
    return [...near].filter((item) => overlap(item.box, box));
  }
}

/** Far squares may share a key. */
function keysOf({ x, y, width, height }: Box): number[] | undefined {
  const [left, top] = [Math.floor(x / SQUARE), Math.floor(y / SQUARE)];
  const [columns, rows] = [Math.ceil((x + width) / SQUARE) - left, Math.ceil((y + height) / SQUARE) - top];
  if (columns * rows > MOST_SQUARES) return undefined;
  const keys = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) keys.push((left + column + (top + row) * 32_749) | 0);
  }
  return keys;
}
