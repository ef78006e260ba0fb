// Runs the constraints of one search: counts and networks here, and any others in the host.

import { changed, startObserving, takeChanges } from "../changes";
import { exhaustive } from "../search/choices";
import { decisions, repairs } from "../search/stats";
import { head, top } from "../trail";
import { cellOf, indexOf } from "../wave";
import { forgetCounters, plantIfDue, reviewCounters, startCounters, updateCounters } from "./counter";
import { forgetHost, hostPlaces, noteForHost, reviewHost } from "./host";
import { firstNetwork, forgetNetworks } from "./network";
import { pave } from "./paving";
import { cellOfPlace, createPlaces, firstPlaceOf, isHole, placeAfter, placeCount, wordAt } from "./places";

/** A search that cuts holes never gives up, so constraints are dropped from it after this many failures. */
const MOST_FAILURES_AMONG_HOLES = 100_000;

let started = false;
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
  forgetHost();
  lastCell = 0;
  tentativeAt = 0;
  cutsHoles = holes;
  failuresLeft = MOST_FAILURES_AMONG_HOLES;
}

function start(): void {
  started = true;
  startCounters();
  for (let place = 0; hostPlaces && place < placeCount; place++) noteForHost(place, wordAt(place));
  for (let network = firstNetwork; network; network = network!.next) network.start();
}

/** Constraints may narrow cells. Returns a cell to repair around, or -1. */
export function review(): i32 {
  const count = takeChanges();
  if (failuresLeft == 0) return -1;
  const starting = !started;
  if (starting) start();
  for (let at = changed, end = changed + (count << 2); at < end; at += 4) {
    for (let place = firstPlaceOf(load<i32>(at)); place >= 0; place = placeAfter(place)) {
      lastCell = load<i32>(at);
      const word = wordAt(place);
      updateCounters(place, word);
      for (let network = firstNetwork; network; network = network!.next) network.update(place, word);
      if (hostPlaces && !starting) noteForHost(place, word);
    }
  }
  let failed = hostPlaces ? reviewHost() : -1;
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
