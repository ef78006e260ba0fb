// The way to Redis. The URL may hold a password, and so may the errors of ioredis, which list a command's arguments:
// neither is ever shown or passed on as a cause.

import { once } from "node:events";
import { isIP } from "node:net";
import type * as BullMq from "bullmq";
import type { Redis, RedisOptions } from "ioredis";
import { badInput } from "../../arguments.js";
import { fail } from "../../formats/source.js";
import { together, type Task } from "../store/together.js";

const RECONNECT_MS = 500;
const CONNECT_MS = 10_000;

const FULL = "it is out of memory; raise its maxmemory or use fewer workers, and run this again";
/** In a script, Redis may name neither the command nor the key that it has refused. */
const FORBIDDEN = /\bNOPERM\b|user executing the script|ACL failure/;
const RIGHTS = "~tilewave:* ~bull:tilewave-* +@all -@dangerous +info";

/** A transaction that was refused says only that. The reason is with its commands. */
const causeOf = (error: Error & { previousErrors?: Error[] }): Error => error.previousErrors?.[0] ?? error;

function explain(error: Error): string {
  const { message } = causeOf(error);
  if (/\bOOM\b/.test(message)) return FULL;
  return FORBIDDEN.test(message) ? `${message}; give the user these rights: ${RIGHTS}` : message;
}

function readUrl(text: string): RedisOptions {
  try {
    const { protocol, hostname, port, username, password, pathname, search, hash } = new URL(text);
    // Anything else after the host is most likely the rest of a password with a / or a # in it.
    if (/^rediss?:$/i.test(protocol) && hostname && /^(\/\d*)?$/.test(pathname + search + hash)) {
      const host = hostname.replace(/^\[|\]$/g, "");
      return {
        host,
        port: Number(port || 6379),
        db: Number(pathname.slice(1)),
        username: decodeURIComponent(username) || undefined,
        password: decodeURIComponent(password) || process.env.TILEWAVE_REDIS_PASSWORD,
        // Node sends no server name unless it is told to, and RFC 6066 allows no address as one.
        tls: protocol === "rediss:" ? { servername: isIP(host) ? undefined : host } : undefined,
      };
    }
  } catch {
    // Refused below, without the text.
  }
  return badInput(
    "the Redis URL must look like redis://:password@host:6379, or rediss:// for TLS; " +
      "write any / ? # or % in the password as %2F %3F %23 or %25",
  );
}

async function loadPackages(): Promise<[typeof BullMq, typeof import("ioredis")]> {
  try {
    // Bundlers let a package be missing only if its import is awaited directly inside a `try`.
    return [await import("bullmq"), await import("ioredis")];
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.endsWith("MODULE_NOT_FOUND")) throw error;
    return badInput("working through Redis needs two more packages: npm install bullmq ioredis");
  }
}

export interface Shortages {
  readonly refused: number;
  readonly evicted: number;
}

/**
 * Connections that must succeed at first, and after that come back by themselves for as long as it takes.
 * A Redis that is away is waited for. One that answers with an error would do so again, so that ends the work.
 */
export class Link {
  /** The host and the port. */
  readonly name: string;
  /** For commands that do not block. */
  readonly redis: Redis;
  private readonly connections: Redis[] = [];
  /** Aborted with the first error that Redis answered with. */
  private readonly refusal = new AbortController();

  private constructor(
    readonly bullmq: typeof BullMq,
    redis: Redis,
  ) {
    this.name = `Redis at ${redis.options.host}:${redis.options.port}`;
    this.redis = this.adopt(redis);
  }

  static async open(url: string, say: (message: string) => void, signal?: AbortSignal): Promise<Link> {
    const address = readUrl(url);
    const [bullmq, { Redis }] = await loadPackages();
    const patience = { maxRetriesPerRequest: null, retryStrategy: () => RECONNECT_MS, disconnectTimeout: 0 };
    const link = new Link(bullmq, new Redis({ ...address, ...patience, keepAlive: CONNECT_MS }));
    const { redis, name } = link;
    try {
      await together([(signal) => link.greet(signal)], signal);
    } catch (error) {
      link.close();
      throw error;
    }
    let isAway = false;
    redis.on("reconnecting", () => {
      if (!isAway) say(`${name} is away; waiting for it`);
      isAway = true;
    });
    redis.on("ready", () => {
      if (isAway) say(`${name} is back`);
      isAway = false;
    });
    return link;
  }

  /** As `together`, but a refusal on any connection ends the tasks too. One of them must call `stop` or fail. */
  untilRefused(tasks: readonly Task[], outer?: AbortSignal): Promise<void> {
    const refused = this.refusal.signal;
    const listen: Task = async (signal) => {
      if (!refused.aborted) await once(refused, "abort", { signal });
      fail(this.name, explain(refused.reason));
    };
    return together([...tasks, listen], outer);
  }

  /** Takes an error that no command of ours waits for. All but refusals come of a Redis that was away, and pass. */
  report(error: Error): void {
    if (causeOf(error).name === "ReplyError") this.refusal.abort(error);
  }

  /** One more connection, for a command that blocks. */
  another(): Redis {
    return this.adopt(this.redis.duplicate());
  }

  /** Waits for commands, which never end while Redis is away, unless the signal comes first. */
  ask<Value>(commands: Promise<Value>, signal: AbortSignal): Promise<Value> {
    return new Promise<Value>((resolve, reject) => {
      const abort = (): void => reject(signal.reason);
      if (signal.aborted) abort();
      signal.addEventListener("abort", abort);
      commands
        .catch((error) => fail(this.name, explain(error)))
        .then(resolve, reject)
        .finally(() => signal.removeEventListener("abort", abort));
    });
  }

  /** How many writes Redis has refused, and how many keys it has dropped, for want of memory since it started. */
  async shortages(): Promise<Shortages> {
    const sections = await Promise.all([this.redis.info("errorstats"), this.redis.info("stats")]);
    const count = (field: RegExp): number => Number(field.exec(sections.join("\n"))?.[1] ?? 0);
    return { refused: count(/^errorstat_OOM:count=(\d+)/m), evicted: count(/^evicted_keys:(\d+)/m) };
  }

  failAsFull(): never {
    return fail(this.name, FULL);
  }

  close(): void {
    for (const connection of this.connections) connection.disconnect();
  }

  private async greet(signal: AbortSignal): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    const ready = new Promise((resolve, reject) => {
      this.redis.once("ready", resolve).once("error", reject);
      timer = setTimeout(reject, CONNECT_MS, new Error("there is no answer"));
    })
      // BullMQ and `shortages` need INFO, which is the right that users most often lack.
      .then(() => this.redis.info("server"))
      .catch((error) => Promise.reject(new Error(`cannot connect: ${error.message || error.code}`)));
    await this.ask(ready, signal).finally(() => clearTimeout(timer));
  }

  private adopt(connection: Redis): Redis {
    this.connections.push(connection);
    return connection.on("error", (error) => this.report(error));
  }
}
