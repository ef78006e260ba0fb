import type { MapData } from "../model/map.js";
import type { Box, Point } from "../topology/geometry.js";
import type { Space } from "../topology/space.js";
import type { TileFlags, TileNames } from "./names.js";

/** A rule or a constraint that a map breaks. */
export interface Violation {
  readonly at: Point;
  readonly message: string;
}

/** What a constraint is applied to. */
export interface Scope {
  readonly space: Space;
  readonly names: TileNames;
}

/** Takes limits on single cells, in the coordinates of the map. */
export interface Canvas {
  /** The part of the map that is wanted. Anything outside it is ignored, so a constraint may skip it. */
  readonly box: Box;
  allow(box: Box, tiles: TileFlags): void;
}

/** A constraint whose arguments have been checked against a model and a map's size. */
export interface BoundConstraint {
  /** In the user's terms, for messages. */
  describe(): string;
  paint(canvas: Canvas): void;
  /** The cells of `map` index the model's tiles. */
  check(map: MapData, report: (at: Point) => void): void;
}
