import type { Exports } from "./exports.js";

/** How often each pattern is in some finished rows, against how often it is due. Refills favour those that are too rare. */
export class Census {
  /** Those that wish for one pattern do not count. */
  readonly cells: number;

  constructor(
    private readonly wasm: Exports,
    private readonly rows: number,
  ) {
    this.cells = wasm.countUses(rows);
  }

  /** What is due follows the weights alone until this takes in the wishes and leanings too. */
  heedGuides(): void {
    this.wasm.sampleDues(this.rows);
  }

  /** In nats. It is about 0 if the uses are as they are due. */
  get unevenness(): number {
    return this.wasm.unevenness();
  }

  /** Counts the refill under way in or, with -1, out again. */
  exchange(direction: 1 | -1): void {
    this.wasm.exchangeUses(direction);
  }
}
