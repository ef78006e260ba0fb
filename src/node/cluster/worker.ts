import { checkKeys } from "../../arguments.js";
import { showSize } from "../../topology/geometry.js";
import { parseJson } from "../../formats/json/parse.js";
import { validate } from "../../formats/json/validate.js";
import { fail } from "../../formats/source.js";
import { chunksAtOnce, Maker, readWorkers } from "../store/maker.js";
import { blueprint as blueprintSchema } from "../store/blueprint.js";
import { checkWatchOptions } from "../store/options.js";
import { Link } from "./link.js";
import { ticket as ticketSchema, LEASE_SECONDS, blueprintKey, QUEUE, resultsKey, writeResult } from "./protocol.js";

export interface WorkerOptions {
  /** The URL of the Redis server. */
  readonly redis: string;
  /** Threads. By default one for each core, up to 8. */
  readonly workers?: number;
  /** Stops the worker, and fulfils its promise. The chunks that it held go to others. */
  readonly signal?: AbortSignal;
  /** Gets news for the user. */
  readonly onMessage?: (message: string) => void;
}

/** Solving is done on other threads, so a live worker renews its locks in time, and a dead one is soon found out. */
const LOCKS = { lockDuration: 5000, lockRenewTime: 2000, stalledInterval: 1000, runRetryDelay: 1000 };
/** Coordinators whose models are kept ready. */
const MOST_MAKERS = 4;

/** Works until the signal, and then rejects with its reason. */
export async function takeTickets(
  link: Link,
  workers: number,
  say: (message: string) => void,
  signal: AbortSignal,
): Promise<void> {
  const { redis } = link;
  /** By coordinator, the oldest first. The threads of one that is dropped end by themselves. */
  const makers = new Map<string, Promise<Maker>>();

  async function prepare(bytes: Buffer): Promise<Maker> {
    const blueprint = validate(blueprintSchema, parseJson({ name: "the blueprint", bytes }));
    say(`working on a map of ${showSize(blueprint)} with seed ${blueprint.seed}`);
    return Maker.of(blueprint, workers);
  }

  /** Undefined if the coordinator has gone. The maker is wrapped, since its failure is a result and not a fault. */
  async function makerFor(coordinator: string): Promise<{ ready: Promise<Maker> } | undefined> {
    if (!(await redis.exists(blueprintKey(coordinator)))) return undefined;
    const bytes = makers.has(coordinator) ? null : await redis.getBuffer(blueprintKey(coordinator));
    if (bytes && !makers.has(coordinator)) makers.set(coordinator, prepare(bytes));
    const ready = makers.get(coordinator);
    if (makers.size > MOST_MAKERS) makers.delete(makers.keys().next().value!);
    return ready && { ready };
  }

  async function make(maker: Maker, chunk: number): Promise<Uint8Array> {
    return chunk < maker.chunks.count ? maker.make(chunk, signal) : fail("the ticket", `there is no chunk ${chunk}`);
  }

  async function take({ data }: { data: unknown }): Promise<void> {
    const ticket = ticketSchema.safeParse(data);
    if (!ticket.success) return say("dropped a ticket that is not one of tilewave's");
    const { coordinator, chunk } = ticket.data;
    const maker = await makerFor(coordinator);
    if (!maker) return;
    const outcome = await maker.ready
      .then((ready) => make(ready, chunk))
      .catch((error: Error) => String(error?.message));
    if (signal.aborted) return;
    if (typeof outcome === "string") say(`failed on chunk ${chunk}: ${outcome}`);
    const key = resultsKey(coordinator);
    const replies = await redis.multi().rpush(key, writeResult({ chunk, outcome })).expire(key, LEASE_SECONDS).exec();
    // A command that fails inside a transaction does not reject it.
    for (const [error] of replies ?? []) if (error) throw error;
  }

  const worker = new link.bullmq.Worker(QUEUE, take, {
    connection: redis,
    concurrency: chunksAtOnce(workers),
    autorun: false,
    ...LOCKS,
  });
  worker.on("error", (error) => link.report(error)).on("failed", (_, error) => link.report(error));
  try {
    // A worker that could not start never will, whatever the error, and tries again without yielding to the event loop.
    await link.ask(worker.waitUntilReady(), signal);
    await link.ask(worker.run(), signal);
  } finally {
    await Promise.allSettled([
      worker.close(true),
      ...Array.from(makers.values(), async (maker) => (await maker).pool.close()),
    ]);
  }
}

/** Makes chunks for any `generateStore` that uses the same Redis. It needs no files, and runs until it is stopped or refused. */
export async function runWorker(options: WorkerOptions): Promise<void> {
  checkKeys(options, "options", ["redis", "workers", "signal", "onMessage"]);
  checkWatchOptions(options);
  const { signal, onMessage: say = () => {} } = options;
  const workers = readWorkers(options.workers);
  let link: Link | undefined;
  try {
    const opened = (link = await Link.open(options.redis, say, signal));
    say(`waiting for work from ${link.name}`);
    await link.untilRefused([(signal) => takeTickets(opened, workers, say, signal)], signal);
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    link?.close();
  }
}
