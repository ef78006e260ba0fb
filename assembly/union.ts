// Unites what the members of a set allow on each side. Up to a size of rule set, each pattern has its supports
// written out in a row, and a union is a few vector operations for each member. Larger ones go through the classes.

import { clearWords, isWithin, isWord, lowestPattern, setBytes } from "./bitset";
import { allocate, allocateZeroed } from "./memory";
import { applyClass, classOf, everything, patternCount, sideCount, supportBytes, weightTermsOf } from "./rules";

const MOST_ROW_BYTES: usize = 1024;

/** Every pattern has a neighbour on every side, so a blank wave needs no propagation. */
export let supportsItself = false;
/** The patterns of the set that was listed last, as u32. */
export let members: usize = 0;
let membersEnd: usize = 0;
/** 0 where the rule set is too large for them. */
export let supportRows: usize = 0;

export function createUnions(): void {
  members = allocate(patternCount << 2);
  supportRows = supportBytes <= MOST_ROW_BYTES ? allocateZeroed(patternCount * supportBytes) : 0;
  const supports = allocateZeroed(supportBytes);
  for (let pattern = 0; pattern < patternCount; pattern++) {
    addSupports(supports, pattern);
    if (supportRows) addSupports(supportRows + pattern * supportBytes, pattern);
  }
  supportsItself = true;
  for (let side = 0; side < sideCount; side++) supportsItself &= isWithin(everything, supports + side * setBytes);
}

function addSupports(supports: usize, pattern: i32): void {
  for (let side = 0; side < sideCount; side++) applyClass(supports, classOf(pattern, side), true);
}

/** Up to this many members, uniting their supports is cheaper than counting them. A benchmark defines ASC_UNITE_ALL to show it. */
@inline
export function mostUnited(): i32 {
  if (isDefined(ASC_UNITE_ALL)) return patternCount;
  return supportRows ? 64 : 16;
}

/** Lists the members of a set, and returns the sums of their weight terms. */
@inline
export function listMembers(set: usize): v128 {
  let sums = i64x2.splat(0);
  let end = members;
  for (let at: usize = 0, bytes = setBytes; at < bytes; at += 8) {
    for (let word = load<u64>(set + at); word; word &= word - 1, end += 4) {
      const pattern = lowestPattern(at, word);
      store<u32>(end, pattern);
      sums = i64x2.add(sums, weightTermsOf(pattern));
    }
  }
  membersEnd = end;
  return sums;
}


@inline
export function memberCount(): i32 {
  return i32(membersEnd - members) >> 2;
}

/** Writes, for each side, every pattern that one of the listed members allows there. */
@inline
export function uniteMembers<Width>(supports: usize): void {
  const bytes = supportBytes;
  const end = membersEnd;
  if (!supportRows) {
    clearWords(supports, bytes);
    for (let member = members; member < end; member += 4) addSupports(supports, load<u32>(member));
    return;
  }
  const narrow = isWord<Width>();
  for (let at: usize = 0; at < bytes; at += narrow ? 32 : 64) {
    const column = supportRows + at;
    let first = i64x2.splat(0);
    let second = first;
    let third = first;
    let fourth = first;
    for (let member = members; member < end; member += 4) {
      const row = column + load<u32>(member) * bytes;
      if (!isWord<Width>()) {
        fourth = v128.or(fourth, load<v128>(row, 48));
        third = v128.or(third, load<v128>(row, 32));
      }
      second = v128.or(second, load<v128>(row, 16));
      first = v128.or(first, load<v128>(row));
    }
    store<v128>(supports + at, first);
    store<v128>(supports + at, second, 16);
    if (narrow) continue;
    store<v128>(supports + at, third, 32);
    store<v128>(supports + at, fourth, 48);
  }
}
