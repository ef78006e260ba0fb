/** Keeps what was made from files for as long as they stay the same. */
import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { LIMITS } from "../../formats/source.js";
import type { OnRead } from "../../node/disk.js";

/** The coarsest clock of a file system. Within it, a file can change again and keep its time. */
const CLOCK_STEP_MS = 2000;

const digestOf = (content: Buffer | string): string => createHash("sha256").update(content).digest("base64");

interface Stamp {
  /** Empty for a file that cannot be had, whose arrival is a change too. */
  readonly state: string;
  /** Only for a file that has just been changed. */
  readonly digest?: string;
  readonly isSettled: boolean;
}

function stampOf(path: string, needsDigest = false): Stamp {
  try {
    const found = statSync(path, { bigint: true });
    const isSettled = Date.now() - Number(found.ctimeMs) > CLOCK_STEP_MS;
    const isRead = (needsDigest || !isSettled) && found.isFile() && found.size <= LIMITS.fileBytes;
    const state = [found.dev, found.ino, found.size, found.mtimeNs, found.ctimeNs].join();
    return { state, isSettled, digest: isRead ? digestOf(readFileSync(path)) : undefined };
  } catch {
    return { state: "", isSettled: true };
  }
}

function areUnchanged(stamps: Map<string, Stamp>): boolean {
  for (const [path, old] of stamps) {
    const now = stampOf(path, !old.isSettled);
    if (now.state !== old.state || (!old.isSettled && now.digest !== old.digest)) return false;
    stamps.set(path, now);
  }
  return true;
}

export class Cache<Value> {
  /** The least recently used first. */
  private readonly entries = new Map<string, { value: Value; stamps: Map<string, Stamp> }>();

  constructor(private readonly mostEntries: number) {}

  /** `key` is JSON data. */
  async get(key: unknown, make: (onRead: OnRead) => Promise<Value>): Promise<Value> {
    const name = digestOf(JSON.stringify(key));
    let entry = this.entries.get(name);
    this.entries.delete(name);
    if (!entry || !areUnchanged(entry.stamps)) {
      const stamps = new Map<string, Stamp>();
      entry = { value: await make((path) => stamps.has(path) || stamps.set(path, stampOf(path))), stamps };
    }
    this.entries.set(name, entry);
    if (this.entries.size > this.mostEntries) this.entries.delete(this.entries.keys().next().value!);
    return entry.value;
  }
}
