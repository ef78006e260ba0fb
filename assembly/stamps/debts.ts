// What the map owes the examples. For each cell that is filled, it comes to owe the pattern at the next place of that
// cell's level, and pays with the pattern that the cell has. Debts are bounded, so that one which cannot be paid is not
// felt for ever.
//
// Where a pattern is weighed up, a cell of it pays less, so that more are needed. That makes the shares follow the factor.

import { logOf } from "../math";
import { allocate, allocateZeroed } from "../memory";
import { below, nextRandom } from "../random";
import { exactWeightOf, patternCount } from "../rules";
import { Leaning, leaningsAt } from "../search/leanings";
import { hitsOf } from "../traits";
import { cellCount } from "../wave";
import { lengthOf, levelCount, patternAt, placeIn } from "./example";

/** Debts are measured against the chance variation of a pattern's count in the wave, or in so many of its cells. */
const MOST_CELLS = 4096;
const LEAST_CELLS = 512;
/** A cell costs 1 at a surplus of so many standard deviations. A stricter count spoils the fit between stamps. */
const DEVIATIONS: f32 = 3;
const MOST_COST: f32 = 2.5;
/** In nats: the most that a leaning adds to a cost, which stands in for a factor of 0, and to the worth of a cell. */
const MOST_LEANING: f64 = 12;
const MOST_WORTH: f32 = 16;
/** A rare pattern has to bring its surroundings with it, so a leaning pulls on it in step with its rarity, from 1 in 4 on. */
const PULL: f32 = 0.25;
const MOST_PULL: f32 = 64;


@unmanaged
class Account {
  /** Below 0 while the pattern is owed. */
  surplus: f32;
  /** What one cell adds to that. */
  rate: f32;
  pull: f32;
  /** Its weight, against its share of the examples. That is 1 unless the weights were changed. */
  gain: f32;
  /** Under the leanings at the latest stamp: what they add to a cell's cost, and how many cells one counts as. */
  leaning: f32;
  worth: f32;
}

let accounts: usize = 0;
let leaned = false;
/** Some leaning makes a pattern cheaper. */
export let favours = false;
let gainsFavour = false;
/** For each level: i32 how far along its list the debts have come. */
let turns: usize = 0;

export function createDebts(): void {
  accounts = allocateZeroed(patternCount * offsetof<Account>());
  leaned = true;
  gainsFavour = false;
  const cells = f64(max(LEAST_CELLS, min(MOST_CELLS, cellCount)));
  let places: f64 = 0;
  let weight: f64 = 0;
  for (let pattern = 0; pattern < patternCount; pattern++) {
    places += lengthOf(pattern);
    weight += exactWeightOf(pattern);
  }
  for (let pattern = 0; pattern < patternCount; pattern++) {
    const share = f64(lengthOf(pattern)) / places;
    const gain = share > 0 && weight > 0 ? f32(exactWeightOf(pattern) / weight / share) : f32(1);
    accountOf(pattern).rate = 1 / (DEVIATIONS * sqrt(f32(share * cells) + 3));
    accountOf(pattern).pull = max<f32>(1, min(MOST_PULL, PULL / f32(share)));
    accountOf(pattern).gain = abs(gain - 1) < 0.01 ? 1 : gain;
    gainsFavour |= accountOf(pattern).gain > 1;
  }
  turns = allocate(levelCount << 2);
  for (let level = 0; level < levelCount; level++) {
    store<i32>(turns + (level << 2), below(nextRandom(), lengthOf(patternCount + level)));
  }
}


@inline
function accountOf(pattern: i32): Account {
  return changetype<Account>(accounts + pattern * offsetof<Account>());
}

/** A count steers by its own tally, so it changes costs alone. */
function lean(account: Account, factor: f64, ofCount: bool): void {
  account.leaning += f32(max(-MOST_LEANING, min(MOST_LEANING, -logOf(factor)))) * account.pull;
  if (!ofCount && factor > 0) account.worth = min(MOST_WORTH, f32(account.worth / factor));
}

/** Takes up the leanings at a cell. */
export function priceLeanings(index: i32): void {
  for (let pattern = 0; leaned && pattern < patternCount; pattern++) {
    const account = accountOf(pattern);
    account.leaning = 0;
    account.worth = 1;
    if (account.gain != 1) lean(account, account.gain, false);
  }
  leaned = false;
  favours = gainsFavour;
  for (let layer = leaningsAt(index); layer; layer = layer!.below) {
    const leaning = changetype<Leaning>(layer.owner);
    const factor = leaning.factorAt(index);
    if (factor == 1) continue;
    leaned = true;
    favours |= factor > 1;
    for (let pattern = 0; pattern < patternCount; pattern++) {
      for (let hits = hitsOf(leaning.trait, pattern); hits > 0; hits--)
        lean(accountOf(pattern), factor, leaning.insists);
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
