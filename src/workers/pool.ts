import { checkKeys, checkWatchers } from "../arguments.js";
import { showArea } from "../constraints/areas.js";
import { TilewaveError, World } from "../index.js";
import type { Model } from "../model/model.js";
import type { Period } from "../search/patterns.js";
import type { Seed } from "../solver/result.js";
import type { Area, Box } from "../topology/geometry.js";
import { readRegion, WORLD_KEYS, type WorldOptions } from "../world/options.js";
import { regionOf, type Region } from "../world/region.js";
import { Terms } from "../world/terms.js";
import type { WorldStats } from "../world/world.js";
import { countWorkers } from "./count.js";
import type { Client, Crew, Errand } from "./crew.js";
import { Request } from "./request.js";
import { setupOfWorld } from "./setup.js";
import type { RegionDone } from "./worker.js";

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

/** Neighbouring assignments both solve the blocks between them. At this size, that adds about a fifth to the work. */
const MOST_BLOCKS_IN_AN_ASSIGNMENT = 128;

/** Fills regions of a world on workers. */
export class Pool<Name extends string> {
  readonly seed: Seed;
  readonly height: number;
  readonly depth: number;
  readonly blockSize: number;
  readonly workers: number;
  private readonly terms: Terms;
  private readonly client: Client;
  /** The oldest first. */
  private readonly requests = new Set<Request>();
  private readonly counts = { blocks: 0, split: 0, kept: 0, retries: 0 };

  protected constructor(
    private readonly crew: Crew,
    readonly model: Model<Name>,
    options: PoolOptions<Name>,
  ) {
    checkKeys(options, "options", [...WORLD_KEYS, "workers"]);
    const { workers, ...worldOptions } = options;
    this.workers = countWorkers(crew.platform.cores, workers);
    const { seed, height, depth, blockSize, edits } = new World(model, worldOptions);
    [this.seed, this.height, this.depth, this.blockSize] = [seed, height, depth, blockSize];
    this.terms = new Terms(model, this, seed, options.constraints);
    this.client = {
      // Edits of an earlier generator are carried over once, and not again by each worker.
      setup: setupOfWorld(model, { ...worldOptions, seed, height, edits }),
      workers: this.workers,
      hasErrand: () => !!this.nextRequest(),
      take: () => this.errandFor(this.nextRequest()!),
      onRetry: () => this.counts.retries++,
    };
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
    const abort = (): void => {
      this.fail(request, signal!.reason);
      this.crew.serve(this.client);
    };
    signal?.addEventListener("abort", abort);
    this.requests.add(request);
    // Assignments are sized to all the work there is, so the caller first gets to ask for the rest.
    queueMicrotask(() => this.crew.serve(this.client));
    try {
      await request.done;
    } finally {
      signal?.removeEventListener("abort", abort);
    }
    return regionOf(this.terms, request, request.kept) as Region<Name>;
  }

  /** Stops its work and the workers that have no other, and rejects the regions under way. The pool can still be used. */
  close(): void {
    for (const request of this.requests) request.reject(new DOMException("the pool was closed", "AbortError"));
    this.requests.clear();
    this.crew.release(this.client);
  }

  private nextRequest(): Request | undefined {
    for (const request of this.requests) if (request.assignments.length > 0) return request;
    return undefined;
  }

  private errandFor(request: Request): Errand {
    const box = request.take(this.assignmentCells(), this.block);
    return {
      job: box,
      name: showArea(box),
      isWanted: () => this.requests.has(request),
      done: (reply: RegionDone) => this.accept(request, box, reply),
      fail: (error) => this.fail(request, error),
    };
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

  private accept(request: Request, box: Box, reply: RegionDone): void {
    for (const key of ["blocks", "split", "kept"] as const) this.counts[key] += reply.stats[key];
    if ("code" in reply) return this.fail(request, new TilewaveError(reply.code, reply.message));
    try {
      if (this.requests.has(request)) request.fill(box, reply.cells, reply.kept);
    } catch (fromOnProgress) {
      return this.fail(request, fromOnProgress);
    }
    if (request.cellsLeft === 0) this.requests.delete(request);
  }

  /** Its assignments that are under way run to their end, and their results are dropped. */
  private fail(request: Request, error: unknown): void {
    this.requests.delete(request);
    request.reject(error);
  }
}
