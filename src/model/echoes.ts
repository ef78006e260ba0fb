// How much of an example a map has at one offset. Each of the map's windows that is rare in the example votes for the
// offset between the two, and for those within a few cells of it, which look the same.

import type { Size } from "../topology/geometry.js";
import { windowKeyAt, type KnownWindows, type TileGrid } from "./window-keys.js";

export const ECHO_SIDE = 3;
const BLUR = 2;
/** One lone tile has so many rare windows. Shares are of no fewer than a few such things have. */
const LEAST_RARE = 4 * ECHO_SIDE ** 2;

interface Ballot {
  readonly example: Size;
  /** The example's rare windows. */
  readonly rare: number;
  readonly pitch: number;
  readonly votes: Uint32Array;
}

export class Echoes {
  /** The sum of the squares of the shares, beyond the share that is free. */
  excess = 0;
  private readonly keys: Int32Array;
  private readonly ballots: Ballot[];

  constructor(
    private readonly map: TileGrid,
    examples: readonly Size[],
    private readonly known: KnownWindows,
    private readonly free = 1,
  ) {
    const rare = examples.map(() => 0);
    for (const places of known.values()) for (let at = 0; at < places.length; at += 2) rare[places[at]]++;
    this.ballots = examples.map((example, at) => {
      const pitch = map.width + example.width + 2 * BLUR;
      const votes = new Uint32Array(pitch * (map.height + example.height + 2 * BLUR));
      return { example, rare: Math.max(LEAST_RARE, rare[at]), pitch, votes };
    });
    this.keys = new Int32Array(map.cells.length);
    for (let place = 0; place < this.keys.length; place++) this.update(place);
  }

  /** Visits the vote of each of the example's windows that the window at a place repeats. */
  private eachVote(place: number, visit: (ballot: Ballot, vote: number) => void): void {
    const { width, height } = this.map;
    const places = this.known.get(this.keys[place]) ?? [];
    for (let at = 0; at < places.length; at += 2) {
      const ballot = this.ballots[places[at]];
      const { example, pitch } = ballot;
      const x = (place % width) - (places[at + 1] % example.width) + example.width + BLUR;
      const y = (Math.floor(place / width) % height) - (Math.floor(places[at + 1] / example.width) % example.height);
      visit(ballot, x + pitch * (y + example.height + BLUR));
    }
  }

  private count(place: number, change: 1 | -1): void {
    this.eachVote(place, ({ votes, pitch, rare }, middle) => {
      const free = Math.floor(this.free * rare);
      let squares = 0;
      for (let row = middle - BLUR * pitch; row <= middle + BLUR * pitch; row += pitch) {
        for (let at = row - BLUR; at <= row + BLUR; at++) {
          const larger = votes[at] + +(change > 0) - free;
          if (larger > 0) squares += 2 * larger - 1;
          votes[at] += change;
        }
      }
      this.excess += (change * squares) / (rare * rare * (2 * BLUR + 1) ** 2);
    });
  }

  /** Call for each window that may have changed. */
  update(place: number): void {
    const key = windowKeyAt(this.map, place, ECHO_SIDE);
    if (key === this.keys[place]) return;
    this.count(place, -1);
    this.keys[place] = key;
    this.count(place, 1);
  }

  /** The share of an example that lies at the offset for which a place votes. */
  shareAt(place: number): number {
    let most = 0;
    this.eachVote(place, ({ votes, rare }, vote) => (most = Math.max(most, votes[vote] / rare)));
    return most;
  }

  /** The largest share at any offset. 1 is a copy. */
  get largest(): number {
    const shares = this.ballots.map(({ votes, rare }) => votes.reduce((most, each) => Math.max(most, each)) / rare);
    return Math.min(
      1,
      shares.reduce((most, share) => Math.max(most, share), 0),
    );
  }
}
