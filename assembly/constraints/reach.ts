// Keeps the nodes that must be joined in one component of the links that are still possible.
//
// The witness is a tree of possible links, with its root where the sweep ends. Undo and repair only add links, so
// they leave it valid. When one of its links goes, the node below is an orphan and searches for another way.
// Heights never rise towards the root, so any lower node is outside the orphan's own branch and ends the search.
// They start out falling along the sweep, which keeps most searches to a step or two.
//
// Searches are bounded, so that the cost is linear. A cut that cannot be settled within the bound is refused as if it
// broke the constraint. The bound grows with the repairs that follow.
//
// A node of infinite height is outside the tree. Any other has a link `up`, is the root, or is a listed orphan.

import { allocate, allocateZeroed } from "../memory";
import { exhaustive, guess } from "../search/choices";
import { restored } from "../search/incumbent";
import { countWork, decisions, repairLevel, repairs } from "../search/stats";
import { NO, OPEN } from "../traits";
import {
  across,
  closes,
  END,
  isLink,
  LINK_BYTES,
  MAY_BITS,
  mayJoin,
  needOf,
  Node,
  NODE_BITS,
  nodeOf,
  STEP_BYTES,
} from "./node";
import { placeCount, settle } from "./places";

const enum Search {
  Found,
  Enclosed,
  Unfinished,
}

/** A longer search lets paths take longer ways round, and so makes fewer loops, but slows every refusal. */
const USUAL_BUDGET = 256;
/** Cutting more open places than this off from the paths is legal, but it leaves them bare. */
const MOST_WASTED = 256;
const MOST_REPAIRS_AGAINST_WASTE = 10;

function mustBeExact(): bool {
  return exhaustive || restored || decisions == 0;
}

function searchBound(): i32 {
  return mustBeExact() ? placeCount : i32(min<i64>(placeCount, i64(USUAL_BUDGET) << (4 * repairLevel)));
}


@unmanaged
export class Reach {
  nodes: usize;
  pathTrait: usize;
  /** Only the given points must be joined, rather than every sure path. */
  byPoints: bool;
  needed: i32;
  root: Node | null;
  lowest: f64;
  orphans: usize;

  /** The latest search. */
  steps: usize;
  stepsEnd: usize;
  visit: u32;

  /** A needed node of the part that was last found cut off. */
  stranded: Node | null;
  /** For each node: u32 the visit in which it was last found cut off. */
  strandings: usize;
  strandedAt: u32;

  /** From this many needed nodes on, it minds waste afresh. It gives in after this many repairs. */
  mindsAgainAt: i32;
  givesInAt: f64;

  static create(nodes: usize, pathTrait: usize, byPoints: bool): Reach {
    const reach = changetype<Reach>(allocateZeroed(offsetof<Reach>()));
    reach.nodes = nodes;
    reach.pathTrait = pathTrait;
    reach.byPoints = byPoints;
    reach.orphans = END;
    reach.strandings = allocateZeroed(placeCount << 2);
    reach.steps = allocate((placeCount + 1) * STEP_BYTES);
    return reach;
  }


  @inline
  need(state: u32): i32 {
    return needOf(state, this.byPoints);
  }


  @inline
  orphan(node: Node): void {
    node.up = 0;
    if (node.nextOrphan) return;
    node.nextOrphan = this.orphans;
    this.orphans = changetype<usize>(node);
  }


  @inline
  changed(node: Node, before: u32): void {
    this.needed += this.need(node.state) - this.need(before);
    const lost = before & ~node.state & MAY_BITS;
    if (!node.up || closes(lost, node.up)) this.orphan(node);
    if (!lost) return;
    for (let link = node.links; isLink(link); link += LINK_BYTES) {
      const next = across(node, link);
      const up = next.up;
      // With no link up, this reads address 0 to no effect.
      if (closes(lost, link) & (up != 0) & (across(next, up) == node)) this.orphan(next);
    }
  }

  /** Returns a node that is cut off, or null. */
  @inline
  review(): Node | null {
    if (this.root && (changetype<Node>(this.root).state & OPEN) == NO) this.root = null;
    while (this.orphans != END) {
      const node = changetype<Node>(this.orphans);
      if (!node.up && node != this.root) {
        if ((node.state & OPEN) == NO) node.height = Infinity;
        else if ((node.height < Infinity || this.need(node.state)) && !this.adopt(node)) return node;
      }
      this.orphans = node.nextOrphan;
      node.nextOrphan = 0;
    }
    return null;
  }

  makeRoot(node: Node): void {
    this.root = node;
    node.height = --this.lowest;
  }

  /** Finds an orphan a way to the root, or else gives up the side that needs none. False if both do. */
  adopt(orphan: Node): bool {
    if (orphan.height < Infinity) {
      for (let link = orphan.links; isLink(link); link += LINK_BYTES) {
        if (!((across(orphan, link).height < orphan.height) & mayJoin(orphan, link))) continue;
        orphan.up = link;
        return true;
      }
    }
    const root = this.root;
    if (!root) {
      this.makeRoot(orphan);
      return true;
    }
    // The root's side is searched as well, so that a split costs no more than its smaller part.
    const most = orphan.height < Infinity ? searchBound() : placeCount;
    for (let budget = USUAL_BUDGET; ; budget = min(budget << 3, placeCount)) {
      const outcome = this.search(orphan, orphan.height, budget);
      if (outcome == Search.Found) return true;
      if (outcome == Search.Enclosed) return this.split(orphan, root, orphan);
      if (budget >= most) this.noteStranded();
      if (this.search(root, -Infinity, budget >> 2) == Search.Enclosed && orphan.visit != this.visit) {
        this.stranded = null;
        return this.split(root, orphan, orphan);
      }
      if (budget < most) continue;
      guess();
      return false;
    }
  }


  @inline
  placeOf(node: Node): i32 {
    return i32((changetype<usize>(node) - this.nodes) >> NODE_BITS);
  }

  /** For the nodes of the latest search. */
  noteStranded(): void {
    this.strandedAt = this.visit;
    this.stranded = null;
    for (let step = this.steps; step < this.stepsEnd; step += STEP_BYTES) {
      store<u32>(this.strandings + (this.placeOf(nodeOf(step)) << 2), this.visit);
      if (!this.stranded && this.need(nodeOf(step).state)) this.stranded = nodeOf(step);
    }
  }

  isStranded(node: Node): bool {
    return load<u32>(this.strandings + (this.placeOf(node) << 2)) == this.strandedAt;
  }

  /** Searches from a node for the root or a node below `height`, and hangs the way there into the tree. */
  search(start: Node, height: f64, budget: i32): Search {
    const root = height > -Infinity ? this.root : null;
    const visit = ++this.visit;
    const limit = this.steps + min(budget, placeCount) * STEP_BYTES;
    let step = this.steps;
    let end = step + STEP_BYTES;
    store<Node>(step, start);
    start.visit = visit;
    for (; step < min(end, limit); step += STEP_BYTES) {
      const node = nodeOf(step);
      for (let link = node.links; isLink(link); link += LINK_BYTES) {
        // Whether a link leads on cannot be predicted, so the step is always written, and kept only if it does.
        const next = across(node, link);
        const fresh = (next.visit != visit) & mayJoin(node, link);
        if (fresh & ((next.height < height) | (next == root))) return this.hang(step, link);
        next.visit = select(visit, next.visit, fresh);
        store<Node>(end, next);
        store<u32>(end, step, 4);
        store<u32>(end, link, 8);
        end += u32(fresh) * STEP_BYTES;
      }
    }
    countWork(step - this.steps);
    this.stepsEnd = end;
    return step < end ? Search.Unfinished : Search.Enclosed;
  }

  /** The heights on the way are lowered into an even slope, so that the next orphan there finds a lower node nearby. */
  hang(last: usize, link: usize): Search {
    const start = nodeOf(this.steps);
    let length: f64 = 1;
    for (let step = last; step > this.steps; step = load<u32>(step, 4)) length++;
    let height = across(nodeOf(last), link).height;
    if (start.height == Infinity) start.height = height + length;
    const rise = (start.height - height) / length;
    for (let step = last; step > this.steps; step = load<u32>(step, 4)) {
      nodeOf(step).up = link;
      nodeOf(step).height = height = min(start.height, height + rise);
      link = load<u32>(step, 8);
    }
    start.up = link;
    return Search.Found;
  }

  /** The latest search went all over the component of `inner`, and `outer` is not in it. */
  split(inner: Node, outer: Node, orphan: Node): bool {
    let inside = 0;
    for (let step = this.steps; step < this.stepsEnd; step += STEP_BYTES) inside += this.need(nodeOf(step).state);
    if (inside > 0 && inside < this.needed) {
      this.noteStranded();
      return false;
    }
    const lost = inside > 0 ? outer : inner;
    const bans = !this.byPoints && this.needed > 0;
    const most = bans && this.mindsWaste() ? 1 + min(MOST_WASTED, placeCount >> 4) : placeCount;
    if (inside > 0) this.search(lost, -Infinity, most + 1);
    if (this.stepsEnd > this.steps + most * STEP_BYTES) {
      guess();
      return false;
    }
    for (let step = this.steps; step < this.stepsEnd; step += STEP_BYTES) {
      nodeOf(step).up = 0;
      nodeOf(step).height = Infinity;
      if (bans) settle(this.placeOf(nodeOf(step)), this.pathTrait, false);
    }
    if (lost != orphan) this.makeRoot(orphan);
    return true;
  }

  /** It gives in where repairs do not help the paths to grow. */
  mindsWaste(): bool {
    if (this.needed >= this.mindsAgainAt) {
      this.mindsAgainAt = this.needed + 64;
      this.givesInAt = repairs + MOST_REPAIRS_AGAINST_WASTE;
    }
    return !mustBeExact() && repairs <= this.givesInAt;
  }
}
