// Rule sets on which solvers that only restart never finish, with default settings.
import { border, solveAsync, tiledModel } from "tilewave";
import { examples } from "tilewave/gallery";
import { CORPUS, HARD_SETS, hardSet } from "../corpus.js";
import { median, printTable, showTime } from "../harness.js";
import { wangTiles } from "../tile-sets.js";

const SIDE = 128;
const SEEDS = 3;
/** For all the seeds of one set. */
const PATIENCE_MS = 10_000;

async function measure(input, { model, ...options }) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const runs = [];
  try {
    for (let seed = 0; seed < SEEDS; seed++) {
      const start = performance.now();
      const { status, stats } = await solveAsync(model, { width: SIDE, height: SIDE, seed, signal, ...options });
      runs.push({ status, ms: performance.now() - start, ...stats });
    }
  } catch (error) {
    if (error !== signal.reason) throw error;
  }
  const middle = (key) => median(runs.map((run) => run[key]));
  return {
    input,
    tiles: model.weights.length,
    solved: runs.filter(({ status }) => status === "solved").length,
    time: runs.length ? showTime(middle("ms")) : `over ${showTime(PATIENCE_MS)}`,
    ...Object.fromEntries(["contradictions", "repairs", "restarts"].map((key) => [key, middle(key)])),
  };
}

const kingdom = examples.kingdom.model();
const rows = [
  await measure("kingdom, with a border", { model: kingdom, constraints: [border(kingdom.tiles[0].name)] }),
  await measure("town, periodic", { model: examples.town.model(), periodic: true }),
  await measure("sparse Wang tiles", { model: tiledModel(wangTiles(300, 1.5)) }),
  await measure("sparser Wang tiles", { model: tiledModel(wangTiles(100, 1.3)) }),
];
for (const name of CORPUS ? HARD_SETS : []) rows.push(await measure(name, hardSet(name, SIDE)));
printTable(`Hard rule sets at ${SIDE}², on ${SEEDS} seeds or as many as end within ${showTime(PATIENCE_MS)}`, rows);
