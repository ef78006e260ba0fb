// How much room each pattern leaves: its weight, times the weight of all the ways to go on from it for a few steps
// on every side (rounds of belief propagation). Rigid patterns, which start structures that are hard to close,
// score low. Where the search keeps failing, it draws by room instead of by weight.

import { lowestPattern, setBytes } from "./bitset";
import { allocate } from "./memory";
import {
  classCount,
  classOf,
  firstClassOf,
  oppositeOf,
  patternCount,
  sideCount,
  sumOverClass,
  weightOf,
} from "./rules";
import { roomSteps } from "./strategy";

/** No side scales a pattern by less than this, so every pattern with a weight keeps a chance. */
const LEAST_OUTLOOK: f64 = 0.001;

/** For each pattern: f64. */
let room: usize = 0;
/** For each class, in the last round and then in this one: f64 weight of the ways to go on, at most 1. */
let outlooks: usize = 0;
/** The steps that `room` looks ahead, or 0 before it is first needed. */
let measuredSteps = 0;
let reached = 0;

export function createRoom(): void {
  room = allocate(patternCount << 3);
  outlooks = allocate(classCount << 4);
  measuredSteps = 0;
}

/** Fills `room` from the last round's outlooks on every side but one. */
function combine(skippedSide: i32): void {
  for (let pattern = 0; pattern < patternCount; pattern++) {
    let product = f64(weightOf(pattern));
    for (let side = 0; side < sideCount; side++) {
      if (side != skippedSide) product *= load<f64>(outlooks + (classOf(pattern, side) << 3));
    }
    store<f64>(room + (pattern << 3), product);
  }
}

function lookOneStepFurther(side: i32, target: usize): void {
  combine(oppositeOf(side));
  const first = firstClassOf(side);
  const end = firstClassOf(side + 1);
  let best = f64.MIN_NORMAL_VALUE;
  for (let index = first; index < end; index++) {
    const sum = sumOverClass(index, room);
    store<f64>(target + (index << 3), sum);
    best = max(best, sum);
  }
  for (let at = target + (first << 3); at < target + (end << 3); at += 8) {
    store<f64>(at, max(LEAST_OUTLOOK, load<f64>(at) / best));
  }
}

function measure(steps: i32): void {
  const next = outlooks + (classCount << 3);
  for (let at = outlooks; at < next; at += 8) store<f64>(at, 1);
  for (let round = 0; round < steps; round++) {
    for (let side = 0; side < sideCount; side++) lookOneStepFurther(side, next);
    memory.copy(outlooks, next, classCount << 3);
  }
  combine(-1);
  measuredSteps = steps;
}

/** Adds up the room of a set's patterns until that passes `limit`, and notes the pattern that it `reached`. */
function sumUpTo(set: usize, limit: f64): f64 {
  let sum: f64 = 0;
  for (let at: usize = 0; at < setBytes; at += 8) {
    for (let word = load<u64>(set + at); word; word &= word - 1) {
      reached = lowestPattern(at, word);
      if ((sum += load<f64>(room + (reached << 3))) > limit) return sum;
    }
  }
  return sum;
}

export function roomOf(pattern: i32): f64 {
  if (roomSteps != measuredSteps) measure(roomSteps);
  return load<f64>(room + (pattern << 3));
}

/** From 31 random bits. Returns -1 if every pattern of the set has weight 0. */
export function drawByRoom(set: usize, random: u32): i32 {
  if (roomSteps != measuredSteps) measure(roomSteps);
  const total = sumUpTo(set, Infinity);
  if (total == 0) return -1;
  sumUpTo(set, (total * random) / 2147483648);
  return reached;
}
