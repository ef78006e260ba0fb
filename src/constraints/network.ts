import { badInput, checkBoolean } from "../arguments.js";
import { Network } from "../goals/network/network.js";
import type { Ends, Scheme, Wiring } from "../goals/network/scheme.js";
import { usualShareOf } from "../model/nearness.js";
import { sequel } from "../search/drained.js";
import { flood } from "../topology/flood.js";
import { boxOfSize, volume, type Point } from "../topology/geometry.js";
import { pointOfIndex, type Space } from "../topology/space.js";
import { indexIn, readPoint } from "./areas.js";
import { withKind, type Kind } from "./bind.js";
import { isSown, type BoundConstraint, type Scope } from "./constraint.js";
import type { Field } from "./fields/data.js";
import { readField } from "./fields/field.js";
import { showNames, type Names } from "./names.js";
import { readPaths, type Paths } from "./paths.js";
import { schemeOf } from "./scheme.js";

/** All tiles with these names, or these places. */
type Stops<Name extends string = string> = Names<Name> | readonly Point[];

export interface NetworkOptions<Name extends string = string> {
  /** These are all joined to each other. */
  readonly between?: Stops<Name>;
  /** Or each of these is joined to the nearest of `to`. */
  readonly from?: Stops<Name>;
  readonly to?: Stops<Name>;
  /** Ground that is worth a long detour. */
  readonly avoid?: Names<Name>;
  readonly favor?: Names<Name>;
  /** The height of the land. Paths run down it on their way `to` something, and keep level `between` things. */
  readonly field?: Field;
  /** True lets the weights draw other paths too. */
  readonly strays?: boolean;
}

export interface NetworkConstraint<Name extends string = string> extends NetworkOptions<Name> {
  readonly kind: "network";
  readonly paths: Paths<Name>;
}

export const NETWORK: Kind<NetworkConstraint> = {
  name: "network",
  bind: bindNetwork,
  keys: "paths between from to avoid favor field strays",
  whyGlobal: "plans its paths over the whole map",
};

/** Short, natural paths join some tiles or places. */
export const network = /* @__PURE__ */ withKind(
  NETWORK,
  <const Name extends string>(paths: Paths<Name>, options: NetworkOptions<Name>): NetworkConstraint<Name> => ({
    kind: "network",
    paths,
    ...options,
  }),
);

/** Factors on the cost of a step. */
const AVOIDED = 8;
const FAVORED = 0.35;
/** What a step up a slope of the usual steepness adds to that factor. */
const CLIMB = 6;
const SLOPES_SAMPLED = 500;

const arePoints = (stops: Stops): stops is readonly Point[] =>
  Array.isArray(stops) && stops.some((stop) => typeof stop !== "string");

const showStops = (stops: Stops): string => (arePoints(stops) ? `${stops.length} points` : showNames(stops));

function readEnds(stops: Stops, scope: Scope, option: string): Ends {
  const user = `${option} of network`;
  const places = arePoints(stops) ? stops.map((at) => indexIn(scope.space, readPoint(at, scope, user))) : [];
  return { tiles: scope.names.flags(arePoints(stops) ? [] : stops, user), places };
}

function readSlopes(field: Field, scope: Scope, runsDown: boolean): Scheme["slopeToll"] {
  const { width, height } = scope.space;
  const { at } = readField(field, boxOfSize(scope.space), scope, "network");
  function heightAt(place: number): number {
    const line = (place / width) | 0;
    return at(place - line * width, line % height, (line / height) | 0);
  }
  function usualRise(): number {
    let sum = 0;
    for (let sample = 0; sample < SLOPES_SAMPLED; sample++) {
      const [x, y] = [(sample * 7919) % width, Math.floor((sample * height) / SLOPES_SAMPLED)];
      sum += Math.abs(at(x + 1, y, 0) - at(x, y, 0)) + Math.abs(at(x, y + 1, 0) - at(x, y, 0));
    }
    return sum / SLOPES_SAMPLED || 1;
  }
  let usual: number | undefined;
  return (from, to) => {
    const slope = (heightAt(to) - heightAt(from)) / (usual ??= usualRise());
    return 1 + CLIMB * (runsDown ? Math.max(0, slope) : Math.abs(slope));
  };
}

function check(wiring: Wiring, space: Space, cells: ArrayLike<number>, report: (place: number) => void): void {
  const { paths, bySide, ends, outlets } = wiring;
  const [endPoints, outletPoints] = [new Set(ends.places), new Set(outlets?.places)];
  const isEnd = (place: number): unknown => ends.tiles[cells[place]] || (endPoints.size && endPoints.has(place));
  const isOutlet = (place: number): unknown => outlets?.tiles[cells[place]] || outletPoints.has(place);
  const joins = (place: number, side: number): unknown =>
    paths[cells[place]] ? (bySide?.[side][cells[place]] ?? 1) : isEnd(place) || isOutlet(place);
  const seen = new Uint8Array(volume(space));
  for (let end = 0, parts = 0; end < seen.length; end++) {
    if (seen[end] || !isEnd(end)) continue;
    let arrives = outlets ? isOutlet(end) : parts++ === 0;
    seen[end] = 1;
    flood(space, [end], (next, place, side) => {
      if (seen[next] || !joins(place, side) || !joins(next, space.topology.opposite[side])) return false;
      if (!isOutlet(next)) return (seen[next] = 1);
      return !(arrives = true);
    });
    if (!arrives) report(end);
  }
}

function bindNetwork(constraint: NetworkConstraint, scope: Scope): BoundConstraint {
  const { model, space, names } = scope;
  const { between, from, to, avoid = [], favor = [], field } = constraint;
  if (between === undefined ? from === undefined || to === undefined : from !== undefined || to !== undefined)
    badInput('network needs either between, or from and to, as in { between: "town" }');
  const { named, paths, bySide } = readPaths(constraint.paths, scope, "network");
  const ends = readEnds(between ?? from!, scope, between === undefined ? "from" : "between");
  const outlets = to === undefined ? undefined : readEnds(to, scope, "to");
  const wiring = { paths, bySide, ends, outlets };
  const [avoided, favored] = [names.flags(avoid, "avoid of network"), names.flags(favor, "favor of network")];
  const tolls = Float64Array.from(avoided, (flag, tile) => (flag ? AVOIDED : favored[tile] ? FAVORED : 1));
  const slopeToll = field === undefined ? undefined : readSlopes(field, scope, !!outlets);
  const strays = checkBoolean(constraint.strays ?? false, "strays");
  const stops = outlets ? `from ${showStops(from!)} to ${showStops(to!)}` : `between ${showStops(between!)}`;
  const name = `network(${showNames(named)}, ${stops})`;
  const unasked = paths.map((flag, tile) => +(flag && !strays && !ends.tiles[tile] && !outlets?.tiles[tile]));
  const bias = usualShareOf(model, unasked) > 0 ? { tiles: unasked, factor: 0 } : undefined;
  // The houses of an example come with their roads. Unless they are planted, strays are drawn, and cleared afterwards.
  const needsStrays = (model.kind === "learned" || model.kind === "overlapping") && ends.tiles.includes(1);
  const isCrop = ({ atLeast }: BoundConstraint): unknown => atLeast?.count && isSown(atLeast.tiles, [bound]);
  const fault = outlets ? "this leads to no outlet" : "this is cut off";
  const bound: BoundConstraint = {
    describe: () => name,
    network: { paths, ends: ends.tiles },
    bias: needsStrays ? undefined : bias,
    instead: (all) => (needsStrays && all.some(isCrop) ? { ...bound, bias } : undefined),
    promise: (site, _, all) => new Network(site, { ...schemeOf(name, wiring, scope, all), tolls, slopeToll, strays }),
    sequel,
    check: ({ cells }, report) => check(wiring, space, cells, (place) => report(pointOfIndex(space, place), fault)),
  };
  return bound;
}
