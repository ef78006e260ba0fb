// Keeps the links that are sure from closing a loop. Each tree of them has a number. Joining or parting two trees
// renumbers the smaller, which is found by walking both in step.

import { NO, Worklist, type Board } from "../board.js";
import type { Network } from "./network.js";

export class Forest {
  private readonly parents: Int32Array;
  private readonly trees: Int32Array;
  private treeCount: number;
  private readonly pending: Worklist;
  /** Two walks, as pairs of a place and the place that it was reached from. */
  private readonly walks: Int32Array[];
  private readonly ends = new Int32Array(2);

  constructor(
    private readonly network: Network,
    private readonly board: Board,
  ) {
    const { size } = network;
    this.parents = new Int32Array(size).fill(-1);
    this.trees = new Int32Array(size).map((_, place) => place);
    this.treeCount = size;
    this.pending = new Worklist(size);
    this.pending.addAll();
    this.walks = [0, 1].map(() => new Int32Array(2 * size));
  }

  changed(place: number, before: number, after: number): void {
    const { network, parents } = this;
    const { starts, to } = network;
    this.pending.add(place);
    if (!(after & ~before)) return;
    for (let link = starts[place]; link < starts[place + 1]; link++) {
      const next = to[link];
      if ((parents[place] !== next && parents[next] !== place) || network.joins(place, link)) continue;
      parents[parents[place] === next ? place : next] = -1;
      const side = this.smallerOf(place, next);
      const walk = this.walks[side];
      for (let at = 0; at < this.ends[side]; at += 2) this.trees[walk[at]] = this.treeCount;
      this.treeCount++;
    }
  }

  review(): number {
    return this.pending.drain(this.link);
  }

  /** Adds the sure links of a place. False if one closes a loop. */
  private readonly link = (place: number): boolean => {
    const { network, parents, trees } = this;
    const { starts, to } = network;
    if (network.stateOf(place) & NO) return true;
    for (let link = starts[place]; link < starts[place + 1]; link++) {
      const next = to[link];
      if (!network.joins(place, link) || next === place || parents[place] === next || parents[next] === place) continue;
      if (trees[place] === trees[next]) return false;
      const side = this.smallerOf(place, next);
      const walk = this.walks[side];
      const tree = trees[walk[1]];
      for (let at = 0; at < this.ends[side]; at += 2) {
        parents[walk[at]] = walk[at + 1];
        trees[walk[at]] = tree;
      }
    }
    return true;
  };

  /** Walks the trees of two places, each as if it were reached from the other. Returns the walk that ends first. */
  private smallerOf(a: number, b: number): number {
    const { parents, walks, ends } = this;
    const { starts, to } = this.network;
    walks[0][0] = walks[1][1] = a;
    walks[1][0] = walks[0][1] = b;
    ends[0] = ends[1] = 2;
    for (let turn = 0; ; turn++) {
      const side = turn & 1;
      const at = turn - side;
      const walk = walks[side];
      const place = walk[at];
      const first = ends[side];
      let end = first;
      links: for (let link = starts[place]; link < starts[place + 1]; link++) {
        const next = to[link];
        if (next === walk[at + 1] || (parents[next] !== place && parents[place] !== next)) continue;
        // Two places can touch on several sides.
        for (let seen = first; seen < end; seen += 2) if (walk[seen] === next) continue links;
        walk[end++] = next;
        walk[end++] = place;
      }
      ends[side] = end;
      if (at + 2 < end) continue;
      this.board.charge(turn);
      return side;
    }
  }
}
