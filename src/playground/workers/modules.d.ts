declare module "*/reference/solver.js" {
  export class ReferenceSolver {
    constructor(model: import("../../index.js").Model, options: import("../../index.js").SolveOptions);
    step(): "running" | "solved" | "contradiction";
    restart(): void;
    map(): import("../../index.js").MapData;
  }
}
