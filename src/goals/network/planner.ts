// Finds the cheapest way for a path over the land as it is. Noise in the costs makes it wind.

import { FAR, tileDistancesTo } from "../../model/nearness.js";
import { fillsAlone } from "../../model/rules.js";
import { remember } from "../../remember.js";
import { linksOf } from "../../topology/links.js";
import type { Point } from "../../topology/geometry.js";
import type { Topology } from "../../topology/topology.js";
import type { MapView } from "../goal.js";
import { Headings, HEADINGS } from "./headings.js";
import type { Joins } from "./joins.js";
import type { Flags, Scheme } from "./scheme.js";

/** A place of a way, and the side on which the next one lies. */
export type Step = readonly [place: number, side: number];

/** What is known of the places that have been noted, and of outlets. */
export interface Guide {
  /** The tiles that a path may have there. */
  tilesAt(place: number): Flags;
  isArrival(place: number): boolean;
  /** Where it will probably arrive. */
  readonly toward?: Point;
  /** Of earlier plans for this way. */
  readonly failures: number;
}

/** What a step over open ground costs, where there is no noise. */
const STEP = 16;
const NOISE = 9;
const LEAST_STEP = 4;
/** What a step straight toward the likely arrival costs less. More saves search, but leaves the noise less say. */
const PULL = 7;
/** In steps: ground that paths cannot touch, such as the sea, has to be filled in. */
const FILLING = 24;
/** In steps: a path tile that meets this ground on one side only, such as a wall, against one that meets it on all. */
const TIGHT = 5;
/** In steps. */
const BRANCH = 4;
const CROSSING = 5;
const REFUSAL = 10;
/** A path that is there already is worth a detour. */
const REUSE = 0.5;
/** A power of two that no step reaches, so that the queue is a ring. */
const DEAREST = 1 << 13;

/** The marks of a place. Above these bits, it counts the plans that have failed there. */
const BARRED = 1;
const NOTED = 2;
const REFUSED = 4;

/** For each tile, in steps. Infinity where no path can ever lie. */
function costsOfGround({ model, tolls, strays }: Scheme, plain: Flags): Float64Array {
  const sides = model.rules.length;
  return Float64Array.from(tileDistancesTo(model, plain), (distance, tile) => {
    if (distance === 0) return strays ? REUSE : 1;
    if (distance > sides) return distance === FAR ? Infinity : FILLING * Math.floor((distance - 1) / sides);
    const isBorder = model.kind !== "overlapping" && !fillsAlone(model.rules, tile);
    return 1 + +isBorder + ((TIGHT - 1) * (distance - 1)) / Math.max(1, sides - 1);
  }).map((cost, tile) => (cost < FILLING ? Math.min(FILLING - 1, cost * tolls[tile]) : cost * tolls[tile]));
}

/**
 * By the side of a step, and then that of the one before. On squares a stair stands for a diagonal, and is as short as
 * that. Otherwise all ways between two corners would be equally long, and paths would keep to rows and columns.
 * But bends are what rules refuse most, so they get dear once plans have failed, and under windows.
 */
function lengthsOfSteps({ name, steps: [steps], sides }: Topology, failures: number): Float64Array {
  return new Float64Array(sides.length ** 2).map((_, at) => {
    const [side, before] = [at % sides.length, Math.floor(at / sides.length)];
    if (failures > 0 && side !== before) return 1 + failures;
    if (name === "eight") return steps[side][0] && steps[side][1] ? Math.SQRT2 : 1;
    return name === "square" && side !== before ? Math.SQRT1_2 : 1;
  });
}

interface Scratch {
  /** 0 until it is reached. Each search leaves them so. */
  readonly costs: Int32Array;
  readonly headings: Uint8Array;
  /** The side of the place before on which it lies. */
  readonly entries: Uint8Array;
}

/** Networks are laid one after the other, and on a large map these are most of the memory. */
const scratches = new WeakMap<MapView, Scratch>();

export class Planner {
  private readonly marks: Uint8Array;
  private readonly ground: Float64Array;
  private readonly headings: Headings;
  private readonly noise: Uint8Array;
  private readonly scratch: Scratch;
  private readonly queue = Array.from({ length: DEAREST }, (): number[] => []);

  constructor(
    private readonly map: MapView,
    private readonly scheme: Scheme,
    private readonly joins: Joins,
  ) {
    this.marks = scheme.barredFor(joins.plain);
    this.ground = costsOfGround(scheme, joins.plain);
    this.headings = new Headings(scheme.model, joins);
    const { length } = map.cells;
    this.scratch = remember(scratches, map, () => ({
      costs: new Int32Array(length),
      headings: new Uint8Array(length),
      entries: new Uint8Array(length),
    }));
    this.noise = Uint8Array.from(scheme.noise, (value) => Math.max(LEAST_STEP, STEP + NOISE * value));
  }

  /** A path can lie there without the land being filled in. */
  isPassable(place: number): boolean {
    return this.ground[this.map.cells[place]] < FILLING && !(this.marks[place] & BARRED);
  }

  /** The guide is to be asked about it. */
  note(place: number): void {
    this.marks[place] |= NOTED;
  }

  /** A plan could not be laid there. */
  refuse(place: number): void {
    if (this.marks[place] + REFUSED < 256) this.marks[place] += REFUSED;
  }

  /** Dijkstra's search, in which each place keeps the heading of its cheapest way. Undefined if nothing arrives. */
  plan(start: number, guide: Guide): Step[] | undefined {
    const { map, scheme, marks, ground, noise, queue } = this;
    const { cells, space, isGiven } = map;
    const { slopeToll, outlets } = scheme;
    const { firstAt, moves, sides } = linksOf(space);
    const { costs, headings, entries } = this.scratch;
    const hasWindows = scheme.model.kind === "overlapping";
    const neededAt = (place: number): Flags | undefined => (marks[place] & NOTED ? guide.tilesAt(place) : undefined);
    const isOutlet = outlets?.tiles ?? new Uint8Array(ground.length);
    const stepOnPlain = this.headings.stepper(this.joins.plain);
    const [lengths, sideCount] = [
      lengthsOfSteps(space.topology, guide.failures + +hasWindows),
      space.topology.sides.length,
    ];
    const toward = space.graph || space.wrap.x || space.wrap.y ? undefined : guide.toward;
    const noiseSide = Math.sqrt(noise.length);
    let [waiting, arrival, least, most] = [1, -1, start, start];
    queue[(costs[start] = 1)].push(start);
    entries[start] = 0;
    headings[start] = this.headings.of(guide.tilesAt(start));
    for (let cost = 1; waiting > 0; cost++) {
      const bucket = queue[cost & (DEAREST - 1)];
      for (; bucket.length > 0; waiting--) {
        const place = bucket.pop()!;
        if (place < least) least = place;
        if (place > most) most = place;
        if (arrival >= 0 || costs[place] !== cost) continue;
        if ((marks[place] & NOTED) | isOutlet[cells[place]] && guide.isArrival(place)) arrival = place;
        const line = (place / space.width) | 0;
        const x = place - line * space.width;
        const unit = noise[(x & (noiseSide - 1)) + noiseSide * (line & (noiseSide - 1))];
        const east = toward ? toward.x - x : 0;
        const south = toward ? toward.y - (line % space.height) : 0;
        const offsets = space.topology.steps[line & 1];
        const pull = PULL / Math.sqrt(east * east + south * south + 1);
        for (let link = firstAt(place); sides[link] >= 0; link++) {
          const next = place + moves[link];
          if (costs[next] > 0 && costs[next] <= cost) continue;
          const mark = marks[next];
          const isKnown = (mark & NOTED) | isOutlet[cells[next]] || isGiven(next);
          if (mark & BARRED && !isKnown) continue;
          const step = isKnown ? this.headings.stepper(guide.tilesAt(next)) : stepOnPlain;
          const heading = step(headings[place], sides[link]);
          let steps = isKnown ? CROSSING : ground[cells[next]];
          if (heading === 0 || steps === Infinity) continue;
          steps *= lengths[sides[link] + sideCount * entries[place]];
          if (isKnown && hasWindows && !this.headings.suits(heading % HEADINGS, space, next, neededAt)) continue;
          if (slopeToll) steps *= slopeToll(place, next);
          steps += BRANCH * ((heading / HEADINGS) | 0) + REFUSAL * ((mark / REFUSED) | 0);
          const saved = toward ? pull * (east * offsets[sides[link]][0] + south * offsets[sides[link]][1]) : 0;
          const total = cost + (Math.max(1, Math.min(DEAREST - 1, steps * unit - saved + 1)) | 0);
          if (costs[next] > 0 && costs[next] <= total) continue;
          costs[next] = total;
          headings[next] = heading;
          entries[next] = sides[link];
          queue[total & (DEAREST - 1)].push(next);
          waiting++;
        }
      }
    }
    const way = arrival < 0 ? undefined : this.wayBack(start, arrival);
    costs.fill(0, least, most + 1);
    return way;
  }

  private wayBack(start: number, arrival: number): Step[] {
    const { space } = this.map;
    const { firstAt, moves, sides } = linksOf(space);
    const { costs, entries } = this.scratch;
    const way: Step[] = [[arrival, -1]];
    for (let place = arrival; place !== start;) {
      const facing = space.topology.opposite[entries[place]];
      let before = place;
      // On a graph, several neighbours may lie on one side.
      for (let link = firstAt(place); sides[link] >= 0; link++) {
        const cost = costs[place + moves[link]];
        if (sides[link] === facing && cost > 0 && cost < costs[before]) before = place + moves[link];
      }
      way.push([before, entries[place]]);
      place = before;
    }
    return way.reverse();
  }
}
