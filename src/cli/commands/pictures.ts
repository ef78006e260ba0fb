/** Only outputs that draw need pictures. */
import { TilewaveError } from "../../errors.js";
import type { Job } from "../../formats/job.js";
import { WITHOUT_PICTURES } from "../../formats/tiled/art.js";
import { openJob, type ModelFlags } from "../input.js";
import { say } from "../terminal.js";

/** Formats that refer to the art, or only name tiles. */
const NOT_DRAWN = ["tmx", "tmj", "ldtk", "csv", "txt"];

/** Like `openJob`, but goes on without pictures that cannot be read if none of these formats needs them. */
export async function openJobFor(
  formats: readonly string[],
  inputs: readonly string[],
  flags: ModelFlags,
): Promise<Job> {
  try {
    return await openJob(inputs, flags);
  } catch (error) {
    // A tile turns with its sample only if its picture does, so `symmetry` would give other rules.
    const needsPictures = (flags.symmetry ?? 1) > 1 || !formats.every((format) => NOT_DRAWN.includes(format));
    if (!(error instanceof TilewaveError) || flags.images === false || needsPictures) throw error;
    const job = await openJob(inputs, { ...flags, images: false }).catch((second: Error) => {
      throw second.message.includes("--no-images") ? error : second;
    });
    say(`warning: going on without pictures: ${error.message.replace(WITHOUT_PICTURES, "")}`);
    return job;
  }
}
