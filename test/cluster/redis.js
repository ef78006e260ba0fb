// A Redis server of one's own, on loopback, for the tests and the benchmark.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { tmpdir } from "node:os";

export const HAS_REDIS = !spawnSync("redis-server", ["--version"]).error;

export const PASSWORD = "s3cret/word";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** It keeps nothing on disk, so it comes back empty from `stop` and `start`. */
export async function startRedis() {
  const port = await freePort();
  const settings = { port, bind: "127.0.0.1", requirepass: PASSWORD, save: "", dbfilename: `tilewave-${port}.rdb` };
  const words = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
  let child;
  let ended;
  const kill = () => child.kill("SIGKILL");
  async function start() {
    child = spawn("redis-server", words, { cwd: tmpdir() });
    process.on("exit", kill);
    ended = once(child, "close").finally(() => process.off("exit", kill));
    let log = "";
    await new Promise((resolve, reject) => {
      child.stdout.on("data", (text) => (log += text).includes("Ready to accept connections") && resolve());
      ended.then(() => reject(new Error(`redis-server ended: ${log}`)), reject);
    });
  }
  await start();
  return {
    port,
    url: `redis://:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}`,
    start,
    stop: () => (kill(), ended),
  };
}
