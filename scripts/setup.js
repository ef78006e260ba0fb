// Installs and builds whatever is missing or out of date, so that every npm script works on a fresh clone.
import { execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const run = (command) => execSync(command, { stdio: ["ignore", process.stderr, process.stderr] });

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  run("npm ci --ignore-scripts --include=dev");
}
const inputs = ["package-lock.json", "asconfig.json", "tsup.config.js", ...["assembly", "src"].flatMap(filesIn)];
if (inputs.some((path) => changedAt(path) > changedAt("dist/index.d.ts"))) run("npm run build");
