// What src/kernel/board.ts calls.

export { createBoard } from "./board";
export { tellHost } from "./host";
export { addCounter } from "./counter";
export { useLattice } from "./lattice";
export { addMirror } from "./mirror";
export { addNetwork, addPoint } from "./network";
export { layLine, settle, stateOf, tileAt } from "./places";
export { addRunLimit } from "./run-limit";
export { addSpacing } from "./spacing";
