// The JavaScript solvers that tilewave is timed against. They get its rule table, built outside the timer.
import npmPackage from "wavefunctioncollapse";
import { time } from "./harness.js";
import { neighbourLists, ReferenceSolver, seededRandom } from "./reference/solver.js";

/** Solvers that only restart may never finish. */
const PATIENCE_MS = 2000;

// Each of these sets a solver up, and returns a function that makes one attempt and says whether it found a map.
export const rivals = {
  reference(model, options) {
    const solver = new ReferenceSolver(model, options);
    return () => (solver.restart(), solver.finish());
  },
  npm(model, { width, height, periodic }) {
    const lists = neighbourLists(model);
    const tiles = Array.from(model.weights, (weight, name) => ({ name, weight, bitmap: [] }));
    const solver = new npmPackage.SimpleTiledModel(
      { tilesize: 1, tiles, neighbors: [] },
      null,
      width,
      height,
      periodic,
    );
    // Its own rule format would add turned copies of every rule.
    solver.propagator = ["west", "south", "east", "north"].map((side) =>
      lists[model.topology.sides.indexOf(side)].map((list) => [...list]),
    );
    const random = seededRandom(1);
    return () => solver.generate(random);
  },
};

/** Undefined if a map took longer than the patience. */
export async function timeRival(attempt) {
  let finished = true;
  function untilSolved() {
    const deadline = performance.now() + PATIENCE_MS;
    while (finished && !attempt()) finished = performance.now() < deadline;
  }
  const ms = await time(untilSolved, { warmup: false });
  return finished ? ms : undefined;
}
