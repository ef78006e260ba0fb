export { TilewaveError, type ErrorCode } from "./errors.js";

export { adjacentModel, type AdjacentOptions } from "./model/learned/adjacent.js";
export { learn, type LearnOptions } from "./model/learned/learn.js";
export { overlappingModel, type OverlappingOptions } from "./model/learned/overlapping.js";
export type { Sample, Samples } from "./model/learned/sample.js";
export { defaultSize } from "./model/default-size.js";
export { lessonsOf, type Lesson } from "./model/lessons/describe.js";
export { likeness, type Likeness } from "./model/likeness.js";
export { tiledModel } from "./model/tiled/tiled.js";
export type {
  Exclusion,
  PartOptions,
  Rule,
  Side,
  Socket,
  SymmetryLetter,
  TiledOptions,
  TileOptions,
  TileRef,
  VariantOptions,
} from "./model/tiled/options.js";
export type { Tags } from "./model/tags.js";
export type { Picture } from "./model/pixels.js";
export { painter, toImage, type ImageOptions, type Painter } from "./model/render/image.js";
export { toText, type TextOptions } from "./model/render/text.js";
export { tileMap, type MapData, type TileMap } from "./model/map.js";
export type { Model, Part, RgbaImage, Tile, TileObject } from "./model/model.js";
export { placements, type Placement, type PlacementOptions } from "./model/modules.js";

export type { Area, Point } from "./topology/geometry.js";
export type { Graph, GraphSides, GridName } from "./topology/topology.js";

export type { Patched, Result, Seed, ShareReached, Solved, Stats, Unsolved } from "./solver/result.js";
export type { Order } from "./search/plans.js";
export type { SolveOptions } from "./solver/options.js";
export { solve, solveAsync, type AsyncOptions } from "./solver/solve.js";
export { Solver } from "./solver/stepping/solver.js";
export type { CellState } from "./solver/stepping/snapshot.js";
export type { PreviewOptions } from "./solver/stepping/preview.js";
export { route, type Gate, type Route, type RouteOptions, type Stage } from "./solver/route.js";
export { platformer, type JumpOptions, type Move, type Offset } from "./route/moves.js";
export { warningsOf } from "./solver/warnings.js";
export { verify } from "./solver/verify.js";
export { analyze, type Analysis, type AnalyzeOptions } from "./solver/analysis/analyze.js";
export type { Finding } from "./solver/analysis/findings.js";
export type { Plane } from "./solver/analysis/plane.js";
export { useKernel } from "./kernel/module.js";

export * from "./constraints/kinds.js";
export type { Field, NoiseField, PictureField } from "./constraints/fields/data.js";
export type { Violation } from "./constraints/constraint.js";
export type { Outside } from "./constraints/edges.js";
export type { Names } from "./constraints/names.js";

export type { WorldOptions } from "./world/options.js";
export type { Region } from "./world/region.js";
export { GENERATOR_VERSION, type WorldEdits } from "./world/edits.js";
export { World, type Change, type WorldStats } from "./world/world.js";
