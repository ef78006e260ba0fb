// What the map owes the examples. For each cell that is filled, it comes to owe the pattern at the next place of that
// cell's level, and pays with the pattern that the cell has. Debts are bounded, so that one which cannot be paid is not
// felt for ever.
//
// Where a pattern is weighed up, a cell of it pays less, so that more are needed. That makes the shares follow the factor.

import { allocate, allocateZeroed } from "../memory";
import { below, nextRandom } from "../random";
import { patternCount } from "../rules";
import { Leaning, leaningsAt } from "../search/leanings";
import { hitsOf } from "../traits";
import { lengthOf, levelCount, patternAt, placeIn } from "./example";

/** Debts are measured against the chance variation of a pattern's count in a map of this many cells. */
const TYPICAL_CELLS: f32 = 4096;
/** A cell costs 1 at a surplus of so many standard deviations. A stricter count spoils the fit between stamps. */
const DEVIATIONS: f32 = 3;
const MOST_COST: f32 = 2.5;
/** In nats: the most that a leaning adds to a cost, which stands in for a factor of 0, and to the worth of a cell. */
const MOST_LEANING: f64 = 12;
const MOST_WORTH: f32 = 16;
/** A rare pattern has to bring its surroundings with it, so a leaning pulls on it in step with its rarity, from 1 in 4 on. */
const PULL: f32 = (DEVIATIONS * DEVIATIONS * TYPICAL_CELLS) / 4;
const MOST_PULL: f32 = 64;


@unmanaged
class Account {
  /** Below 0 while the pattern is owed. */
  surplus: f32;
  /** What one cell adds to that. */
  rate: f32;
  /** Under the leanings at the latest stamp: what they add to a cell's cost, and how many cells one counts as. */
  leaning: f32;
  worth: f32;
}

let accounts: usize = 0;
let leaned = false;
/** Some leaning makes a pattern cheaper. */
export let favours = false;
/** For each level: i32 how far along its list the debts have come. */
let turns: usize = 0;

export function createDebts(): void {
  accounts = allocateZeroed(patternCount << 4);
  leaned = true;
  let total: f32 = 0;
  for (let pattern = 0; pattern < patternCount; pattern++) total += f32(lengthOf(pattern));
  for (let pattern = 0; pattern < patternCount; pattern++) {
    const expected = (f32(lengthOf(pattern)) / total) * TYPICAL_CELLS;
    accountOf(pattern).rate = 1 / (DEVIATIONS * sqrt(expected + 3));
  }
  turns = allocate(levelCount << 2);
  for (let level = 0; level < levelCount; level++) {
    store<i32>(turns + (level << 2), below(nextRandom(), lengthOf(patternCount + level)));
  }
}


@inline
function accountOf(pattern: i32): Account {
  return changetype<Account>(accounts + (pattern << 4));
}

/** Takes up the leanings at a cell. A count steers by its own tally, so it changes costs alone. */
export function priceLeanings(index: i32): void {
  for (let pattern = 0; leaned && pattern < patternCount; pattern++) {
    accountOf(pattern).leaning = 0;
    accountOf(pattern).worth = 1;
  }
  leaned = favours = false;
  for (let layer = leaningsAt(index); layer; layer = layer!.below) {
    const leaning = changetype<Leaning>(layer.owner);
    const factor = leaning.factorAt(index);
    if (factor == 1) continue;
    leaned = true;
    favours |= factor > 1;
    const cost = f32(max(-MOST_LEANING, min(MOST_LEANING, -Math.log(factor))));
    const worth = leaning.insists || factor == 0 ? f32(1) : f32(1 / factor);
    for (let pattern = 0; pattern < patternCount; pattern++) {
      const account = accountOf(pattern);
      const pull = max<f32>(1, min(MOST_PULL, PULL * account.rate * account.rate));
      for (let hits = hitsOf(leaning.trait, pattern); hits > 0; hits--) {
        account.leaning += cost * pull;
        account.worth = min(MOST_WORTH, account.worth * worth);
      }
    }
  }
}


@inline
export function costOfPattern(pattern: i32): f32 {
  return accountOf(pattern).surplus + accountOf(pattern).leaning;
}


@inline
function add(account: Account, cells: f32): void {
  account.surplus = max(-MOST_COST, min(MOST_COST, account.surplus + cells * account.rate));
}

/** With -1, takes a payment back. */
@inline
export function pay(pattern: i32, cells: f32): void {
  add(accountOf(pattern), cells * accountOf(pattern).worth);
}

/** Owes as much as a cell has just paid with this pattern. */
@inline
export function oweNext(level: i32, paidWith: i32): void {
  const length = lengthOf(patternCount + level);
  if (length == 0) return;
  const turn = load<i32>(turns + (level << 2));
  store<i32>(turns + (level << 2), turn + 1 < length ? turn + 1 : 0);
  add(accountOf(patternAt(placeIn(patternCount + level, turn))), -accountOf(paidWith).worth);
}
