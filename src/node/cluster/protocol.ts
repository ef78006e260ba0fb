// What a coordinator and its workers put in Redis. Each side validates what it takes out.
//
//   the queue                           a ticket { coordinator, chunk } for each chunk that is handed out
//   tilewave:<coordinator>:blueprint    the blueprint as JSON, for as long as the coordinator renews it
//   tilewave:<coordinator>:results      a list, each a header and then the chunk's file or a reason for failing
//
// Results do not travel as the return values of tickets, which BullMQ would keep as text and copy into its events.

import * as z from "zod/mini";
import { GENERATOR_VERSION } from "../../index.js";

const PROTOCOL_VERSION = 3;

/** Programs that would not agree never meet. */
export const QUEUE = `tilewave-${PROTOCOL_VERSION}-generator-${GENERATOR_VERSION}`;

/** How long the keys of a coordinator outlive it. */
export const LEASE_SECONDS = 60;

export const ticket = z.strictObject({ coordinator: z.uuid(), chunk: z.int().check(z.gte(0), z.lt(2 ** 32)) });
export type Ticket = z.output<typeof ticket>;

export const blueprintKey = (coordinator: string): string => `tilewave:${coordinator}:blueprint`;
export const resultsKey = (coordinator: string): string => `tilewave:${coordinator}:results`;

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
