import { badInput, checkBoolean, checkList } from "../arguments.js";
import { Network } from "../goals/network/network.js";
import type { Ends, Scheme } from "../goals/network/scheme.js";
import type { PathRules } from "../kernel/board.js";
import { usualShareOf } from "../model/nearness.js";
import { boxOfCell, volume, type Point } from "../topology/geometry.js";
import { linksOf } from "../topology/links.js";
import { pointOfIndex, type Space } from "../topology/space.js";
import { barredFor, indexIn, readPoint } from "./areas.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import { withKind, type Kind } from "./bind.js";
import { allBut, showNames, type TileFlags } from "./names.js";
import { readPaths, type Paths } from "./paths.js";
import { schemeOf } from "./scheme.js";

export interface ConnectedOptions {
  /** Only these places must be joined. By default every path tile must. */
  readonly points?: readonly Point[];
  /** False leaves one way at most between any two path tiles. */
  readonly loops?: boolean;
  /** False joins each path tile to two others or more, except at `points`. */
  readonly deadEnds?: boolean;
}

export interface ConnectedConstraint<Name extends string = string> extends ConnectedOptions {
  readonly kind: "connected";
  readonly paths: Paths<Name>;
}

export const CONNECTED: Kind<ConnectedConstraint> = {
  name: "connected",
  bind: bindConnected,
  keys: "paths points loops deadEnds",
  whyGlobal: "has to see the whole map",
};

/** The path tiles are all joined. */
export const connected = /* @__PURE__ */ withKind(
  CONNECTED,
  <const Name extends string>(paths: Paths<Name>, options?: ConnectedOptions): ConnectedConstraint<Name> => ({
    kind: "connected",
    paths,
    ...options,
  }),
);

/** Where every path must lead from point to point, one that is drawn rather than forced is nearly always a mistake. */
const RELUCTANCE = 1e-9;

/** Of the weights. Denser paths meet each other by chance. */
const MOST_SPARSE = 0.05;

function check(
  rules: PathRules,
  space: Space,
  cells: ArrayLike<number>,
  report: (place: number, detail: string) => void,
): void {
  const { traits, points } = rules;
  const [paths] = traits;
  const { opposite } = space.topology;
  const { first, moves, sides } = linksOf(space);
  const joins = (place: number, side: number): number => (traits[side + 1] ?? paths)[cells[place]];
  const groups = new Int32Array(volume(space)).map((_, place) => place);
  function groupOf(place: number): number {
    while (groups[place] !== place) place = groups[place] = groups[groups[place]];
    return place;
  }
  const pointSet = new Set(points);
  const lastSeenFrom = new Int32Array(groups.length).fill(-1);
  for (let place = 0; place < groups.length; place++) {
    if (!paths[cells[place]]) continue;
    let ways = 0;
    for (let link = first[place]; sides[link] >= 0; link++) {
      const next = place + moves[link];
      if (next === place || lastSeenFrom[next] === place) continue;
      if (!joins(place, sides[link]) || !joins(next, opposite[sides[link]])) continue;
      lastSeenFrom[next] = place;
      ways++;
      if (next > place) continue;
      if (!rules.loops && groupOf(place) === groupOf(next)) report(place, "a loop closes here");
      groups[groupOf(place)] = groupOf(next);
    }
    if (!rules.deadEnds && ways < 2 && !pointSet.has(place)) report(place, "this is a dead end");
  }
  const found = new Set<number>();
  for (const place of points ?? groups.keys()) {
    if (!paths[cells[place]]) {
      if (points) report(place, "this point is not on a path");
    } else if (!found.has(groupOf(place)) && found.add(groupOf(place)).size > 1) report(place, "this part is cut off");
  }
}

/**
 * The search only keeps a way possible, so its sweep pushes a path ahead of it. Where paths are rare, that makes most of
 * them, and they are planned anew afterwards. This gives what they must then join.
 */
function sparseEnds(
  paths: TileFlags,
  points: readonly number[] | undefined,
  { model, space }: Scope,
  all: readonly BoundConstraint[],
): Ends | undefined {
  const tiles = new Uint8Array(paths.length);
  for (const counted of points ? [] : all.flatMap(({ atLeast }) => (atLeast?.count ? [atLeast.tiles] : [])))
    if (counted.every((flag, tile) => flag <= paths[tile])) counted.forEach((flag, tile) => (tiles[tile] |= flag));
  const between = paths.map((flag, tile) => flag - tiles[tile]);
  if (!between.includes(1) || usualShareOf(model, between) > MOST_SPARSE) return undefined;
  const places = [...(points ?? [])];
  if (!points) barredFor(allBut(paths), all, space).forEach((isPinned, place) => isPinned && places.push(place));
  return tiles.includes(1) || places.length > 1 ? { tiles, places } : undefined;
}

function bindConnected(connected: ConnectedConstraint, scope: Scope): BoundConstraint {
  const { space } = scope;
  const { paths: given, points: givenPoints } = connected;
  if (givenPoints !== undefined) checkList(givenPoints, "the points of connected");
  const points = givenPoints?.map((point) => readPoint(point, scope, "a point of connected"));
  const loops = checkBoolean(connected.loops ?? true, "loops");
  const { named, paths, bySide } = readPaths(given, scope, "connected", loops);
  const rules: PathRules = {
    traits: [paths, ...(bySide ?? [])],
    points: points?.map((point) => indexIn(space, point)),
    loops,
    deadEnds: checkBoolean(connected.deadEnds ?? true, "deadEnds"),
  };
  if (!points?.length && !rules.loops && !rules.deadEnds) {
    badInput("connected with neither loops nor dead ends needs points, since a path without loops must end somewhere");
  }
  const options = [points && `${points.length} points`, !rules.loops && "no loops", !rules.deadEnds && "no dead ends"];
  const name = `connected(${[showNames(named), ...options.filter(Boolean)].join(", ")})`;
  const bound: BoundConstraint = {
    describe: () => name,
    joined: points ? undefined : paths,
    instead(all) {
      const ends = sparseEnds(paths, rules.points, scope, all);
      const scheme = (posed: readonly BoundConstraint[]): Scheme =>
        schemeOf(name, { paths, bySide, ends: ends! }, scope, posed);
      return ends && { ...bound, promise: (site, _, posed) => new Network(site, { ...scheme(posed), isWish: true }) };
    },
    paint: (canvas) => points?.forEach((point) => canvas.allow(boxOfCell(point), paths)),
    follow: (board) => board.connect(rules, linksOf(space)),
    bias: points && !rules.loops && !rules.deadEnds ? { tiles: paths, factor: RELUCTANCE } : undefined,
    check: ({ cells }, report) => check(rules, space, cells, (at, detail) => report(pointOfIndex(space, at), detail)),
  };
  return bound;
}
