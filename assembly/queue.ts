// The entropy queue: one unordered array of cells for each bucket of entropy, and a mask of the buckets in use.
// Moving a cell and picking a random one among the lowest both take constant time.
//
// A cell's bucket is refreshed only when its set changes. Cells that the sweep has not reached are dormant:
// they keep their bucket up to date but stay out of the queue.

import { BUCKET, SLOT } from "./cell";
import { CHECKED } from "./checked";
import { allocate } from "./memory";
import { below } from "./random";

/** The bucket of cells with one pattern left. It always counts as in use, and never holds anything. */
export const DECIDED: u32 = 63;
export const DORMANT: u32 = 0x80;
/** Repairs keep the queue to two sectors, and the largest has 128² cells. */
const MOST_QUEUED = 1 << 16;

/** For each bucket: u32 address past its last cell, u32 address of its first. */
const BOUNDS = memory.data((DECIDED + 1) * 8, 64);

let bucketsInUse: u64 = 0;

export function createQueue(cellCount: i32): void {
  // An odd number of cache lines, so that the buckets do not compete for the same ones.
  const bucketBytes = ((min(cellCount, MOST_QUEUED) << 2) + 64) | 127;
  let start = allocate((bucketBytes + 65) * (DECIDED + 1));
  for (let bucket: u32 = 0; bucket <= DECIDED; bucket++, start += bucketBytes + 65) {
    store<u32>(bucket << 3, start, BOUNDS);
    store<u32>(bucket << 3, start, BOUNDS + 4);
  }
  bucketsInUse = u64(1) << DECIDED;
}

export function queuedCount(): i32 {
  let bytes = 0;
  for (let inUse = bucketsInUse; inUse; inUse &= inUse - 1) {
    const bounds = usize(ctz(inUse)) << 3;
    bytes += load<u32>(bounds, BOUNDS) - load<u32>(bounds, BOUNDS + 4);
  }
  return bytes >> 2;
}

/** Returns the bit to set in `bucketsInUse`. */
@inline
function insert(cell: usize, bucket: u32): u64 {
  const slot = load<u32>(bucket << 3, BOUNDS);
  store<u32>(slot, cell);
  store<u32>(cell, slot, SLOT);
  store<u32>(bucket << 3, slot + (u32(bucket != DECIDED) << 2), BOUNDS);
  return u64(1) << bucket;
}

/** Returns the bit to clear in `bucketsInUse`, or 0 if the bucket has more cells. */
@inline
function remove(cell: usize, bucket: u32): u64 {
  const bounds = load<u64>(bucket << 3, BOUNDS) - 4;
  const lastSlot = u32(bounds);
  const last = load<u32>(lastSlot);
  const slot = load<u32>(cell, SLOT);
  if (CHECKED) assert(slot <= lastSlot && load<u32>(slot) == cell, "a cell is in the bucket that it names");
  store<u32>(slot, last);
  store<u32>(last, slot, SLOT);
  store<u64>(bucket << 3, bounds, BOUNDS);
  return u64(lastSlot == u32(bounds >> 32)) << bucket;
}


@inline
export function requeue(cell: usize, bucket: u32): void {
  const old: u32 = load<u8>(cell, BUCKET);
  store<u8>(cell, bucket | (old & DORMANT), BUCKET);
  if (old >= DORMANT) return;
  const emptied = old == DECIDED ? 0 : remove(cell, old);
  const filled = insert(cell, bucket);
  bucketsInUse = (bucketsInUse ^ emptied) | filled;
}

/** For a queued cell. */
@inline
export function markDecided(cell: usize): void {
  const emptied = remove(cell, load<u8>(cell, BUCKET));
  bucketsInUse ^= emptied;
  store<u8>(cell, DECIDED, BUCKET);
}

/** Queues the dormant ones among `count` cells. Most are alike, so the end of their bucket stays in a register. */
@inline
export function wakeRun(cell: usize, count: i32, cellBytes: usize): void {
  const end = cell + count * cellBytes;
  while (cell < end) {
    const state: u32 = load<u8>(cell, BUCKET);
    const bucket = state & DECIDED;
    if (state < DORMANT || bucket == DECIDED) {
      store<u8>(cell, bucket, BUCKET);
      cell += cellBytes;
      continue;
    }
    let slot = load<u32>(bucket << 3, BOUNDS);
    do {
      store<u8>(cell, bucket, BUCKET);
      store<u32>(cell, slot, SLOT);
      store<u32>(slot, cell);
      slot += 4;
    } while ((cell += cellBytes) < end && load<u8>(cell, BUCKET) == state);
    store<u32>(bucket << 3, slot, BOUNDS);
    bucketsInUse |= u64(1) << bucket;
  }
}


@inline
export function isQueueEmpty(): bool {
  return bucketsInUse == u64(1) << DECIDED;
}

/** False if the cell was dormant already. */
export function sleep(cell: usize): bool {
  const bucket: u32 = load<u8>(cell, BUCKET);
  if (bucket < DECIDED) markDecided(cell);
  store<u8>(cell, bucket | DORMANT, BUCKET);
  return bucket < DORMANT;
}


@inline
export function isDecided(cell: usize): bool {
  return (load<u8>(cell, BUCKET) & DECIDED) == DECIDED;
}

/** A random cell of the lowest entropy, or 0 if the queue is empty. It stays queued. */
@inline
export function lowestCell(random: u32): usize {
  const bucket = u32(ctz(bucketsInUse));
  if (bucket == DECIDED) return 0;
  const bounds = load<u64>(bucket << 3, BOUNDS);
  const first = u32(bounds >> 32);
  return load<u32>(first + (below(random, u32(bounds) - first) & ~3));
}
