// Keeps the places that must be joined in one component of the links that are still possible.
//
// The witness is a tree of possible links, with its root where the sweep ends. Undo and repair only add links, so
// they leave it valid. When one of its links goes, the place below is an orphan and searches for another way.
// Heights never rise towards the root, so any lower place is outside the orphan's own branch and ends the search.
// They start out falling along the sweep, which keeps most searches to a step or two.
//
// A place of infinite height is outside the tree. Any other has a link `up`, is the root, or is a listed orphan.

import type { Space } from "../../topology/space.js";
import { NO, Worklist, YES, type Board } from "../board.js";
import type { Network, PathRules } from "./network.js";

const [FOUND, ENCLOSED, UNFINISHED] = [0, 1, 2];
const FIRST_BUDGET = 512;
/** Cutting off more open places than this from the paths is legal, but it leaves a bare patch. */
const MOST_WASTED = 256;
const MOST_REPAIRS_FOR_LOOKS = 10;

export class Reach {
  private readonly up: Int32Array;
  private readonly heights: Float64Array;
  private readonly orphans: Worklist;
  private root = -1;
  private lowest = 0;
  /** Flags the given points, if there are any. Otherwise every sure path must be joined. */
  private readonly points: Uint8Array | undefined;
  private needed = 0;

  /** The latest search: for each place that it reached, the entry and the link that it came from. */
  private readonly queue: Int32Array;
  private readonly from: Int32Array;
  private readonly via: Int32Array;
  private reached = 0;
  private readonly visits: Int32Array;
  private visit = 0;

  private neededAtObjection = -Infinity;
  private repairsAtObjection = 0;

  constructor(
    private readonly network: Network,
    private readonly rules: PathRules,
    private readonly board: Board,
  ) {
    const { size } = network;
    this.up = new Int32Array(size).fill(-1);
    this.heights = new Float64Array(size);
    this.orphans = new Worklist(size);
    [this.queue, this.from, this.via, this.visits] = [0, 0, 0, 0].map(() => new Int32Array(size));
    this.points = rules.points && new Uint8Array(size);
    for (const point of rules.points ?? []) this.points![point] = 1;
  }

  start({ width, height, depth }: Space): void {
    for (let z = depth, place = 0; z > 0; z--) {
      for (let y = height; y > 0; y--) {
        for (let x = width; x > 0; x--, place++) {
          this.heights[place] = x + y + z;
          this.needed += this.need(place);
          this.orphans.add(place);
        }
      }
    }
  }

  private need(place: number): number {
    return this.points ? this.points[place] : +(this.network.stateOf(place) === YES);
  }

  changed(place: number, before: number, after: number): void {
    const { network, up, orphans } = this;
    if (!this.points) this.needed += +((after & 3) === YES) - +((before & 3) === YES);
    if (up[place] < 0 || !network.mayJoin(place, up[place])) {
      up[place] = -1;
      orphans.add(place);
    }
    if (!(before & ~after & 0x15555555)) return;
    const { starts, to } = network;
    for (let link = starts[place], end = starts[place + 1]; link < end; link++) {
      const next = to[link];
      const own = up[next];
      if (own < 0 || to[own] !== place || network.mayJoin(next, own)) continue;
      up[next] = -1;
      orphans.add(next);
    }
  }

  review(): number {
    const { network, orphans, heights } = this;
    if (this.root >= 0 && network.stateOf(this.root) === NO) this.root = -1;
    while (orphans.size > 0) {
      const place = orphans.pop();
      if (this.up[place] >= 0 || place === this.root) continue;
      if (network.stateOf(place) === NO) heights[place] = Infinity;
      else if ((heights[place] < Infinity || this.need(place)) && !this.adopt(place)) {
        orphans.add(place);
        return place;
      }
    }
    return -1;
  }

  private crown(place: number): void {
    this.root = place;
    this.heights[place] = --this.lowest;
  }

  /** Finds an orphan a way to the root, or else gives up the side that needs none. False if both do. */
  private adopt(orphan: number): boolean {
    if (this.root < 0) return (this.crown(orphan), true);
    // The root's side is searched as well, so that a split costs no more than its smaller part.
    for (let budget = FIRST_BUDGET; ; budget *= 8) {
      const outcome = this.search(orphan, this.heights[orphan], budget);
      if (outcome === FOUND) return true;
      if (outcome === ENCLOSED) return this.split(orphan, this.root, orphan);
      if (this.search(this.root, -Infinity, budget >> 2) === ENCLOSED && this.visits[orphan] !== this.visit) {
        return this.split(this.root, orphan, orphan);
      }
    }
  }

  /** Searches from a place for the root or a place below `height`, and hangs the way there into the tree. */
  private search(start: number, height: number, budget: number): number {
    const { network, queue, visits, heights, from, via } = this;
    const { starts, to } = network;
    const root = height > -Infinity ? this.root : -1;
    const visit = ++this.visit;
    visits[(queue[0] = start)] = visit;
    let size = 1;
    let at = 0;
    for (; at < size && at < budget; at++) {
      const place = queue[at];
      for (let link = starts[place], end = starts[place + 1]; link < end; link++) {
        const next = to[link];
        if (visits[next] === visit || !network.mayJoin(place, link)) continue;
        if (heights[next] < height || next === root) return this.hang(at, link);
        visits[next] = visit;
        from[size] = at;
        via[size] = link;
        queue[size++] = next;
      }
    }
    this.board.charge(at);
    this.reached = size;
    return at < size ? UNFINISHED : ENCLOSED;
  }

  /** The heights on the way are lowered into an even slope, so that the next orphan there finds a lower place nearby. */
  private hang(last: number, lastLink: number): number {
    const { queue, from, heights } = this;
    let length = 1;
    for (let at = last; at > 0; at = from[at]) length++;
    let height = heights[this.network.to[lastLink]];
    const top = (heights[queue[0]] = heights[queue[0]] < Infinity ? heights[queue[0]] : height + length);
    const step = (top - height) / length;
    let link = lastLink;
    for (let at = last; at > 0; at = from[at]) {
      this.up[queue[at]] = link;
      heights[queue[at]] = height = Math.min(top, height + step);
      link = this.via[at];
    }
    this.up[queue[0]] = link;
    if (last > FIRST_BUDGET) this.board.charge(last);
    return FOUND;
  }

  /** The latest search went all over the component of `inner`, and `outer` is not in it. */
  private split(inner: number, outer: number, orphan: number): boolean {
    const { queue, board, points } = this;
    let inside = 0;
    for (let at = 0; at < this.reached; at++) inside += this.need(queue[at]);
    if (inside > 0 && inside < this.needed) return false;
    const lost = inside > 0 ? outer : inner;
    const bans = !points && this.needed > 0;
    const most = Math.min(MOST_WASTED, this.network.size >> 4);
    if (inside > 0) this.search(lost, -Infinity, bans ? most + 1 : Infinity);
    if (bans && this.reached > most) {
      if (this.objects()) return false;
      this.search(lost, -Infinity, Infinity);
    }
    for (let at = 0; at < this.reached; at++) {
      this.up[queue[at]] = -1;
      this.heights[queue[at]] = Infinity;
      if (bans) board.allow(queue[at], this.rules.others);
    }
    if (lost !== orphan) this.crown(orphan);
    return true;
  }

  /** Whether to refuse a bare patch. It gives in where repairs do not help. */
  private objects(): boolean {
    const { board, needed } = this;
    if (board.proving || board.decisions === 0) return false;
    if (needed > this.neededAtObjection + 64)
      [this.neededAtObjection, this.repairsAtObjection] = [needed, board.repairs];
    if (board.repairs > this.repairsAtObjection + MOST_REPAIRS_FOR_LOOKS) return false;
    board.guess();
    return true;
  }
}
