// Pairs tiles as each other's image, outward from those whose images are known: the image of a tile should have the
// images of its neighbours, on the reflected sides. The rules of an example have gaps, so the best fit has to do.

import { allowedBeside } from "../../model/rules.js";
import type { Reflection } from "./rules.js";

/** In a list of images, for a tile whose image is yet to be found. */
export const OPEN = -1;

/** What a neighbour whose image is open counts for, against one that is known. More lets mere numbers decide. */
const OPEN_WEIGHT = 0.1;

/** What speaks for a pair apart from the rules, counted in sides whose rules all hold. */
type Appeal = (tile: number, other: number) => number;

class Pairing {
  readonly images: number[];
  readonly open: Set<number>;
  /** For each side and tile: how many neighbours it has, and how many of them are open. */
  private readonly neighbours: Int32Array[];
  private readonly openNeighbours: Int32Array[];
  /** For each tile, how many of its sides have a neighbour whose image is known. */
  private readonly knownSides: Uint8Array;

  constructor(
    private readonly reflection: Reflection,
    count: number,
  ) {
    this.images = new Array<number>(count).fill(OPEN);
    this.open = new Set(this.images.keys());
    this.neighbours = reflection.rules.map((side) =>
      Int32Array.from(this.images, (_, tile) => allowedBeside(side, tile).length),
    );
    this.openNeighbours = this.neighbours.map((side) => side.slice());
    this.knownSides = new Uint8Array(count);
  }

  assign(tile: number, image: number): void {
    if (!this.open.delete(tile)) return;
    const { rules, opposite } = this.reflection;
    this.images[tile] = image;
    this.openNeighbours.forEach((open, side) => {
      for (const other of allowedBeside(rules[opposite[side]], tile))
        if (open[other]-- === this.neighbours[side][other]) this.knownSides[other]++;
    });
  }

  /** The open tile about which most is known. */
  next(): number {
    let best = OPEN;
    for (const tile of this.open) if (best === OPEN || this.knownSides[tile] > this.knownSides[best]) best = tile;
    return best;
  }

  /** Goes from a tile to its best partner, and on to that one's best, so that none is taken from a better match. */
  bestPairFrom(tile: number, appeal: Appeal): [number, number] {
    let pair: [number, number] = [tile, tile];
    let most = -Infinity;
    for (let before; most !== before;) {
      before = most;
      const from = pair[1];
      const fitOf = this.fitsTo(from);
      for (const other of this.open) {
        const score = fitOf(other) + appeal(from, other);
        if (score > most) [pair, most] = [[from, other], score];
      }
    }
    return pair;
  }

  /** For any image of a tile: the share of the two tiles' rules that would hold, summed over the sides. */
  private fitsTo(tile: number): (image: number) => number {
    const { neighbours, openNeighbours } = this;
    const { sideAfter } = this.reflection;
    const matches = sideAfter.map((_, side) => this.matchesOn(tile, side));
    return (image) => {
      let sum = 0;
      for (let side = 0; side < sideAfter.length; side++) {
        const [own, others] = [openNeighbours[side][tile], openNeighbours[sideAfter[side]][image]];
        const all = neighbours[side][tile] + neighbours[sideAfter[side]][image] - (1 - OPEN_WEIGHT) * (own + others);
        const held = matches[side][image] + OPEN_WEIGHT * Math.min(own, others);
        sum += all ? (2 * held) / all : 1;
      }
      return sum;
    };
  }

  /** For every tile, how many images of this one's neighbours on a side it has on the reflected side. */
  private matchesOn(tile: number, side: number): Int32Array {
    const { images } = this;
    const { rules, opposite, sideAfter } = this.reflection;
    const { classOf, starts, allowed } = rules[opposite[sideAfter[side]]];
    const inClass = new Int32Array(starts.length - 1);
    for (const other of allowedBeside(rules[side], tile)) if (images[other] !== OPEN) inClass[classOf[images[other]]]++;
    const matches = new Int32Array(images.length);
    inClass.forEach((count, each) => {
      if (count > 0) for (let at = starts[each]; at < starts[each + 1]; at++) matches[allowed[at]] += count;
    });
    return matches;
  }
}

/** Fills the OPEN places of `known`. A tile may pair with itself. */
export function pairUp(reflection: Reflection, known: readonly number[], appeal: Appeal): number[] {
  const pairing = new Pairing(reflection, known.length);
  known.forEach((image, tile) => image !== OPEN && pairing.assign(tile, image));
  while (pairing.open.size > 0) {
    const [tile, image] = pairing.bestPairFrom(pairing.next(), appeal);
    pairing.assign(tile, image);
    pairing.assign(image, tile);
  }
  return pairing.images;
}
