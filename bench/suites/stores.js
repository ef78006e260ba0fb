// What a store and a queue add to solving, and how many workers one coordinator and one Redis could feed.
// All times are CPU time, of every thread and process that takes part, with chunks of the default size.
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { World } from "tilewave";
import { examples } from "tilewave/gallery";
import { load } from "tilewave/node";
import { generateStore, openStore, runWorker } from "tilewave/store";
import { HAS_REDIS, startRedis } from "../../test/cluster/redis.js";
import { classicPath, CORPUS } from "../corpus.js";
import { printTable, showNumber, showTime } from "../harness.js";

const SIDE = 1024;
const SIZE = { width: 8 * SIDE, height: 4 * SIDE };
const CHUNKS = (SIZE.width * SIZE.height) / SIDE ** 2;
/** Left out of the times, since they include starting and compiling. */
const WARM_UP = 6;
const GIGABIT_BYTES_PER_MS = 125e3;
/** A worker holds a chunk for every two threads, and two more. At most 256 are in flight. */
const THREADS_IN_FLIGHT = (256 / (8 / 2 + 2)) * 8;

function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e3;
}

/** `World.region` on one thread, over bands as wide as the map, so that few seams are solved twice. */
function solveMs(model) {
  const world = new World(model, { seed: 1, cacheCells: 0 });
  world.region({ x: 0, y: -2 * SIDE, width: 2 * SIDE, height: SIDE });
  const start = cpuMs();
  world.region({ x: 0, y: 0, width: 4 * SIDE, height: 4 * SIDE });
  return (cpuMs() - start) / 16;
}

/** The growth for each chunk of this process's time, and of the numbers that `others` gives. */
async function perChunk(path, model, options, others = async () => ({})) {
  const sample = async () => ({ own: cpuMs(), ...(await others()) });
  let first;
  const onProgress = (done) => Math.round(done * CHUNKS) === WARM_UP && (first = sample());
  await generateStore(path, model, { ...SIZE, seed: 1, onProgress, ...options });
  const [before, after] = [await first, await sample()];
  return Object.fromEntries(Object.keys(after).map((key) => [key, (after[key] - before[key]) / (CHUNKS - WARM_UP)]));
}

async function throughRedis(path, model) {
  const { Redis } = await import("ioredis");
  const server = await startRedis();
  const redis = new Redis(server.url);
  const worker = fork(fileURLToPath(import.meta.url), [server.url]);
  async function others() {
    worker.send("time");
    const [[ms], info] = await Promise.all([once(worker, "message"), redis.info("cpu")]);
    const seconds = (name) => Number(new RegExp(`used_cpu_${name}:([\\d.]+)`).exec(info)[1]);
    return { worker: ms, redis: (seconds("sys") + seconds("user")) * 1e3 };
  }
  try {
    return await perChunk(path, model, { redis: server.url }, others);
  } finally {
    worker.kill();
    redis.disconnect();
    await server.stop();
  }
}

async function measure(folder) {
  const models = {
    pipes: examples.pipes.model(),
    ...(CORPUS && { Castle: await load(classicPath("tilesets/Castle.xml")) }),
  };
  const [local, distributed, estimates] = [[], [], []];
  for (const [name, model] of Object.entries(models)) {
    const path = join(folder, `${name}.zarr`);
    const solve = solveMs(model);
    const added = (ms) => `${Math.round((ms / solve - 1) * 100)}%`;
    const { own } = await perChunk(path, model, { workers: 2 });
    const files = readdirSync(join(path, "c/0")).map((file) => statSync(join(path, "c/0", file)).size);
    const bytes = files.reduce((sum, size) => sum + size) / files.length;
    const store = await openStore(path);
    const times = [cpuMs()];
    await store.read();
    times.push(cpuMs());
    if (!(await store.check({ workers: 1 })).valid) throw new Error(`the store of ${name} fails its check`);
    times.push(cpuMs());
    local.push({
      model: name,
      solving: showTime(solve),
      "into a store": showTime(own),
      added: added(own),
      file: `${showNumber(bytes / 1e3)} kB`,
      read: showTime((times[1] - times[0]) / CHUNKS),
      check: showTime((times[2] - times[1]) / CHUNKS),
    });
    if (!HAS_REDIS) continue;

    const { own: coordinator, worker, redis } = await throughRedis(join(folder, `${name}-redis.zarr`), model);
    const shares = { worker: showTime(worker), coordinator: showTime(coordinator), Redis: showTime(redis) };
    distributed.push({ model: name, ...shares, added: added(worker + coordinator + redis) });
    estimates.push({
      model: name,
      "a coordinator core": Math.floor(worker / coordinator),
      "one Redis": Math.floor(worker / redis),
      "1 Gbit/s": Math.floor(worker / (bytes / GIGABIT_BYTES_PER_MS)),
      "chunks in flight": Math.floor(THREADS_IN_FLIGHT),
    });
  }
  printTable(`On one machine: CPU time for a chunk of ${SIDE}²`, local);
  if (!HAS_REDIS) return console.log("\nredis-server is not installed, so the distributed cases are skipped.");
  printTable("Through Redis: CPU time for a chunk", distributed);
  printTable(
    "Estimate: the worker threads that each limit allows (a worker's time for a chunk ÷ the limit's)",
    estimates,
  );
}

const [redis] = process.argv.slice(2);
if (redis) {
  process.on("message", () => process.send(cpuMs())).on("disconnect", () => process.exit());
  await runWorker({ redis, workers: 2 });
} else {
  const folder = mkdtempSync(join(tmpdir(), "tilewave-"));
  await measure(folder).finally(() => rmSync(folder, { recursive: true }));
}
