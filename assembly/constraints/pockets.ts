// Remembers components that were found cut off. One that has a single way out is cut off again and again as
// that way advances, and this shows it without going over the whole component each time.
//
// A pocket is a set of nodes. Every possible link that leaves it starts at one of its listed exits.

import { allocate, allocateZeroed } from "../memory";
import { across, isLink, LINK_BYTES, mayJoin, needOf, Node, nodeOf, STEP_BYTES } from "./node";
import { placeCount } from "./places";

const KEPT: u32 = 32;
const SMALL: usize = 256;
const MOST_EXITS = 1020;
const POCKET_BITS: usize = 12;

/** Followed by its exits, as u32 nodes. */
@unmanaged
class Pocket {
  /** 0 once it is forgotten. */
  number: u32;
  needed: i32;
  exitCount: i32;


  @inline
  exitAt(index: i32): usize {
    return changetype<usize>(this) + offsetof<Pocket>() + (index << 2);
  }
}


@unmanaged
export class Pockets {
  /** An eighth of a node's address leads from here to the u32 number of its pocket. */
  numbers: usize;
  slots: usize;
  added: u32;
  largeCount: u32;
  byPoints: bool;
  /** A needed node near the mouth of the pocket that was last found cut off. */
  stranded: Node | null;

  static create(nodes: usize, byPoints: bool): Pockets {
    const pockets = changetype<Pockets>(allocateZeroed(offsetof<Pockets>()));
    pockets.numbers = allocateZeroed(placeCount << 2) - (nodes >> 3);
    pockets.slots = allocate(KEPT << POCKET_BITS);
    pockets.byPoints = byPoints;
    return pockets;
  }


  @inline
  numberAt(node: Node): usize {
    return this.numbers + (changetype<usize>(node) >> 3);
  }


  @inline
  slotOf(number: u32): Pocket {
    return changetype<Pocket>(this.slots + ((number % KEPT) << POCKET_BITS));
  }

  around(node: Node): Pocket | null {
    const number = load<u32>(this.numberAt(node));
    return number % KEPT && this.slotOf(number).number == number ? this.slotOf(number) : null;
  }


  @inline
  changed(node: Node, needChange: i32, gainedLinks: bool): void {
    if (!this.largeCount) return;
    const pocket = this.around(node);
    if (pocket) pocket.needed += needChange;
    if (!gainedLinks) return;
    this.addExit(node);
    for (let link = node.links; isLink(link); link += LINK_BYTES) this.addExit(across(node, link));
  }

  addExit(node: Node): void {
    const pocket = this.around(node);
    if (!pocket) return;
    if (pocket.exitCount == MOST_EXITS) pocket.number = 0;
    else store<Node>(pocket.exitAt(pocket.exitCount++), node);
  }

  /** Takes the steps of a search that went all over a component. */
  add(steps: usize, end: usize): void {
    // Small ones are cheap to find again, so they are only numbered.
    const slot = end - steps < SMALL * STEP_BYTES ? 0 : 1 + (this.largeCount++ % (KEPT - 1));
    const pocket = this.slotOf(slot);
    pocket.number = ++this.added * KEPT + slot;
    pocket.needed = 0;
    this.absorb(pocket, steps, end);
    while (!needOf(nodeOf(steps).state, this.byPoints)) steps += STEP_BYTES;
    this.stranded = nodeOf(steps);
  }

  absorb(pocket: Pocket, steps: usize, end: usize): void {
    for (let step = steps; step < end; step += STEP_BYTES) {
      const other = this.around(nodeOf(step));
      if (other == pocket) continue;
      if (other) other.number = 0;
      store<u32>(this.numberAt(nodeOf(step)), pocket.number);
      pocket.needed += needOf(nodeOf(step).state, this.byPoints);
    }
    pocket.exitCount = 0;
  }

  /**
   * Looks for a pocket among the steps of an unfinished search, and searches on from its exits for as many steps.
   * Returns how many needed nodes are shut in with it, or 0 if that is not settled.
   */
  neededShutIn(steps: usize, limit: usize, visit: u32): i32 {
    let pocket: Pocket | null = null;
    for (let step = limit; !pocket && step > steps;) pocket = this.around(nodeOf((step -= STEP_BYTES)));
    if (!pocket) return 0;
    let end = steps;
    for (let index = 0; index < pocket.exitCount; index++) end = enter(load<Node>(pocket.exitAt(index)), end, visit);
    for (let step = steps; step < end; step += STEP_BYTES) {
      if (step > limit) return 0;
      const node = nodeOf(step);
      for (let link = node.links; isLink(link); link += LINK_BYTES) {
        if (mayJoin(node, link) && this.around(across(node, link)) != pocket)
          end = enter(across(node, link), end, visit);
      }
    }
    this.absorb(pocket, steps, end);
    for (let step = steps; step < end; step += STEP_BYTES) {
      if (needOf(nodeOf(step).state, this.byPoints)) this.stranded = nodeOf(step);
    }
    return pocket.needed;
  }
}

function enter(node: Node, end: usize, visit: u32): usize {
  if (node.visit == visit) return end;
  node.visit = visit;
  store<Node>(end, node);
  return end + STEP_BYTES;
}
