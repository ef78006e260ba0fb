import { badInput, checkBoolean, checkChoice, checkInteger, checkKeys, checkList, tooLarge } from "../arguments.js";
import { bindConstraint } from "../constraints/bind.js";
import type { BoundConstraint, Scope } from "../constraints/constraint.js";
import { bindOutside, bindWhole, type Outside } from "../constraints/edges.js";
import type { Constraint } from "../constraints/kinds.js";
import { namesOf } from "../constraints/names.js";
import { bindObjects } from "../constraints/objects.js";
import { MAX_MAP_CELLS } from "../model/map.js";
import { checkModel, type Model } from "../model/model.js";
import { NO_WRAPPING, showSize, volume, type Wrapping } from "../topology/geometry.js";
import { readGraph } from "../topology/graph.js";
import { readWrapping, type Space } from "../topology/space.js";
import { checkDepth, type Graph } from "../topology/topology.js";
import { ORDERS, type Order } from "../search/plans.js";
import type { Seed } from "./result.js";
import { readSeed } from "../seed.js";

export interface SolveOptions<Name extends string = string> {
  /** In cells. Needed except on a graph. */
  readonly width?: number;
  readonly height?: number;
  /** Layers, for a 3D model: 1 by default. */
  readonly depth?: number;
  /** The cells, for a model whose topology is a graph. Node n is the cell at x = n, y = 0. */
  readonly graph?: Graph;
  /** Left out, one is drawn. */
  readonly seed?: Seed;
  /** Whether the map's edges meet: on every axis, or on those named. */
  readonly periodic?: boolean | Partial<Wrapping>;
  /** What lies beyond the edges that do not meet, and beyond a mask. The cells along them must fit it. */
  readonly outside?: Outside<Name>;
  /** The map is cut from a larger one, as a region of a world is, so its four sides may cut modules. */
  readonly cropped?: boolean;
  readonly constraints?: readonly Constraint<Name>[];
  /** Which cell is decided next. "auto" is entropy, changing only where that keeps failing. */
  readonly order?: Order;
  /** "full" is exact arc consistency. "lazy", the default, is faster and gives maps that are just as valid. */
  readonly propagation?: "lazy" | "full";
  /** Where no valid map is found, puts this tile, or the first with this tag, in the stuck cells and returns the status "patched". */
  readonly fallback?: Name;
}

export const SOLVE_KEYS = [
  ...["width", "height", "depth", "graph", "seed", "periodic", "outside", "cropped"],
  ...["constraints", "order", "propagation", "fallback"],
];

/** Options that have been checked against a model. */
export interface Spec extends Scope {
  readonly constraints: readonly BoundConstraint[];
  readonly order: Order;
  readonly eager: boolean;
  /** An index into the model's tiles. */
  readonly fallback?: number;
  /** The same for another model of a learned one's tiles. */
  on(model: Model): Spec;
}

function readSpace({ topology }: Model, options: SolveOptions): Space {
  if (topology.name === "graph") {
    if (options.graph === undefined) badInput("this model is for a graph, so it needs the option graph");
    if (options.periodic) badInput("a graph cannot be periodic; give it edges that close the loop");
    const graph = readGraph(options.graph, topology);
    const { nodes } = options.graph;
    if ((options.width ?? nodes) !== nodes || (options.height ?? 1) !== 1 || (options.depth ?? 1) !== 1) {
      badInput(`a graph of ${nodes} nodes makes a map of ${nodes}×1; leave out width, height and depth`);
    }
    return { width: nodes, height: 1, depth: 1, topology, wrap: NO_WRAPPING, graph };
  }
  if (options.graph !== undefined) badInput(`graph needs a model with labelled sides, not a ${topology.name} one`);
  const width = checkInteger(options.width, "width", 1);
  const height = checkInteger(options.height, "height", 1);
  const depth = checkDepth(options.depth ?? 1, topology);
  const { periodic = false } = options;
  const { x, y, z } = readWrapping(periodic, "periodic");
  const wrap = { x, y, z: z && topology.name === "cube" };
  if (topology.name === "hex" && wrap.y && height % 2) {
    badInput(`a hex map that is periodic in y needs an even height, not ${height}`);
  }
  const space = { width, height, depth, topology, wrap };
  if (volume(space) > MAX_MAP_CELLS) {
    tooLarge(`a map of ${showSize(space)} is past the limit of ${MAX_MAP_CELLS} cells; use a World for larger ones`);
  }
  return space;
}

export function readSpec(model: Model, options: SolveOptions, keys = SOLVE_KEYS): Spec {
  checkModel(model);
  checkKeys(options, "options", keys);
  const { constraints = [], fallback, outside, cropped = false } = options;
  checkList(constraints, "constraints");
  const space = readSpace(model, options);
  const names = namesOf(model);
  const seed = readSeed(options.seed);
  const scope = { model, space, names, seed };
  const bound = constraints.map((each, index) => bindConstraint(each, index, scope));
  bound.push(...bindObjects(scope, bound));
  checkBoolean(cropped, "cropped");
  if (outside !== undefined) bound.push(bindOutside(outside, scope, bound));
  if (names.hasModules) bound.push(bindWhole(scope, bound, cropped));
  // A `Solver` reads them again for the windows of a learned model, by when the caller may have changed its own.
  const fixed = model.examples ? { ...options, seed, constraints: [...constraints] } : options;
  const spec: Spec = {
    model,
    space,
    names,
    seed,
    constraints: bound,
    on: (other) => (other === model ? spec : readSpec(other, fixed, keys)),
    order: checkChoice(options.order ?? "auto", "order", ORDERS),
    eager: checkChoice(options.propagation ?? "lazy", "propagation", ["lazy", "full"]) === "full",
    fallback:
      fallback === undefined
        ? undefined
        : (names.indexesOf(fallback, "fallback").find((tile) => !model.tiles[tile].part) ??
          badInput(`fallback needs a tile of one cell, not the module "${fallback}"`)),
  };
  return spec;
}
