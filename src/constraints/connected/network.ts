import { YES, type Board, type Changed, type Watch } from "../board.js";
import type { Links } from "../links.js";
import type { TileFlags } from "../names.js";

/** The arguments of `connected`, checked. */
export interface PathRules {
  readonly paths: TileFlags;
  readonly others: TileFlags;
  /** For each tile: bit 0 if it is a path, and bit `traitOfSide[side]` if it joins on that side. */
  readonly traits: ArrayLike<number>;
  readonly traitOfSide: readonly number[];
  readonly opposite: readonly number[];
  readonly points: readonly number[] | undefined;
}

/** The paths of a board as a graph whose places and links are each sure, possible or gone. */
export class Network {
  readonly starts: Int32Array;
  readonly to: Int32Array;
  readonly size: number;
  private readonly sides: Uint16Array;
  private readonly states: Int32Array;
  private readonly shift: number;
  /** For each side, where its trait lies in the state of a place, and in that of the neighbour there. */
  private readonly outward: Uint8Array;
  private readonly inward: Uint8Array;

  constructor(rules: PathRules, links: Links, board: Board, changed: Changed) {
    const { traits, traitOfSide, opposite } = rules;
    const { states, shift }: Watch = board.watch(traits, traitOfSide.at(-1)! + 1, changed);
    this.starts = links.starts;
    this.to = links.to;
    this.sides = links.sides;
    this.size = states.length;
    this.states = states;
    this.shift = shift;
    this.outward = Uint8Array.from(traitOfSide, (trait) => shift + 2 * trait);
    this.inward = this.outward.map((_, side) => this.outward[opposite[side]]);
  }

  /** Whether it is a path: YES, NO or OPEN. */
  stateOf(place: number): number {
    return (this.states[place] >> this.shift) & 3;
  }

  mayJoin(place: number, link: number): boolean {
    const { states } = this;
    const side = this.sides[link];
    return ((states[place] >> this.outward[side]) & (states[this.to[link]] >> this.inward[side]) & YES) !== 0;
  }

  joins(place: number, link: number): boolean {
    const { states } = this;
    const side = this.sides[link];
    return (((states[place] >> this.outward[side]) | (states[this.to[link]] >> this.inward[side])) & 3) === YES;
  }
}
