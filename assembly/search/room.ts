// How much room each pattern leaves: its weight, times the weight of all the ways to go on from it for a few steps
// on every side (rounds of belief propagation). Rigid patterns, which start structures that are hard to close,
// score low. A cautious search draws by room instead of by weight.

import { allocate } from "../memory";
import {
  classCount,
  classOf,
  firstClassOf,
  oppositeOf,
  patternCount,
  sideCount,
  sumOverClass,
  exactWeightOf,
} from "../rules";

/** Hard sets finish about as often from 2 steps to 40. */
const STEPS = 4;
/** No side scales a pattern by less than this, so every pattern with a weight keeps a chance. */
const LEAST_OUTLOOK: f64 = 0.001;

/** For each pattern: f64. */
let room: usize = 0;
/** For each class, in the last round and then in this one: f64 weight of the ways to go on, at most 1. */
let outlooks: usize = 0;
let measured = false;

export function createRoom(): void {
  room = allocate(patternCount << 3);
  outlooks = allocate(classCount << 4);
  measured = false;
}

/** Fills `room` from the last round's outlooks on every side but one. */
function combine(skippedSide: i32): void {
  for (let pattern = 0; pattern < patternCount; pattern++) {
    let product = exactWeightOf(pattern);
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

function measure(): void {
  const next = outlooks + (classCount << 3);
  for (let at = outlooks; at < next; at += 8) store<f64>(at, 1);
  for (let round = 0; round < STEPS; round++) {
    for (let side = 0; side < sideCount; side++) lookOneStepFurther(side, next);
    memory.copy(outlooks, next, classCount << 3);
  }
  combine(-1);
  measured = true;
}


@inline
export function roomOf(pattern: i32): f64 {
  if (!measured) measure();
  return load<f64>(room + (pattern << 3));
}
