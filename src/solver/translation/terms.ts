// Turns constraints on the tiles of a map into limits on the patterns of its wave.

import { isSown, type BoundConstraint, type Scope } from "../../constraints/constraint.js";
import type { Site } from "../../goals/goal.js";
import { patternSet } from "../../kernel/pattern-set.js";
import { follow } from "./following.js";
import { paintPieces } from "./holes.js";
import { Layout } from "./layout.js";
import type { Order } from "../../search/plans.js";
import type { Paint, Problem } from "../../search/problem.js";
import { MOST_UNBANDED } from "../../search/wave.js";
import { volume } from "../../topology/geometry.js";
import { lean } from "./leanings.js";
import { cutOffBiases, locate, mostUnevennessOf } from "./likeness.js";
import { mapViewOf } from "./map-view.js";

const RANKING_OF_ORDER = {
  auto: "estimate",
  scanline: "estimate",
  entropy: "entropy",
  fewest: "fewest",
  random: "none",
} as const;

/** The problem of meeting the model's ground and these constraints. Their pieces become holes in the wave. */
export function problemOf(
  scope: Scope & { readonly order?: Order },
  constraints: readonly BoundConstraint[],
  layout = new Layout(scope.model, scope.space),
  posed = constraints,
): Problem {
  const { model, space } = scope;
  const followers = posed.filter((constraint) => constraint.follow);
  const promisers = posed.filter(({ promise }) => promise);
  const promises = promisers.map((each) => (site: Site, isEdit: boolean) => each.promise!(site, isEdit, posed));
  const wraps = space.wrap.x || space.wrap.y || space.wrap.z;
  const sequel = !wraps && promisers.every((each) => each.sequel) ? promisers[0]?.sequel : undefined;
  const asked = posed.flatMap(({ bias }) => bias ?? []);
  const biases = model.examples ? [...asked, ...cutOffBiases(scope)] : asked;
  const paint: Paint = (wave) => {
    for (const { box, allowed } of [layout.groundLimits(), ...constraints.map(({ windows }) => windows ?? [])].flat()) {
      wave.allow(
        box,
        patternSet(allowed.length, (pattern) => allowed[pattern]),
      );
    }
    if (constraints.length === 0) return;
    const canvas = layout.canvasOver(wave);
    for (const constraint of constraints) constraint.paint?.(canvas);
    paintPieces(scope, layout, constraints, wave);
  };
  // A `Solver` may add constraints later.
  paint.limits = () =>
    constraints.length === 0 && model.kind === "overlapping"
      ? [space.width, space.height, space.depth, space.wrap.x, space.wrap.y, space.wrap.z].join()
      : undefined;
  return {
    model,
    ranking: RANKING_OF_ORDER[scope.order ?? "auto"],
    size: layout.size,
    wrap: space.wrap,
    graph: space.graph,
    // What stands on the ground must grow from it. Begun in the sky, a tall map becomes all wall or all soil.
    northward: model.ground && model.topology.name === "square",
    reach: followers.reduce(
      (most, { reach = Infinity, staysInRow }) => Math.max(most, staysInRow ? 1 : reach),
      promises.length > 0 && !sequel ? Infinity : 1,
    ),
    mostUnevenness: mostUnevennessOf(scope, asked),
    leans: asked.length > 0,
    promises: promises.length > 0 ? promises : undefined,
    sequel,
    viewOf: (band, rows) => mapViewOf(band, rows, scope, layout, constraints),
    attach(band, cutsHoles): void {
      for (const bias of biases) lean(band, scope, bias);
      if (followers.length > 0) follow(band, scope, layout, posed, cutsHoles);
      if (model.examples) locate(band, scope, layout.size);
    },
    paint,
  };
}

/** As `problemOf`, but each constraint is first met in its better way. That serves no proof. */
export function likeliestProblemOf(scope: Scope, constraints: readonly BoundConstraint[], layout: Layout): Problem {
  const posed = constraints.map((each) => each.instead?.(constraints) ?? each);
  if (posed.every((each, at) => each === constraints[at])) return problemOf(scope, constraints, layout);
  // Crops come before the paths that go around them, unless a network plants them itself.
  const turnOf = ({ crop }: BoundConstraint): number => (!crop ? 0 : isSown(crop.tiles, posed) ? 1 : -1);
  posed.sort((a, b) => turnOf(a) - turnOf(b));
  // Ends that are counted as they are drawn drag their paths over the map, which on a large one takes minutes.
  const isTooLarge = volume(scope.space) > MOST_UNBANDED && posed.some(({ network }) => network);
  const fallsBack = !isTooLarge && posed.some(({ crop }) => crop);
  const problem = problemOf(scope, constraints, layout, posed);
  return fallsBack ? { ...problem, otherwise: () => problemOf(scope, constraints, layout) } : problem;
}
