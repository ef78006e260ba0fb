import { knob } from "./knobs";
import { patternCount } from "./rules";
import { sizeWindows } from "./sweep";
import { cellBytes, depth, rows } from "./wave";

export let wakeLimit = 0;
export let patience: i64 = 0;
let lazyLimit = 0;
let carefulDecisions = 0;

export function beginStrategy(side: i32, adapt: bool, eager: bool, patiencePops: f64): void {
  lazyLimit = wakeLimit = eager ? patternCount : max(knob(2), patternCount / knob(1));
  carefulDecisions = 0;
  patience = i64(patiencePops) * cellBytes;
  const layers = min(depth, min(side, 16));
  const windowRows = depth > 1 ? min(side, 16) : side;
  sizeWindows(depth > 1 ? windowRows : (side * side) / min(rows, side), windowRows, layers);
}


@inline
export function noteDecision(): void {
  if (carefulDecisions > 0 && --carefulDecisions == 0) wakeLimit = lazyLimit;
}

export function noteRepair(size: i32, heat: i32): void {
  if (heat < knob(5)) return;
  wakeLimit = patternCount;
  carefulDecisions = max(carefulDecisions, (size * knob(6)) / 8 + 1);
}

export function repairRadius(heat: i32): i32 {
  return knob(7) + (heat * knob(8)) / 8;
}
