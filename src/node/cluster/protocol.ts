// What a coordinator and its workers put in Redis. Each side validates what it takes out.
//
//   the queue                 { run, chunk } for each chunk that is handed out
//   tilewave:<run>:plan       the plan as JSON, for as long as the coordinator renews it
//   tilewave:<run>:results    a list of results, each a header and then the chunk's file or a reason for failing
//
// Results do not travel as the return values of jobs, which BullMQ would keep as text and copy into its events.

import * as z from "zod/mini";
import { GENERATOR_VERSION } from "../../index.js";

const PROTOCOL_VERSION = 2;

/** Programs that would not agree never meet. */
export const QUEUE = `tilewave-${PROTOCOL_VERSION}-generator-${GENERATOR_VERSION}`;

/** How long the keys of a run outlive its coordinator. */
export const LEASE_SECONDS = 60;

export const job = z.strictObject({ run: z.uuid(), chunk: z.int().check(z.gte(0), z.lt(2 ** 32)) });
export type Job = z.output<typeof job>;

export const planKey = (run: string): string => `tilewave:${run}:plan`;
export const resultsKey = (run: string): string => `tilewave:${run}:results`;

export interface Result {
  readonly chunk: number;
  /** The chunk's file, or why there is none. */
  readonly outcome: Uint8Array | string;
}

/** The chunk's number in four bytes, and 1 for a failure. */
const HEADER_BYTES = 5;

export function writeResult({ chunk, outcome }: Result): Buffer {
  const header = Buffer.alloc(HEADER_BYTES, typeof outcome === "string" ? 1 : 0);
  header.writeUInt32LE(chunk);
  return Buffer.concat([header, typeof outcome === "string" ? Buffer.from(outcome) : outcome]);
}

export function readResult(bytes: Buffer): Result | undefined {
  if (bytes.length < HEADER_BYTES) return undefined;
  const body = bytes.subarray(HEADER_BYTES);
  return { chunk: bytes.readUInt32LE(), outcome: bytes[HEADER_BYTES - 1] ? body.toString("utf8", 0, 1000) : body };
}
