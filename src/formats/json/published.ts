import * as z from "zod/mini";
import { jobFile, mapFile } from "./schema/files.js";
import { notes } from "./validate.js";
import { VERSION } from "./version.js";

/** The JSON Schema of tile sets, jobs and saved maps. The package ships it as `tilewave/schema.json`. */
export function jsonSchema(): Record<string, unknown> {
  const { $schema, ...rest } = z.toJSONSchema(z.union([jobFile, mapFile]), {
    metadata: notes,
    override({ jsonSchema }) {
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return { $schema, title: `tilewave tile set, job or saved map, up to version ${VERSION}`, ...rest };
}
