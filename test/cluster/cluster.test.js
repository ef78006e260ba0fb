import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createServer } from "node:tls";
import { inspect } from "node:util";
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { GENERATOR_VERSION, World } from "tilewave";
import { generateStore, openStore, runWorker } from "tilewave/store";
import { describe, expect, onTestFinished, test } from "vitest";
import { CLI } from "../cli/run.js";
import { PROJECT } from "../examples/scratch.js";
import { chunksIn, contentsOf, pipes, sameCells, start, until } from "../store/helpers.js";
import { scratch } from "../support/files.js";
import { HAS_REDIS, PASSWORD, startRedis } from "./redis.js";

const SIZE = { width: 1024, height: 512 };
const CHUNKS = 128;
const SMALL = { width: 100, height: 70, chunkSize: 32, seed: 5 };
let expected;

/** A server, a folder for the coordinator, and ways to start the commands. Workers get an empty folder. */
async function cluster() {
  const server = await startRedis();
  onTestFinished(server.stop);
  const redis = new Redis(server.url).on("error", () => {});
  const queue = new Queue(`tilewave-3-generator-${GENERATOR_VERSION}`, { connection: redis }).on("error", () => {});
  onTestFinished(() => redis.disconnect());
  const at = scratch();
  const elsewhere = scratch()();
  const programs = [];
  const started = (...args) => programs[programs.push(start(...args)) - 1];
  return {
    ...{ server, redis, queue, at },
    worker: () =>
      started(elsewhere, `worker --workers 1 --redis redis://127.0.0.1:${server.port}`, {
        TILEWAVE_REDIS_PASSWORD: PASSWORD,
      }),
    coordinator: () =>
      started(at(), `generate example:pipes -s 1024x512 --seed 5 --chunk-size 64 -o a.zarr --redis ${server.url}`),
    underWay: () => until(() => chunksIn(at("a.zarr")) >= 3),
    unfinished: () => chunksIn(at("a.zarr")) < CHUNKS,
    async finishes(coordinator) {
      expect(await coordinator.ended, coordinator.said).toBe(0);
      expected ??= new World(pipes, { seed: 5 }).region({ x: 0, y: 0, ...SIZE });
      expect(sameCells(await (await openStore(at("a.zarr"))).read(), expected)).toBe(true);
      expect(programs.map(({ said }) => said) + readFileSync(at("a.zarr/zarr.json"))).not.toContain("s3cret");
      expect(contentsOf(elsewhere)).toEqual({});
    },
  };
}

function serve(url, onMessage) {
  const controller = new AbortController();
  const running = runWorker({ redis: url, workers: 1, signal: controller.signal, onMessage });
  onTestFinished(() => (controller.abort(), running));
}

test.each([
  ["localhost", ["localhost"]],
  ["127.0.0.1", []],
])("rediss://%s sends the server names %j", async (host, expected) => {
  const names = new Set();
  // It has no certificate, so the handshake ends after the greeting.
  const server = createServer({ SNICallback: (name, done) => (names.add(name), done()) }).listen(0, host);
  onTestFinished(() => server.close());
  await once(server, "listening");
  await expect(runWorker({ redis: `rediss://${host}:${server.address().port}` })).rejects.toThrow(/handshake failure/);
  expect([...names]).toEqual(expected);
});

// In CI a missing server fails these.
describe.skipIf(!HAS_REDIS && !process.env.CI)("with redis-server", () => {
  test("the files are those of a local run, and Redis is left without blueprints, tickets or results", async () => {
    const { server, redis, queue, at } = await cluster();
    await generateStore(at("local.zarr"), pipes, { ...SMALL, workers: 1 });
    await generateStore(at("helped.zarr"), pipes, { ...SMALL, redis: server.url, workers: 1 });
    expect(contentsOf(at("helped.zarr"))).toEqual(contentsOf(at("local.zarr")));
    expect(await redis.keys("tilewave:*")).toEqual([]);
    expect(await queue.getJobCountByTypes("waiting", "completed", "failed")).toBe(0);
  });

  test("two maps share the workers", async () => {
    const { server, at } = await cluster();
    serve(server.url);
    serve(server.url);
    const make = async (seed) => {
      await generateStore(at(`${seed}.zarr`), pipes, { ...SMALL, seed, redis: server.url });
      const world = new World(pipes, { seed }).region({ x: 0, y: 0, width: 100, height: 70 });
      return sameCells(await (await openStore(at(`${seed}.zarr`))).read(), world);
    };
    expect(await Promise.all([1, 2].map(make))).toEqual([true, true]);
  });

  test("a worker is killed while it holds a ticket", async () => {
    const { worker, coordinator, queue, underWay, finishes } = await cluster();
    const [doomed, leader] = [worker(), coordinator()];
    await underWay();
    await until(async () => {
      doomed.signal("SIGSTOP");
      await sleep(20);
      return (await queue.getActiveCount()) > 0 || (doomed.signal("SIGCONT"), false);
    });
    await doomed.kill();
    worker();
    await finishes(leader);
  });

  test("the coordinator is killed and started again, and results do not pile up meanwhile", async () => {
    const { worker, coordinator, redis, queue, underWay, unfinished, finishes } = await cluster();
    const first = coordinator();
    worker();
    await underWay();
    await first.kill();
    expect(unfinished()).toBe(true);
    await until(async () => (await queue.getJobCountByTypes("waiting", "active")) === 0);
    for (const key of await redis.keys("tilewave:*")) {
      expect(await redis.ttl(key)).toBeGreaterThan(0);
      if (key.endsWith("results")) expect(await redis.llen(key)).toBeLessThanOrEqual(14);
    }
    await finishes(coordinator());
  });

  test("Redis restarts, and has forgotten everything", async () => {
    const { server, worker, coordinator, underWay, unfinished, finishes } = await cluster();
    const leader = coordinator();
    worker();
    await underWay();
    await server.stop();
    await until(() => leader.said.includes("is away"));
    expect(unfinished()).toBe(true);
    await server.start();
    await finishes(leader);
  });

  test("Ctrl-C works while Redis is away", async () => {
    const { server, coordinator, queue } = await cluster();
    const leader = coordinator();
    await until(async () => (await queue.getWaitingCount()) > 0);
    expect(await queue.getWaitingCount()).toBe(8);
    await server.stop();
    await until(() => leader.said.includes("is away"));
    expect(await leader.kill("SIGINT")).toBe("SIGINT");
  });

  test("a bad ticket or result costs nothing but itself", async () => {
    const { server, redis, queue, at } = await cluster();
    const said = [];
    const onMessage = (message) => said.push(message);
    const making = generateStore(at("a.zarr"), pipes, { ...SMALL, redis: server.url, onMessage });
    const { data } = await until(async () => (await queue.getWaiting())[0]);
    const results = `tilewave:${data.coordinator}:results`;
    await redis.rpush(results, "x", Buffer.from([0, 0, 0, 0, 0, 1, 2, 3]), Buffer.from([9, 9, 9, 9, 0]));
    await until(() => said.join().includes("is damaged"));

    const other = randomUUID();
    const blueprint = JSON.parse(await redis.get(`tilewave:${data.coordinator}:blueprint`));
    blueprint.model.rules.model.tiles.t00000.image = at("tile.png");
    await redis.set(`tilewave:${other}:blueprint`, JSON.stringify(blueprint));
    await queue.addBulk(
      [
        { ...data, path: at("out") },
        { coordinator: other, chunk: 0 },
      ].map((data) => ({ name: "chunk", data })),
    );
    serve(server.url, onMessage);
    await making;
    await until(() => /dropped a ticket/.test(said) && /cannot refer to a file/.test(said));
    expect((await (await openStore(at("a.zarr"))).check()).valid).toBe(true);
  });

  test("a chunk that keeps failing ends the run with the reason", async () => {
    const { server, redis, queue, at } = await cluster();
    let failures = 0;
    const onMessage = (message) => (failures += message.includes("tried again"));
    const making = generateStore(at("a.zarr"), pipes, { ...SMALL, redis: server.url, onMessage });
    const failed = expect(making).rejects.toThrow("5 times; the last with: out of luck");
    const { data } = await until(async () => (await queue.getWaiting())[0]);
    for (let sent = 0; sent < 5; sent++) {
      await until(() => failures === sent);
      await redis.rpush(`tilewave:${data.coordinator}:results`, "\0\0\0\0\x01out of luck");
    }
    await failed;
  });

  describe("at maxmemory, the run ends with the reason and can be continued", () => {
    const limit = async (redis, room) =>
      redis.config("SET", "maxmemory", Number(/used_memory:(\d+)/.exec(await redis.info("memory"))[1]) + room);

    test.each([
      ["no room from the start", "noeviction", false],
      ["no room once tickets are posted", "noeviction", true],
      ["blueprints and results are evicted", "volatile-lru", true],
      ["any key is evicted", "allkeys-lru", true],
    ])("%s", async (_, policy, isLate) => {
      const { worker, coordinator, redis, queue, finishes } = await cluster();
      await redis.config("SET", "maxmemory-policy", policy);
      if (!isLate) await redis.config("SET", "maxmemory", 1);
      const leader = coordinator();
      if (isLate) await until(async () => (await queue.getWaitingCount()) > 0);
      await redis.config("SET", "maxmemory", 1);
      const first = worker();
      expect([await leader.ended, leader.said]).toEqual([2, expect.stringContaining("raise its maxmemory")]);
      // Whether it has met a refusal and ended depends on what was evicted.
      await first.kill();
      await redis.config("SET", "maxmemory", 0);
      worker();
      await finishes(coordinator());
    });

    test("room for tickets, but not for a result", async () => {
      const { server, redis, queue, at } = await cluster();
      const refused = expect(runWorker({ redis: server.url, workers: 1 })).rejects.toThrow("raise its maxmemory");
      // What the first run leaves in Redis, such as scripts, must not count towards the limit.
      await generateStore(at("first.zarr"), pipes, { ...SMALL, redis: server.url });
      await queue.pause();
      const options = { width: 2048, height: 2048, chunkSize: 2048, redis: server.url };
      const making = generateStore(at("a.zarr"), pipes, options);
      await until(async () => (await queue.getJobCountByTypes("waiting", "paused")) > 0);
      await limit(redis, 500_000);
      await queue.resume();
      await expect(making).rejects.toThrow("raise its maxmemory");
      await refused;
    });
  });

  test("a wrong password, a bad URL and no server are told at once, without the password", async () => {
    const { server, at } = await cluster();
    async function refuses(url, cause) {
      const error = await generateStore(at("a.zarr"), pipes, { ...SMALL, redis: url }).catch((error) => error);
      expect(error.message).toContain(cause);
      expect(inspect(error, { depth: 9 })).not.toContain("s3cret");
    }
    await refuses(`redis://:s3cret@127.0.0.1:${server.port}`, "WRONGPASS");
    await refuses(`redis://127.0.0.1:${server.port}`, "NOAUTH");
    await refuses(`redis://:${PASSWORD}@127.0.0.1:${server.port}`, "must look like");
    await refuses(`${server.url}/99`, "DB index");
    await server.stop();
    await refuses(server.url, "ECONNREFUSED");
    expect(contentsOf(at())).toEqual({});
  });

  test("without BullMQ, --redis gives the install command, and a local store still works", async () => {
    const { server } = await cluster();
    const manifest = JSON.parse(readFileSync(join(PROJECT, "package.json"), "utf8"));
    const at = scratch({ "package.json": JSON.stringify(manifest) });
    cpSync(dirname(CLI), at("dist"), { recursive: true });
    for (const name of Object.keys(manifest.dependencies)) {
      cpSync(join(PROJECT, "node_modules", name), at(`node_modules/${name}`), { recursive: true });
    }
    const run = (line) =>
      spawnSync(process.execPath, ["dist/cli.js", ...line.split(" ")], { cwd: at(), encoding: "utf8" });
    expect(run(`worker --redis ${server.url}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("npm install bullmq ioredis"),
    });
    expect(run("generate example:pipes -o a.zarr").status).toBe(0);
  });
});
