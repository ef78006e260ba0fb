import { createHash } from "node:crypto";
import * as z from "zod/mini";
import type { Area, MapData, Model } from "../../index.js";
import { isSideView, MAX_HEIGHT } from "../../world/options.js";
import type { Section } from "../../world/terms.js";

const side = z.int().check(z.gte(1));

/** What a store's attributes say of how its cells are made. */
export const origin = {
  /** Every chunk carries it. */
  id: z.string().check(z.regex(/^[\da-f]{16}$/)),
  seed: z.union([z.int(), z.string()]),
  generator: z.int(),
  /** A digest of the cells of `probedIn`. It tells two builds apart that share a version but not their maps. */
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

const PROBED_SIDE = 32;

export const probedIn = ({ height }: Section): Area => ({
  x: 0,
  y: 0,
  width: PROBED_SIDE,
  height: Math.min(PROBED_SIDE, height),
});

/** The height of a store's world. A side view has the store's rows, so that its ground is at the bottom. */
export const worldHeightOf = (model: Model, height: number): number =>
  isSideView(model) && height <= MAX_HEIGHT ? height : Infinity;

export const probeOf = ({ cells }: MapData): string => digest(cells.join());
