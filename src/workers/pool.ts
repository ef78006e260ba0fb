import { checkKeys, checkWatchers } from "../arguments.js";
import { showArea } from "../constraints/areas.js";
import { TilewaveError, World } from "../index.js";
import type { Model } from "../model/model.js";
import type { Period } from "../search/patterns.js";
import type { Seed } from "../solver/result.js";
import type { Area } from "../topology/geometry.js";
import { readRegion, WORLD_KEYS, type WorldOptions } from "../world/options.js";
import { regionOf, type Region } from "../world/region.js";
import { Terms } from "../world/terms.js";
import type { WorldStats } from "../world/world.js";
import { countWorkers } from "./count.js";
import type { Platform, Thread } from "./platform.js";
import { Request, type Assignment } from "./request.js";
import { setupFor } from "./setup.js";
import type { Reply, Setup } from "./worker.js";
import script from "./worker.ts?worker-source";

export interface PoolOptions<Name extends string = string> extends WorldOptions<Name> {
  /** The most that run at once. By default, one for each core, up to 8. */
  readonly workers?: number;
}

export interface RegionOptions {
  /** Aborting rejects the promise with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Gets the share of the region that is done, from 0 to 1. */
  readonly onProgress?: (done: number) => void;
}

export interface PoolStats extends WorldStats {
  /** Assignments that were started again because their worker died. */
  readonly retries: number;
}

/** Neighbouring assignments both solve the seams between them. At this size, that adds under a tenth to the work. */
const MOST_BLOCKS_IN_AN_ASSIGNMENT = 64;
const MOST_DEATHS = 4;
const IDLE_MS = 30_000;

interface Hand {
  readonly thread: Thread;
  assignment?: Assignment;
  /** As of its last reply. */
  stats?: WorldStats;
}

/** Fills regions of a world on workers, which start when there is work and stop when there has long been none. */
export class Pool<Name extends string> {
  readonly seed: Seed;
  readonly height: number;
  readonly depth: number;
  readonly blockSize: number;
  readonly workers: number;
  private readonly terms: Terms;
  private readonly setup: Setup;
  private readonly hands = new Set<Hand>();
  /** The oldest first. */
  private readonly requests = new Set<Request>();
  private readonly counts = { blocks: 0, split: 0, kept: 0, retries: 0 };
  private cancelRetirement?: () => void;

  protected constructor(
    private readonly platform: Platform,
    readonly model: Model<Name>,
    options: PoolOptions<Name>,
  ) {
    checkKeys(options, "options", [...WORLD_KEYS, "workers"]);
    const { workers, ...worldOptions } = options;
    this.workers = countWorkers(platform.cores, workers);
    const { seed, height, depth, blockSize, edits } = new World(model, worldOptions);
    [this.seed, this.height, this.depth, this.blockSize] = [seed, height, depth, blockSize];
    this.terms = new Terms(model, this, seed, options.constraints);
    // Edits of an earlier generator are carried over once, and not again by each worker.
    this.setup = setupFor(model, { ...worldOptions, seed, height, edits });
  }

  get stats(): PoolStats {
    return { ...this.counts };
  }

  /** The same map as `World.region` gives. Regions are served in the order in which they were asked for. */
  async region(area: Area, options: RegionOptions = {}): Promise<Region<Name>> {
    const box = readRegion(area, this.model, this);
    checkKeys(options, "options", ["signal", "onProgress"]);
    const { signal, onProgress = () => {} } = options;
    checkWatchers(signal, onProgress);

    const request = new Request(box, this.model, onProgress);
    const abort = (): void => this.fail(request, signal!.reason);
    signal?.addEventListener("abort", abort);
    this.requests.add(request);
    // Assignments are sized to all the work there is, so the caller first gets to ask for the rest.
    queueMicrotask(() => this.dispatch());
    try {
      await request.done;
    } finally {
      signal?.removeEventListener("abort", abort);
    }
    return regionOf(this.terms, request, request.kept) as Region<Name>;
  }

  /** Stops the workers now, and rejects the regions under way. The pool can still be used. */
  close(): void {
    for (const request of this.requests) request.reject(new DOMException("the pool was closed", "AbortError"));
    this.requests.clear();
    this.cancelRetirement?.();
    for (const hand of this.hands) this.dismiss(hand);
  }

  private dispatch(): void {
    for (const request of this.requests) {
      try {
        for (let hand; request.assignments.length > 0 && (hand = this.freeHand());) {
          hand.assignment = request.take(this.assignmentCells(), this.block);
          hand.thread.post(hand.assignment.box);
        }
      } catch (cause) {
        this.requests.delete(request);
        request.reject(new TilewaveError("no-map", `a worker could not be started: ${cause}`, { cause }));
      }
      if (request.assignments.length > 0 && this.requests.has(request)) break;
    }
    const busy = this.requests.size > 0;
    for (const { thread } of this.hands) thread.keepAlive(busy);
    this.cancelRetirement?.();
    if (!busy && this.hands.size > 0) this.cancelRetirement = this.platform.later(() => this.close(), IDLE_MS);
  }

  private get block(): Period {
    return { width: this.blockSize, height: this.terms.isStrip ? this.height : this.blockSize };
  }

  /** Assignments shrink as the work runs out, so that the workers finish together. */
  private assignmentCells(): number {
    const most = MOST_BLOCKS_IN_AN_ASSIGNMENT * this.block.width * this.block.height * this.depth;
    let share = 0;
    for (const { cellsLeft } of this.requests) if ((share += cellsLeft / (2 * this.workers)) >= most) return most;
    return share;
  }

  private freeHand(): Hand | undefined {
    for (const hand of this.hands) if (!hand.assignment) return hand;
    if (this.hands.size === this.workers) return undefined;
    const hand: Hand = {
      thread: this.platform.start(script, {
        onReply: (reply) => this.hands.has(hand) && this.accept(hand, reply),
        onDeath: (cause) => this.hands.has(hand) && this.replace(hand, cause),
      }),
    };
    this.hands.add(hand);
    hand.thread.post(this.setup);
    return hand;
  }

  private accept(hand: Hand, reply: Reply): void {
    const { request, box } = hand.assignment!;
    for (const key of ["blocks", "split", "kept"] as const)
      this.counts[key] += reply.stats[key] - (hand.stats?.[key] ?? 0);
    hand.stats = reply.stats;
    hand.assignment = undefined;
    if ("code" in reply) return this.fail(request, new TilewaveError(reply.code, reply.message));
    try {
      if (this.requests.has(request)) request.fill(box, reply.cells, reply.kept);
    } catch (fromOnProgress) {
      return this.fail(request, fromOnProgress);
    }
    if (request.cellsLeft === 0) this.requests.delete(request);
    this.dispatch();
  }

  private replace(hand: Hand, cause: Error): void {
    this.dismiss(hand);
    const { assignment } = hand;
    if (assignment && assignment.deaths + 1 === MOST_DEATHS) {
      const message = `${MOST_DEATHS} workers in turn died on ${showArea(assignment.box)}; the last with: ${cause.message}`;
      return this.fail(assignment.request, new TilewaveError("no-map", message, { cause }));
    }
    if (assignment && this.requests.has(assignment.request)) {
      assignment.request.assignments.push({ ...assignment, deaths: assignment.deaths + 1 });
      this.counts.retries++;
    }
    this.dispatch();
  }

  private dismiss(hand: Hand): void {
    this.hands.delete(hand);
    hand.thread.stop();
  }

  /** Its assignments that are under way run to their end, and their results are dropped. */
  private fail(request: Request, error: unknown): void {
    this.requests.delete(request);
    request.reject(error);
    this.dispatch();
  }
}
