// During a refill the wave is a finished map, the incumbent, of which some cells have been released to the search.
// Every other cell is held. Released cells are listed as (u32 cell, u16 the pattern that it had, u16 the one that it has
// once the box is full).

import { firstPattern, sizeOfSet } from "../bitset";
import { DOUBTS, FIXED, hasMark, RELEASED, SET, setMark } from "../cell";
import { CHECKED } from "../checked";
import { allocate } from "../memory";
import { cellCount } from "../wave";

export const RELEASE_BYTES: usize = 8;

export let refilling = false;
/** The released cells have their old patterns again, and only wait to be reviewed. */
export let restored = false;
export let released: usize = 0;
export let releasedEnd: usize = 0;

export function createIncumbent(): void {
  releasedEnd = released = allocate(cellCount * RELEASE_BYTES);
  refilling = restored = false;
}

export function holdAll(): void {
  refilling = true;
}

export function noteRestored(): void {
  restored = true;
}

/** Repairs leave it alone. */
@inline
export function isHeld(cell: usize): bool {
  return hasMark(cell, FIXED) || (refilling && !hasMark(cell, RELEASED));
}

export function release(cell: usize): void {
  if (CHECKED) assert(!hasMark(cell, FIXED), "a fixed cell stays");
  if (!isHeld(cell)) return;
  if (CHECKED) assert(sizeOfSet(cell + SET) == 1, "a held cell has the one pattern that is to be put back");
  setMark(cell, RELEASED, true);
  setMark(cell, DOUBTS, false);
  store<u32>(releasedEnd, cell);
  store<u16>(releasedEnd, firstPattern(cell + SET), 4);
  releasedEnd += RELEASE_BYTES;
}

export function dropIncumbent(): void {
  for (let at = released; at < releasedEnd; at += RELEASE_BYTES) setMark(load<u32>(at), RELEASED, false);
  releasedEnd = released;
  refilling = restored = false;
}
