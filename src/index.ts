export { TilewaveError, type ErrorCode } from "./errors.js";

export { tileMap, type MapData, type TileMap } from "./model/map.js";
export type { Model, RgbaImage, Tile } from "./model/model.js";

export type { Area, Point } from "./topology/geometry.js";
export type { Graph } from "./topology/topology.js";

export type { Patched, Result, Seed, Solved, Stats, Unsolved } from "./solver/result.js";
