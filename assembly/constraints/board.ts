// Runs the constraints of one search: counts, networks, mirrors, spacings and limits on runs here, and any others in
// the host.
//
// Where there are only counts, and no further decision can break one, it rests until the wave is full. It then counts
// again, since repairs may have taken decisions back.

import { hasMark, SHOWS_MORE } from "../cell";
import {
  changed,
  changedCount,
  LOCAL,
  pressing,
  setObserving,
  startObserving,
  takeChanges,
  takeListeners,
} from "../changes";
import { exhaustive } from "../search/choices";
import { decisions, repairs } from "../search/stats";
import { head, top } from "../trail";
import { YES } from "../traits";
import { cellOf, indexOf } from "../wave";
import {
  restCounters,
  recount,
  forgetCounters,
  lossesTolerated,
  plantIfDue,
  reviewCounters,
  startCounters,
  updateCounters,
} from "./counter";
import { forgetHost, hostIsContent, hostPlaces, noteForHost, reviewHost, startHost } from "./host";
import { firstMirror, forgetMirrors } from "./mirror";
import { firstNetwork, forgetNetworks } from "./network";
import { pave } from "./paving";
import {
  cellOfPlace,
  createPlaces,
  firstPlaceOf,
  givenTileAt,
  isHole,
  placeAfter,
  placeCount,
  stateAt,
  wordAt,
  wordOf,
} from "./places";
import { firstRunLimit, forgetRunLimits } from "./run-limit";
import { firstSpacing, forgetSpacings } from "./spacing";

/** A search that cuts holes never gives up, so constraints are dropped from it after this many failures. */
const MOST_FAILURES_AMONG_HOLES = 100_000;

/** It rests once at most, so that refills do not each pay for a count of the whole map. */
const enum Rest {
  Allowed,
  Now,
  Over,
}

let started = false;
let rest = Rest.Over;
let lastCell = 0;
/** One tentative change at most follows each decision. */
let tentativeAt: f64 = 0;
/** The next review can wait for so many losses of a trait, if nothing else changes. -1 if it cannot wait at all. */
let tolerated = -1;
let cutsHoles = false;
let failuresLeft = 0;

export function createBoard(places: i32, lineLength: i32, given: usize, holes: bool): void {
  createPlaces(places, lineLength, given);
  startObserving();
  forgetCounters();
  forgetNetworks();
  forgetMirrors();
  forgetSpacings();
  forgetRunLimits();
  tolerated = -1;
  started = false;
  rest = exhaustive ? Rest.Over : Rest.Allowed;
  forgetHost();
  lastCell = 0;
  tentativeAt = 0;
  cutsHoles = holes;
  failuresLeft = MOST_FAILURES_AMONG_HOLES;
}

export function dropBoard(): void {
  rest = Rest.Over;
  setObserving(false);
}

/** Call when the wave is full. True if a review must follow. */
export function endRest(): bool {
  if (rest != Rest.Now) return false;
  rest = Rest.Over;
  setObserving(true);
  recount();
  return true;
}


@inline
function hasLocals(): bool {
  return firstSpacing != null || firstRunLimit != null;
}

function start(): void {
  started = true;
  startCounters();
  startHost();
  for (let place = 0; hasLocals() && place < placeCount; place++) {
    const word = wordAt(place);
    for (let spacing = firstSpacing; spacing; spacing = spacing!.next) spacing.update(place, word);
    for (let limit = firstRunLimit; limit; limit = limit!.next) {
      if (stateAt(place, word, limit.trait) == YES) limit.update(place, word);
    }
  }
  for (let network = firstNetwork; network; network = network!.next) network.start();
}


@inline
export function isReviewDue(): bool {
  return (pressing != 0) | (changedCount > tolerated);
}

/** Constraints may narrow cells. Returns a cell to repair around, or -1. */
export function review(): i32 {
  const starting = !started;
  if (starting) start();
  for (let at = changed, end = changed + (takeChanges() << 2); at < end; at += 4) {
    const index = load<i32>(at);
    const tells = takeListeners(index) & LOCAL && !starting;
    const cell = cellOf(index);
    const showsMore = hasMark(cell, SHOWS_MORE);
    const word = wordOf(cell);
    for (let place = failuresLeft ? firstPlaceOf(index) : -1; place >= 0; place = showsMore ? placeAfter(place) : -1) {
      if (givenTileAt(place) >= 0) continue;
      lastCell = index;
      updateCounters(place, word);
      for (let network = firstNetwork; network; network = network!.next) network.update(place, word);
      for (let mirror = firstMirror; mirror; mirror = mirror!.next) mirror.update(place, word);
      if (!tells) continue;
      for (let spacing = firstSpacing; spacing; spacing = spacing!.next) spacing.update(place, word);
      for (let limit = firstRunLimit; limit; limit = limit!.next) limit.update(place, word);
      if (hostPlaces) noteForHost(place);
    }
  }
  tolerated = -1;
  if (failuresLeft == 0) return -1;
  let failed = reviewHost();
  for (let spacing = firstSpacing; spacing && failed < 0; spacing = spacing!.next) failed = spacing.review();
  for (let limit = firstRunLimit; limit && failed < 0; limit = limit!.next) failed = limit.review();
  for (let mirror = firstMirror; mirror && failed < 0; mirror = mirror!.next) failed = mirror.review();
  if (failed < 0) failed = reviewCounters();
  for (let network = firstNetwork; network && failed < 0; network = network!.next) failed = network.review();
  if (failed >= 0) return cellToRepair(failed);
  if (head == top && decisions > tentativeAt && !exhaustive && tryTentative()) tentativeAt = decisions;
  else if (hostIsContent && !firstNetwork && !firstMirror) {
    tolerated = lossesTolerated();
    if (rest == Rest.Allowed && !hostPlaces && !hasLocals() && restCounters()) beginRest();
  }
  return -1;
}

function beginRest(): void {
  rest = Rest.Now;
  setObserving(false);
}

function tryTentative(): bool {
  if (plantIfDue()) return true;
  for (let network = firstNetwork; network; network = network!.next) {
    if (network.reach.stranded && pave(network)) return true;
  }
  return false;
}

/** A repair cannot start in a hole, so the latest change that was heard stands in for one. */
function cellToRepair(place: i32): i32 {
  const cell = cellOfPlace(place);
  if (cutsHoles) failuresLeft--;
  if (!isHole(cell) || (!cutsHoles && decisions + repairs == 0)) return indexOf(cell);
  if (!cutsHoles || !isHole(cellOf(lastCell))) return lastCell;
  failuresLeft = 0;
  return -1;
}
