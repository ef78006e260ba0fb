/** `generate -o NAME.zarr`. */
import { badInput } from "../../arguments.js";
import { showSize } from "../../topology/geometry.js";
import { generateStore } from "../../node/store/generate.js";
import { describeModel, openJob, type ModelFlags } from "../input.js";
import { missedShares } from "../../constraints/missed-shares.js";
import { isSideView, MAX_HEIGHT } from "../../world/options.js";
import { shownSize, solveOptions, withSamples, type SolveFlags } from "../solve-options.js";
import { isStore, type StoreFlags } from "../store-options.js";
import { counted, duration, printJson, say, warn, withProgress } from "../terminal.js";

interface Flags extends ModelFlags, SolveFlags, StoreFlags {
  readonly json?: boolean;
  readonly quiet?: boolean;
}

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** The bar draws itself again on the next line. */
function sayOverBar(message: string): void {
  if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  say(message);
}

/** On a signal the work is stopped in good order, and the process then ends as that signal would have ended it. */
async function untilSignal<Value>(work: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
  const controller = new AbortController();
  const stop = (name: NodeJS.Signals): void => controller.abort(name);
  for (const name of SIGNALS) process.on(name, stop);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, stop);
    if (controller.signal.aborted) {
      say("stopped; the same command continues from here");
      process.kill(process.pid, controller.signal.reason);
    }
  }
}

export async function generate(inputs: string[], flags: Flags): Promise<void> {
  const { output = [], workers, redis, chunkSize, json, quiet } = flags;
  if (!output.some(isStore)) badInput("--redis and --chunk-size are for a store; add -o NAME.zarr");
  if (output.length > 1) badInput('a store must be the only output; "tilewave export" makes other files from it');
  const unfit = ["fill", "scale", "view", "tilesets", "frames", "placements"].find((flag) => flag in flags);
  if (unfit) badInput(`--${unfit} does not apply to a store`);

  const job = await openJob(inputs, flags);
  const { model, warnings = [] } = job;
  warn(...warnings);
  const {
    width = 1,
    height = 1,
    depth = 1,
    seed,
    constraints,
    ...others
  } = solveOptions(await withSamples(job, flags), flags);
  const other = Object.entries(others).find(
    ([, value]) => ![undefined, false, "auto", "lazy"].includes(value as string),
  );
  if (other) badInput(`a store is a part of an endless world, to which "${other[0]}" does not apply`);

  if (isSideView(model) && height > MAX_HEIGHT && !quiet)
    warn(
      `the example is a side view, but a store of over ${MAX_HEIGHT} rows has no top or bottom, so it may lack a ground`,
    );

  const start = performance.now();
  const options = {
    width,
    height,
    depth,
    seed,
    constraints,
    workers,
    redis,
    chunkSize,
    onMessage: quiet ? undefined : sayOverBar,
  };
  const report = await untilSignal((signal) =>
    withProgress(!quiet && "generating", (onProgress) =>
      generateStore(output[0], model, { ...options, signal, onProgress }),
    ),
  );
  const milliseconds = Math.round(performance.now() - start);
  const size = shownSize({ width, height, depth, tiles: model.tiles });
  if (!quiet) {
    say(`solved ${showSize(size)} with seed ${report.seed} in ${duration(milliseconds)} (${describeModel(model)})`);
    say(`wrote ${counted(report.made, "chunk")} to ${output[0]}`);
  }
  warn(...missedShares(report.shares));
  if (json) printJson({ status: "solved", ...report, ...size, milliseconds, outputs: output });
}
