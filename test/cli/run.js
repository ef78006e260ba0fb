// Runs the built command line.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { scratch } from "../support/files.js";

export const CLI = fileURLToPath(new URL("../../dist/cli.cjs", import.meta.url));

/** A folder with these files. `run` takes a command's words, split at spaces, and runs it there. */
export function project(contents) {
  const at = scratch(contents);
  function run(line, ...more) {
    const words = [CLI, ...line.split(" ").filter(Boolean), ...more];
    return spawnSync(process.execPath, words, { cwd: at(), encoding: "utf8" });
  }
  return { at, run };
}
