// Runs the constraints of one search: counts and networks here, and any others in the host.

import { changed, startObserving, takeChanges } from "../changes";
import { allocate } from "../memory";
import { exhaustive } from "../search/choices";
import { decisions, repairs } from "../search/stats";
import { head, top } from "../trail";
import { cellOf, indexOf } from "../wave";
import { forgetCounters, plantIfDue, reviewCounters, startCounters, updateCounters } from "./counter";
import { firstNetwork, forgetNetworks } from "./network";
import { pave } from "./paving";
import { cellOfPlace, createPlaces, firstPlaceOf, isHole, placeAfter, wordAt } from "./places";

/** Gets `count` i32 places that may have changed. Returns a place where a constraint fails, or -1. */
@external("host", "review")
declare function hostReview(places: usize, count: i32): i32;

/** A search that cuts holes never gives up, so constraints are dropped from it after this many failures. */
const MOST_FAILURES_AMONG_HOLES = 100_000;

let started = false;
/** Room for the host's list, or 0 if it has no constraints. */
let hostPlaces: usize = 0;
let lastCell = 0;
/** One tentative change at most follows each decision. */
let tentativeAt: f64 = 0;
let cutsHoles = false;
let failuresLeft = 0;

export function createBoard(places: i32, holes: bool): void {
  createPlaces(places);
  startObserving();
  forgetCounters();
  forgetNetworks();
  started = false;
  hostPlaces = 0;
  lastCell = 0;
  tentativeAt = 0;
  cutsHoles = holes;
  failuresLeft = MOST_FAILURES_AMONG_HOLES;
}

export function tellHost(places: i32): void {
  hostPlaces = allocate(places << 2);
}

function start(): void {
  started = true;
  startCounters();
  for (let network = firstNetwork; network; network = network!.next) network.start();
}

/** Constraints may narrow cells. Returns a cell to repair around, or -1. */
export function review(): i32 {
  const count = takeChanges();
  if (failuresLeft == 0) return -1;
  if (!started) start();
  let told = 0;
  for (let at = changed, end = changed + (count << 2); at < end; at += 4) {
    for (let place = firstPlaceOf(load<i32>(at)); place >= 0; place = placeAfter(place)) {
      lastCell = load<i32>(at);
      const word = wordAt(place);
      updateCounters(place, word);
      for (let network = firstNetwork; network; network = network!.next) network.update(place, word);
      if (hostPlaces) store<i32>(hostPlaces + (told++ << 2), place);
    }
  }
  let failed = hostPlaces ? hostReview(hostPlaces, told) : -1;
  if (failed < 0) failed = reviewCounters();
  for (let network = firstNetwork; network && failed < 0; network = network!.next) failed = network.review();
  if (failed >= 0) return cellToRepair(failed);
  if (head == top && decisions > tentativeAt && !exhaustive && tryTentative()) tentativeAt = decisions;
  return -1;
}

function tryTentative(): bool {
  if (plantIfDue()) return true;
  for (let network = firstNetwork; network; network = network!.next) {
    if (network.reach.stranded && pave(network)) return true;
  }
  return false;
}

/** A repair cannot start in a hole, so the latest change stands in for one. */
function cellToRepair(place: i32): i32 {
  const cell = cellOfPlace(place);
  if (cutsHoles) failuresLeft--;
  if (!isHole(cell) || (!cutsHoles && decisions + repairs == 0)) return indexOf(cell);
  if (!cutsHoles || !isHole(cellOf(lastCell))) return lastCell;
  failuresLeft = 0;
  return -1;
}
