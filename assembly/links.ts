// Who is next to whom. A list of links is pairs of (i32 distance to the neighbour in bytes, i32 offset of that
// side's set in a row of supports), ended by a negative offset.
//
// Grid cells of one kind share a list. A kind says which wrapping edges the cell lies on, and its row's parity.
// On a graph every node has a list of its own.

import { setBytes } from "./bitset";
import { KIND } from "./cell";
import { allocate } from "./memory";
import { sideCount } from "./rules";
import { cellBytes, depth, firstCell, layerBytes, rowBytes, rows, width } from "./wave";

export const LINK_BYTES: usize = 8;
/** North, east, south and west at fixed distances. The propagator has these four written out. */
export const PLAIN_KIND: u32 = 0;
const GRAPH_KIND: u32 = 255;
const GRID_KINDS = 129;
const MOST_GRID_SIDES = 8;
const LIST_BYTES: usize = (MOST_GRID_SIDES + 1) * LINK_BYTES;

export const WRAP_X = 1;
export const WRAP_Y = 2;
export const WRAP_Z = 4;

/** The host writes here, for even then odd rows, for each of 8 sides: i8 dx, dy, dz and a spare byte. */
export const STEPS = memory.data(2 * MOST_GRID_SIDES * 4);
const LISTS = memory.data((GRID_KINDS + 1) * i32(LIST_BYTES), 8);
const BUILT = memory.data(GRID_KINDS + 1);

/** The distance to the cell in the south, which is in the row before if the wave is held upside down. */
export let southBytes: usize = 0;
export let southward = 1;
export let wraps = 0;
let plain = false;
/** For each node of a graph: u32 address of its list. */
let nodeLists: usize = 0;

export function linkGrid(wrapping: i32, square: bool, northward: bool): void {
  southward = northward ? -1 : 1;
  southBytes = southward * rowBytes;
  wraps = wrapping;
  plain = square;
  nodeLists = 0;
  memory.fill(BUILT, 0, GRID_KINDS + 1);
}

/** Reads u32 `starts` for each node and one more, and u32 pairs of (neighbour, side). */
export function linkGraph(starts: usize, edges: usize): void {
  nodeLists = allocate(width << 2);
  let link = allocate((width + load<u32>(starts + (width << 2))) * LINK_BYTES);
  for (let node = 0; node < width; node++) {
    store<u32>(nodeLists + (node << 2), link);
    const first = load<i32>(starts + (node << 2));
    const end = load<i32>(starts + (node << 2), 4);
    for (let edge = edges + (first << 3); edge < edges + (end << 3); edge += 8) {
      link = writeLink(link, (load<i32>(edge) - node) * i32(cellBytes), load<i32>(edge, 4));
    }
    link = writeLink(link, 0, -1);
  }
}

function writeLink(link: usize, distance: i32, side: i32): usize {
  store<i32>(link, distance);
  store<i32>(link, side * i32(setBytes), 4);
  return link + LINK_BYTES;
}


@inline
export function linksOf(cell: usize): usize {
  const kind: u32 = load<u8>(cell, KIND);
  if (kind != GRAPH_KIND) return LISTS + kind * LIST_BYTES;
  return load<u32>(nodeLists + (((cell - firstCell) / cellBytes) << 2));
}


@inline
export function isLink(link: usize): bool {
  return load<i32>(link, 4) >= 0;
}


@inline
function edgesOf(position: i32, length: i32): i32 {
  return i32(position == 0) | (i32(position == length - 1) << 1);
}

/** Padding ends x and y where they do not wrap. Layers have none, so the edges of z always count. */
export function kindAt(x: i32, y: i32, z: i32): u32 {
  if (nodeLists) return GRAPH_KIND;
  const edges = (wraps & WRAP_X ? edgesOf(x, width) : 0) | (wraps & WRAP_Y ? edgesOf(y, rows) << 2 : 0);
  const kind = plain ? edges : 1 + (edges | (edgesOf(z, depth) << 4) | ((y & 1) << 6));
  if (!load<bool>(BUILT + kind)) buildList(kind, x, y, z);
  return kind;
}


@inline
function wrappedMove(position: i32, move: i32, length: i32, wrapping: bool): i32 {
  return wrapping ? ((position + move + length) % length) - position : move;
}

function buildList(kind: u32, x: i32, y: i32, z: i32): void {
  store<bool>(BUILT + kind, true);
  let link = LISTS + kind * LIST_BYTES;
  for (let side = 0; side < sideCount; side++) {
    const step = STEPS + (((y & 1) * MOST_GRID_SIDES + side) << 2);
    const dx = wrappedMove(x, load<i8>(step), width, (wraps & WRAP_X) != 0);
    const dy = wrappedMove(y, southward * load<i8>(step, 1), rows, (wraps & WRAP_Y) != 0);
    const dz = wrappedMove(z, load<i8>(step, 2), depth, (wraps & WRAP_Z) != 0);
    if (u32(z + dz) >= u32(depth)) continue;
    link = writeLink(link, dx * i32(cellBytes) + dy * i32(rowBytes) + dz * i32(layerBytes), side);
  }
  writeLink(link, 0, -1);
}
