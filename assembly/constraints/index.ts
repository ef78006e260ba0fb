// What src/kernel/board.ts calls.

export { createBoard } from "./board";
export { tellHost } from "./host";
export { addCounter } from "./counter";
export { addNetwork, addPoint } from "./network";
export { layPlaces, reopenPlace, settle, stateOf, tileAt } from "./places";
