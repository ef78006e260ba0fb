import type { Board, Changed, Follower, Watch } from "../../constraints/board.js";
import { FREE, type BoundConstraint, type Scope } from "../../constraints/constraint.js";
import type { TileFlags } from "../../constraints/names.js";
import { stamp } from "../../constraints/pieces.js";
import type { Kernel } from "../../kernel/kernel.js";
import { firstPatternAt, wordsPerSet } from "../../kernel/pattern-set.js";
import { boxOfSize, eachLine, volume } from "../../topology/geometry.js";
import { piecesOf } from "../holes.js";
import type { Layout } from "../layout.js";
import type { Search } from "../problem.js";
import { Channel } from "./channel.js";

/** A search that patches never gives up, so constraints are dropped from it after this many failures. */
const MOST_FAILURES_IN_PATCHING = 100_000;

/** Shows a kernel's wave to constraints as the places and tiles of the map, and takes their limits back to it. */
export class LiveBoard implements Board {
  readonly proving: boolean;
  readonly followers: Follower[];
  private readonly channels: Channel[] = [];
  private readonly listeners: ((place: number) => void)[] = [];
  private readonly words: number;

  /** For each place: its cell, its place in that cell's window, and the tile that a piece gives it. */
  private readonly cells: Int32Array;
  private readonly offsets: Int32Array;
  private readonly given: Int32Array;
  /** The places that each cell decides, as lists that end in -1. Given places are in none. */
  private readonly firstPlace: Int32Array;
  private readonly nextPlace: Int32Array;

  private started = false;
  private lastCell = 0;
  private steps = 0;
  private seed: number;
  private failuresLeft: number;

  constructor(
    private readonly kernel: Kernel,
    private readonly scope: Scope,
    private readonly layout: Layout,
    constraints: readonly BoundConstraint[],
    { tactics, seed }: Search,
  ) {
    const { space, model } = scope;
    this.proving = tactics.undos !== undefined;
    this.failuresLeft = tactics.holeLevel === undefined ? Infinity : MOST_FAILURES_IN_PATCHING;
    this.seed = seed | 0;
    this.words = wordsPerSet(model.weights.length);
    [this.cells, this.offsets, this.given, this.nextPlace] = [0, 0, 0, 0].map(() => new Int32Array(volume(space)));
    this.given.fill(FREE);
    for (const piece of piecesOf(constraints)) stamp(piece, space, this.given);
    this.firstPlace = new Int32Array(kernel.cellAt(0, layout.size.height, 0)).fill(-1);
    eachLine(boxOfSize(space), (y, z) => {
      const { cell: first, offset } = layout.sourceOf({ x: 0, y, z });
      const line = kernel.cellAt(0, first.y, first.z);
      for (let x = 0, place = space.width * (y + space.height * z); x < space.width; x++, place++) {
        const column = Math.min(x, layout.size.width - 1);
        this.cells[place] = line + column;
        this.offsets[place] = offset + x - column;
        if (this.given[place] !== FREE) continue;
        this.nextPlace[place] = this.firstPlace[line + column];
        this.firstPlace[(this.lastCell = line + column)] = place;
      }
    });
    this.followers = constraints.flatMap((constraint) => constraint.follow?.(this) ?? []);
  }

  get decisions(): number {
    return this.kernel.decisions;
  }

  get repairs(): number {
    return this.kernel.repairs;
  }

  watch(traits: ArrayLike<number>, count: number, changed: Changed): Watch {
    const { model, names } = this.scope;
    const watch = this.channels.at(-1)?.watch(traits, count, changed);
    if (watch) return watch;
    this.channels.push(new Channel(this.layout, model.weights.length, this.cells.length, names.blank + 1));
    return this.watch(traits, count, changed);
  }

  listen(changed: (place: number) => void): void {
    this.listeners.push(changed);
  }

  /** Bit 0: the place has some of these tiles. Bit 1: it has others. */
  private compare(place: number, tiles: TileFlags): number {
    const patterns = this.layout.patternsWith(tiles, this.offsets[place]);
    const sets = this.kernel.sets();
    const start = this.cells[place] * this.kernel.setStride;
    let some = 0;
    let others = 0;
    for (let at = 0; at < this.words; at++) {
      some |= sets[start + at] & patterns[at];
      others |= sets[start + at] & ~patterns[at];
    }
    return (some ? 1 : 0) | (others ? 2 : 0);
  }

  private firstPattern(cell: number): number {
    return firstPatternAt(this.kernel.sets(), cell * this.kernel.setStride, this.words);
  }

  tileAt(place: number): number {
    if (this.given[place] !== FREE) return this.given[place];
    const pattern = this.firstPattern(this.cells[place]);
    if (pattern < 0) return this.scope.names.blank;
    const tile = this.layout.tileOf(pattern, this.offsets[place]);
    return this.compare(place, this.scope.names.single(tile)) === 1 ? tile : -1;
  }

  may(place: number, tiles: TileFlags): boolean {
    return (this.given[place] === FREE ? this.compare(place, tiles) & 1 : tiles[this.given[place]]) > 0;
  }

  allow(place: number, tiles: TileFlags): boolean {
    if (this.given[place] !== FREE) return tiles[this.given[place]] > 0;
    const found = this.compare(place, tiles);
    if (found === 3) this.kernel.narrow(this.cells[place], this.layout.patternsWith(tiles, this.offsets[place]));
    return found !== 2;
  }

  reopen(place: number): boolean {
    return this.given[place] === FREE && this.kernel.reopen(this.cells[place]);
  }

  guess(): void {
    this.kernel.guess();
  }

  charge(steps: number): void {
    this.steps += steps;
  }

  random(): number {
    let mixed = (this.seed = (this.seed + 0x9e3779b9) | 0);
    mixed = Math.imul(mixed ^ (mixed >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return (mixed >>> 0) / 2 ** 32;
  }

  private start(sets: Uint32Array): void {
    const { cells, offsets, given } = this;
    for (const channel of this.channels) {
      for (let place = 0; place < cells.length; place++) {
        channel.states[place] =
          given[place] === FREE
            ? channel.read(sets, cells[place] * this.kernel.setStride, offsets[place])
            : channel.stateOfTile[given[place]];
      }
    }
    for (const follower of this.followers) follower.start();
    this.started = true;
  }

  review(changed: Uint32Array, from: number, to: number): number {
    const { kernel, channels, listeners, followers, firstPlace, nextPlace, offsets } = this;
    if (this.failuresLeft <= 0) return -1;
    const sets = kernel.sets();
    if (this.started) {
      for (let at = from; at < to; at++) {
        const cell = changed[at] | 0;
        for (let place = firstPlace[cell]; place >= 0; place = nextPlace[place]) {
          this.lastCell = cell;
          for (let index = 0; index < channels.length; index++) {
            channels[index].update(place, channels[index].read(sets, cell * kernel.setStride, offsets[place]));
          }
          for (let index = 0; index < listeners.length; index++) listeners[index](place);
        }
      }
    } else this.start(sets);
    let failed = -1;
    for (let index = 0; index < followers.length && failed < 0; index++) failed = followers[index].review();
    if (this.steps > 1000) {
      kernel.charge(this.steps);
      this.steps = 0;
    }
    return failed < 0 ? -1 : this.cellToRepair(failed);
  }

  /** A hole must not be repaired, so the latest change stands in for one. */
  private cellToRepair(place: number): number {
    const cell = this.cells[place];
    const patching = this.failuresLeft-- < Infinity;
    if (this.firstPattern(cell) >= 0 || (!patching && this.decisions + this.repairs === 0)) return cell;
    return patching && this.firstPattern(this.lastCell) < 0 ? (this.failuresLeft = -1) : this.lastCell;
  }
}
