// The sweep wakes the wave one window at a time: west to east, then upward, then south. The search picks cells
// by entropy among those awake, so the window's size runs from classic minimum entropy down to scanline order.

import { emptyQueue, isDecided, wake } from "./queue";
import { cellAt, cellBytes, depth, firstCell, rowBytes, width } from "./wave";

let windowWidth = 0;
let windowRows = 0;
let windowDepth = 0;
/** The corner of the next window. */
let x = 0;
let y = 0;
let z = 0;
let endRow = 0;

export function sweepRows(from: i32, to: i32): void {
  x = z = 0;
  y = from;
  endRow = to;
}

export function sizeWindows(columns: i32, rows: i32, layers: i32): void {
  if (columns == windowWidth && rows == windowRows && layers == windowDepth) return;
  windowWidth = columns;
  windowRows = rows;
  windowDepth = layers;
  const first = emptyQueue();
  if (first != usize.MAX_VALUE) y = min(y, i32((first - firstCell) / rowBytes));
  x = z = 0;
}

/** How far the sweep has come, not counting the window that it is in. */
export function sweptRows(): f64 {
  return max(0, y + (min(windowRows, endRow - y) * f64(x)) / width - (f64(windowRows) * windowWidth) / width);
}

/** Wakes the next window that has an undecided cell. False at the end. */
export function openWindow(): bool {
  let decided = true;
  while (decided && y < endRow) {
    const lineBytes = min(windowWidth, width - x) * cellBytes;
    const lastRow = min(y + windowRows, endRow);
    const lastLayer = min(z + windowDepth, depth);
    for (let row = y; row < lastRow; row++) {
      for (let layer = z; layer < lastLayer; layer++) {
        for (let cell = cellAt(x, row, layer), end = cell + lineBytes; cell < end; cell += cellBytes) {
          wake(cell);
          decided &= isDecided(cell);
        }
      }
    }
    if ((x += windowWidth) < width) continue;
    x = 0;
    if ((z = lastLayer) < depth) continue;
    z = 0;
    y = lastRow;
  }
  return !decided;
}
