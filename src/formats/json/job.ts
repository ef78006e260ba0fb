import type { Model, Sample, SolveOptions } from "../../index.js";
import type { Input } from "../format.js";
import { openInput } from "../input.js";
import { modelOf, modelOfSamples, tagged, type GivenSample } from "../model.js";
import { checkRuleOptions, OF_EXAMPLES, refuseOthers, type Job, type ReadOptions } from "../options.js";
import { referredFrom } from "../place.js";
import { resolvePath, type Files } from "../source.js";
import { readConstraints } from "./constraints.js";
import type { JsonDocument } from "./parse.js";
import { LookReader } from "./read-looks.js";
import { jobFile, solving, type JobFile } from "./schema/files.js";
import { readPatterns, readTileset, type Context } from "./tileset.js";
import { failAt, recordOf, validate, type Path } from "./validate.js";

/** Files that name one another, the first included. It also ends a circle. */
const MAX_CHAIN = 8;

/** The caller's options come before the file's. */
const overridden = (stored: ReadOptions, options: ReadOptions): ReadOptions => ({
  ...stored,
  ...Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)),
});

function openReferred({ document, files }: Context, reference: string, path: Path): Promise<Input> {
  return referredFrom(() => document.placeOf(path), openInput(resolvePath(document.name, reference), files));
}

async function readModel(
  context: Context,
  { tilewave: version, model: source }: JobFile,
  options: ReadOptions,
  chain: number,
): Promise<Model> {
  const { document, files } = context;
  const { name } = document;
  const defaults = version === 1 ? "classic" : "current";
  switch (source.type) {
    case "tiled":
      if (source.examples && (options.model ?? "learned") === "learned")
        refuseOthers(name, options, ["subset", ...OF_EXAMPLES], "learned rules");
      else checkRuleOptions(name, options, ["subset", "tolerance"], "a tile set");
      return tagged(name, await readTileset(context, source, options), options);
    case "patterns":
      refuseOthers(name, options, source.examples ? ["novelty", "upright"] : [], "a list of patterns");
      if ((options.model ?? "overlapping") !== "overlapping") failAt(document, ["model"], "is an overlapping model");
      return tagged(name, await readPatterns(context, source, options), options);
    case "file": {
      const input = await openReferred(context, source.path, ["model", "path"]);
      const merged = overridden(
        { subset: source.subset, wangSet: source.wangSet, separator: source.separator },
        options,
      );
      const job = input.format.jobIn?.(input);
      const inputs = [input];
      for (const [index, sample] of (source.samples ?? []).entries())
        inputs.push(await openReferred(context, sample, ["model", "samples", index]));
      if (job && inputs.length > 1) failAt(document, ["model", "samples"], "go with a Wang set, not with a job");
      if (!job) return modelOf(inputs, files, merged, defaults);
      if (chain === MAX_CHAIN)
        failAt(document, ["model", "path"], `leads in a circle, or through more than ${MAX_CHAIN} files`);
      return (await readJobFile(job, files, merged, chain + 1)).model;
    }
    case "kit":
    case "voxels":
    case "pictures": {
      const { type, files: paths, weights, ...stored } = { ...source, tags: undefined };
      const inputs: Input[] = [];
      for (const [index, file] of paths.entries()) {
        const input = await openReferred(context, file, ["model", "files", index]);
        if (type === "pictures" && !input.image) failAt(document, ["model", "files", index], "must be a picture");
        inputs.push(input);
      }
      return modelOf(
        inputs,
        files,
        overridden({ ...stored, model: "tiled", weights: weights && recordOf(weights) }, options),
      );
    }
    default: {
      const { type, samples, weights, ...stored } = { weights: undefined, ...source, tags: undefined };
      const inputs: (Input | GivenSample)[] = [];
      for (const [index, sample] of samples.entries()) {
        if (typeof sample === "string") inputs.push(await openReferred(context, sample, ["model", "samples", index]));
        else inputs.push({ name, sample: sample as Sample });
      }
      const merged = overridden({ ...stored, model: type, weights: weights && recordOf(weights) }, options);
      return modelOfSamples(inputs, files, merged, defaults);
    }
  }
}

export async function readJobFile(document: JsonDocument, files: Files, options: ReadOptions, chain = 1): Promise<Job> {
  const job = validate(jobFile, document);
  const context = { document, files, looks: new LookReader(document, files, job.tiledLayouts) };
  const stored = "tags" in job.model ? job.model.tags : undefined;
  const tags = stored ? { ...recordOf(stored), ...options.tags } : options.tags;
  const model = await readModel(context, job, { ...options, tags }, chain);
  return { model, options: await readSolveOptions(context, job, model) };
}

type Solving = Pick<JobFile, keyof typeof solving>;

export async function readSolveOptions(context: Context, job: Solving, model: Model): Promise<SolveOptions> {
  const stated = Object.entries(job).filter(([key, value]) => key in solving && value !== undefined);
  const constraints = job.constraints && (await readConstraints(context, job.constraints, model));
  return { ...Object.fromEntries(stated), ...(constraints && { constraints }) };
}
