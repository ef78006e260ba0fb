// A place as a node in a graph of paths, whose nodes and links are each sure, possible or gone.
//
// A state holds two bits for each trait: being a path, and then joining on each side, where paths join by edge.
// A list of links is records of (i32 distance to the neighbour in bytes, u8 position in the state of this side's trait,
// u8 that of the neighbour's facing side, i16 0), ended by one whose last number is -1.

import { OPEN, YES } from "../traits";

export const LINK_BYTES: usize = 8;
export const NODE_BITS: usize = 5;
/** The low bit of every trait. */
export const MAY_BITS: u32 = 0x15555555;
/** In a state: it is one of the given points. */
export const POINT: u32 = 1 << 30;
/** Ends a list of nodes. A node that is on none has 0. */
export const END: usize = 1;


@unmanaged
export class Node {
  /** See reach.ts. */
  height: f64;
  up: usize;
  visit: u32;
  state: u32;
  links: usize;
  nextOrphan: usize;
  nextPending: usize;
}


@inline
export function isLink(link: usize): bool {
  return load<i32>(link, 4) >= 0;
}


@inline
export function across(node: Node, link: usize): Node {
  return changetype<Node>(changetype<usize>(node) + load<i32>(link));
}


@inline
export function mayJoin(node: Node, link: usize): bool {
  return bool((node.state >> load<u8>(link, 4)) & (across(node, link).state >> load<u8>(link, 5)) & YES);
}


@inline
export function joins(node: Node, link: usize): bool {
  return (((node.state >> load<u8>(link, 4)) | (across(node, link).state >> load<u8>(link, 5))) & 3) == YES;
}

/** 1 if a node in this state must be joined to the others. */
@inline
export function needOf(state: u32, byPoints: bool): i32 {
  return i32(byPoints ? (state & POINT) != 0 : (state & OPEN) == YES);
}

/** A step of a search: u32 node, u32 the step before, u32 the link from there. */
export const STEP_BYTES: usize = 12;


@inline
export function nodeOf(step: usize): Node {
  return load<Node>(step);
}

/** Whether the bits that a node's state has lost take one of its links away. */
@inline
export function closes(lost: u32, link: usize): bool {
  return bool((lost >> load<u8>(link, 4)) & YES);
}
