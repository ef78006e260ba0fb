/** The outline and the colours of a piece along one face of a cell. */
import { CORNERS, median, spotOf, type Grid, type Footprint } from "./cells.js";
import type { Color } from "./paints.js";
import type { Hit, Spot, Surface } from "./surface.js";

/** Enough to see a wall of a twentieth of a cell. */
const PLACES = 48;
/** How far a face is drawn in towards the middle of its cell, so that it meets the piece despite rounding. */
const SHRINK = 0.98;
/** In cells. Kerbs and paving differ by less, and the lowest walls by more. */
export const SAME_HEIGHT = 0.022;
/** Textures shade one material by less. */
const SAME_COLOR = 0.07;
/** A gradient changes by less from place to place. */
const LEAST_GRAIN = 0.01;
/** In places. More would wipe out narrow paths. */
const GRAIN_REACH = 5;
/** The part of a face that may have other colours, as where the dashes on a road begin. */
const MOST_MARKINGS = 0.1;

interface Ground {
  /** In cells. */
  readonly height: number;
  readonly color: Color;
  readonly hasGrain?: boolean;
}

/** Clockwise around the cell. Nothing stands for a place where the piece has no ground. */
export type Profile = readonly (Ground | undefined)[];

/** The lowest surface with room above it. So a wall counts, but not a roof, an arch or the crown of a tree. */
function groundOf(hits: readonly Hit[], cellSize: number): Ground | undefined {
  let ground: Hit | undefined;
  let isCovered = false;
  for (const hit of hits) {
    if (hit.facesUp) [ground, isCovered] = [hit, isCovered && hit.height === ground!.height];
    else if (ground && !isCovered && hit.height - ground.height > SAME_HEIGHT * cellSize) break;
    else isCovered = ground !== undefined;
  }
  // A single plane may have been made to face down.
  ground ??= hits.at(-1);
  return ground && { height: ground.height / cellSize, color: ground.color() };
}

/** Of the cell at `x` and `y` in the piece. */
export function profileOf(surface: Surface, grid: Grid, footprint: Footprint, [x, y]: Spot, side: number): Profile {
  const corners = CORNERS[grid.topology];
  const [from, to] = [corners[side], corners[(side + 1) % corners.length]].map(([east, south]) =>
    spotOf(grid, footprint, [
      x - (footprint.width - 1) / 2 + east * SHRINK,
      y - (footprint.height - 1) / 2 + south * SHRINK,
    ]),
  );
  return withoutGrain(surface.hitsAlong(from, to, PLACES).map((hits) => groundOf(hits, grid.cellSize)));
}

/** A texture with grain also has lighter and darker parts, so there a shade counts for less and a hue for more. */
function contrast(a: Ground, b: Ground): number {
  const steps = a.color.map((value, channel) => value - b.color[channel]);
  if (!a.hasGrain && !b.hasGrain) return Math.max(...steps.map(Math.abs));
  return Math.max(Math.abs(median(steps)) / 2, Math.max(...steps) - Math.min(...steps));
}

/** Where colours change at most places, as in a photograph of gravel, each becomes the usual one around it. */
function withoutGrain(profile: Profile): Profile {
  const steps = profile.map((place, at) => (place && profile[at + 1] ? contrast(place, profile[at + 1]!) : 0));
  if (median(steps) < LEAST_GRAIN) return profile;
  return profile.map((place, at) => {
    const near = profile
      .slice(Math.max(0, at - GRAIN_REACH), at + GRAIN_REACH + 1)
      .filter((each) => isLevel(place, each));
    return (
      place && {
        ...place,
        hasGrain: true,
        color: place.color.map((_, channel) => median(near.map((each) => each!.color[channel]))),
      }
    );
  });
}

type Place = Profile[number];

const isLevel = (a: Place, b: Place): boolean => (a && b ? Math.abs(a.height - b.height) <= SAME_HEIGHT : a === b);

const isAlike = (a: Place, b: Place): boolean => isLevel(a, b) && (!a || contrast(a, b!) <= SAME_COLOR);

/** The places of `a` that are like none of `b` there or one step away, since a border may fall to either side of a place. */
const unmatched = (a: Profile, b: Profile, test: typeof isAlike): number[] =>
  [...a.keys()].filter((at) => !b.slice(Math.max(0, at - 1), at + 2).some((other) => test(a[at], other)));

/** The part of two faces that differs, from 0 to 1. */
export const mismatch = (a: Profile, b: Profile, test = isAlike): number =>
  Math.max(unmatched(a, b, test).length, unmatched(b, a, test).length) / PLACES;

export const isSame = (a: Profile, b: Profile): boolean =>
  a.every((place, at) => at % 8 > 0 || [-1, 0, 1].some((step) => isLevel(place, b[Math.max(0, at + step)]))) &&
  mismatch(a, b, isLevel) === 0 &&
  mismatch(a, b) <= MOST_MARKINGS;

/** Nothing runs through such a face. Its ends are left out, where a piece's corners may be rounded. */
export function isPlain(profile: Profile): boolean {
  const middle = profile[PLACES / 2];
  return profile.slice(1, -1).every((place) => isAlike(place, middle));
}

/** Something on it is more than a quarter of a cell high. */
export function isTall(profile: Profile): boolean {
  const heights = profile.flatMap((place) => place?.height ?? []);
  return Math.max(...heights) - Math.min(...heights) > 0.25;
}

/** Whether `a` is `b` with things standing on it: wherever they differ, it is the higher. */
export const standsOn = (a: Profile, b: Profile): boolean =>
  unmatched(a, b, isAlike).every((at) => (a[at]?.height ?? -Infinity) > (b[at]?.height ?? -Infinity));

/** Whether `a` is `b` on another level, as at the top of a ramp. */
export function isRaised(a: Profile, b: Profile): boolean {
  const rise = (a[PLACES / 2]?.height ?? NaN) - (b[PLACES / 2]?.height ?? NaN);
  return (
    Math.abs(rise) > 2 * SAME_HEIGHT &&
    isSame(
      a,
      b.map((place) => place && { ...place, height: place.height + rise }),
    )
  );
}
