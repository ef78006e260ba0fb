/** Rows of varying length in one array: row r is `values[starts[r]]` up to `values[starts[r + 1] - 1]`. */
export interface Rows {
  readonly starts: Uint32Array;
  readonly values: Uint16Array;
}

export const rowOf = ({ starts, values }: Rows, row: number): Uint16Array =>
  values.subarray(starts[row], starts[row + 1]);

/** A counting sort: row k gets, in their order, the values whose key is k. Without `values`, it gets their positions. */
export function groupByKey(rowCount: number, keys: ArrayLike<number>, values?: ArrayLike<number>): Rows {
  const starts = new Uint32Array(rowCount + 1);
  for (let i = 0; i < keys.length; i++) starts[keys[i]]++;
  for (let row = 0; row < rowCount; row++) starts[row + 1] += starts[row];
  const sorted = new Uint16Array(keys.length);
  for (let i = keys.length - 1; i >= 0; i--) sorted[--starts[keys[i]]] = values ? values[i] : i;
  return { starts, values: sorted };
}

function grown<Numbers extends Uint16Array | Uint32Array | Int32Array>(old: Numbers, length: number): Numbers {
  const larger = new (old.constructor as new (length: number) => Numbers)(length);
  larger.set(old);
  return larger;
}

/** Numbers the distinct sequences that it is shown, from 0 in the order that they first come. */
export class SequenceTable implements Rows {
  count = 0;
  starts = new Uint32Array(513);
  values = new Uint16Array(4096);
  private hashes = new Int32Array(512);
  /** Open addressing, at most half full. A slot holds a sequence's number plus one. */
  private slots = new Int32Array(1024);
  private readonly bits: number;

  /** It takes no new sequences. They get -1. */
  closed = false;

  /** Every value is below `limit`. */
  constructor(limit = 2 ** 16) {
    this.bits = 32 - Math.clz32((limit - 1) | 1);
  }

  /**
   * The number of the sequence `source[base + offsets[0]]`, `source[base + offsets[1]]`… or -1 if one is negative.
   * It is one function without calls because a small sample is done before the engine would inline any.
   */
  gather(source: ArrayLike<number>, base: number, offsets: Int32Array, length = offsets.length): number {
    const { bits } = this;
    // A sequence that fits in one number is its own hash, and needs no comparing. A negative value fills it with ones.
    const packed = length * bits <= 30;
    let hash = 0;
    if (packed) for (let i = 0; i < length; i++) hash = (hash << bits) | source[base + offsets[i]];
    else {
      for (let i = 0; i < length; i++) {
        const value = source[base + offsets[i]];
        if (value < 0) return -1;
        // No step leaves 31 bits, past which uncompiled code allocates its numbers.
        hash = (((hash & 0xffffff) * 59) ^ (hash >> 11)) + value * 251 + 1;
      }
    }
    if (hash < 0) return -1;
    // This spreads the hash over the slots, and keeps packed ones distinct.
    hash = Math.imul(hash, 0x2c9277b5) & 0x3fffffff;
    hash ^= hash >> 15;

    const { starts, values, slots, hashes } = this;
    const mask = slots.length - 1;
    let slot = hash & mask;
    for (let known; (known = slots[slot] - 1) >= 0; slot = (slot + 1) & mask) {
      const start = starts[known];
      if (hashes[known] !== hash || starts[known + 1] - start !== length) continue;
      let same = packed ? length : 0;
      while (same < length && values[start + same] === source[base + offsets[same]]) same++;
      if (same === length) return known;
    }

    if (this.closed) return -1;
    const number = this.count++;
    const start = starts[number];
    const room = start + length > values.length ? (this.values = grown(values, 2 * (start + length))) : values;
    for (let i = 0; i < length; i++) room[start + i] = source[base + offsets[i]];
    hashes[number] = hash;
    starts[number + 1] = start + length;
    slots[slot] = number + 1;
    if (number + 1 === hashes.length) this.grow();
    return number;
  }

  /** How many values the sequences hold together. */
  get size(): number {
    return this.starts[this.count];
  }

  /** A copy without the spare room. */
  toRows(): Rows {
    return { starts: this.starts.slice(0, this.count + 1), values: this.values.slice(0, this.size) };
  }

  private grow(): void {
    const capacity = 2 * this.count;
    this.starts = grown(this.starts, capacity + 1);
    const hashes = (this.hashes = grown(this.hashes, capacity));
    const slots = (this.slots = new Int32Array(2 * capacity));
    const mask = slots.length - 1;
    for (let known = 0; known < this.count; known++) {
      let slot = hashes[known] & mask;
      while (slots[slot]) slot = (slot + 1) & mask;
      slots[slot] = known + 1;
    }
  }
}
