// Tells the host's constraints which places have changed, and makes no call while there is nothing to tell.

import { LOCAL, watch } from "../changes";
import { allocate } from "../memory";
import { YES } from "../traits";
import { placeCount, stateAt, wordAt } from "./places";

/** Gets `count` i32 places that may have changed. Returns a place where a constraint fails, or -1. */
@external("host", "review")
declare function hostReview(places: usize, count: i32): i32;

/** The list, or 0 if the host has no constraints. */
export let hostPlaces: usize = 0;
let told = 0;
let traits: usize = 0;
let traitsEnd: usize = 0;
/** It needs no call until something changes: there is none, or it watches traits and found no fault. */
export let hostIsContent = true;

export function forgetHost(): void {
  hostPlaces = told = 0;
  hostIsContent = true;
}

/** Takes the traits that it watches, as u32. With none, every change is told. */
export function tellHost(watched: usize, count: i32): void {
  hostPlaces = allocate((placeCount + 1) << 2);
  traits = watched;
  traitsEnd = watched + (count << 2);
  hostIsContent = false;
  if (!count) watch(LOCAL, 0);
  for (let at = traits; at < traitsEnd; at += 4) watch(LOCAL, load<u32>(at));
}

/** Lists the places that are sure of a watched trait from the start, or else all. */
export function startHost(): void {
  for (let place = 0; hostPlaces && place < placeCount; place++) {
    let found = traits == traitsEnd;
    for (let at = traits; at < traitsEnd; at += 4) found |= stateAt(place, wordAt(place), load<u32>(at)) == YES;
    if (found) noteForHost(place);
  }
}

/** At most once for each place between two reviews. */
@inline
export function noteForHost(place: i32): void {
  store<i32>(hostPlaces + (told++ << 2), place);
}

/** Returns a place where one of the host's constraints fails, or -1. */
@inline
export function reviewHost(): i32 {
  if (hostIsContent && !told) return -1;
  const failed = hostReview(hostPlaces, told);
  told = 0;
  hostIsContent = failed < 0 && traits < traitsEnd;
  return failed;
}
