import { countSamples, type Model } from "../model/model.js";
import { remember } from "../remember.js";
import { volume, type Size } from "../topology/geometry.js";
import { atlasOf } from "./atlas.js";
import type { Exports } from "./exports.js";
import type { Memory } from "./memory.js";
import { patternSet, wordsPerSet } from "./pattern-set.js";

/** 1 or 0 for each tile. Flags are looked up by their identity. */
export type Flags = Uint8Array;

/** Some patterns that a cell may wish for. */
export interface Group {
  /** 0 for each of them, and for any other pattern how far it is from them. */
  readonly distances: Uint8Array;
  /** They can cover an area alone. */
  readonly solid: boolean;
  /** A cell that wishes for them is narrowed to them before any draw. */
  readonly firm: boolean;
}

/** Some of the kernel's cells. */
export interface Cuboid {
  readonly first: number;
  readonly size: Size;
}

/**
 * Called when propagation is at rest, with the places that may have changed either way since the last call.
 * It may settle places. Returns one where a constraint fails, or -1.
 */
export type Review = (changed: Uint32Array, from: number, to: number) => number;

/** What guides the search of the rows that a kernel holds: leanings on its draws, and the calls that it makes back. */
export class Guides {
  readonly factors: ((cell: number) => number)[] = [];
  review: Review | undefined;
  private firstSampleFactor = -1;
  private readonly traits = new Map<Flags, number>();

  constructor(
    readonly wasm: Exports,
    readonly memory: Memory,
    readonly model: Model,
  ) {
    wasm.useWindows(memory.upload(model.patterns), volume(model.window));
  }

  traitOf(tiles: Flags): number {
    return remember(this.traits, tiles, () => this.wasm.createTrait(this.memory.upload(tiles)));
  }

  /** Multiplies the weight of a pattern at some cells, once for each of these tiles in its window. */
  lean(tiles: Flags, factor: number | ((cell: number) => number), cells: readonly Cuboid[]): void {
    const varies = typeof factor !== "number";
    const number = varies ? this.factors.push(factor) - 1 : -1;
    this.cover(this.wasm.createLeaning(this.traitOf(tiles), varies ? 1 : factor, number, false), cells);
  }

  /** Multiplies the odds that a stamp at a cell comes from a sample. */
  weighSample(sample: number, factor: (cell: number) => number): void {
    const { factors, model } = this;
    const count = countSamples(model.examples!);
    if (this.firstSampleFactor < 0) {
      this.firstSampleFactor = factors.length;
      for (let each = 0; each < count; each++) factors.push(() => 1);
      this.wasm.weighSamples(this.memory.upload(atlasOf(model).samples()), count, this.firstSampleFactor);
    }
    const earlier = factors[this.firstSampleFactor + sample];
    if (sample < count) factors[this.firstSampleFactor + sample] = (cell) => earlier(cell) * factor(cell);
  }

  /** Says what the wishes for groups stand for. The rows from `firstRow` on are yet to be granted theirs, or none if -1. */
  useGroups(groups: readonly Group[], firstRow: number): void {
    const { length } = this.model.weights;
    const setBytes = 4 * wordsPerSet(length);
    const stride = setBytes + ((length + 16) & ~15);
    const bytes = new Uint8Array(groups.length * stride);
    groups.forEach(({ distances, solid, firm }, index) => {
      bytes.set(new Uint8Array(patternSet(length, (pattern) => distances[pattern] === 0).buffer), index * stride);
      bytes.set(distances, index * stride + setBytes);
      bytes[index * stride + setBytes + length] = +solid | (+firm << 1);
    });
    this.wasm.useGroups(this.memory.upload(bytes), firstRow);
  }

  cover(leaning: number, cells: readonly Cuboid[]): void {
    for (const { first, size } of cells) this.wasm.leanOn(leaning, first, size.width, size.height, size.depth);
  }
}
