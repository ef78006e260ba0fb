// What src/kernel/board.ts calls.

export { createBoard } from "./board";
export { tellHost } from "./host";
export { addCounter } from "./counter";
export { addMirror } from "./mirror";
export { addNetwork, addPoint } from "./network";
export { layLine, settle, stateOf, tileAt } from "./places";
