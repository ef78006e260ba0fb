// The sweep wakes the wave one window at a time: west to east, then upward, then south. The search picks cells
// by entropy among those awake, so the window's size runs from classic minimum entropy down to scanline order.
//
// Cells behind the sweep that go dormant again, as after a large repair, are swept first, in a detour.

import { isQueueEmpty, lowestCell, sleep, wakeRun } from "./queue";
import { cellAt, cellBytes, depth, width, xOf, yOf } from "./wave";

/** A pass over the columns `left` to `right` of every layer. x, y and z are the corner of its next window. */
@unmanaged
class Pass {
  left: i32 = 0;
  right: i32 = 0;
  bottom: i32 = 0;
  x: i32 = 0;
  y: i32 = 0;
  z: i32 = 0;
}

const main = changetype<Pass>(memory.data(offsetof<Pass>()));
const detour = changetype<Pass>(memory.data(offsetof<Pass>()));

let windowWidth = 0;
let windowRows = 0;
let windowDepth = 0;
/** Cells that the main pass has opened in this search. */
export let sweptCells: i64 = 0;

/** Passes count their columns from the east. */
let westward = false;

export function beginSweep(toWest: bool): void {
  sweptCells = 0;
  westward = toWest;
  sweepRows(0, 0);
}

export function sweepRows(from: i32, to: i32): void {
  main.right = width;
  main.bottom = to;
  main.x = main.z = detour.y = detour.bottom = 0;
  main.y = from;
}

/** Makes a cell dormant, and has the detour come by it. */
export function sweepAgain(cell: usize): void {
  if (!sleep(cell)) return;
  const x = westward ? width - 1 - xOf(cell) : xOf(cell);
  const y = yOf(cell);
  const fresh = detour.y >= detour.bottom;
  detour.x = detour.left = fresh ? x : min(detour.left, x);
  detour.right = fresh ? x + 1 : max(detour.right, x + 1);
  detour.y = fresh ? y : min(detour.y, y);
  detour.bottom = fresh ? y + 1 : max(detour.bottom, y + 1);
  detour.z = 0;
}

export function sizeWindows(columns: i32, rowCount: i32, layers: i32): void {
  windowWidth = columns;
  windowRows = rowCount;
  windowDepth = layers;
  for (let cell = lowestCell(0); cell; cell = lowestCell(0)) sweepAgain(cell);
  // The strip starts over at its new height.
  main.x = main.z = 0;
  if (detour.y >= detour.bottom) return;
  main.y = min(main.y, detour.y);
  detour.y = detour.bottom;
}


@inline
export function windowCells(): i32 {
  return windowWidth * windowRows * windowDepth;
}

/** How far the sweep has come, not counting the window that it is in. */
export function sweptRows(): f64 {
  return max(0, main.y + (min(windowRows, main.bottom - main.y) * f64(main.x - windowWidth)) / width);
}

/** Wakes the next window that has an undecided cell. False at the end. */
export function openWindow(): bool {
  while (isQueueEmpty()) {
    const pass = detour.y < detour.bottom ? detour : main;
    const x = pass.x;
    const y = pass.y;
    const z = pass.z;
    if (y >= pass.bottom) return false;
    const columns = min(windowWidth, pass.right - x);
    const lastRow = min(y + windowRows, pass.bottom);
    const lastLayer = min(z + windowDepth, depth);
    for (let row = y; row < lastRow; row++) {
      for (let layer = z; layer < lastLayer; layer++) {
        wakeRun(cellAt(westward ? width - x - columns : x, row, layer), columns, cellBytes);
      }
    }
    if (pass == main) sweptCells += columns * (lastRow - y) * (lastLayer - z);
    if ((pass.x = x + columns) < pass.right) continue;
    pass.x = pass.left;
    if ((pass.z = lastLayer) < depth) continue;
    pass.z = 0;
    pass.y = lastRow;
  }
  return true;
}
