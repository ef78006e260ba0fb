import type { Model } from "../../model/model.js";
import { groupByKey, rowOf, type Rows } from "../../model/sequences.js";

/** In `Elimination.causes`. Any other value is the side on which a pattern lost its last neighbour. */
const STANDING = -1;
export const RULED_OUT = -2;

const END = -1;

/** One side of one layer. Its classes are the watchers from `first` on. */
interface Face {
  readonly side: number;
  readonly layer: number;
  /** The layer of the neighbours. */
  readonly across: number;
  readonly first: number;
}

/**
 * Arc consistency on a map whose columns are all alike: a pattern stands in a layer while it has a standing
 * neighbour on each of some sides. What falls cannot lie in a map that goes on without end towards those sides.
 *
 * Each class of patterns watches one standing neighbour and looks further down its list only when that falls,
 * so the work is linear in the size of the rules. A slot is `pattern + layer * patternCount`.
 */
export class Elimination {
  readonly causes: Int16Array;
  /** Slots in the order that they fell, which is also the work list. */
  readonly fallen: number[] = [];
  private handled = 0;
  private readonly count: number;
  private readonly members: Rows[];
  /** For each slot its first watcher, and for each watcher the next. */
  private readonly watchers: Int32Array;
  private readonly next: Int32Array;
  private readonly faceOf: Face[] = [];
  /** How far down its list each watcher has looked. */
  private readonly looked: Uint16Array;

  constructor(
    private readonly model: Model,
    layers: number,
    sides: readonly number[],
  ) {
    const { rules, weights, topology } = model;
    this.count = weights.length;
    this.causes = new Int16Array(this.count * layers).fill(STANDING);
    this.watchers = new Int32Array(this.causes.length).fill(END);
    this.members = rules.map(({ starts, classOf }) => groupByKey(starts.length - 1, classOf));
    for (let layer = 0; layer < layers; layer++) {
      for (const side of sides) {
        const face = { side, layer, across: layer + topology.steps[0][side][2], first: this.faceOf.length };
        if (face.across < 0 || face.across >= layers) continue;
        for (let classes = rules[side].starts.length - 1; classes > 0; classes--) this.faceOf.push(face);
      }
    }
    this.next = new Int32Array(this.faceOf.length);
    this.looked = new Uint16Array(this.faceOf.length);
    for (let watcher = 0; watcher < this.faceOf.length; watcher++) this.findSupport(watcher);
    this.spread();
  }

  stands(pattern: number, layer: number): boolean {
    return this.causes[pattern + layer * this.count] === STANDING;
  }

  /** Takes a pattern out of a layer, and with it all that depend on it. */
  ruleOut(pattern: number, layer: number): void {
    this.fell(pattern + layer * this.count, RULED_OUT);
    this.spread();
  }

  private fell(slot: number, cause: number): void {
    if (this.causes[slot] !== STANDING) return;
    this.causes[slot] = cause;
    this.fallen.push(slot);
  }

  private spread(): void {
    while (this.handled < this.fallen.length) {
      for (let watcher = this.watchers[this.fallen[this.handled++]]; watcher !== END;) {
        const following = this.next[watcher];
        this.findSupport(watcher);
        watcher = following;
      }
    }
  }

  private findSupport(watcher: number): void {
    const { side, layer, across, first } = this.faceOf[watcher];
    const { starts, allowed } = this.model.rules[side];
    const start = starts[watcher - first];
    for (let at = start + this.looked[watcher], end = starts[watcher - first + 1]; at < end; at++) {
      const slot = allowed[at] + across * this.count;
      if (this.causes[slot] !== STANDING) continue;
      this.looked[watcher] = at - start;
      this.next[watcher] = this.watchers[slot];
      this.watchers[slot] = watcher;
      return;
    }
    for (const pattern of rowOf(this.members[side], watcher - first)) this.fell(pattern + layer * this.count, side);
  }
}
