// A bump allocator. Memory holds the rules and their caches, then one wave and its search, then the constraints on
// the rows of that wave. Each part is dropped by rewinding to the end of the one before. Nothing else is freed.

const CACHE_LINE: usize = 64;
const PAGE_BITS: usize = 16;

let used: usize = 0;
let endOfRules: usize = 0;
let endOfSearch: usize = 0;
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

export function markEndOfSearch(): void {
  endOfSearch = used;
}

export function rewindToSearch(): void {
  used = endOfSearch;
}

export function allocate(bytes: usize): usize {
  return allocateAligned(bytes, CACHE_LINE);
}

export function allocateAligned(bytes: usize, alignment: usize): usize {
  const start = (used + alignment - 1) & ~(alignment - 1);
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
