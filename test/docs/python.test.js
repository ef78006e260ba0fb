import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../examples/scratch.js";
import { readPage } from "./manual.js";

const cwd = scratchFolder();
const lacksPython = !process.env.CI && spawnSync("python3", ["--version"]).error !== undefined;

test.skipIf(lacksPython)("the Python client of the engine guide runs", () => {
  const { code } = readPage("docs/guides/engine.md").blocks.find(({ language }) => language === "python");
  const { status, stdout, stderr } = spawnSync("python3", ["-c", code], { cwd, encoding: "utf8", timeout: 60_000 });
  expect(status, stderr).toBe(0);
  const rows = stdout.trim().split("\n");
  expect(rows.map((row) => row.split(" ").length)).toEqual([8, 8, 8, 8, 8, 8, 4, 4]);
  expect(new Set(stdout.split(/\s/)).size).toBeGreaterThan(3);
  expect(existsSync(join(cwd, "level.tmx"))).toBe(true);
});
