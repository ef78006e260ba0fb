// The connected pieces of some tiles.

import { linksOf, placeBeside, type Links } from "./links.js";
import type { Space } from "./space.js";

/** How the places of a set hang together. */
export interface Joining {
  /** 1 for each tile of the set. */
  readonly tiles: Uint8Array;
  /** Two places are joined across so many others in a straight line, as doors are across a wall. */
  readonly gap: number;
}

export class Components {
  readonly links: Links;

  constructor(
    space: Space,
    private readonly cells: ArrayLike<number>,
    private readonly joining: Joining,
  ) {
    this.links = linksOf(space);
  }

  has(place: number): boolean {
    return this.joining.tiles[this.cells[place]] === 1;
  }

  /** Visits the nearest place of the set on each side, where that is within the gap. */
  eachJoined(place: number, visit: (other: number) => void): void {
    const { first, moves, sides } = this.links;
    for (let link = first[place]; sides[link] >= 0; link++) {
      let other = place + moves[link];
      for (let left = this.joining.gap; left > 0 && other >= 0 && !this.has(other); left--)
        other = placeBeside(this.links, other, sides[link]);
      if (other >= 0 && this.has(other)) visit(other);
    }
  }

  /** Numbers the components from 1, in `labels`, and lists the size of each. */
  label(): { labels: Int32Array; sizes: number[] } {
    const labels = new Int32Array(this.cells.length);
    const sizes = [0];
    const stack: number[] = [];
    const reach = (place: number): void => {
      if (labels[place]) return;
      sizes[(labels[place] = sizes.length - 1)]++;
      stack.push(place);
    };
    for (let start = 0; start < labels.length; start++) {
      if (labels[start] || !this.has(start)) continue;
      sizes.push(0);
      for (reach(start); stack.length > 0;) this.eachJoined(stack.pop()!, reach);
    }
    return { labels, sizes };
  }
}
