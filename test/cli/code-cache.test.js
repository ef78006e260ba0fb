import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import Module from "node:module";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "../support/files.js";
import { CLI } from "./run.js";

/** A copy of the built command, so that its cache is its own. */
function installed() {
  const at = scratch();
  cpSync(dirname(CLI), at("dist"), { recursive: true });
  function run(line, env) {
    const options = { encoding: "utf8", env: { ...process.env, ...env } };
    const { status, stdout } = spawnSync(process.execPath, [at("dist/cli.cjs"), ...line.split(" ")], options);
    expect(status).toBe(0);
    return stdout;
  }
  return { at, run, cache: at("node_modules/.cache/tilewave.v8") };
}

const MAKE = "generate example:pipes -s 8 --seed 1";

describe.skipIf(Module.enableCompileCache)("compiled code", () => {
  test("is kept by the first run, and used by the next", () => {
    const { run, cache } = installed();
    const first = run(MAKE);
    const { mtimeMs } = statSync(cache);
    expect([run(MAKE), statSync(cache).mtimeMs]).toEqual([first, mtimeMs]);
  });

  test("is not used for a file that has changed, even at the same length", () => {
    const { at, run } = installed();
    expect(run("--help")).toContain("Exit status");
    const program = at("dist/program.cjs");
    writeFileSync(program, readFileSync(program, "utf8").replace("Exit status", "Exit STATUS"));
    expect(run("--help")).toContain("Exit STATUS");
  });

  test("is made again if its file is cut short", () => {
    const { run, cache } = installed();
    const first = run(MAKE);
    writeFileSync(cache, readFileSync(cache).subarray(0, 999));
    expect(run(MAKE)).toBe(first);
    expect(statSync(cache).size).toBeGreaterThan(999);
  });

  test("is not needed, and can be turned off", () => {
    const { at, run } = installed();
    const first = run(MAKE, { NODE_DISABLE_COMPILE_CACHE: "1" });
    expect(existsSync(at("node_modules"))).toBe(false);
    writeFileSync(at("node_modules"), "in the way");
    expect(run(MAKE)).toBe(first);
  });
});
