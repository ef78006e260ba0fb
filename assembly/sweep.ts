// The sweep wakes the wave one sector at a time: west to east, then upward, then south. The search picks cells
// by entropy among those awake, so the sector's size runs from classic minimum entropy down to scanline order.
//
// Cells behind the sweep that go dormant again, as after a large repair, are swept first, in a detour.

import { isQueueEmpty, lowestCell, sleep, wakeRun } from "./queue";
import { below, nextRandom } from "./random";
import { refilling } from "./search/incumbent";
import { cellAt, cellBytes, depth, rows, width, xOf, yOf } from "./wave";

/** A pass over the columns `left` to `right` of every layer. x, y and z are the corner of its next sector. */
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

const LARGEST_CUBE = 16;
/** Smaller sectors leave no trace. */
const LEAST_SLANTED = 16;
const MOST_BEYOND = 48;
/** Rows at the end of a band that must stay undecided, so that those which follow can still fit on. */
const KEPT_OPEN = 16;

let sectorWidth = 0;
let sectorRows = 0;
let sectorDepth = 0;
let slants = false;
/** How many rows the last sector reached past its strip, at its east side. */
let lastOverhang = 0;
/** Cells that the main pass has opened in this search. */
export let sweptCells: i64 = 0;

export function beginSweep(): void {
  sweptCells = lastOverhang = 0;
  sweepRows(0, 0);
}

export function sweepRows(from: i32, to: i32): void {
  assert(0 <= from && from <= to && to <= rows, "the sweep stays in the wave");
  main.right = width;
  main.bottom = to;
  main.x = main.z = detour.y = detour.bottom = 0;
  main.y = from;
}

/** Makes a cell dormant, and has the detour come by it. */
export function sweepAgain(cell: usize): void {
  if (!sleep(cell)) return;
  const x = xOf(cell);
  const y = yOf(cell);
  const fresh = detour.y >= detour.bottom;
  detour.x = detour.left = fresh ? x : min(detour.left, x);
  detour.right = fresh ? x + 1 : max(detour.right, x + 1);
  detour.y = fresh ? y : min(detour.y, y);
  detour.bottom = fresh ? y + 1 : max(detour.bottom, y + 1);
  detour.z = 0;
}

/** A flat map with few rows gets longer sectors, so that they hold as many cells. */
export function sizeSectors(side: i32, slanted: bool): void {
  slants = slanted && side >= LEAST_SLANTED && depth == 1;
  sectorRows = min(side, depth > 1 ? LARGEST_CUBE : rows);
  sectorWidth = depth > 1 ? sectorRows : (side * side) / sectorRows;
  sectorDepth = min(depth, sectorRows);
  for (let cell = lowestCell(0); cell; cell = lowestCell(0)) sweepAgain(cell);
  // The strip starts over at its new height.
  main.x = main.z = 0;
  if (detour.y >= detour.bottom) return;
  main.y = min(main.y, detour.y);
  detour.y = detour.bottom;
}


@inline
export function sectorCells(): i32 {
  return sectorWidth * sectorRows * sectorDepth;
}

/** The first cell of the rows that must stay undecided. */
@inline
export function endOfReach(): usize {
  return cellAt(0, max((main.bottom + rows + 1) >> 1, rows - KEPT_OPEN), 0);
}

export function sweepEnd(): i32 {
  return main.bottom;
}

/** How far the sweep has come, not counting the sector that it is in. */
export function sweptRows(): f64 {
  return max(0, main.y + (min(sectorRows, main.bottom - main.y) * f64(main.x - sectorWidth)) / width);
}

/** Moves a sector's east and south sides outward, to lines that slant at random. Straight ones would show as a grid. */
function wakeBeyond(west: i32, north: i32, east: i32, south: i32): void {
  // A refill could not put back the undecided rows ahead of a band.
  const room = min(MOST_BEYOND, (refilling ? main.bottom : yOf(endOfReach())) - south);
  if (east == width && room <= 0) return;
  const most = min(MOST_BEYOND, sectorRows);
  const atNorth: i32 = below(nextRandom(), most);
  const atSouth: i32 = below(nextRandom(), most);
  for (let y = north; y < south && east < width; y++) {
    const length = atNorth + ((atSouth - atNorth) * (y - north)) / (south - north);
    wakeRun(cellAt(east, y, 0), min(length, width - east), cellBytes);
  }
  if (room <= 0) return;
  const atEast: i32 = below(nextRandom(), min(room, most));
  const atWest = west ? min(room, lastOverhang) : atEast;
  lastOverhang = atEast;
  for (let row = 0; row < max(atWest, atEast); row++) {
    const cut = row < min(atWest, atEast) ? 0 : ((row - min(atWest, atEast)) * (east - west)) / abs(atWest - atEast);
    wakeRun(cellAt(atWest < atEast ? west + cut : west, south + row, 0), east - west - cut, cellBytes);
  }
}

/** Wakes the next sector that has an undecided cell. False at the end. */
export function openSector(): bool {
  while (isQueueEmpty()) {
    const pass = detour.y < detour.bottom ? detour : main;
    const x = pass.x;
    const y = pass.y;
    const z = pass.z;
    if (y >= pass.bottom) return false;
    const columns = min(sectorWidth, pass.right - x);
    const lastRow = min(y + sectorRows, pass.bottom);
    const lastLayer = min(z + sectorDepth, depth);
    for (let row = y; row < lastRow; row++) {
      for (let layer = z; layer < lastLayer; layer++) {
        wakeRun(cellAt(x, row, layer), columns, cellBytes);
      }
    }
    if (slants && (pass == main || refilling)) wakeBeyond(x, y, x + columns, lastRow);
    if (pass == main) sweptCells += columns * (lastRow - y) * (lastLayer - z);
    if ((pass.x = x + columns) < pass.right) continue;
    pass.x = pass.left;
    if ((pass.z = lastLayer) < depth) continue;
    pass.z = 0;
    pass.y = lastRow;
  }
  return true;
}
