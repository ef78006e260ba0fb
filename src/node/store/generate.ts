import { isDeepStrictEqual } from "node:util";
import { checkChoice, checkInteger, checkKeys, checkList, show } from "../../arguments.js";
import { ShareMeter, type ShareReached } from "../../constraints/share-meter.js";
import { Terms } from "../../world/terms.js";
import { showSize } from "../../topology/geometry.js";
import { fail } from "../../formats/source.js";
import {
  type Area,
  type Constraint,
  GENERATOR_VERSION,
  World,
  type Model,
  type Seed,
  type WorldOptions,
} from "../../index.js";
import { coordinate } from "../cluster/coordinator.js";
import { Link } from "../cluster/link.js";
import { absolute, type Path } from "../load.js";
import { Folder } from "./folder.js";
import { failAsLost, failAsTaken, withLock, type Lock } from "./lock.js";
import { chunksAtOnce, Maker, readWorkers } from "./maker.js";
import { digest, probedIn, worldHeightOf, probeOf, type Blueprint } from "./blueprint.js";
import { writeRecipe } from "./recipe.js";
import type { Backlog } from "./backlog.js";
import { checkWatchOptions, type WatchOptions } from "./options.js";
import { together } from "./together.js";

export interface StoreOptions<Name extends string = string>
  extends Omit<WorldOptions<Name>, "cacheCells">, WatchOptions {
  readonly width: number;
  readonly height: number;
  /** The side of a chunk, a power of two. By default a chunk has about a million cells. */
  readonly chunkSize?: number;
  /** Threads on this machine. By default one for each core, up to 8, and none with `redis`. */
  readonly workers?: number;
  /** The URL of a Redis server, through which `runWorker` on other machines gets the work. */
  readonly redis?: string;
  /** Gets news for the user, such as that a store is being continued or that Redis is away. */
  readonly onMessage?: (message: string) => void;
}

export interface StoreReport {
  readonly seed: Seed;
  readonly chunks: number;
  /** Chunks that this call made. The others were there already. */
  readonly made: number;
  /** What the shares come to in those chunks, if there are any. */
  readonly shares?: readonly ShareReached[];
}

const KEYS = [
  ...["width", "height", "depth", "seed", "constraints", "background", "blockSize", "chunkSize"],
  ...["workers", "redis", "signal", "onProgress", "onMessage"],
];
const CHUNK_SIZES = [32, 64, 128, 256, 512, 1024, 2048, 4096];
const CHUNK_CELLS = 2 ** 20;

/** What is stretched over a whole map is stretched over the store, though its world goes on. */
function stretchedOver(area: Area, constraint: Constraint): Constraint {
  if (constraint?.kind === "prefer") return { ...constraint, at: constraint.at ?? area };
  if (constraint?.kind !== "share" && constraint?.kind !== "weigh") return constraint;
  const field = constraint.kind === "share" ? constraint.field : constraint.factor;
  return typeof field === "object" && !(field && "noise" in field)
    ? { ...constraint, area: constraint.area ?? area }
    : constraint;
}

function constraintsOf({ width, height, constraints = [] }: StoreOptions): Constraint[] {
  return checkList(constraints, "constraints").map((each) => stretchedOver({ x: 0, y: 0, width, height }, each));
}

function blueprintFor(model: Model, options: StoreOptions, begun: Blueprint | undefined): Blueprint {
  const { seed: given = begun?.seed, background, blockSize } = options;
  const width = checkInteger(options.width, "width", 1);
  const height = checkInteger(options.height, "height", 1);
  const constraints = constraintsOf(options);
  const world = new World(model, {
    seed: given,
    height: worldHeightOf(model, height),
    depth: options.depth,
    constraints,
    background,
    blockSize,
  });
  const { seed, depth } = world;
  const usual = Math.max(
    CHUNK_SIZES.findLast((side) => side * side * depth <= CHUNK_CELLS)!,
    2 * world.blockSize,
  );
  const chunkSize =
    options.chunkSize === undefined
      ? (begun?.chunkSize ?? usual)
      : checkChoice(options.chunkSize, "chunkSize", CHUNK_SIZES);
  const blueprint = {
    ...{ width, height, depth, chunkSize: Math.min(chunkSize, Math.max(width, height)) },
    generator: GENERATOR_VERSION,
    probe: probeOf(world.region(probedIn(world))),
    model: writeRecipe(model, { constraints, background, blockSize }),
    tileCount: model.tiles.length,
  };
  return { ...blueprint, seed, id: digest(JSON.stringify([String(seed), blueprint])) };
}

/** Why the chunks of one blueprint would not fit those of another. */
function difference(begun: Blueprint, blueprint: Blueprint): string | undefined {
  const differs = (...keys: string[]): boolean =>
    keys.some((key) => !isDeepStrictEqual(begun.model[key], blueprint.model[key]));
  if (begun.generator !== blueprint.generator)
    return `generator version ${begun.generator}, and this tilewave has version ${blueprint.generator}`;
  if (differs("rules", "tiles", "contexts")) return "another model";
  if (differs("constraints")) return "other constraints";
  if (differs("background", "blockSize")) return "another background or blockSize";
  if (differs("tags")) return "other tags";
  if (String(begun.seed) !== String(blueprint.seed)) return `the seed ${show(begun.seed)}, not ${show(blueprint.seed)}`;
  if (showSize(begun) !== showSize(blueprint)) return `the size ${showSize(begun)}, not ${showSize(blueprint)}`;
  if (begun.chunkSize !== blueprint.chunkSize) return `the chunk size ${begun.chunkSize}, not ${blueprint.chunkSize}`;
  if (begun.probe !== blueprint.probe) return "a build of tilewave whose generator makes other cells";
}

/** Flags the chunks that are sound. Each is read, since a power cut can leave a file that looks complete. */
async function findSoundChunks(folder: Folder, say: Backlog["say"], signal?: AbortSignal): Promise<Uint8Array> {
  const isDone = new Uint8Array(folder.chunks.count);
  for (let chunk = 0; chunk < isDone.length; chunk++) {
    if (!folder.has(chunk)) continue;
    signal?.throwIfAborted();
    const fault = await folder.faultOf(chunk);
    if (fault) say(`${fault}; making it again`);
    else isDone[chunk] = 1;
  }
  return isDone;
}

async function workHere({ blueprint, todo, save, signal }: Backlog, workers: number): Promise<void> {
  const maker = await Maker.of(blueprint, workers);
  async function work(signal: AbortSignal): Promise<void> {
    for (let next; !(next = todo.next()).done;) await save(next.value, await maker.make(next.value, signal));
  }
  await together(Array(chunksAtOnce(workers)).fill(work), signal).finally(() => maker.pool.close());
}

/** Has `work` make the chunks that the store lacks. */
async function fill(
  folder: Folder,
  lock: Lock,
  isBegun: boolean,
  { say, signal, onProgress, meter }: WatchOptions & Pick<Backlog, "say"> & { meter: ShareMeter },
  work: (backlog: Backlog) => Promise<void>,
): Promise<StoreReport> {
  const { count } = folder.chunks;
  if (isBegun) say(`reading what there is of ${folder.path}`);
  const isDone = isBegun ? await findSoundChunks(folder, say, signal) : undefined;
  const found = isDone?.reduce((sum, flag) => sum + flag, 0) ?? 0;
  if (isBegun) say(`continuing with seed ${folder.blueprint.seed}: ${found} of ${count} chunks are done`);

  let made = 0;
  function* todo(): Generator<number> {
    for (let chunk = 0; chunk < count; chunk++) if (!isDone?.[chunk]) yield chunk;
  }
  async function save(chunk: number, bytes: Uint8Array): Promise<void> {
    await folder.write(chunk, bytes, lock);
    if (!meter.isIdle) {
      const { box, cells } = await folder.chunks.unpack(chunk, bytes, folder.path);
      meter.add(cells, box, folder.chunks.boxOf(chunk));
    }
    made++;
    onProgress?.((found + made) / count);
  }
  onProgress?.(found / count);
  if (found < count) await work({ blueprint: folder.blueprint, todo: todo(), save, say, signal });
  return { seed: folder.blueprint.seed, chunks: count, made, ...meter.report() };
}

const idIn = async (path: string): Promise<string | undefined> => (await Folder.find(path))?.blueprint.id;

/** Writes a map of any size to a folder as a Zarr array, or continues one that was begun with the same arguments. */
export async function generateStore<Name extends string>(
  path: Path,
  model: Model<Name>,
  options: StoreOptions<NoInfer<Name>>,
): Promise<StoreReport> {
  checkKeys(options, "options", KEYS);
  checkWatchOptions(options);
  const { redis, signal, onProgress, onMessage: say = () => {} } = options;
  const workers = redis !== undefined && !options.workers ? 0 : readWorkers(options.workers);
  const target = absolute(path);
  const begun = await Folder.find(target);
  const blueprint = blueprintFor(model, options as StoreOptions, begun?.blueprint);
  const reason = begun && difference(begun.blueprint, blueprint);
  if (reason) fail(begun.path, `cannot continue this store, which was made with ${reason}; choose another folder`);

  const section = { height: worldHeightOf(model, blueprint.height), depth: blueprint.depth };
  const meter = new ShareMeter(new Terms(model, section, blueprint.seed, constraintsOf(options)).shares);
  const link = redis === undefined ? undefined : await Link.open(redis, say, signal);
  const work = (backlog: Backlog): Promise<void> =>
    link ? coordinate(backlog, link, workers) : workHere(backlog, workers);
  async function write(lock: Lock, signal: AbortSignal): Promise<StoreReport> {
    // Another run may have come and gone before this one got the lock.
    if ((await idIn(target)) !== begun?.blueprint.id) failAsTaken(target);
    const folder = begun ?? (await Folder.create(target, blueprint, model, lock));
    const report = await fill(folder, lock, begun !== undefined, { say, signal, onProgress, meter }, work);
    // `rm -r store/*` spares the lock.
    return (await idIn(target)) === folder.blueprint.id ? report : failAsLost(target);
  }
  try {
    return await withLock(target, { say, signal }, write);
  } finally {
    link?.close();
  }
}
