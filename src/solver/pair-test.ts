import type { Cells } from "../model/map.js";
import type { SideRules } from "../model/model.js";
import { allows } from "../model/rules.js";

/** For more tiles than these bits can number, a table of all pairs costs more than it saves. */
const MOST_TILE_BITS = 9;

/** Passes over pairs of bytes that are known to fit, four at a time. */
function skipBytes(bytes: DataView, at: number, end: number, step: number, known: Uint8Array): number {
  for (; at + 3 < end; at += 4) {
    const tiles = bytes.getInt32(at);
    const others = bytes.getInt32(at + step);
    const even = (tiles & 0xff00ff) | ((others & 0xff00ff) << 8);
    const odd = ((tiles >>> 8) & 0xff00ff) | (others & 0xff00ff00);
    if (!(known[even & 0xffff] & known[even >>> 16] & known[odd & 0xffff] & known[odd >>> 16])) break;
  }
  return at;
}

/** Tests runs of a map's cells against the rules of one side, and remembers the pairs of tiles that fit. */
export class PairTest {
  private readonly bytes: DataView | undefined;
  private readonly bits: number;
  private readonly known: Uint8Array;

  constructor(
    private readonly cells: Cells,
    private readonly rules: SideRules,
  ) {
    if (cells.BYTES_PER_ELEMENT === 1) this.bytes = new DataView(cells.buffer, cells.byteOffset, cells.length);
    this.bits = this.bytes ? 8 : 32 - Math.clz32(rules.classOf.length);
    this.known = new Uint8Array(this.bits > MOST_TILE_BITS ? 0 : 1 << (2 * this.bits));
  }

  /** Whether each cell from `at` to `end` may have the one that lies `step` further on. A blank cell may not. */
  holds(at: number, end: number, step: number): boolean {
    const { cells, rules, bytes, bits, known } = this;
    for (; at < end; at++) {
      if (bytes && (at = skipBytes(bytes, at, end, step, known)) === end) break;
      const pair = cells[at] | (cells[at + step] << bits);
      if (known[pair]) continue;
      if (cells[at] === rules.classOf.length || !allows(rules, cells[at], cells[at + step])) return false;
      known[pair] = 1;
    }
    return true;
  }
}
