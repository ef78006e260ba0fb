// The part of a network that is joined so far, and what each of its places must keep.

import type { Need } from "../../route/search.js";
import { remember } from "../../remember.js";
import { around, flood } from "../../topology/flood.js";
import { Claims } from "../claims.js";
import type { Proposal, Site } from "../goal.js";
import { pointOfIndex } from "../../topology/space.js";
import { Joins } from "./joins.js";
import { Planner, type Step } from "./planner.js";
import type { Flags, Scheme } from "./scheme.js";

export class Ways {
  /** The places that an end may be led to, besides the tiles of outlets. */
  joined = new Set<number>();
  joins!: Joins;
  planner!: Planner;
  /** What is neither a path nor an end. */
  private readonly bare: Flags;
  private readonly singles = new Map<number, Flags>();

  constructor(
    private readonly site: Site,
    private readonly scheme: Scheme,
    readonly claims: Claims,
  ) {
    const { paths, ends, bySide, model } = scheme;
    this.bare = paths.map((flag, tile) => +!(flag || ends.tiles[tile]));
    this.prepare(!bySide && model.kind !== "overlapping");
  }

  /** Without a guess, named tiles join on every side. */
  prepare(guessesSides: boolean): void {
    const { site, scheme, claims } = this;
    const { paths, ends, outlets = ends } = scheme;
    const points = [...new Set([ends, outlets])].flatMap(({ places }) => places);
    const barred = points.length > 0 ? scheme.barredFor(paths) : [];
    // A point that is fixed to another tile, such as a town, keeps it.
    const fixed = points.filter((place) => barred[place] || site.map.isGiven(place));
    const stops = new Set([ends.tiles, outlets.tiles, ...fixed.map((place) => this.held(place))]);
    this.joins = new Joins(scheme, [...stops], guessesSides);
    this.planner = new Planner(site.map, scheme, this.joins);
    for (const place of fixed) claims.set(place, this.held(place));
    for (const place of points) if (!claims.has(place)) claims.set(place, this.joins.plain);
    for (const each of claims.all) for (const place of each.keys()) this.planner.note(place);
  }

  /** Just the tile that a place has now. */
  private held(place: number): Flags {
    const tile = this.site.map.cells[place];
    return remember(this.singles, tile, () => new Uint8Array(this.bare.length).fill(1, tile, tile + 1));
  }

  /** An end may turn to meet its path, unless it is one cell of an example's larger thing. A tile set's rules hold those. */
  formsOfEnd(end: number): Flags {
    const { cells, space } = this.site.map;
    const { tiles } = this.scheme.ends;
    if (this.scheme.model.kind === "tiled") return tiles;
    let isPart = false;
    flood(space, [end], (next) => void (isPart ||= tiles[cells[next]] > 0));
    return isPart ? this.held(end) : tiles;
  }

  claim(place: number, tiles: Flags): void {
    this.claims.set(place, tiles);
    this.planner.note(place);
  }

  private isOutlet(place: number): boolean {
    return !!this.scheme.outlets?.tiles[this.site.map.cells[place]];
  }

  private ownTilesAt(place: number): Flags {
    return this.claims.get(place) ?? (this.isOutlet(place) ? this.scheme.outlets!.tiles : this.joins.plain);
  }

  private readonly isArrival = (place: number): boolean => this.joined.has(place) || this.isOutlet(place);

  private readonly tilesAt = (place: number): Flags => {
    let tiles = this.ownTilesAt(place);
    for (const claims of this.claims.all) {
      const needed = claims !== this.claims && claims.get(place);
      if (needed) tiles = this.joins.both(tiles, needed);
    }
    return this.site.map.isGiven(place) ? this.joins.both(tiles, this.held(place)) : tiles;
  };

  /** `near` is the joined place that lies nearest, if that is known. */
  plan(end: number, near: number | undefined, failures = 0): Step[] | undefined {
    const toward = near === undefined ? undefined : pointOfIndex(this.site.map.space, near);
    return this.planner.plan(end, { tilesAt: this.tilesAt, isArrival: this.isArrival, toward, failures });
  }

  readonly isMet = ([place, tiles]: Need): boolean => tiles[this.site.map.cells[place]] > 0;

  /** The shortest way from an end over the paths that are there, if they arrive. */
  trace(end: number): Step[] | undefined {
    const { cells, space } = this.site.map;
    const isHeld = (place: number): boolean => this.isMet([place, this.ownTilesAt(place)]);
    if (!isHeld(end)) return undefined;
    const before = new Map<number, Step | undefined>([[end, undefined]]);
    let arrival = this.isArrival(end) ? end : -1;
    flood(space, [end], (next, place, side) => {
      if (arrival >= 0 || !this.joins.link(cells[place], side, cells[next]) || before.has(next) || !isHeld(next))
        return;
      if (this.isArrival(next)) arrival = next;
      return before.set(next, [place, side]);
    });
    if (arrival < 0) return undefined;
    const way: Step[] = [];
    for (let step: Step | undefined = [arrival, -1]; step; step = before.get(step[0])) way.push(step);
    return way.reverse();
  }

  needsOf(way: readonly Step[]): Need[] {
    const { joins } = this;
    const own = way.map(([place]) => this.ownTilesAt(place));
    return way.map(([place, side], at) => {
      const onward = side < 0 ? own[at] : joins.toward(own[at], side, own[at + 1]);
      const back = at > 0 ? this.scheme.model.topology.opposite[way[at - 1][1]] : -1;
      return [place, back < 0 ? onward : joins.toward(onward, back, own[at - 1])];
    });
  }

  adopt(way: readonly Step[]): void {
    for (const [place, tiles] of this.needsOf(way)) {
      this.claim(place, tiles);
      this.joined.add(place);
    }
  }

  /** An end that is not claimed is one that nobody asked for. */
  isStray(place: number): boolean {
    const { strays, ends } = this.scheme;
    const tile = this.site.map.cells[place];
    return !this.claims.has(place) && (ends.tiles[tile] > 0 || (!strays && this.joins.plain[tile] > 0));
  }

  /** The paths that lead from these places, but that nothing needs. */
  straysFrom(places: readonly number[], most: number): number[] {
    const { cells, space } = this.site.map;
    const found = new Set<number>();
    flood(
      space,
      places,
      (next, place, side) =>
        found.size < most &&
        this.isStray(next) &&
        !found.has(next) &&
        this.joins.link(cells[place], side, cells[next]) &&
        found.add(next),
    );
    return [...found];
  }

  /** Asks for some tiles, and for the removal of some strays. Around them, all else stays that can. */
  proposal(needs: readonly Need[], strays: readonly number[], radius: number): Proposal {
    const { space, limitOf } = this.site.map;
    const needed = new Set(needs.map(([place]) => place));
    // It is for the weights to say what becomes of a path that they may have asked for.
    const redrawn = new Set(this.scheme.isWish ? strays : []);
    const places = [...around(space, [...needed, ...strays], radius)];
    const others = places.filter((place) => !needed.has(place) && !redrawn.has(place)).reverse();
    const asked = [
      ...places.flatMap((place): Need[] => (this.claims.has(place) ? [[place, this.claims.get(place)!]] : [])),
      ...needs,
      ...needs.map(([place, tiles]): Need => [place, this.joins.simplest(tiles)]),
      ...others.flatMap((place): Need[] => (this.isStray(place) ? [[place, this.bare]] : [])),
      ...others.map((place): Need => [place, this.held(place)]),
      ...others.flatMap((place): Need[] => (this.claims.has(place) ? [] : [[place, this.bare]])),
    ];
    return {
      places: places.map((place) => ({ z: 0, ...pointOfIndex(space, place) })),
      limits: asked.map(limitOf),
      eager: true,
    };
  }
}
