/** Answers jobs, and keeps their models and worlds for the next. */
import { badInput, tooLarge } from "../../arguments.js";
import { missedShares } from "../../constraints/missed-shares.js";
import { readSolveOptions } from "../../formats/json/job.js";
import type { JsonDocument } from "../../formats/json/parse.js";
import { LookReader } from "../../formats/json/read-looks.js";
import type { Job } from "../../formats/options.js";
import type { Files } from "../../formats/source.js";
import { WRITTEN_EXTENSIONS } from "../../formats/table.js";
import { World, type MapData, type ShareReached, type Seed, type SolveOptions } from "../../index.js";
import { diskFiles } from "../../node/disk.js";
import { absolute, inputsOf } from "../../node/load.js";
import { checkFormat, planMap } from "../../node/save.js";
import { checkTarget, writeWhole, type PlannedFile } from "../../node/write-whole.js";
import { checkOutputs } from "../check-outputs.js";
import { USUAL_FORMAT } from "../commands/output-options.js";
import { STDIN } from "../input.js";
import { outcomeText, solveFor } from "../outcome.js";
import { openJobFor } from "../pictures.js";
import { routesOf } from "../route-options.js";
import { solveOptions } from "../solve-options.js";
import { Cache } from "./cache.js";
import { readRequest, type Request } from "./request.js";

const MOST_MODELS = 32;
/** Each keeps some millions of finished cells. */
const MOST_WORLDS = 16;
/** No other job is answered in the meantime. */
const MOST_CELLS = 4096 ** 2;
/** Of a line that does not state one. It never changes, so that such lines keep their meaning. */
const USUAL_VERSION = 2;

const NOT_FOR_WORLDS = [
  "width",
  "graph",
  "periodic",
  "outside",
  "cropped",
  "order",
  "propagation",
  "fallback",
] as const;
const ONLY_FOR_WORLDS = ["blockSize", "background"] as const;

interface KeptJob extends Job {
  /** Tells it from the same model as it was read at another time. */
  readonly serial: number;
}

/** One line, with what it names. */
interface Inquiry {
  readonly document: JsonDocument;
  readonly request: Request;
  readonly job: KeptJob;
  readonly paths: readonly string[];
  /** The files that no output may replace. */
  readonly inputs: Set<string>;
}

type Outcome = { readonly seed: Seed; readonly map?: MapData; readonly shares?: readonly ShareReached[] };

function checkCells({ width = 1, height = 1, depth = 1 }: Pick<SolveOptions, "width" | "height" | "depth">): void {
  if (width * height * depth > MOST_CELLS)
    tooLarge(`an answer has at most ${MOST_CELLS} cells; ask for regions, or use "tilewave generate"`);
}

/** Those of the line come before those of a job file that it names, and add to its constraints. */
async function optionsOf({ document, request, job }: Inquiry, files: Files): Promise<SolveOptions> {
  const context = { document, files, looks: new LookReader(document, files) };
  const own = await readSolveOptions(context, request, job.model);
  return { ...job.options, ...own, constraints: [...(job.options.constraints ?? []), ...(own.constraints ?? [])] };
}

async function solveMap(inquiry: Inquiry): Promise<Outcome> {
  const { request, job, paths, inputs } = inquiry;
  const unfit = ONLY_FOR_WORLDS.find((key) => request[key] !== undefined);
  if (unfit) badInput(`"${unfit}" is for an endless world, so it needs "region"`);
  const options = solveOptions({ ...job, options: await optionsOf(inquiry, diskFiles(inputs)) }, {});
  checkCells(options);
  await checkOutputs(paths, job.model, options, request, inputs);
  const result = await solveFor(job.model, options, { quiet: true });
  return "map" in result ? { ...result, ...{ routes: routesOf(result.map, options, false) } } : result;
}

export class Server {
  private readonly jobs = new Cache<KeptJob>(MOST_MODELS);
  private readonly worlds = new Cache<{ world: World; inputs: Set<string> }>(MOST_WORLDS);
  private jobsRead = 0;

  /** The text of the answer, which is one line. */
  async answer(document: JsonDocument): Promise<Iterable<string>> {
    const start = performance.now();
    const request = readRequest(document);
    const { id, scale, placements } = request;
    const outputs = [request.output ?? []].flat();
    const paths = [...new Set(outputs.map(absolute))];
    const formats = paths.map((path) => checkFormat(path, WRITTEN_EXTENSIONS));
    const job = await this.jobOf(request, formats);
    const inputs = inputsOf(job.model.tiles);
    for (const path of paths) checkTarget(path, inputs);

    const inquiry = { document, request, job, paths, inputs };
    const { map, ...outcome } = await (request.region ? this.readRegion(inquiry) : solveMap(inquiry));
    if (!map) return outcomeText({ id, ...outcome });
    const files: PlannedFile[] = [];
    for (const path of paths) files.push(...(await planMap(path, map, { scale, seed: outcome.seed }, inputs)));
    await writeWhole(files, inputs);
    // These are the axes of the job and of the rows, even where an editor shows x and y exchanged.
    const { width, height, depth } = map;
    const warnings = [...(job.warnings ?? []), ...missedShares(outcome.shares)];
    const milliseconds = Number((performance.now() - start).toFixed(2));
    const cells = placements ? "placements" : paths.length === 0 ? "rows" : undefined;
    return outcomeText(
      { id, ...outcome, width, height, depth, warnings, milliseconds, outputs },
      cells && { map, cells },
    );
  }

  private jobOf(request: Request, formats: string[]): Promise<KeptJob> {
    const { tilewave = USUAL_VERSION, model, tiledLayouts, constraints = [] } = request;
    const source = { tilewave, model, tiledLayouts };
    // Besides the formats, constraints may need pictures: to match a sketch, or to find mirror images.
    const wantsPictures = constraints.length > 0;
    return this.jobs.get([source, formats, wantsPictures], async (onRead) => {
      const host = { stdin: Buffer.from(JSON.stringify(source)), onRead, wantsPictures };
      const inputs = [typeof model === "string" ? model : STDIN];
      const job = await openJobFor(formats.length > 0 ? formats : [USUAL_FORMAT], inputs, {}, host);
      return { ...job, serial: this.jobsRead++ };
    });
  }

  private async readRegion(inquiry: Inquiry): Promise<Outcome> {
    const { request, job } = inquiry;
    const {
      region,
      seed = job.options.seed,
      height,
      depth = job.options.depth,
      constraints,
      blockSize,
      background,
    } = request;
    const unfit = NOT_FOR_WORLDS.find((key) => request[key] !== undefined);
    if (unfit) badInput(`a region is a part of an endless world, to which "${unfit}" does not apply`);
    if (seed === undefined) badInput('a region needs a "seed", which says of which world it is a part');
    const given = { seed, height, depth, blockSize, background };
    const { world, inputs } = await this.worlds.get([job.serial, given, constraints], async (onRead) => {
      const inputs = new Set<string>();
      const { constraints } = await optionsOf(inquiry, diskFiles(inputs, onRead));
      return { world: new World(job.model, { ...given, constraints }), inputs };
    });
    for (const input of inputs) inquiry.inputs.add(input);
    checkCells({ depth: world.depth, ...region });
    const map = world.region(region!);
    return { ...{ status: "solved" }, seed, map, shares: map.shares };
  }
}
