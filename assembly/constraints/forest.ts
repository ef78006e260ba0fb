// Keeps the links that are sure from closing a loop. Each tree of them has a number. Joining or parting two trees
// renumbers the smaller, which is found by walking both in step.

import { allocate, allocateZeroed } from "../memory";
import { across, isLink, joins, LINK_BYTES, Node } from "./node";
import { placeCount } from "./places";

/** A step of a walk: u32 node, u32 the node that it was reached from. */
const STEP_BYTES: usize = 8;

/** What the forest knows of a node. */
@unmanaged
class Branch {
  parent: Node | null;
  /** 0 until it is first joined. */
  tree: u32;
}


@unmanaged
export class Forest {
  /** A node takes four times the room of a branch, so a quarter of its address leads to that from here. */
  branches: usize;
  treeCount: u32;
  walks: usize;
  /** The steps of the walk that ended first. */
  walk: usize;
  walkEnd: usize;

  static create(nodes: usize): Forest {
    const forest = changetype<Forest>(allocateZeroed(offsetof<Forest>()));
    forest.branches = allocateZeroed(placeCount * offsetof<Branch>()) - (nodes >> 2);
    forest.walks = allocate(2 * placeCount * STEP_BYTES);
    return forest;
  }


  @inline
  branchOf(node: Node): Branch {
    return changetype<Branch>(this.branches + (changetype<usize>(node) >> 2));
  }


  @inline
  holds(a: Node, b: Node): bool {
    return (this.branchOf(a).parent == b) | (this.branchOf(b).parent == a);
  }

  /** Takes out the links of a node that are no longer sure. */
  prune(node: Node): void {
    for (let link = node.links; isLink(link); link += LINK_BYTES) {
      const next = across(node, link);
      if (!this.holds(node, next) || joins(node, link)) continue;
      this.branchOf(this.branchOf(node).parent == next ? node : next).parent = null;
      this.walkSmaller(node, next);
      this.treeCount++;
      for (let step = this.walk; step < this.walkEnd; step += STEP_BYTES) {
        this.branchOf(load<Node>(step)).tree = this.treeCount;
      }
    }
  }

  /** Adds the sure links of a node. False if one closes a loop. */
  grow(node: Node): bool {
    for (let link = node.links; isLink(link); link += LINK_BYTES) {
      const next = across(node, link);
      if (!(joins(node, link) & !this.holds(node, next)) || next == node) continue;
      const own = this.branchOf(node).tree;
      if (own && own == this.branchOf(next).tree) return false;
      if (this.branchOf(next).tree) this.walkSmaller(node, next);
      else this.walkSmaller(next, node);
      const larger = this.branchOf(load<Node>(this.walk, 4));
      if (!larger.tree) larger.tree = ++this.treeCount;
      for (let step = this.walk; step < this.walkEnd; step += STEP_BYTES) {
        const branch = this.branchOf(load<Node>(step));
        branch.parent = load<Node>(step, 4);
        branch.tree = larger.tree;
      }
    }
    return true;
  }

  /** Walks the trees of two nodes, each as if it were reached from the other, until one walk ends. */
  walkSmaller(a: Node, b: Node): void {
    let walk = this.walks;
    let other = walk + placeCount * STEP_BYTES;
    store<Node>(walk, a);
    store<Node>(walk, b, 4);
    store<Node>(other, b);
    store<Node>(other, a, 4);
    let end = walk + STEP_BYTES;
    let otherEnd = other + STEP_BYTES;
    for (let turn: usize = 0; ; turn++) {
      const step = walk + (turn >> 1) * STEP_BYTES;
      end = this.branchOut(step, end);
      if (step + STEP_BYTES == end) break;
      const paused = walk;
      const pausedEnd = end;
      walk = other;
      end = otherEnd;
      other = paused;
      otherEnd = pausedEnd;
    }
    this.walk = walk;
    this.walkEnd = end;
  }


  @inline
  branchOut(step: usize, first: usize): usize {
    const node = load<Node>(step);
    let end = first;
    if (!this.branchOf(node).tree) return end;
    for (let link = node.links; isLink(link); link += LINK_BYTES) {
      const next = across(node, link);
      if (!(this.holds(node, next) & (next != load<Node>(step, 4)))) continue;
      // Two nodes can touch on several sides.
      let seen = first;
      while (seen < end && load<Node>(seen) != next) seen += STEP_BYTES;
      if (seen < end) continue;
      store<Node>(end, next);
      store<Node>(end, node, 4);
      end += STEP_BYTES;
    }
    return end;
  }
}
