// One cell of the wave. Code names a cell by its address.
//
//   0 u32 slot     where the entropy queue holds it
//   4 u8  bucket   its cached entropy, quantised; see queue.ts
//   5 u8  pending  bit 0 is set while it waits on the trail to spread a change; the rest is its nap, see propagator.ts
//   6 u8  kind     which list of links leads to its neighbours; see links.ts
//   7 u8  marks    the flags below
//   8 the set of patterns that it may still hold
//
// A fixed cell with an empty set is absent: padding, or a hole in the map. Narrowing an empty set changes
// nothing, so the propagator needs no test for the edge of the map.

export const SLOT: usize = 0;
export const BUCKET: usize = 4;
export const PENDING: usize = 5;
export const KIND: usize = 6;
export const MARKS: usize = 7;
export const SET: usize = 8;

/** Repairs leave it alone. */
export const FIXED: u8 = 0x80;
/** The repair under way has reached it. */
export const REACHED: u8 = 0x40;
/** The refill under way may change it. */
export const RELEASED: u8 = 0x20;
/** The map shows more of its window than the corner. */
export const SHOWS_MORE: u8 = 0x10;
/** These bits count the repairs that have cleared it, as far as they can. */
export const DOUBTS: u8 = 0x07;


@inline
export function hasMark(cell: usize, mark: u8): bool {
  return (load<u8>(cell, MARKS) & mark) != 0;
}


@inline
export function setMark(cell: usize, mark: u8, on: bool): void {
  store<u8>(cell, on ? load<u8>(cell, MARKS) | mark : load<u8>(cell, MARKS) & ~mark, MARKS);
}
