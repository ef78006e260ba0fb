/** A line that `serve` reads: a job, and what is wanted of it. */
import * as z from "zod/mini";
import { isObject } from "../../formats/json/is-object.js";
import type { JsonDocument } from "../../formats/json/parse.js";
import { area } from "../../formats/json/schema/constraint.js";
import { header, solving } from "../../formats/json/schema/files.js";
import { atLeast, flag, text, tiles } from "../../formats/json/schema/values.js";
import { list, object, optional, validate } from "../../formats/json/validate.js";

const request = object({
  ...header,
  ...solving,
  tilewave: optional(header.tilewave),
  id: optional(z.unknown()),
  // It is checked when it is read, which is only the first time.
  model: z.union([text, z.looseObject({})]),
  region: optional(area),
  blockSize: optional(atLeast(1)),
  background: optional(tiles),
  output: optional(z.union([text, list(text)])),
  scale: optional(atLeast(1)),
  placements: optional(flag),
});

export type Request = z.output<typeof request>;

/** Most languages write null for a member that was not set. */
export function readRequest(document: JsonDocument): Request {
  const { value } = document;
  const stated = isObject(value) && Object.fromEntries(Object.entries(value).filter(([, member]) => member !== null));
  return validate(request, { ...document, value: stated || value });
}
