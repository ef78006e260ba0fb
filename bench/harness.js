// What suites measure and print with. They import "tilewave" by name, which is the built package.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Bench } from "tinybench";

/**
 * The median milliseconds of `work`, which may be async. It runs for `ms`, and at least `runs` times, after a warm-up
 * a quarter as long. Each run gets the next number from 0, to use as a seed.
 */
export async function time(work, { ms = 300, runs = 3, warmup = true } = {}) {
  let run = 0;
  const bench = new Bench({
    time: ms,
    iterations: runs,
    warmup,
    warmupTime: ms / 4,
    warmupIterations: 1,
    throws: true,
  });
  // Unless it is told, tinybench makes an extra call to learn whether a task is async.
  bench.add("work", async () => void (await work(run++)), { async: true });
  const [task] = await bench.run();
  return task.result.latency.p50;
}

/**
 * Calls `work(...args)` in a new Node process, and gives `{ value, megabytes }`: its result and the peak memory.
 * Only its source text travels, so it must `await import(…)` what it needs; relative paths start at bench/.
 * Arguments and result are JSON.
 */
export function inFreshProcess(work, ...args) {
  const source = `
    const value = await (${work})(...${JSON.stringify(args)});
    console.log(JSON.stringify({ value, megabytes: process.resourceUsage().maxRSS / 1024 }));`;
  const cwd = fileURLToPath(new URL(".", import.meta.url));
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module"], { cwd, input: source }));
}

/** The map of a result. A benchmark of a failed solve would mean nothing, so that throws. */
export function solved(result) {
  if (result.status !== "solved") throw new Error(`seed ${result.seed}: ${result.status}: ${result.reason}`);
  return result.map;
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const geomean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** Three significant digits, or the whole number where that has more. */
export const showNumber = (value) => (value >= 100 ? Math.round(value).toLocaleString("en") : value.toPrecision(3));
export const showRatio = (ratio) => `${showNumber(ratio)}×`;

export function showTime(ms) {
  if (ms < 1e-3) return `${showNumber(ms * 1e6)} ns`;
  if (ms < 1) return `${showNumber(ms * 1e3)} µs`;
  return ms < 1e3 ? `${showNumber(ms)} ms` : `${showNumber(ms / 1e3)} s`;
}

/** Prints objects as rows under their keys. The first column is aligned left and the others right. */
export function printTable(title, rows) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const lines = [columns, ...rows.map((row) => columns.map((column) => String(row[column] ?? "")))];
  const widths = columns.map((_, index) => Math.max(...lines.map((line) => line[index].length)));
  const rule = widths.map((width) => "─".repeat(width));
  console.log(`\n${title}`);
  for (const line of lines.toSpliced(1, 0, rule)) {
    const cells = line.map((cell, index) => (index ? cell.padStart(widths[index]) : cell.padEnd(widths[index])));
    console.log(cells.join("  ").trimEnd());
  }
}
