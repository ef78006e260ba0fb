// `npm run bench [suite…]`. A suite is a script in suites/. Each gets a process, so that none warms or slows another.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { CORPUS } from "./corpus.js";

const folder = new URL("suites/", import.meta.url);
const suites = readdirSync(folder)
  .filter((file) => file.endsWith(".js"))
  .map((file) => basename(file, ".js"));
const named = process.argv.slice(2);

const unknown = named.find((name) => !suites.includes(name));
if (unknown !== undefined) {
  console.error(`There is no suite "${unknown}". The suites are: ${suites.join(", ")}`);
  process.exit(2);
}

console.log(`Node ${process.version} on ${cpus()[0]?.model ?? process.arch}. Times are medians.`);
if (!CORPUS) console.log("TILEWAVE_CORPUS is not set, so the cases from the corpus are skipped.");

for (const name of named.length ? named : suites) {
  console.log(`\n━━ ${name} ━━`);
  const { status } = spawnSync(process.execPath, [fileURLToPath(new URL(`${name}.js`, folder))], { stdio: "inherit" });
  if (status !== 0) {
    console.error(`The suite "${name}" failed.`);
    process.exitCode = 1;
  }
}
