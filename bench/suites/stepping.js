// What an editor or an animation pays for each use of `Solver`.
import { solve, Solver } from "tilewave";
import { examples } from "tilewave/gallery";
import { printTable, showTime, solved, time } from "../harness.js";

async function measure(name, side) {
  const model = examples[name].model();
  const options = { width: side, height: side, seed: 1 };
  const { decisions } = solve(model, options).stats;
  const brief = { ms: 100 };

  /** The time of a step and then a look, from the middle of a solve on. */
  function stepAnd(look) {
    let solver;
    return time(() => {
      if (!solver || solver.result) (solver = new Solver(model, options)).step(decisions >> 1);
      solver.step();
      look(solver);
    }, brief);
  }
  const times = {
    solve: await time(() => solved(solve(model, options)), brief),
    step: await stepAnd(() => {}),
    "+ cell": await stepAnd((solver) => solver.cell(0, 0)),
    "+ preview": await stepAnd((solver) => solver.preview()),
    "+ undo": await stepAnd((solver) => solver.undo()),
  };
  const shown = Object.entries(times).map(([use, ms]) => [use, showTime(ms)]);
  return { input: `${name} ${side}²`, ...Object.fromEntries(shown) };
}

const rows = [];
for (const name of ["kingdom", "islands"]) for (const side of [32, 128]) rows.push(await measure(name, side));
printTable("Stepping, halfway through a map", rows);
