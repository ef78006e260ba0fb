// What src/kernel/board.ts calls.

export { createBoard, tellHost } from "./board";
export { addCounter } from "./counter";
export { options, shares } from "./draw";
export { addNetwork, addPoint } from "./network";
export { createTrait, layPlaces, reopenPlace, settle, stateOf, tileAt } from "./places";
