// A bump allocator. Memory holds the rules and their caches first, then one wave and its search,
// so a new solve rewinds to the end of the rules and new rules rewind to the start. Nothing is freed.

const CACHE_LINE: usize = 64;
const PAGE_BITS: usize = 16;

let used: usize = 0;
let endOfRules: usize = 0;
/** Memory from here on was never handed out, so it is still zero. */
let untouched: usize = 0;

export function rewindAll(): void {
  used = __heap_base;
}

export function markEndOfRules(): void {
  endOfRules = used;
}

export function rewindToRules(): void {
  used = endOfRules;
}

export function allocate(bytes: usize): usize {
  const start = (used + CACHE_LINE - 1) & ~(CACHE_LINE - 1);
  used = start + bytes;
  untouched = max(untouched, used);
  const missingPages = i32(used >> PAGE_BITS) + 1 - memory.size();
  if (missingPages > 0 && memory.grow(missingPages) < 0) unreachable();
  return start;
}

export function allocateZeroed(bytes: usize): usize {
  const dirtyEnd = untouched;
  const start = allocate(bytes);
  if (start < dirtyEnd) memory.fill(start, 0, min(bytes, dirtyEnd - start));
  return start;
}
