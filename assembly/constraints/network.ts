// One `connected` constraint: its nodes, and the rules that they are held to.

import { KERNEL, watch } from "../changes";
import { allocateZeroed } from "../memory";
import { NO, OPEN, YES } from "../traits";
import { Forest } from "./forest";
import { across, END, isLink, LINK_BYTES, MAY_BITS, mayJoin, Node, NODE_BITS, POINT } from "./node";
import { placeCount, settle, stateAt, wordAt } from "./places";
import { Reach } from "./reach";

const BY_POINTS = 1;
const NO_LOOPS = 2;
const NO_DEAD_ENDS = 4;
const NORTHWARD = 8;

export let firstNetwork: Network | null = null;

export function forgetNetworks(): void {
  firstNetwork = null;
}

/** Reads u32 traits as node.ts orders them, and for each place the i32 number of its first link. */
export function addNetwork(
  traits: usize,
  traitCount: i32,
  rules: i32,
  firstLinks: usize,
  links: usize,
  width: i32,
  height: i32,
): void {
  const network = changetype<Network>(allocateZeroed(offsetof<Network>()));
  network.nodes = allocateZeroed(placeCount << NODE_BITS);
  network.traits = traits;
  network.traitCount = traitCount;
  network.noDeadEnds = (rules & NO_DEAD_ENDS) != 0;
  network.pending = END;
  network.reach = Reach.create(network.nodes, load<u32>(traits), (rules & BY_POINTS) != 0);
  if (rules & NO_LOOPS) network.forest = Forest.create(network.nodes);
  for (let place = 0, z = placeCount / (width * height); z > 0; z--) {
    for (let y = height; y > 0; y--) {
      for (let x = width; x > 0; x--, place++) {
        const node = network.nodeAt(place);
        node.links = links + load<i32>(firstLinks + (place << 2)) * LINK_BYTES;
        node.height = rules & BY_POINTS ? Infinity : x + (rules & NORTHWARD ? height - y : y) + z;
      }
    }
  }
  for (let trait = 0; trait < traitCount; trait++) watch(KERNEL, load<u32>(traits + (trait << 2)));
  network.next = firstNetwork;
  firstNetwork = network;
}

/** For the network that was added last. */
export function addPoint(place: i32): void {
  const network = changetype<Network>(firstNetwork);
  network.reach.needed += i32(network.nodeAt(place).state == 0);
  network.nodeAt(place).state = POINT;
}


@unmanaged
export class Network {
  next: Network | null;
  nodes: usize;
  traits: usize;
  traitCount: i32;
  reach: Reach;
  forest: Forest | null;
  noDeadEnds: bool;
  /** The nodes that are yet to be checked for loops and dead ends. */
  pending: usize;


  @inline
  nodeAt(place: i32): Node {
    return changetype<Node>(this.nodes + (place << NODE_BITS));
  }

  start(): void {
    for (let place = 0; place < placeCount; place++) this.update(place, wordAt(place));
  }


  @inline
  recheck(node: Node): void {
    if (node.nextPending) return;
    node.nextPending = this.pending;
    this.pending = changetype<usize>(node);
  }

  update(place: i32, word: u64): void {
    const node = this.nodeAt(place);
    const before = node.state;
    let after = before & POINT;
    for (let trait = 0; trait < this.traitCount; trait++) {
      after |= stateAt(place, word, load<u32>(this.traits + (trait << 2))) << (trait << 1);
    }
    if (after == before) return;
    node.state = after;
    this.reach.changed(node, before);
    const forest = this.forest;
    if (forest && after & ~before) forest.prune(node);
    if (forest || this.noDeadEnds) this.recheck(node);
    if (!this.noDeadEnds || !(before & ~after & MAY_BITS)) return;
    for (let link = node.links; isLink(link); link += LINK_BYTES) this.recheck(across(node, link));
  }

  /** Returns a place where the constraint fails, or -1. */
  review(): i32 {
    const forest = this.forest;
    while (this.pending != END) {
      const node = changetype<Node>(this.pending);
      if (this.noDeadEnds && !this.leadsOn(node)) return this.reach.placeOf(node);
      if (forest && !(node.state & NO) && !forest.grow(node)) return this.reach.placeOf(node);
      this.pending = node.nextPending;
      node.nextPending = 0;
    }
    const cutOff = this.reach.review();
    return cutOff ? this.reach.placeOf(cutOff) : -1;
  }

  /** False if the node is sure to be a dead end. A path with just two ways left must take both. */
  leadsOn(node: Node): bool {
    const state = node.state & OPEN;
    if (state == NO || node.state & POINT) return true;
    let first = node;
    let second = node;
    for (let link = node.links; isLink(link); link += LINK_BYTES) {
      const next = across(node, link);
      if (next == node || next == first || next == second || !mayJoin(node, link)) continue;
      if (second != node) return true;
      second = first;
      first = next;
    }
    const path = load<u32>(this.traits);
    if (second == node) return settle(this.reach.placeOf(node), path, false);
    return (
      state != YES || (settle(this.reach.placeOf(first), path, true) && settle(this.reach.placeOf(second), path, true))
    );
  }
}
