/** Puts copies of groups of objects on a new map. */
import { remember } from "../../remember.js";
import { BestFit } from "./best-fit.js";
import { BoxGrid, overlaps, SEAM } from "./box-grid.js";
import type { Point } from "../layered/lattice.js";
import type { Bounds } from "./cell-space.js";
import type { Node } from "./document.js";
import { Lines } from "./lines.js";
import type { Group } from "./sites.js";
import { tileAt, type Place } from "../layered/squares.js";
import { cornerOf, type Landscape, type Thing } from "./things.js";
import { tidy } from "./whole-map.js";

/** The share of the cells under an object that may differ. More brings more large objects, on ground that suits less. */
const TOLERANCE = 1 / 4;
/** The share of its length that a line must keep. Less brings more patrols, which are shorter. */
const LEAST_KEPT = 1 / 2;

/** For each object of the samples, its copies. They still have its id, its gid and its references. */
export type Copies = Map<Node, Node[]>;

/** The room of an object. Single pictures may overlap each other, as trees do, but nothing else that has room. */
interface Room {
  readonly bounds: Bounds;
  readonly isOwn: boolean;
}

export interface NewMap extends Landscape {
  /** The numbers of the tiles that are. */
  readonly solid: ReadonlySet<number>;
  /** The cells of a draft that were not generated. */
  readonly drawn?: readonly number[];
  /** Those that a draft has already. */
  readonly objects: readonly Node[];
}

const spotOf = ({ x = 0, y = 0 }: Node): string => `${tidy(x)},${tidy(y)}`;

export class Placer {
  readonly copies: Copies = new Map();
  private readonly lines: Lines;
  private readonly rooms: BoxGrid<Room>;
  private readonly occupied: Set<string>;
  private bestFit: BestFit | undefined;

  constructor(
    private readonly map: NewMap,
    things: readonly Thing[],
  ) {
    this.lines = new Lines(things);
    this.rooms = new BoxGrid(map.space.cellSize);
    this.occupied = new Set(map.objects.map(spotOf));
  }

  add(original: Node, copy: Node): void {
    remember(this.copies, original, () => []).push(copy);
  }

  private shiftOf(group: Group, cell: Place): Point {
    const [from, to] = [cornerOf(group.members[0].thing.landscape, group), cornerOf(this.map, cell)];
    return [to[0] - from[0], to[1] - from[1]];
  }

  /** The room that pictures take. With `isOwn`, other objects take the point that they stand on. */
  private roomsOf(group: Group, cell: Place, isOwn: boolean): Room[] {
    const [dx, dy] = this.shiftOf(group, cell);
    return group.members.flatMap(({ thing: { form, bounds, foot } }) => {
      if (form !== "tile" && !isOwn) return [];
      const [left, top, right, bottom] = form === "tile" ? bounds : [...foot, ...foot];
      return { bounds: [left + dx, top + dy, right + dx, bottom + dy], isOwn };
    });
  }

  private isFree(rooms: readonly Room[]): boolean {
    return !rooms.some(({ bounds, isOwn }) =>
      this.rooms.near(bounds).some((other) => (isOwn || other.isOwn) && overlaps(bounds, other.bounds, SEAM)),
    );
  }

  put(group: Group, cell: Place, isOwn = true): void {
    const shift = this.shiftOf(group, cell);
    for (const room of this.roomsOf(group, cell, isOwn)) this.rooms.add(room.bounds, room);
    for (const { thing } of group.members) {
      const { x = 0, y = 0 } = thing.object;
      const copy = { ...thing.object, x: tidy(x + shift[0]), y: tidy(y + shift[1]) };
      if (thing.form === "line") copy.polyline = this.lines.fit(thing, this.map, shift).polyline;
      if (this.occupied.size === 0 || !this.occupied.has(spotOf(copy))) this.add(thing.object, copy);
    }
  }

  /** Puts a group on a cell if all of it suits the ground there, and says whether it did. */
  offer(group: Group, cell: Place): boolean {
    const suits = group.members.every(({ thing, under }) => {
      if (thing.form === "line") return this.lines.fit(thing, this.map, this.shiftOf(group, cell)).kept >= LEAST_KEPT;
      const differing = under.filter(({ q, y, tile }) => tileAt(this.map.grid, cell.q + q, cell.y + y) !== tile);
      return differing.length <= TOLERANCE * under.length;
    });
    const isOwn = group.members.length > 1;
    if (!suits || !this.isFree(this.roomsOf(group, cell, isOwn))) return false;
    this.put(group, cell, isOwn);
    return true;
  }

  /** Puts a group where it fits best. */
  insist(group: Group): void {
    const { grid, solid, drawn } = this.map;
    this.bestFit ??= new BestFit(grid, solid, drawn);
    const cell = this.bestFit.find(group, (at) => this.isFree(this.roomsOf(group, at, true)));
    if (cell) this.put(group, cell);
  }
}
