// Tells the host's constraints which places have changed. Where all of them watch traits, it leaves out the places
// that have merely lost those, which most do, and makes no call while there is nothing to tell.

import { allocate, allocateZeroed } from "../memory";
import { NO, OPEN, placeCount, stateAt } from "./places";

/** Gets `count` i32 places that may have changed. Returns a place where a constraint fails, or -1. */
@external("host", "review")
declare function hostReview(places: usize, count: i32): i32;

/** The list, or 0 if the host has no constraints. */
export let hostPlaces: usize = 0;
let told = 0;
let traits: usize = 0;
let traitsEnd: usize = 0;
/** For each place: u32, with two bits for each trait, which are its state as of the last look, inverted. */
let states: usize = 0;
/** The last call found no fault. */
let content = false;

export function forgetHost(): void {
  hostPlaces = 0;
}

/** Takes up to 16 traits, as u32. With none, every change is told. */
export function tellHost(watched: usize, count: i32): void {
  hostPlaces = allocate((placeCount + 1) << 2);
  states = count ? allocateZeroed(placeCount << 2) : 0;
  traits = watched;
  traitsEnd = watched + (count << 2);
  told = 0;
  content = false;
}


@inline
function matters(place: i32, word: u64): bool {
  const before = ~load<u32>(states + (place << 2));
  let after = before;
  let found = false;
  for (let at = traits, shift: u32 = 0; at < traitsEnd; at += 4, shift += 2) {
    const old = (before >> shift) & OPEN;
    const state = stateAt(place, word, load<u32>(at));
    found |= (state != old) & !((old == OPEN) & (state == NO));
    after ^= (state ^ old) << shift;
  }
  store<u32>(states + (place << 2), ~after);
  return found;
}

/** At most once for each place between two reviews. */
@inline
export function noteForHost(place: i32, word: u64): void {
  store<i32>(hostPlaces + (told << 2), place);
  told += i32(!states || matters(place, word));
}

/** Returns a place where one of the host's constraints fails, or -1. */
@inline
export function reviewHost(): i32 {
  if (states && content && !told) return -1;
  const failed = hostReview(hostPlaces, told);
  told = 0;
  content = failed < 0;
  return failed;
}
