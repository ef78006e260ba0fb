// Hands out chunks and saves the results. The store on disk is the only record of what is done, and the coordinator
// alone knows what is handed out, so Redis may lose anything at any time.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Queue } from "bullmq";
import { showArea } from "../../constraints/areas.js";
import { fail } from "../../formats/source.js";
import { Chunks } from "../store/chunks.js";
import { messageOf } from "../store/folder.js";
import type { Backlog } from "../store/backlog.js";
import { together } from "../store/together.js";
import type { Link, Shortages } from "./link.js";
import { LEASE_SECONDS, blueprintKey, QUEUE, readResult, resultsKey, type Ticket, type Result } from "./protocol.js";
import { takeTickets } from "./worker.js";

/** Chunks that are handed out and not yet saved never come to more than this, unpacked. */
const MOST_BYTES_IN_FLIGHT = 256 * 2 ** 20;
const MOST_IN_FLIGHT = 1024;
const SPARE_TICKETS = 8;
const MOST_FAILURES = 5;
const REVIEW_MS = 1000;
/** Reviews without a worker at work, after which the user is told. */
const IDLE_REVIEWS = 3;

class Coordinator {
  private readonly id = randomUUID();
  private readonly chunks: Chunks;
  private readonly queue: Queue<Ticket>;
  /** The chunks in flight, with how often each has failed. */
  private readonly pending = new Map<number, number>();
  /** How many may be in flight. It follows the number that the workers hold. */
  private room = 0;
  private idleReviews = 0;
  /** As of the last review. */
  private shortages?: Shortages;
  private hasEvicted = false;

  constructor(
    private readonly backlog: Backlog,
    private readonly link: Link,
    private readonly signal: AbortSignal,
  ) {
    this.chunks = new Chunks(backlog.blueprint);
    this.queue = new link.bullmq.Queue<Ticket>(QUEUE, {
      connection: link.redis,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: 100 } },
    });
    // The commands that fail say so themselves.
    this.queue.on("error", () => {});
  }

  async work(): Promise<void> {
    const { link, signal, pending } = this;
    const inbox = link.another();
    const key = resultsKey(this.id);
    for (let due = 0; ;) {
      let gone: number[] = [];
      if (performance.now() >= due) {
        this.checkMemory(await link.ask(link.shortages(), signal));
        gone = await link.ask(this.review(), signal);
        due = performance.now() + REVIEW_MS;
      }
      await this.post(this.more());
      if (pending.size === 0) return;
      // A worker sends its result before its ticket goes. So a ticket that was gone, and has no result now, is lost.
      const first = await link.ask(inbox.blpopBuffer(key, REVIEW_MS / 1000), signal);
      const others = first && (await link.ask(inbox.lpopBuffer(key, MOST_IN_FLIGHT), signal));
      const results = first ? [first[1], ...(others ?? [])].flatMap((bytes) => readResult(bytes) ?? []) : [];
      const distinct = [...new Map(results.map((result) => [result.chunk, result])).values()];
      await together(distinct.map((result) => () => this.accept(result)));
      const lost = gone.filter((chunk) => pending.has(chunk));
      if (lost.length > 0 && this.hasEvicted) link.failAsFull();
      await this.post(lost);
    }
  }

  /** Takes back what it can. Anything else expires, or is dropped by the next worker that meets it. */
  async withdraw(): Promise<void> {
    const removals = Array.from(this.pending.keys(), (chunk) => this.queue.remove(this.ticketId(chunk)));
    const all = Promise.allSettled([this.link.redis.del(blueprintKey(this.id), resultsKey(this.id)), ...removals]);
    await Promise.race([all, sleep(REVIEW_MS, undefined, { ref: false })]);
  }

  /** Workers cannot report through a Redis that is full, so its own counts tell. Evictions matter once work is lost. */
  private checkMemory(now: Shortages): void {
    const before = this.shortages ?? now;
    if (now.refused > before.refused) this.link.failAsFull();
    this.hasEvicted ||= now.evicted > before.evicted;
    this.shortages = now;
  }

  /** Renews the blueprint and sizes the room. Returns the chunks in flight that have no ticket. */
  private async review(): Promise<number[]> {
    const { link, queue, backlog } = this;
    const key = blueprintKey(this.id);
    if (!(await link.redis.expire(key, LEASE_SECONDS)))
      await link.redis.set(key, JSON.stringify(backlog.blueprint), "EX", LEASE_SECONDS);
    const active = await queue.getActiveCount();
    this.room = Math.min(
      2 * active + SPARE_TICKETS,
      MOST_IN_FLIGHT,
      Math.floor(MOST_BYTES_IN_FLIGHT / this.chunks.bytesEach),
    );
    if (active > 0) this.idleReviews = 0;
    else if (++this.idleReviews === IDLE_REVIEWS)
      backlog.say(
        `waiting for workers: run "tilewave worker --redis <url>" with generator version ${backlog.blueprint.generator}`,
      );
    const chunks = [...this.pending.keys()];
    const states = await Promise.all(chunks.map((chunk) => queue.getJobState(this.ticketId(chunk))));
    return chunks.filter((_, index) => states[index] === "unknown");
  }

  private more(): number[] {
    const added: number[] = [];
    for (let next; this.pending.size < this.room && !(next = this.backlog.todo.next()).done;) {
      this.pending.set(next.value, 0);
      added.push(next.value);
    }
    return added;
  }

  private async post(chunks: readonly number[]): Promise<void> {
    const tickets = chunks.map((chunk) => ({
      name: "chunk",
      data: { coordinator: this.id, chunk },
      opts: { jobId: this.ticketId(chunk) },
    }));
    if (tickets.length > 0) await this.link.ask(this.queue.addBulk(tickets), this.signal);
  }

  /** A chunk that failed stays in flight, and so is posted again after a review. */
  private async accept({ chunk, outcome }: Result): Promise<void> {
    const failures = this.pending.get(chunk);
    if (failures === undefined) return;
    this.idleReviews = 0;
    const fault =
      typeof outcome === "string"
        ? outcome
        : await this.chunks.unpack(chunk, outcome, "its result").then(() => undefined, messageOf);
    if (fault === undefined) {
      await this.backlog.save(chunk, outcome as Uint8Array);
      this.pending.delete(chunk);
      return;
    }
    const place = `the chunk of ${showArea(this.chunks.boxOf(chunk))}`;
    if (failures + 1 === MOST_FAILURES)
      fail(place, `workers failed ${MOST_FAILURES} times; the last with: ${fault}`, "no-map");
    this.pending.set(chunk, failures + 1);
    this.backlog.say(`a worker failed on ${place}, which will be tried again: ${fault}`);
  }

  private ticketId(chunk: number): string {
    return `${this.id}-${chunk}`;
  }
}

/** With `workers`, this process is also one of the workers. */
export function coordinate(backlog: Backlog, link: Link, workers: number): Promise<void> {
  async function lead(signal: AbortSignal, stop: () => void): Promise<void> {
    const coordinator = new Coordinator(backlog, link, signal);
    await coordinator.work().finally(() => coordinator.withdraw());
    stop();
  }
  const help = (signal: AbortSignal): Promise<void> => takeTickets(link, workers, () => {}, signal);
  return link.untilRefused(workers > 0 ? [lead, help] : [lead], backlog.signal);
}
