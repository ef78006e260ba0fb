/** Pictures are read only for outputs that show them. */
import { TilewaveError } from "../errors.js";
import type { Job } from "../formats/options.js";
import { extensionOf, WITHOUT_PICTURES } from "../formats/source.js";
import { findFormat } from "../formats/table.js";
import { openJob, type Host, type ModelFlags } from "./input.js";
import { shortPaths } from "./terminal.js";

/** Plain colours can stand in for pictures that are "wanted", such as those of a tile set that goes to another editor. */
async function needFor(outputs: readonly string[], inputs: readonly string[]): Promise<"needed" | "wanted" | "none"> {
  const writers = await Promise.all(outputs.map((extension) => findFormat("writes", extension)));
  if (!writers.every((format) => format?.art)) return "needed";
  const readers = await Promise.all(inputs.map((path) => findFormat("reads", extensionOf(path))));
  const canSkip = readers.every(
    (reader) =>
      (reader?.mapKeys ?? reader?.tileSet?.keys)?.includes("images") &&
      writers.every((writer) => writer!.art === "none" || writer === reader),
  );
  return canSkip ? "none" : "wanted";
}

/** Like `openJob`, for outputs with these extensions. */
export async function openJobFor(
  outputs: readonly string[],
  inputs: readonly string[],
  flags: ModelFlags,
  host?: Host & { readonly wantsPictures?: boolean },
): Promise<Job> {
  // A tile turns with its sample only if its picture does, so `symmetry` would give other rules.
  const need = (flags.symmetry ?? 1) > 1 ? "needed" : await needFor(outputs, inputs);
  const withoutPictures = (): Promise<Job> => openJob(inputs, { ...flags, images: false }, host);
  if (need === "none" && !host?.wantsPictures) return withoutPictures();
  return openJob(inputs, flags, host).catch(async (error: unknown) => {
    if (need === "needed" || !(error instanceof TilewaveError && error.message.endsWith(WITHOUT_PICTURES))) throw error;
    const job = await withoutPictures();
    const warning = `going on without pictures: ${shortPaths(error.message.replace(WITHOUT_PICTURES, ""))}`;
    return { ...job, warnings: [warning, ...(job.warnings ?? [])] };
  });
}
