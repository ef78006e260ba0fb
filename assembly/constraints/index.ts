// What src/kernel/board.ts calls.

export { createBoard, tellHost } from "./board";
export { addCounter } from "./counter";
export { addNetwork, addPoint } from "./network";
export { layPlaces, reopenPlace, settle, stateOf, tileAt } from "./places";
