import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { examples } from "tilewave/gallery";
import { onTestFinished, vi } from "vitest";
import { CLI } from "../cli/run.js";

export const pipes = examples.pipes.model();

export const LOST = "this run has lost the store";

/** `toEqual` is slow on many cells. */
export const sameCells = (a, b) =>
  a.width === b.width && a.cells.length === b.cells.length && a.cells.every((tile, at) => tile === b.cells[at]);

/** The content of each file of a folder, by path. */
export const contentsOf = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [name, readFileSync(join(folder, name), "base64")]),
  );

export const chunksIn = (store) =>
  existsSync(join(store, "c"))
    ? readdirSync(join(store, "c"), { recursive: true }).filter((name) => /^\d+[\\/]\d+$/.test(name)).length
    : 0;

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 5 });

/** Starts a program, which is killed after the test. `ended` gives its exit status or its signal. */
export function launch(program, words, options) {
  const child = spawn(program, words, options);
  const started = {
    said: "",
    kill: (signal = "SIGKILL") => (child.kill(signal), started.ended),
    signal: (signal) => child.kill(signal),
    ended: once(child, "close").then(([status, signal]) => status ?? signal),
  };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (started.said += text));
  onTestFinished(() => started.kill());
  return started;
}

/** Starts the built command line. */
export const start = (cwd, line, env) =>
  launch(process.execPath, [CLI, ...line.split(" ")], { cwd, env: { ...process.env, ...env } });
