// Time to a valid map, retries included. All three solvers get the same rule table, built outside the timer.
import { solve } from "tilewave";
import { examples } from "tilewave/gallery";
import { load } from "tilewave/node";
import npmPackage from "wavefunctioncollapse";
import { classicPath, CORPUS } from "../corpus.js";
import { geomean, printTable, showRatio, showTime, solved, time } from "../harness.js";
import { neighbourLists, ReferenceSolver, seededRandom } from "../reference/solver.js";

/** Solvers that only restart may never finish. */
const PATIENCE_MS = 2000;

// Each of these sets a solver up, and returns a function that makes one attempt and says whether it found a map.
const rivals = {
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
async function timeRival(attempt) {
  let finished = true;
  function untilSolved() {
    const deadline = performance.now() + PATIENCE_MS;
    while (finished && !attempt()) finished = performance.now() < deadline;
  }
  const ms = await time(untilSolved, { warmup: false });
  return finished ? ms : undefined;
}

async function compare(title, cases) {
  const leads = { reference: [], npm: [] };
  const rows = [];
  for (const [name, model, side] of cases) {
    // A periodic wave has the size of its map, whatever the window.
    const options = { width: side, height: side, periodic: model.kind === "overlapping" };
    const ms = await time((seed) => solved(solve(model, { ...options, seed })));
    const row = { input: `${name} ${side}²`, patterns: model.weights.length, tilewave: showTime(ms) };
    for (const [rival, setUp] of Object.entries(rivals)) {
      const rivalMs = await timeRival(setUp(model, options));
      if (rivalMs) leads[rival].push(rivalMs / ms);
      row[rival] = rivalMs ? showTime(rivalMs) : "no map";
      row[`lead over ${rival}`] = rivalMs && showRatio(rivalMs / ms);
    }
    rows.push(row);
  }
  const means = Object.entries(leads).map(([rival, ratios]) => [`lead over ${rival}`, showRatio(geomean(ratios))]);
  printTable(title, [...rows, { input: "geometric mean", ...Object.fromEntries(means) }]);
}

const small = { pipes: 24, kingdom: 24, terrain: 24, maze: 48, dungeon: 48, islands: 32 };
const large = { pipes: 128, terrain: 96, weave: 128 };
await compare(
  "WebAssembly against the JavaScript reference and npm wavefunctioncollapse",
  [small, large].flatMap(Object.entries).map(([name, side]) => [name, examples[name].model(), side]),
);

if (CORPUS) {
  const files = {
    "tilesets/Circuit.xml": 24,
    "tilesets/Knots.xml": 128,
    "samples/Rooms.png": 48,
    "samples/Lake.png": 48,
  };
  const cases = Object.entries(files).map(async ([file, side]) => [file, await load(classicPath(file)), side]);
  await compare("The same on the classic inputs", await Promise.all(cases));
}
