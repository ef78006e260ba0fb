// The guide's overworld at 4096², with and without its towns, roads and rivers, each in a process of its own.
import { inFreshProcess, printTable, showNumber, showRatio, showTime } from "../harness.js";

async function solveOnce(isSettled) {
  const { solve } = await import("tilewave");
  const { model, options } = await (await import("tilewave/node")).loadJob("../examples/overworld.json");
  const amounts = { towns: 200, springs: 100 };
  const constraints = options.constraints
    .filter(({ kind }) => isSettled || kind === "share")
    .map((each) => (each.kind === "count" ? { ...each, min: amounts[each.names], max: amounts[each.names] } : each))
    .map((each) => (each.field ? { ...each, field: { ...each.field, noise: 500 } } : each));
  const start = process.cpuUsage();
  const { status, reason } = solve(model, { ...options, width: 4096, height: 4096, constraints });
  if (status !== "solved") throw new Error(reason);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

const [land, settled] = [false, true].map((isSettled) => inFreshProcess(solveOnce, isSettled));
printTable(
  "Networks at 4096², one run each (goal: at most 3× and 500 MB)",
  Object.entries({ "the land alone": land, "200 towns and 100 rivers": settled }).map(
    ([map, { value, megabytes }]) => ({
      map,
      "CPU time": showTime(value),
      "against the land": showRatio(value / land.value),
      peak: `${showNumber(megabytes)} MB`,
    }),
  ),
);
