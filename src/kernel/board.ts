import { tooLarge } from "../arguments.js";
import type { Model } from "../model/model.js";
import { volume, type Size } from "../topology/geometry.js";
import type { Links } from "../topology/links.js";
import type { Exports } from "./module.js";

/** The exports of assembly/constraints, which documents them. */
export interface BoardExports {
  createBoard(places: number, windows: number, windowSize: number, cutsHoles: boolean): void;
  layPlaces(first: number, length: number, cell: number, columns: number, offset: number, given: number): void;
  tellHost(places: number): void;
  createTrait(flags: number): number;
  stateOf(place: number, trait: number): number;
  settle(place: number, trait: number, holds: boolean): number;
  tileAt(place: number): number;
  reopenPlace(place: number): number;
  addCounter(trait: number, min: number, max: number, first: number, length: number, marks: number): void;
  addNetwork(
    traits: number,
    count: number,
    rules: number,
    first: number,
    links: number,
    width: number,
    height: number,
  ): void;
  addPoint(place: number): void;
}

/** 1 or 0 for each tile. */
type Flags = Uint8Array;

export interface Quota {
  readonly tiles: Flags;
  readonly min: number;
  readonly max: number;
  /** For the places from `first` on: INSIDE the area, and NEAR it if the window that starts there reaches it. */
  readonly first: number;
  readonly marks: Uint8Array;
}

/** The state of a place that is sure to hold one of some tiles. */
export const YES = 1;
export const INSIDE = 4;
export const NEAR = 8;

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
const PLACE_BYTES = 26;
const MAX_BYTES = 2000 << 20;

/**
 * A kernel's wave as the places and tiles of its map, for constraints. Places are numbered as in a map's `cells`.
 * Tiles are looked up by the identity of their flags.
 */
export class Board {
  private readonly traits = new Map<Flags, number>();
  private readonly given: number;
  private readonly places: number;

  /** `given` holds the tile of each place that is not solved, or -1. `spareBytes` are those the search has yet to take. */
  constructor(
    private readonly wasm: Exports,
    private readonly upload: (data: ArrayBufferView) => number,
    private readonly model: Model,
    private readonly size: Size,
    private readonly spareBytes: number,
    given: Int32Array | undefined,
    cutsHoles: boolean,
  ) {
    this.places = volume(size);
    this.reserve(PLACE_BYTES * this.places);
    wasm.createBoard(this.places, upload(model.patterns), volume(model.window), cutsHoles);
    this.given = given ? upload(given) : 0;
  }

  private reserve(bytes: number): void {
    if (this.wasm.allocate(0) + bytes + this.spareBytes <= MAX_BYTES) return;
    tooLarge(
      `these constraints need more than the limit of ${MAX_BYTES >> 20} MB on ${this.places} cells; use a smaller map`,
    );
  }

  /** Lays a line of places over `columns` cells. The last line comes first. */
  lay(place: number, cell: number, columns: number, offset: number): void {
    this.wasm.layPlaces(place, this.size.width, cell, columns, offset, this.given);
  }

  private traitOf(tiles: Flags): number {
    let trait = this.traits.get(tiles);
    if (trait === undefined) this.traits.set(tiles, (trait = this.wasm.createTrait(this.upload(tiles))));
    return trait;
  }

  count({ tiles, min, max, first, marks }: Quota): void {
    const { places } = this;
    this.reserve(marks.length);
    const [least, most] = [Math.min(min, places + 1), Math.min(max, places + 1)];
    this.wasm.addCounter(this.traitOf(tiles), least, most, first, marks.length, this.upload(marks));
  }

  connect({ traits, points, loops, deadEnds }: PathRules, { first, moves, sides }: Links): void {
    const { wasm, upload, size } = this;
    this.reserve(NETWORK_BYTES * this.places + 8 * moves.length);
    const { opposite } = this.model.topology;
    const shift = (side: number): number => (traits.length > 1 ? 2 * side + 2 : 0);
    const links = new Int32Array(2 * moves.length);
    sides.forEach((side, link) => {
      links[2 * link] = moves[link] * NODE_BYTES;
      links[2 * link + 1] = side < 0 ? -1 : shift(side) | (shift(opposite[side]) << 8);
    });
    const list = upload(Uint32Array.from(traits, (tiles) => this.traitOf(tiles)));
    const rules = +!!points | (+!loops << 1) | (+!deadEnds << 2);
    wasm.addNetwork(list, traits.length, rules, upload(first), upload(links), size.width, size.height);
    points?.forEach((point) => wasm.addPoint(point));
  }

  /** Has the observer's `review` called. */
  listen(): void {
    this.wasm.tellHost(this.places);
  }

  get repairs(): number {
    return this.wasm.repairs.value;
  }

  /** -1 while it is undecided. A hole holds the tile after the model's last. */
  tileAt(place: number): number {
    const tile = this.wasm.tileAt(place);
    return tile < -1 ? this.model.tiles.length : tile;
  }

  /** Bit 0 says that the place may hold one of these tiles, and bit 1 that it may not. */
  stateOf(place: number, tiles: Flags): number {
    return this.wasm.stateOf(place, this.traitOf(tiles));
  }

  /** Keeps these tiles or takes them out, until an undo or a repair. False, with nothing done, if none would be left. */
  settle(place: number, tiles: Flags, keep: boolean): boolean {
    return this.wasm.settle(place, this.traitOf(tiles), keep) > 0;
  }

  /** Gives a place back the tiles that it started with. False if its tile is given. */
  reopen(place: number): boolean {
    return this.wasm.reopenPlace(place) > 0;
  }
}
