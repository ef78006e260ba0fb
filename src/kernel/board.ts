import { tooLarge } from "../arguments.js";
import { joinsOf } from "../model/modules.js";
import { volume, type Box } from "../topology/geometry.js";
import { linksOf, type Links } from "../topology/links.js";
import type { Space } from "../topology/space.js";
import type { Exports } from "./exports.js";
import type { Cuboid, Flags, Guides, Review } from "./guides.js";

export interface BoardOptions {
  /** The tile of each place that is not solved, or -1. */
  readonly given: Int32Array | undefined;
  readonly cutsHoles: boolean;
  readonly northward: boolean;
  /** The kernel's cells whose windows show some of a box. */
  cellsShowing(box: Box): Cuboid[];
}

/** The state of a place that is sure to hold one of some tiles. */
export const YES = 1;
/** That of one that cannot. One that may, and may not, has both bits. */
export const NO = 2;

export interface PathRules {
  /** The path tiles and then, where they join by edge, those that join on each side. */
  readonly traits: readonly Flags[];
  readonly points: readonly number[] | undefined;
  readonly loops: boolean;
  readonly deadEnds: boolean;
}

export const MOST_TRAITS = 15;

const NODE_BYTES = 32;
/** A node, its step in a search and its part of a forest. */
const NETWORK_BYTES = 76;
const PLACE_BYTES = 14;
const COUNTER_BYTES = 13;
const MIRROR_BYTES = 13;
/** With its share of the lattice. */
const SPACING_BYTES = 42;
const RUN_LIMIT_BYTES = 10;
const MAX_BYTES = 2000 << 20;

/** The rows that a kernel holds as the places and tiles of a map, for constraints. Places are numbered as its `cells`. */
export class Board {
  private readonly wasm: Exports;
  private readonly places: number;
  private hasLattice = false;

  constructor(
    private readonly guides: Guides,
    readonly space: Space,
    private readonly options: BoardOptions,
  ) {
    this.wasm = guides.wasm;
    this.places = volume(space);
    this.reserve(PLACE_BYTES * this.places);
    const given = options.given ? guides.memory.upload(options.given) : 0;
    this.wasm.createBoard(this.places, space.width, given, options.cutsHoles);
  }

  /** Whether pieces give some places their tiles. */
  get hasGiven(): boolean {
    return this.options.given !== undefined;
  }

  private reserve(bytes: number): void {
    if (this.wasm.allocate(0) + bytes <= MAX_BYTES) return;
    tooLarge(
      `these constraints need more than the limit of ${MAX_BYTES >> 20} MB on ${this.places} cells; use a smaller map`,
    );
  }

  /** Lays a line of places over the line of cells that starts at `cell`. The last line comes first. */
  lay(line: number, cell: number, offset: number): void {
    this.wasm.layLine(line, cell, offset);
  }

  /** `bringers` are the tiles that cannot be placed without a counted one, those included. */
  count(tiles: Flags, bringers: Flags, min: number, max: number, box: Box): void {
    const { wasm, places } = this;
    const [line, layer] = [this.space.width, this.space.width * this.space.height];
    this.reserve(COUNTER_BYTES * volume(box));
    const limits = [Math.min(min, places + 1), Math.min(max, places + 1)] as const;
    const shape = [box.x + line * box.y + layer * box.z, box.width, box.height, box.depth, line, layer] as const;
    const leaning = wasm.addCounter(this.guides.traitOf(tiles), this.guides.traitOf(bringers), ...limits, ...shape);
    this.guides.cover(leaning, this.options.cellsShowing(box));
  }

  connect({ traits, points, loops, deadEnds }: PathRules, { first, moves, sides }: Links): void {
    const { wasm, space } = this;
    const { memory } = this.guides;
    this.reserve(NETWORK_BYTES * this.places + 8 * moves.length);
    const { opposite } = space.topology;
    const shift = (side: number): number => (traits.length > 1 ? 2 * side + 2 : 0);
    const links = new Int32Array(2 * moves.length);
    sides.forEach((side, link) => {
      links[2 * link] = moves[link] * NODE_BYTES;
      links[2 * link + 1] = side < 0 ? -1 : shift(side) | (shift(opposite[side]) << 8);
    });
    const list = memory.upload(Uint32Array.from(traits, (tiles) => this.guides.traitOf(tiles)));
    const rules = +!!points | (+!loops << 1) | (+!deadEnds << 2) | (+this.options.northward << 3);
    wasm.addNetwork(list, traits.length, rules, memory.upload(first), memory.upload(links), space.width, space.height);
    points?.forEach((point) => wasm.addPoint(point));
  }

  /** Takes for each place the one opposite, or -1, and for each tile its image. */
  mirror(opposites: Int32Array, images: readonly number[]): void {
    const { memory } = this.guides;
    this.reserve(MIRROR_BYTES * this.places);
    const sided = this.guides.traitOf(Uint8Array.from([...images, images.length], (image, tile) => +(image !== tile)));
    this.wasm.addMirror(memory.upload(opposites), memory.upload(Uint16Array.from(images)), images.length, sided);
  }

  private useLattice(): void {
    if (this.hasLattice) return;
    this.hasLattice = true;
    const { memory, model } = this.guides;
    const { first, moves, sides } = linksOf(this.space);
    const links = new Int32Array(2 * moves.length).map((_, at) => (at & 1 ? sides : moves)[at >> 1]);
    const perSide = model.tiles.length + 1;
    const joins = new Int32Array(perSide * model.topology.sides.length);
    joinsOf(model).forEach((ofSide, side) => joins.set(ofSide, side * perSide));
    this.wasm.useLattice(memory.upload(first), memory.upload(links), memory.upload(joins), perSide);
  }

  /** No two places within `radius` steps hold one of `tiles` and one of `others`, or two of `tiles`. */
  keepApart(tiles: Flags, others: Flags | undefined, radius: number, hasModules: boolean): void {
    this.reserve(SPACING_BYTES * this.places);
    this.useLattice();
    const other = others ? this.guides.traitOf(others) : 0;
    this.wasm.addSpacing(this.guides.traitOf(tiles), other, Math.min(radius, this.places), hasModules);
  }

  /** `lines` has one side of each direction. Each of the `modules` counts as one tile. */
  limitRuns(tiles: Flags, length: number, lines: readonly number[], modules: Flags | undefined): void {
    const { guides } = this;
    this.reserve(RUN_LIMIT_BYTES * this.places);
    this.useLattice();
    const sides = guides.memory.upload(
      Uint8Array.from(lines.flatMap((side) => [side, this.space.topology.opposite[side]])),
    );
    const longest = Math.min(length, this.places);
    this.wasm.addRunLimit(guides.traitOf(tiles), longest, sides, lines.length, modules ? guides.traitOf(modules) : 0);
  }

  /** With `watched`, it hears only of the places where the state of those has changed, other than from open to lost. */
  listen(review: Review, watched: readonly Flags[] = []): void {
    const traits = Uint32Array.from(watched, (tiles) => this.guides.traitOf(tiles));
    this.guides.review = review;
    this.wasm.tellHost(this.guides.memory.upload(traits), traits.length);
  }

  /** -1 while it is undecided. A hole holds the tile after the model's last. */
  tileAt(place: number): number {
    const tile = this.wasm.tileAt(place);
    return tile < -1 ? this.guides.model.tiles.length : tile;
  }

  /** Bit 0 says that the place may hold one of these tiles, and bit 1 that it may not. */
  stateOf(place: number, tiles: Flags): number {
    return this.wasm.stateOf(place, this.guides.traitOf(tiles));
  }

  /** Keeps these tiles or takes them out, until an undo or a repair. False, with nothing done, if none would be left. */
  settle(place: number, tiles: Flags, keep: boolean): boolean {
    return this.wasm.settle(place, this.guides.traitOf(tiles), keep) > 0;
  }
}
