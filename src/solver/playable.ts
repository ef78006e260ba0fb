// What the main entry offers for levels that can be played.

export { reachable, type ReachableOptions } from "../constraints/kinds.js";
export { platformer, type JumpOptions, type Move, type Offset } from "../route/moves.js";
export { route, type Gate, type Route, type RouteOptions } from "./route.js";
