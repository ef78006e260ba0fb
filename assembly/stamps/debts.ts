// What the map owes the examples. For each cell that is filled, it comes to owe the pattern at the next place of that
// cell's level, and pays with the pattern that the cell has. Debts are bounded, so that one which cannot be paid is not
// felt for ever.
//
// Where a pattern is weighed up, a cell of it pays less, so that more are needed. Cells under a quota keep debts
// of their own, so that the rest of the map does not make up for them.

import { logOf } from "../math";
import { allocate, allocateZeroed } from "../memory";
import { below, nextRandom } from "../random";
import { exactWeightOf, patternCount } from "../rules";
import { Leaning, leaningsAt } from "../search/leanings";
import { hitsOf } from "../traits";
import { cellCount, depth } from "../wave";
import { lengthOf, levelCount, patternAt, placeIn } from "./example";
import { quotas } from "./quotas";
import { isForeign } from "./samples";

/** Debts are measured against the chance variation of a pattern's count in the wave, or in so many cells of each layer. */
const MOST_CELLS = 4096;
const LEAST_CELLS = 512;
/** A cell costs 1 at a surplus of so many standard deviations. A stricter count spoils the fit between stamps. */
const DEVIATIONS: f32 = 3;
/** In one layer. A building has many, and its debt must outlast it, or else the next one comes at once. */
const MOST_COST: f32 = 2.5;
/** In nats: the most that a leaning adds to a cost, which stands in for a factor of 0, and to the worth of a cell. */
const MOST_LEANING: f64 = 12;
const MOST_WORTH: f32 = 16;
/** A rare pattern has to bring its surroundings with it, so a leaning pulls on it in step with its rarity, from 1 in 4 on. */
const PULL: f32 = 0.25;
const MOST_PULL: f32 = 64;
/** So many places are passed over in search of one of the sample that is due. */
const MOST_FOREIGN = 64;


@unmanaged
class Account {
  /** Below 0 while the pattern is owed. */
  surplus: f32;
  weighedSurplus: f32;
  /** What one cell adds to that. */
  rate: f32;
  pull: f32;
  /** Its weight, against its share of the examples. That is 1 unless the weights were changed. */
  gain: f32;
  /** How many cells one counts as, for that gain. */
  worth: f32;
  /** What the leanings at the latest stamp add to a cell's cost. */
  leaning: f32;
}

let accounts: usize = 0;
let mostCost: f32 = 0;
let leaned = false;
/** Some leaning makes a pattern cheaper. */
export let favours = false;
let gainsFavour = false;
/** For each level: i32 how far along its list the debts have come. */
let turns: usize = 0;
/** The cell that paid last: how many cells it counted as, and whether it is under a quota. */
let paidWorth: f32 = 0;
let paidWeighed = false;

export function createDebts(): void {
  accounts = allocateZeroed(patternCount * offsetof<Account>());
  mostCost = MOST_COST * sqrt(f32(depth));
  leaned = true;
  gainsFavour = false;
  const cells = f64(max(LEAST_CELLS, min(MOST_CELLS * depth, cellCount)));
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
    accountOf(pattern).worth = gain > 0 ? min(MOST_WORTH, f32(1) / accountOf(pattern).gain) : 1;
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

function lean(account: Account, factor: f64): void {
  account.leaning += f32(max(-MOST_LEANING, min(MOST_LEANING, -logOf(factor)))) * account.pull;
}

/** Takes up the leanings at a cell that no quota prices: those of counts, and factors of 0. */
export function priceLeanings(index: i32): void {
  for (let pattern = 0; leaned && pattern < patternCount; pattern++) {
    const account = accountOf(pattern);
    account.leaning = 0;
    if (account.gain != 1) lean(account, account.gain);
  }
  leaned = false;
  favours = gainsFavour;
  for (let layer = leaningsAt(index); layer; layer = layer!.below) {
    const leaning = changetype<Leaning>(layer.owner);
    const factor = leaning.factorAt(index);
    if (factor == 1 || (leaning.quota && factor > 0)) continue;
    leaned = true;
    favours |= factor > 1;
    for (let pattern = 0; pattern < patternCount; pattern++) {
      for (let hits = hitsOf(leaning.trait, pattern); hits > 0; hits--) lean(accountOf(pattern), factor);
    }
  }
}


@inline
export function costOfPattern(pattern: i32): f32 {
  return accountOf(pattern).surplus + accountOf(pattern).leaning;
}

/** What a cell costs more under a quota. */
@inline
export function extraIfWeighed(pattern: i32): f32 {
  return accountOf(pattern).weighedSurplus - accountOf(pattern).surplus;
}


@inline
function add(account: Account, cells: f32): void {
  const before = paidWeighed ? account.weighedSurplus : account.surplus;
  const after = max(-mostCost, min(mostCost, before + cells * account.rate));
  if (paidWeighed) account.weighedSurplus = after;
  else account.surplus = after;
}

/** A cell of a pattern that weighs twice as much counts as half a cell, so that twice as many are needed. */
@inline
function worthOf(weight: f64): f32 {
  return f32(max<f64>(1e-9, min<f64>(MOST_WORTH, 1 / weight)));
}

/** With -1 cells, takes a payment back. Returns how many cells this one counts as, or 0 if it is not weighed. */
function payQuotas(index: i32, level: i32, pattern: i32, cells: f32): f32 {
  let weight: f64 = 1;
  let weighed = false;
  for (let layer = leaningsAt(index); layer; layer = layer!.below) {
    const leaning = changetype<Leaning>(layer.owner);
    const factor = leaning.quotaFactorAt(index);
    if (factor == 1) continue;
    weighed = true;
    if (factor > 0 && leaning.quota!.has(pattern)) weight *= factor;
  }
  if (!weighed) return 0;
  for (let layer = leaningsAt(index); layer; layer = layer!.below) {
    const leaning = changetype<Leaning>(layer.owner);
    const factor = leaning.quotaFactorAt(index);
    if (factor == 1 || factor == 0) continue;
    // Each quota sees the map as it would be without the other factors, so that factors multiply.
    const others = leaning.quota!.has(pattern) ? weight / factor : weight;
    leaning.quota!.pay(level, factor, pattern, cells * max(f32(1) / MOST_WORTH, worthOf(others)));
  }
  return worthOf(weight);
}

/** With -1, takes a payment back. */
@inline
export function pay(index: i32, level: i32, pattern: i32, cells: f32): void {
  const worth = quotas ? payQuotas(index, level, pattern, cells) : 0;
  paidWeighed = worth > 0;
  paidWorth = accountOf(pattern).worth * (paidWeighed ? worth : 1);
  add(accountOf(pattern), cells * paidWorth);
}

/** Owes as much as a cell has just paid. */
@inline
export function oweNext(level: i32): void {
  const length = lengthOf(patternCount + level);
  if (length == 0) return;
  let turn = load<i32>(turns + (level << 2));
  let place: i32;
  let tries = min(length, MOST_FOREIGN);
  do {
    place = placeIn(patternCount + level, turn);
    turn = turn + 1 < length ? turn + 1 : 0;
  } while (isForeign(place) && --tries > 0);
  store<i32>(turns + (level << 2), turn);
  add(accountOf(patternAt(place)), -paidWorth);
}
