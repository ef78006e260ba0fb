// What `solveAsync` costs, and how soon it lets go.
import { solve, solveAsync } from "tilewave";
import { examples } from "tilewave/gallery";
import { median, printTable, showRatio, showTime, solved, time } from "../harness.js";

const ABORTS = 12;

/** From the moment that an abort is due to the rejection. A blocked event loop delays the timer, so that counts too. */
async function abortLatency(model, delay) {
  const due = performance.now() + delay;
  const signal = AbortSignal.timeout(delay);
  await solveAsync(model, { width: 4096, height: 4096, seed: delay, signal }).catch((error) => {
    if (error !== signal.reason) throw error;
  });
  return performance.now() - due;
}

const rows = [];
for (const name of ["pipes", "kingdom", "islands"]) {
  const model = examples[name].model();
  const options = { width: 256, height: 256 };
  const blocking = await time((seed) => solved(solve(model, { ...options, seed })));
  const sliced = await time(async (seed) => solved(await solveAsync(model, { ...options, seed })));
  const latencies = [];
  for (let abort = 0; abort < ABORTS; abort++) latencies.push(await abortLatency(model, 1 + 11 * abort));
  rows.push({
    example: name,
    "256² map": showTime(sliced),
    "against solve": showRatio(sliced / blocking),
    "abort at 4096²": showTime(median(latencies)),
    "slowest abort": showTime(Math.max(...latencies)),
  });
}
printTable("solveAsync", rows);
