// Keeps two groups of tiles some steps apart. Each place that is sure to be of one casts a shadow on the places near it,
// from which the other is taken out. The two may be the same.

import { LOCAL, watch } from "../changes";
import { allocate, allocateZeroed } from "../memory";
import { YES } from "../traits";
import { isTile, joinOf, LINK_BYTES, linksAt, moveOf, sideOf } from "./lattice";
import { placeCount, settle, stateAt, tileAt } from "./places";
import { Worklist } from "./worklist";

/** What one group knows of one place. */
@unmanaged
class Spot {
  /** How many sure tiles are too near for the group to lie here. */
  shadows: i32;
  /** 0 unless it is sure to lie here. Among modules its tile must be known too, and then this is that plus 1. */
  sure: i32;
}

export let firstSpacing: Spacing | null = null;

/** Of the walks from a place: i32 places in their order, and for each place the u32 number of the last walk that met it. */
let walked: usize = 0;
let walks: usize = 0;
let walk: u32 = 0;

export function forgetSpacings(): void {
  firstSpacing = null;
}

/** With no `otherTrait`, the group is kept apart from itself. */
export function addSpacing(trait: usize, otherTrait: usize, radius: i32, hasModules: bool): void {
  if (!firstSpacing) {
    walked = allocate(placeCount << 3);
    walks = allocateZeroed(placeCount << 2);
    walk = 0;
  }
  const one = createSpacing(trait, radius, hasModules);
  one.other = otherTrait ? createSpacing(otherTrait, radius, hasModules) : one;
  one.other.other = one;
}

function createSpacing(trait: usize, radius: i32, hasModules: bool): Spacing {
  const spacing = changetype<Spacing>(allocateZeroed(offsetof<Spacing>()));
  spacing.trait = trait;
  spacing.radius = radius;
  spacing.hasModules = hasModules;
  spacing.spots = allocateZeroed(placeCount * offsetof<Spot>());
  spacing.pending = Worklist.create();
  spacing.next = firstSpacing;
  firstSpacing = spacing;
  watch(LOCAL, hasModules ? 0 : trait);
  return spacing;
}

/** Numbers a place as met by this walk, and returns the number that it had. */
@inline
function meet(place: i32): u32 {
  const before = load<u32>(walks + (place << 2));
  store<u32>(walks + (place << 2), walk);
  return before;
}

/** Meets the places of the module that has a tile at one. Each is listed with its tile. */
function meetModule(centre: i32, tile: i32): void {
  meet(centre);
  store<i32>(walked, centre);
  store<i32>(walked, tile, 4);
  for (let at = walked, end = at + 8; at < end; at += 8) {
    for (let link = linksAt(load<i32>(at)); sideOf(link) >= 0; link += LINK_BYTES) {
      const place = load<i32>(at) + moveOf(link);
      const part = joinOf(sideOf(link), load<i32>(at, 4));
      if (!isTile(part) || meet(place) == walk) continue;
      store<i32>(end, place);
      store<i32>((end += 8) - 4, part);
    }
  }
}

/** One of the groups. */
@unmanaged
export class Spacing {
  next: Spacing | null;
  other: Spacing;
  trait: usize;
  radius: i32;
  hasModules: bool;
  spots: usize;
  pending: Worklist;


  @inline
  spotAt(place: i32): Spot {
    return changetype<Spot>(this.spots + place * offsetof<Spot>());
  }


  @inline
  update(place: i32, word: u64): void {
    const spot = this.spotAt(place);
    if (spot.shadows) this.pending.add(place);
    const sure = stateAt(place, word, this.trait) != YES ? 0 : this.hasModules ? tileAt(place) + 1 : 1;
    if (sure == spot.sure) return;
    if (spot.sure) this.cast(place, spot.sure - 1, -1);
    if (sure) this.cast(place, sure - 1, 1);
    spot.sure = sure;
  }

  /** A module casts none on itself. */
  cast(centre: i32, tile: i32, change: i32): void {
    const other = this.other;
    const ownModule = ++walk;
    if (this.hasModules) meetModule(centre, tile);
    walk++;
    meet(centre);
    store<i32>(walked, centre);
    for (let steps = this.radius, at = walked, end = at + 4; steps > 0 && at < end; steps--) {
      for (const ringEnd = end; at < ringEnd; at += 4) {
        const from = load<i32>(at);
        for (let link = linksAt(from); sideOf(link) >= 0; link += LINK_BYTES) {
          const place = from + moveOf(link);
          const metBy = meet(place);
          if (metBy == walk) continue;
          store<i32>((end += 4) - 4, place);
          if (metBy != ownModule && (other.spotAt(place).shadows += change) == 1) other.pending.add(place);
        }
      }
    }
  }

  /** Returns a place where the constraint fails, or -1. */
  @inline
  review(): i32 {
    const pending = this.pending;
    let place = pending.pop();
    while (place >= 0 && (!this.spotAt(place).shadows || settle(place, this.trait, false))) place = pending.pop();
    if (place >= 0) pending.add(place);
    return place;
  }
}
