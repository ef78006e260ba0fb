import { once } from "node:events";
import { existsSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { Redis } from "ioredis";
import { generateStore, openStore, runWorker } from "tilewave/store";
import { describe, expect, onTestFinished, test } from "vitest";
import { chunksIn, LOST, pipes, start, until } from "../store/helpers.js";
import { scratch } from "../support/files.js";
import { HAS_REDIS, startRedis } from "./redis.js";

/** As the manual gives them. */
const RIGHTS = "~tilewave:* ~bull:tilewave-* +@all -@dangerous +info";

/** A server with a user who has the manual's rights and then the `changes`, and ways to start the commands as that user. */
async function cluster(changes = "") {
  const server = await startRedis();
  onTestFinished(server.stop);
  const admin = new Redis(server.url).on("error", () => {});
  onTestFinished(() => admin.disconnect());
  const setUser = (rules) => admin.acl("SETUSER", "maps", ...rules.trim().split(" "));
  await setUser(`on >s3cret resetchannels ${RIGHTS} ${changes}`);
  const url = `redis://maps:s3cret@127.0.0.1:${server.port}`;
  const at = scratch();
  return {
    ...{ server, admin, setUser, url, at },
    worker: () => start(at(), `worker --workers 1 --redis ${url}`),
    generate: (flags) => start(at(), `generate example:pipes --chunk-size 32 -o a.zarr --redis ${url} ${flags}`),
  };
}

async function muteServer() {
  const server = createServer((socket) => socket.resume().on("error", () => {})).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return server;
}

async function expectEnd(program, cause) {
  expect([await program.ended, program.said]).toEqual([2, expect.stringMatching(cause)]);
  expect(program.said).not.toContain("s3cret");
}

describe.skipIf(!HAS_REDIS && !process.env.CI)("with redis-server", () => {
  test("the rights in the manual are enough, without any channel", async () => {
    const { generate, at } = await cluster();
    const run = generate("-s 100 --workers 1");
    expect(await run.ended, run.said).toBe(0);
    expect((await (await openStore(at("a.zarr"))).check()).valid).toBe(true);
  });

  test("a user without INFO is told the rights before anything is written", async () => {
    const { generate, worker, at } = await cluster("-@dangerous");
    for (const program of [generate("-s 100 --workers 1"), generate("-s 100"), worker()]) {
      await expectEnd(program, /cannot connect: NOPERM.*'info'/);
      expect(program.said).toContain(RIGHTS);
    }
    expect(existsSync(at("a.zarr"))).toBe(false);
  });

  test.each(["-@scripting", "-bzpopmin", "-rpoplpush", "resetkeys ~tilewave:*"])(
    "a worker with %s ends with the cause",
    async (changes) => expectEnd((await cluster(changes)).worker(), "give the user these rights"),
  );

  test.each(["-@scripting", "-blpop", "-get", "-rpush", "-multi", "-exec", "resetkeys ~bull:*"])(
    "a run with %s ends with the cause",
    async (changes) => expectEnd((await cluster(changes)).generate("-s 100 --workers 1"), "give the user these rights"),
  );

  test.each([
    ["rights are withdrawn", ({ setUser }) => setUser("-@write"), "give the user these rights"],
    [
      "the password changes",
      ({ setUser, admin }) => setUser("resetpass >other").then(() => admin.client("KILL", "USER", "maps")),
      "WRONGPASS",
    ],
    [
      "Redis becomes a replica",
      async ({ admin }) => admin.replicaof("127.0.0.1", (await muteServer()).address().port),
      /READONLY|replica/,
    ],
    ["Redis wants replicas", ({ admin }) => admin.config("SET", "min-replicas-to-write", 1), "NOREPLICAS"],
    ["Redis is full", ({ admin }) => admin.config("SET", "maxmemory", 1), "raise its maxmemory"],
  ])("both sides end with the cause when %s", async (_, change, cause) => {
    const parts = await cluster();
    const programs = [parts.generate("-s 16384 --workers 1"), parts.worker()];
    await until(() => programs[1].said.includes("working on") && chunksIn(parts.at("a.zarr")) > 0);
    await change(parts);
    for (const program of programs) await expectEnd(program, cause);
  });

  test("a worker ends with the cause when its result is refused inside the transaction", async () => {
    const { admin, generate, worker } = await cluster();
    const leader = generate("-s 100");
    const key = await until(async () => (await admin.keys("tilewave:*:blueprint"))[0]);
    await until(async () => (await admin.keys("bull:*:wait")).length > 0);
    leader.signal("SIGSTOP");
    await admin.set(key.replace("blueprint", "results"), "not a list");
    await expectEnd(worker(), "WRONGTYPE");
  });

  test("a coordinator that loses its store ends, though it has nothing to write", async () => {
    const { url, admin, at } = await cluster();
    const making = generateStore(at("a.zarr"), pipes, { width: 100, height: 100, redis: url });
    await until(async () => (await admin.keys("bull:*:wait")).length > 0);
    rmSync(at("a.zarr"), { recursive: true });
    await expect(making).rejects.toThrow(LOST);
    expect(existsSync(at("a.zarr"))).toBe(false);
    expect(await admin.keys("tilewave:*")).toEqual([]);
  });
});

test("a signal is obeyed while a server does not answer", async () => {
  const server = await muteServer();
  const redis = `redis://127.0.0.1:${server.address().port}`;
  const controller = new AbortController();
  const { signal } = controller;
  const making = generateStore(scratch()("a.zarr"), pipes, { width: 9, height: 9, redis, signal });
  await once(server, "connection");
  const working = runWorker({ redis, signal });
  await once(server, "connection");
  controller.abort("stopped");
  expect(await Promise.allSettled([making, working])).toEqual([
    { status: "rejected", reason: "stopped" },
    { status: "fulfilled" },
  ]);
});
