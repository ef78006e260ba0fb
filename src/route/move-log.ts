/** The moves that a search has made, kept so as to go back along them. */
export class MoveLog {
  /** For each state, its first pair. A pair holds where a move comes from, and the next pair of that state or 0. */
  private readonly firsts: Int32Array;
  private readonly pairs = [0];

  constructor(states: number) {
    this.firsts = new Int32Array(states);
  }

  readonly add = (from: number, to: number): void => {
    this.firsts[to] = this.pairs.push(from, this.firsts[to]) - 2;
  };

  /** Flags the states that lead to some others, by moves that count. */
  leadingTo(ends: readonly number[], counts?: (from: number, to: number) => boolean): Uint8Array {
    const { firsts, pairs } = this;
    const flags = new Uint8Array(firsts.length);
    const queue = [...ends];
    for (const end of ends) flags[end] = 1;
    for (const to of queue) {
      for (let pair = firsts[to]; pair > 0; pair = pairs[pair + 1]) {
        const from = pairs[pair];
        if (flags[from] || (counts && !counts(from, to))) continue;
        flags[from] = 1;
        queue.push(from);
      }
    }
    return flags;
  }
}
