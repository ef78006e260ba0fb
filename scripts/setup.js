// Installs and builds whatever is missing or out of date, so that every npm script works on a fresh clone.
import { execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
/** With the folders themselves, which change when a file is removed. */
const treeOf = (folder) => [folder, ...readdirSync(folder, { recursive: true }).map((name) => join(folder, name))];
const run = (command) => execSync(command, { stdio: ["ignore", process.stderr, process.stderr] });

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  run("npm ci --ignore-scripts --include=dev");
}

const SETTINGS = ["package.json", "package-lock.json", "asconfig.json", "tsconfig.json", "tsup.config.js"];
/** The playground holds the reference solver. */
const SOURCES = ["assembly", "src", "scripts", "bench/reference"];
/** The last file of a full build. */
const builtAt = changedAt("dist/THIRD-PARTY-NOTICES.txt");
if ([...SETTINGS, ...SOURCES.flatMap(treeOf)].some((path) => changedAt(path) > builtAt)) run("npm run build");
