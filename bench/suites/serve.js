// What another program waits for a map from `tilewave serve`: from writing its line until it has parsed the answer.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { printTable, showTime, time } from "../harness.js";

const child = spawn(process.execPath, ["dist/cli.cjs", "serve"], {
  cwd: fileURLToPath(new URL("../..", import.meta.url)),
  stdio: ["pipe", "pipe", "inherit"],
});
const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

async function ask(job) {
  child.stdin.write(`${JSON.stringify(job)}\n`);
  const answer = JSON.parse((await answers.next()).value);
  if (answer.status !== "solved") throw new Error(answer.message ?? answer.reason);
}

const square = (side) => ({ width: side, height: side });
const CASES = {
  "a tile set file, 24²": (seed) => ({ model: "examples/meadow.json", ...square(24), seed }),
  "a PNG sample, 48²": (seed) => ({ model: "examples/cave.png", ...square(48), seed }),
  "a learned level, 24²": (seed) => ({ model: "examples/coast.txt", ...square(24), seed }),
  "the next 64² of a world": (nth) => ({
    model: "examples/meadow.json",
    seed: 1,
    region: { x: 64 * nth, y: 0, ...square(64) },
  }),
};

// The first answer would otherwise wait for Node to start.
await ask({ model: { type: "tiled", tiles: { a: { sockets: 1 } } } });
const rows = [];
for (const [job, jobOf] of Object.entries(CASES)) {
  const first = await time(() => ask(jobOf(0)), { ms: 0, runs: 1, warmup: false });
  rows.push({ job, first: showTime(first), later: showTime(await time((nth) => ask(jobOf(nth + 1)), { ms: 1000 })) });
}
child.stdin.end();
printTable("An answer of serve, each with a new seed or place", rows);
