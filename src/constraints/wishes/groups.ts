import { tooLarge } from "../../arguments.js";
import { NO_PATTERN } from "../../kernel/atlas.js";
import type { Group } from "../../kernel/guides.js";
import type { Model } from "../../model/model.js";
import { coreOf, distancesTo, FAR } from "../../model/nearness.js";
import { remember } from "../../remember.js";
import { volume } from "../../topology/geometry.js";

/** Of the distances of all groups together. */
const MAX_GROUP_BYTES = 2 ** 27;

/**
 * Numbers the sets of tiles that are wished for. Below the model's tile count, a number stands for exactly that tile.
 * The next one is `anything`, for places that have no wish of their own.
 */
export class Groups {
  readonly anything: number;
  /** In the kernel's terms, for those that it has been told of. */
  readonly known: Group[] = [];
  private readonly tiles: (readonly number[])[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly firm: boolean[] = [];
  private readonly wishes: number[] = [];

  /** A pattern belongs to the group of the tile at the offset `middle` of its window. */
  constructor(
    private readonly model: Model,
    private readonly middle: number,
    /** Some tiles are to be rarer than the model makes them, so they are kept out of every window between their patches. */
    private readonly thins: boolean,
    /** The tiles that are to form patches. */
    wanted: readonly number[],
  ) {
    // One draw of a tile from which no chain of neighbours leads to those would decide the whole map against them.
    const distances = distancesTo(model, this.patternsOf(new Set(wanted)));
    const fitting = new Set([...distances.keys()].filter((at) => distances[at] < FAR).map((at) => this.tileOf(at)));
    const limits = fitting.size > 0 && distances.some((_, pattern) => !fitting.has(this.tileOf(pattern)));
    this.anything = this.numberOf(limits ? [...fitting] : [...model.tiles.keys()]);
    if (!limits) this.wishes[this.anything] = NO_PATTERN;
  }

  private tileOf(pattern: number): number {
    return this.model.patterns[pattern * volume(this.model.window) + this.middle];
  }

  private patternsOf(tiles: Set<number>): number[] {
    return [...this.model.weights.keys()].filter((pattern) => tiles.has(this.tileOf(pattern)));
  }

  /** A `firm` group is for single cells, which get it before any draw. */
  numberOf(tiles: readonly number[], firm = false): number {
    const sorted = tiles.toSorted((a, b) => a - b);
    const number = remember(
      this.numbers,
      `${firm} ${sorted}`,
      () => this.model.tiles.length + this.tiles.push(sorted) - 1,
    );
    this.firm[number] = firm;
    return number;
  }

  tilesOf(number: number): readonly number[] {
    return this.tiles[number - this.model.tiles.length] ?? [number];
  }

  /** The part of a group that passes a test, or the group as it is if none of it does. */
  narrowed(number: number, passes: (tile: number) => unknown): number {
    const all = this.tilesOf(number);
    const part = all.filter(passes);
    return part.length > 0 && part.length < all.length ? this.numberOf(part) : number;
  }

  /** The wish for a group, as the kernel takes it. */
  wishFor(number: number): number {
    return (this.wishes[number] ??= this.introduce(new Set(this.tilesOf(number)), this.firm[number] ?? false));
  }

  private introduce(tiles: Set<number>, firm: boolean): number {
    const { model, known } = this;
    const { weights } = model;
    if (weights.length + known.length >= NO_PATTERN || weights.length * known.length > MAX_GROUP_BYTES) {
      tooLarge(
        `share and prefer ask for over ${known.length} kinds of place among ${weights.length} patterns; use fewer`,
      );
    }
    const all = this.patternsOf(tiles);
    // A pattern of weight 0 is drawn only where nothing else is asked for.
    const weighty = all.filter((pattern) => weights[pattern] > 0);
    const members = weighty.length > 0 ? weighty : all;
    const core = coreOf(model, members);
    const solid = core.length > 0;
    // A window with other tiles at its edge would bring those into a patch. But a group of most tiles is all that lies
    // between the patches, where rooms and islands must be free to end.
    const isPatch = solid && model.kind === "overlapping" && (this.thins || 2 * tiles.size <= model.tiles.length);
    const distances = distancesTo(model, isPatch ? core : members);
    return weights.length + known.push({ distances, solid, firm }) - 1;
  }
}
