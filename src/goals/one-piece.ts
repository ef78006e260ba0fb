// A floor is one piece. It asks for a way from a piece that is cut off to another, or else for that piece to go.

import type { Floor } from "../model/lessons/data.js";
import { commonestOf } from "../model/lessons/sample-facts.js";
import { Components } from "../topology/components.js";
import { boundsOf } from "../topology/geometry.js";
import { placeBeside } from "../topology/links.js";
import { pointAt, type Goal, type Proposal, type Site } from "./goal.js";

/** The thickest wall through which a way is asked for. */
const LONGEST_WAY = 12;
const WAYS_LOOKED_AT = 12;
/** After so many stalls, a large piece may be drawn anew too. */
const WAYS_FIRST = 8;
const LARGEST_ASKED_TO_GO = 16;
const PATIENCE = 80;
/** It makes at most so many tries, and one more for so many cells. A floor that needs more is no floor. */
const FREE_TRIES = 200;
const CELLS_PER_TRY = 300;
/** Pieces may go until the floor is down to this part of what it should be. Below that, so many cells cost a piece. */
const LEAST_KEPT = 0.9;
const CELLS_PER_PIECE = 20;
/** Stands for the ground, or for the rows beyond a band. */
const BEYOND = -1;

export class OnePiece implements Goal {
  private readonly components: Components;
  private readonly least: number;
  private readonly others: Uint8Array;
  private state: { pieces: number; size: number };
  private judged = { pieces: 0, size: 0 };
  /** Of when the pieces were last listed. Some of the places may have changed or been joined since. */
  private labels!: Int32Array;
  private strays: number[][] = [];
  private next = 0;
  private tries = 0;
  /** For each place: the search that has reached it, and its group in that. */
  private readonly marks: Int32Array;
  private readonly groups: Int32Array;
  private search = 0;

  constructor(
    private readonly site: Site,
    private readonly floor: Floor,
  ) {
    const { cells, box, space } = site.map;
    const wrap = { ...space.wrap, y: space.wrap.y && box.height === space.height };
    this.components = new Components({ ...space, height: box.height, wrap }, cells, floor);
    this.others = floor.tiles.map((flag) => 1 - flag);
    [this.marks, this.groups] = [new Int32Array(cells.length), new Int32Array(cells.length)];
    const size = this.list();
    this.state = { pieces: this.strays.length, size };
    this.least = LEAST_KEPT * Math.min(size, floor.share * cells.length);
  }

  private leadsBeyond(place: number): boolean {
    const { box, space } = this.site.map;
    if (this.floor.grounded && place < box.width * box.height) return true;
    if (box.height === space.height) return false;
    const y = Math.floor(place / box.width) % box.height;
    return (y === 0 && box.y > 0) || (y === box.height - 1 && box.y + box.height < space.height);
  }

  /** Lists the places of each piece but the main one. Returns the size of the floor. */
  private list(): number {
    const { labels, sizes } = this.components.label();
    const main = new Set<number>();
    labels.forEach((label, place) => label && this.leadsBeyond(place) && main.add(label));
    if (main.size === 0) main.add(commonestOf(sizes));
    const strays = sizes.map((): number[] => []);
    labels.forEach((label, place) => label && !main.has(label) && strays[label].push(place));
    this.labels = labels;
    this.strays = strays.filter((places) => places.length > 0);
    this.next = this.strays.length;
    this.site.spend(labels.length / 20);
    return sizes.reduce((sum, size) => sum + size);
  }

  private lackOf({ pieces, size }: OnePiece["state"]): number {
    return Math.max(0, pieces) + Math.max(0, this.least - size) / CELLS_PER_PIECE;
  }

  get lack(): number {
    return this.lackOf(this.state);
  }

  /** The places between a piece and another in a straight line, or none. */
  private wayFrom(start: number): number[] {
    const { components, labels, site } = this;
    const side = site.below(site.map.space.topology.sides.length);
    const way: number[] = [];
    for (
      let place = start;
      place >= 0 && way.length <= LONGEST_WAY + 2 * this.floor.room;
      place = placeBeside(components.links, place, side)
    ) {
      if (!components.has(place)) way.push(place);
      else if (labels[place] !== labels[start]) return way;
      else if (way.length > 0) break;
    }
    return [];
  }

  propose(stalls: number): Proposal | undefined {
    const { site, floor } = this;
    if (stalls > PATIENCE || this.tries++ > FREE_TRIES + site.map.cells.length / CELLS_PER_TRY) return undefined;
    if (this.next <= 0) this.list();
    const places = this.strays[--this.next];
    if (!places) return undefined;
    const some = (): number => places[site.below(places.length)];
    const ways = Array.from({ length: WAYS_LOOKED_AT }, () => this.wayFrom(some())).filter(({ length }) => length);
    const [way] = ways.sort((a, b) => a.length - b.length);
    if (
      !way ||
      (places.length <= LARGEST_ASKED_TO_GO && site.below(2) === 0) ||
      (stalls > WAYS_FIRST && site.below(3) === 0)
    )
      return this.redraw(places);
    const radius = (way.length >> 1) + 1 + site.below(3) + (way.length > floor.room / 2 ? floor.room >> 1 : 0);
    const limits = way.map((place) => site.map.limitOf([place, floor.tiles]));
    return { at: pointAt(site.map, way[way.length >> 1]), radius, limits };
  }

  /** All of a piece, with a margin into which it may grow. A small one is asked to go. */
  private redraw(places: readonly number[]): Proposal {
    const { map, below } = this.site;
    const { x, y, z, width, height, depth } = boundsOf(places.map((place) => pointAt(map, place)));
    const margin = 2 + below(2 + 2 * this.floor.room);
    const [wider, higher, deeper] = [width, height, depth].map((length) => length + 2 * margin);
    const limits = places.length > LARGEST_ASKED_TO_GO ? [] : places.map((place) => map.limitOf([place, this.others]));
    return {
      box: { x: x - margin, y: y - margin, z: z - margin, width: wider, height: higher, depth: deeper },
      limits,
    };
  }

  /**
   * How many pieces the changed places touch. A search spreads from each of them at once, and searches that meet are
   * one. It ends when only one is still spreading, so it costs about the size of the smaller pieces.
   */
  private piecesNear(changed: readonly number[]): number {
    const { components, marks, groups } = this;
    const search = ++this.search;
    const queue: number[] = [];
    const parents: number[] = [];
    /** For each group that has not met another: its places in the queue. */
    const waiting: number[] = [];
    let [pieces, spreading, beyond] = [0, 0, BEYOND];
    const rootOf = (group: number): number =>
      parents[group] === group ? group : (parents[group] = rootOf(parents[group]));
    function meet(a: number, b: number): void {
      if ((a = rootOf(a)) === (b = rootOf(b))) return;
      if (a > b) [a, b] = [b, a];
      pieces--;
      spreading -= +(waiting[a] > 0 && waiting[b] > 0);
      waiting[(parents[b] = a)] += waiting[b];
    }
    let group = 0;
    function reach(place: number): void {
      if (marks[place] === search) return meet(group, groups[place]);
      [marks[place], groups[place]] = [search, group];
      waiting[rootOf(group)]++;
      queue.push(place);
    }
    const start = (place: number): void => {
      if (marks[place] === search) return;
      group = parents.push(parents.length) - 1;
      waiting.push(0);
      pieces++;
      spreading++;
      reach(place);
    };
    for (const place of changed) {
      if (components.has(place)) start(place);
      components.eachJoined(place, start);
    }
    // The last one may be what leads beyond, so where anything does, that one alone may go on spreading.
    const hasBeyond = this.floor.grounded || this.site.map.box.height < this.site.map.space.height;
    const isOver = (): boolean => spreading <= (hasBeyond ? +(beyond >= 0 && waiting[rootOf(beyond)] > 0) : 1);
    for (let at = 0; !isOver(); at++) {
      group = groups[queue[at]];
      components.eachJoined(queue[at], reach);
      if (hasBeyond && this.leadsBeyond(queue[at])) meet(group, beyond < 0 ? (beyond = group) : beyond);
      if (--waiting[rootOf(group)] === 0) spreading--;
    }
    this.site.spend(queue.length / 20);
    return pieces - +(beyond >= 0);
  }

  lackWith(): number {
    const { map } = this.site;
    const { tiles } = this.floor;
    const changes = map.changes.filter(({ before, after }) => tiles[before] !== tiles[after]);
    const changed = changes.map(({ place }) => place);
    this.judged = {
      pieces: this.state.pieces + this.piecesNear(changed) - map.before(() => this.piecesNear(changed)),
      size: changes.reduce((sum, { after }) => sum + 2 * tiles[after] - 1, this.state.size),
    };
    return this.lackOf(this.judged);
  }

  keep(): void {
    this.state = this.judged;
  }
}
