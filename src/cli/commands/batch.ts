import { join } from "node:path";
import type { Command } from "commander";
import { TilewaveError } from "../../errors.js";
import { readClassicSamples, type BatchEntry } from "../../formats/classic/samples.js";
import { readJob } from "../../formats/read.js";
import { writeClassicText } from "../../formats/text/write.js";
import { solveAsync, Solver, type Model, type RgbaImage, type Seed, type SolveOptions } from "../../index.js";
import { pixelOfColor, pixelsOf } from "../../model/pixels.js";
import { diskFiles } from "../../node/disk.js";
import { absolute } from "../../node/load.js";
import { planImage, planMap, planOutput } from "../../node/save.js";
import { writeWhole } from "../../node/write-whole.js";
import { counted, duration, EXIT, printJson, say, shortPaths, withProgress } from "../terminal.js";
import { count, seed } from "../values.js";

interface Flags {
  readonly output: string;
  readonly seed?: Seed;
  readonly scale?: number;
  readonly json?: boolean;
  readonly quiet?: boolean;
}

/** One screenshot, or an entry that could not be run. */
interface Outcome {
  readonly name: string;
  readonly place: string;
  readonly status: "solved" | "patched" | "impossible" | "gave-up" | "error";
  readonly seed?: Seed;
  readonly reason?: string;
  readonly outputs: string[];
}

const EXAMPLES = `
Samples are read from samples/NAME.png and tile sets from tilesets/NAME.xml, beside the file.
An entry that fails is reported, and the others still run.

Examples:
  tilewave batch samples.xml -o output
  tilewave batch samples.xml -o output --seed 100 --scale 4`;

export function define(command: Command): void {
  command
    .argument("<samples.xml>", "a list of <overlapping> and <simpletiled> entries")
    .option("-o, --output <folder>", "where the pictures go, as NAME-SEED.png", "output")
    .option("--seed <seed>", "the first seed, for entries that have none; drawn and printed if left out", seed)
    .option("--scale <times>", "enlarge the pictures", count)
    .option("--json", "print every outcome as JSON")
    .option("-q, --quiet", "print only what failed")
    .addHelpText("after", EXAMPLES)
    .action(batch);
}

/** The map after `limit` steps, with its open cells blended. */
function unfinished(model: Model, options: SolveOptions, entry: BatchEntry, scale: number | undefined): RgbaImage {
  const solver = new Solver(model, options);
  if (entry.limit) solver.step(entry.limit);
  const image = solver.preview({ scale });
  if (!entry.blackBackground || model.kind !== "tiled" || solver.result) return image;
  const [pixels, black, size] = [pixelsOf(image), pixelOfColor("#000000ff"), image.width / entry.width];
  solver.cells().forEach(({ tiles }, cell) => {
    if (tiles.length < model.tiles.length) return;
    const corner = size * ((cell % entry.width) + Math.floor(cell / entry.width) * image.width);
    for (let row = 0, at = corner; row < size; row++, at += image.width) pixels.fill(black, at, at + size);
  });
  return image;
}

class Batch {
  readonly inputs = new Set<string>();
  readonly files = diskFiles(this.inputs);
  private readonly stems = new Set<string>();
  private drawn = 0;

  constructor(
    private readonly flags: Flags,
    readonly firstSeed: Seed,
  ) {}

  async run(entry: BatchEntry, outcomes: Outcome[]): Promise<void> {
    const { name, place, width, height, periodic, order } = entry;
    const { scale } = this.flags;
    const { model } = await readJob(entry.path, this.files, entry.modelOptions);
    for (let shot = 0; shot < entry.screenshots; shot++) {
      const seed = entry.seed === undefined ? this.nextSeed() : entry.seed + shot;
      const options = { width, height, periodic, order, seed };
      const result = await solveAsync(model, options);
      if (!("map" in result)) {
        outcomes.push({ name, place, status: result.status, seed, reason: result.reason, outputs: [] });
        if (result.status === "impossible") return;
        continue;
      }
      const stem = this.stemFor(`${name}-${seed}`);
      const planned = await planMap(`${stem}.png`, result.map, { scale });
      if (entry.textOutput) planned.push(...planOutput(`${stem}.txt`, writeClassicText(result.map)));
      if (entry.limit !== undefined)
        planned.push(planImage(`${stem}-unfinished.png`, unfinished(model, options, entry, scale)));
      await writeWhole(planned, this.inputs);
      outcomes.push({ name, place, status: result.status, seed, outputs: planned.map(({ path }) => shortPaths(path)) });
    }
  }

  private nextSeed(): Seed {
    const { firstSeed } = this;
    return typeof firstSeed === "number" ? firstSeed + this.drawn++ : `${firstSeed}-${++this.drawn}`;
  }

  /** A path in the output folder, whatever the name holds, that no other screenshot of this run has. */
  private stemFor(wanted: string): string {
    const safe = wanted.replace(/[\\/:*?"<>|\p{Cc}]/gu, "_");
    let stem = safe;
    for (let copy = 2; this.stems.has(stem.toLowerCase()); copy++) stem = `${safe}-${copy}`;
    this.stems.add(stem.toLowerCase());
    return join(absolute(this.flags.output), stem);
  }
}

async function batch(path: string, flags: Flags): Promise<void> {
  const start = performance.now();
  const job = new Batch(flags, flags.seed ?? Math.floor(Math.random() * 1e6));
  const file = absolute(path);
  const entries = readClassicSamples({ name: file, bytes: await job.files.read(file) });
  // An early entry must not replace the sample of a later one.
  for (const entry of entries) if ("path" in entry) job.files.protect(entry.path);

  const outcomes: Outcome[] = [];
  await withProgress(!flags.quiet && "batch", async (report) => {
    for (const [index, entry] of entries.entries()) {
      report(index / entries.length);
      try {
        if ("error" in entry) throw entry.error;
        await job.run(entry, outcomes);
      } catch (error) {
        if (!(error instanceof TilewaveError)) throw error;
        const reason = shortPaths(error.message.replace(`${entry.place}: `, ""));
        outcomes.push({ name: entry.name, place: entry.place, status: "error", reason, outputs: [] });
      }
    }
  });

  const failed = outcomes.filter(({ status }) => status !== "solved");
  for (const { place, name, status, reason } of failed) say(`${place}: ${name}: ${status}: ${reason}`);
  if (!flags.quiet) {
    const made = `${counted(outcomes.length - failed.length, "map")} to ${flags.output}`;
    say(
      `wrote ${made} in ${duration(performance.now() - start)}, from seed ${job.firstSeed}; ${failed.length || "none"} failed`,
    );
  }
  if (flags.json)
    printJson({ seed: job.firstSeed, results: outcomes.map((each) => ({ ...each, place: shortPaths(each.place) })) });
  if (failed.length > 0)
    process.exitCode = failed.some(({ status }) => status === "error") ? EXIT.badInput : EXIT.noMap;
}
