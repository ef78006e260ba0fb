// Every classic sample at 48², wrapping and not, beside the npm package. It lists those on which the lead is least.
import { readdirSync } from "node:fs";
import { solve } from "tilewave";
import { load } from "tilewave/node";
import { classicPath, CORPUS } from "../corpus.js";
import { geomean, printTable, showRatio, showTime, time } from "../harness.js";
import { rivals, timeRival } from "../rivals.js";

const SIDE = 48;
const LISTED = 10;

const cases = [];
for (const file of CORPUS ? readdirSync(classicPath("samples")) : []) {
  const model = await load(classicPath(`samples/${file}`), { model: "overlapping" });
  for (const periodic of [true, false]) {
    const options = { width: SIDE, height: SIDE, periodic };
    if (solve(model, { ...options, seed: 0 }).status !== "solved") continue;
    const ms = await time((seed) => solve(model, { ...options, seed }), { ms: 100, runs: 7 });
    const wave = periodic ? SIDE : SIDE - model.window.width + 1;
    const npm = await timeRival(rivals.npm(model, { width: wave, height: wave, periodic }));
    cases.push({ input: `${file}${periodic ? ", wrapping" : ""}`, ms, npm });
  }
}

const rowOf = ({ input, ms, npm }) => ({
  input,
  tilewave: showTime(ms),
  npm: npm ? showTime(npm) : "no map",
  lead: npm && showRatio(npm / ms),
});
if (CORPUS) {
  const finished = cases.filter(({ npm }) => npm).sort((a, b) => a.npm / a.ms - b.npm / b.ms);
  const mean = { input: `all ${finished.length}`, lead: showRatio(geomean(finished.map(({ ms, npm }) => npm / ms))) };
  printTable("Classic samples: the least leads", [...finished.slice(0, LISTED).map(rowOf), mean]);
  printTable("Those that npm does not finish", cases.filter(({ npm }) => !npm).map(rowOf));
}
