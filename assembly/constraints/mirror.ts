// Keeps each place the mirror image of the one opposite: a tile that is decided on one side is copied to the other.

import { KERNEL, watch } from "../changes";
import { allocate, allocateZeroed } from "../memory";
import { repairs } from "../search/stats";
import { windowSize } from "../traits";
import { placeCount, reopenPlace, settle, settleTile, tileAt, tileOfWord, UNDECIDED, wordAt } from "./places";
import { Worklist } from "./worklist";

/** With both axes mirrored, a repair takes two rounds to reach all four copies. */
const REOPENING_ROUNDS = 2;

export let firstMirror: Mirror | null = null;

export function forgetMirrors(): void {
  firstMirror = null;
}

/** Reads an i32 for each place, the one opposite or -1, and a u16 for each tile, its image. `sided` are those that differ from theirs. */
export function addMirror(opposites: usize, images: usize, tileCount: i32, sided: usize): void {
  const mirror = changetype<Mirror>(allocateZeroed(offsetof<Mirror>()));
  mirror.opposites = opposites;
  mirror.images = images;
  mirror.tileCount = tileCount;
  mirror.sided = sided;
  mirror.pending = Worklist.create();
  mirror.tiles = allocate(placeCount << 2);
  for (let place = 0; place < placeCount; place++) mirror.update(place, wordAt(place));
  mirror.next = firstMirror;
  firstMirror = mirror;
  watch(KERNEL, 0);
}


@unmanaged
export class Mirror {
  next: Mirror | null;
  opposites: usize;
  images: usize;
  tileCount: i32;
  sided: usize;
  pending: Worklist;
  /** For each place: i32 what `tileAt` gave when it last changed. */
  tiles: usize;
  repairsSeen: f64;
  roundsLeft: i32;


  @inline
  update(place: i32, word: u64): void {
    store<i32>(this.tiles + (place << 2), word && windowSize == 1 ? tileOfWord(word) : tileAt(place));
    this.pending.add(place);
  }


  @inline
  opposite(place: i32): i32 {
    return load<i32>(this.opposites + (place << 2));
  }


  @inline
  imageOf(tile: i32): i32 {
    return load<u16>(this.images + (tile << 1));
  }

  /** Returns a place where the constraint fails, or -1. */
  review(): i32 {
    if (repairs > this.repairsSeen) this.roundsLeft = REOPENING_ROUNDS;
    this.repairsSeen = repairs;
    if (this.roundsLeft-- > 0 && this.reopenImages()) return -1;
    this.roundsLeft = 0;
    const pending = this.pending;
    let place = pending.pop();
    while (place >= 0 && this.holds(place)) place = pending.pop();
    if (place >= 0) pending.add(place);
    return place;
  }

  /** What a repair has cleared would at once be copied back from the other side, so that is cleared too. */
  reopenImages(): bool {
    let found = false;
    for (let at = this.pending.first; at < this.pending.end; at += 4) {
      const other = this.opposite(load<i32>(at));
      if (other < 0 || tileAt(load<i32>(at)) != UNDECIDED || u32(tileAt(other)) >= u32(this.tileCount)) continue;
      found |= reopenPlace(other);
    }
    return found;
  }


  @inline
  holds(place: i32): bool {
    const other = this.opposite(place);
    if (other < 0) return true;
    if (other == place) return settle(place, this.sided, false);
    const tile = load<i32>(this.tiles + (place << 2));
    const otherTile = load<i32>(this.tiles + (other << 2));
    // A hole or a blank fits anything.
    if (max(u32(tile + 1), u32(otherTile + 1)) > u32(this.tileCount)) return true;
    if (tile == UNDECIDED) return otherTile == UNDECIDED || settleTile(place, this.imageOf(otherTile));
    if (otherTile == UNDECIDED) return settleTile(other, this.imageOf(tile));
    return this.imageOf(tile) == otherTile && this.imageOf(otherTile) == tile;
  }
}
