// What the search has done so far. Budgets count these, never time.

export let decisions: f64 = 0;
export let contradictions: f64 = 0;
export let repairs: f64 = 0;
/** Before the next pause, in bytes of trail, which follow time closely enough over all set sizes. */
export let workLeft = 0;
/** All that was allowed so far. Less `workLeft`, it is the work done. */
let workAllowed: f64 = 0;
/** The cell of the latest contradiction. */
export let trouble: i32 = 0;
/** How large the latest repair was; see trouble.ts. */
export let repairLevel = 0;

export function resetStats(): void {
  decisions = contradictions = repairs = workAllowed = 0;
  repairLevel = workLeft = 0;
}


@inline
export function countDecisions(count: i32): void {
  decisions += count;
}

export function allowWork(bytes: i32): void {
  workAllowed += bytes - workLeft;
  workLeft = bytes;
}

export function workDone(): f64 {
  return workAllowed - workLeft;
}


@inline
export function countWork(bytes: usize): void {
  workLeft -= bytes;
}

export function countContradiction(cell: i32): void {
  contradictions++;
  trouble = cell;
}

export function countRepair(level: i32): void {
  repairs++;
  repairLevel = level;
}
