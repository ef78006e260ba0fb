import { availableParallelism } from "node:os";
import type { Violation } from "../../index.js";
import { Cache } from "../../remember.js";
import { overlap, volume, type Box } from "../../topology/geometry.js";
import { countWorkers } from "../../workers/count.js";
import type { Tiles } from "../../world/grid.js";
import { checkChunk, marginOf, MOST_PROBLEMS, type Breaches, type Demands, type Surroundings } from "./check-chunk.js";
import type { CheckThread } from "./check-thread.js";
import type { Chunks } from "./chunks.js";
import { messageOf, type Folder } from "./folder.js";
import { gather } from "./read.js";
import { readRecipe } from "./recipe.js";
import type { WatchOptions } from "./options.js";
import { together } from "./together.js";

export interface CheckOptions extends WatchOptions {
  /** How many threads check, with the calling one. By default, one for each core, up to 8, and fewer for a small store. */
  readonly workers?: number;
}

export interface StoreCheck {
  /** Every chunk is there and sound, and every rule and constraint holds. */
  readonly valid: boolean;
  readonly chunks: number;
  /** Chunks that are missing or damaged. */
  readonly unreadable: number;
  /** Breaches of rules and constraints. */
  readonly broken: number;
  /** The first 1000 of both kinds, in the store's coordinates. */
  readonly problems: readonly Violation[];
}

/** Checking so many cells takes about as long as starting a thread. */
const CELLS_FOR_A_THREAD = 2 ** 23;
/** While a thread checks one chunk, its next one is read. */
const CHUNKS_FOR_A_THREAD = 2;
/** Three rows of chunks are kept if they fit in here. In a wider store, each chunk is unpacked three times. */
const CACHE_BYTES = 2 ** 26;

/** The threads besides the calling one. */
async function startThreads(demands: Demands, chunks: Chunks, workers: number | undefined): Promise<CheckThread[]> {
  const worthStarting = Math.ceil(volume(chunks.box) / CELLS_FOR_A_THREAD);
  const count = Math.min(chunks.count, countWorkers(Math.min(availableParallelism(), worthStarting), workers)) - 1;
  if (count === 0) return [];
  const { CheckThread } = await import("./check-thread.js");
  return Array.from({ length: count }, () => new CheckThread(demands));
}

/** Reads a chunk with a margin, or says why it cannot be read. `atOnce` chunks are asked for at a time, in order. */
function readerOf(folder: Folder, margin: number, atOnce: number): (chunk: number) => Promise<Surroundings | string> {
  const { chunks, blueprint } = folder;
  const columns = 3 * chunks.columns * chunks.bytesEach <= CACHE_BYTES ? chunks.columns : 0;
  const cache = new Cache<Promise<Tiles>>(3 * Math.max(columns, atOnce + 3));
  const read = (chunk: number): Promise<Tiles> => cache.get(String(chunk), () => folder.read(chunk));
  return async (chunk) => {
    const own = chunks.boxOf(chunk);
    const within = async (box: Box): Promise<Surroundings> => ({
      ...(await gather(chunks, read, box, blueprint)),
      box,
      own,
    });
    const [width, height] = [own.width + 2 * margin, own.height + 2 * margin];
    const around = overlap({ ...own, x: own.x - margin, y: own.y - margin, width, height }, chunks.box)!;
    // A neighbour that cannot be read is reported in its own turn.
    return within(around)
      .catch((error) => (messageOf(error), within(own)))
      .catch(messageOf);
  };
}

/** Checks each chunk with a margin of its neighbours, and so the seams too. */
export async function checkStore(folder: Folder, { workers, signal, onProgress }: CheckOptions): Promise<StoreCheck> {
  const { chunks } = folder;
  const { model, options } = await readRecipe(folder.path, folder.blueprint.model);
  const demands = { model, constraints: options.constraints ?? [], height: folder.blueprint.height };
  const margin = marginOf(demands, chunks.boxOf(0));

  const counts = { unreadable: 0, broken: 0 };
  let found: { chunk: number; problem: Violation }[] = [];
  function note(chunk: number, kind: keyof typeof counts, { count, problems }: Breaches): void {
    counts[kind] += count;
    if (count === 0) return;
    // Chunks finish in any order, and are reported in their own.
    found.push(...problems.map((problem) => ({ chunk, problem })));
    found = found.sort((a, b) => a.chunk - b.chunk).slice(0, MOST_PROBLEMS);
  }

  const threads = await startThreads(demands, chunks, workers);
  const lanes = [...threads, undefined].flatMap((thread) => Array<typeof thread>(CHUNKS_FOR_A_THREAD).fill(thread));
  const read = readerOf(folder, margin, lanes.length);
  let [taken, done] = [0, 0];
  async function work(thread: CheckThread | undefined, stopping: AbortSignal): Promise<void> {
    while (taken < chunks.count && !stopping.aborted) {
      const chunk = taken++;
      const { x, y } = chunks.boxOf(chunk);
      const tiles = await read(chunk);
      if (typeof tiles === "string")
        note(chunk, "unreadable", { count: 1, problems: [{ at: { x, y }, message: tiles }] });
      else note(chunk, "broken", (await thread?.check(tiles)) ?? checkChunk(demands, tiles));
      if (!stopping.aborted) onProgress?.(++done / chunks.count);
    }
  }
  await together(
    lanes.map((thread) => (stopping) => work(thread, stopping)),
    signal,
  ).finally(() => threads.forEach((thread) => thread.stop()));
  return { valid: found.length === 0, chunks: chunks.count, ...counts, problems: found.map(({ problem }) => problem) };
}
