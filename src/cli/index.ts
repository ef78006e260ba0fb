#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { TilewaveError } from "../errors.js";
import { EXIT, printJson, say, shortPaths } from "./terminal.js";

/** A command's file adds its arguments, options and action. It is loaded only when that command is named. */
const COMMANDS: Record<string, { summary: string; load(): Promise<{ define(command: Command): void }> }> = {
  generate: {
    summary: "make a map from a sample, a tile set or a job file",
    load: () => import("./commands/generate.js"),
  },
  check: {
    summary: "explain a model's rules, draw them, or save them for editing",
    load: () => import("./commands/check.js"),
  },
  serve: {
    summary: "answer jobs that another program sends as lines of JSON",
    load: () => import("./commands/serve.js"),
  },
  batch: { summary: "run every entry of a classic samples.xml", load: () => import("./commands/batch.js") },
  play: { summary: "try examples and your own files in the browser", load: () => import("./commands/play.js") },
  export: { summary: "save a window or an overview of a .zarr store", load: () => import("./commands/export.js") },
  worker: { summary: "make chunks for generate --redis", load: () => import("./commands/worker.js") },
  examples: { summary: "list the built-in examples", load: () => import("./commands/examples.js") },
};

const HELP = `
Examples:
  tilewave generate example:islands --scale 8 -o islands.png
  tilewave generate cave.png --size 96x64 --seed 7 -o map.png
  tilewave generate level.tmx --size 100x100 -o new-level.tmx
  tilewave check tiles.json -o sheet.png

"tilewave <command> --help" lists a command's options.
Exit status: 0 done, 1 no map found, 2 bad input or usage.`;

const words = process.argv.slice(2);

/** A Redis URL that is given in the wrong place is quoted in the error. As a path, it has lost a slash. */
const withoutPassword = (text: string): string => text.replace(/(rediss?:\/+).*@/gi, "$1…@");

async function run(): Promise<void> {
  const program = new Command("tilewave")
    .description("Wave Function Collapse: maps of any size from an example or a tile set.")
    .version(version)
    .addHelpText("after", HELP)
    .showHelpAfterError("Add --help to see the options.")
    .configureOutput({ outputError: (text, write) => write(withoutPassword(text)) })
    .exitOverride();
  const named = words[words[0] === "help" ? 1 : 0];
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    if (name === named) (await load()).define(command);
  }
  await program.parseAsync();
}

/** Anything but a refusal is a fault of the program, and keeps its stack trace. */
function report(error: unknown): number {
  if (!(error instanceof TilewaveError || error instanceof CommanderError)) throw error;
  const isUsage = error instanceof CommanderError;
  if (isUsage && error.exitCode === 0) return EXIT.done;
  const message = withoutPassword(shortPaths(error.message)).replace(/^error: /, "");
  // Commander has printed its own message.
  if (!isUsage) say(`error: ${message}`);
  if (words.includes("--json") || words.includes("--placements"))
    printJson({ status: "error", code: isUsage ? "usage" : error.code, message });
  return error.code === "no-map" ? EXIT.noMap : EXIT.badInput;
}

process.stdout.on("error", ({ code, message }: NodeJS.ErrnoException) => {
  // A reader such as `head` may stop early.
  if (code === "EPIPE") process.exit();
  say(`error: cannot write the output: ${code === "ENOSPC" ? "the disk is full" : message}`);
  process.exit(EXIT.badInput);
});

// Messages that nobody reads are no reason to give up the work.
process.stderr.on("error", () => {});

void run().catch((error: unknown) => (process.exitCode = report(error)));
