import { createHash } from "node:crypto";
import * as z from "zod/mini";
import type { Area, MapData } from "../../index.js";

const side = z.int().check(z.gte(1));

/** What a store's attributes say of how its cells are made. */
export const origin = {
  /** Every chunk carries it. */
  id: z.string().check(z.regex(/^[\da-f]{16}$/)),
  seed: z.union([z.int(), z.string()]),
  generator: z.int(),
  /** A digest of the cells of `PROBED`. It tells two builds apart that share a version but not their maps. */
  probe: z.string(),
  model: z.record(z.string(), z.unknown()),
};

/** All that it takes to make the chunks of a store. */
export const blueprint = z.object({
  ...origin,
  width: side,
  height: side,
  depth: side,
  chunkSize: side,
  tileCount: side,
});

export type Blueprint = z.output<typeof blueprint>;

export const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 16);

export const PROBED: Area = { x: 0, y: 0, width: 32, height: 32 };

export const probeOf = ({ cells }: MapData): string => digest(cells.join());
