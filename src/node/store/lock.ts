// Lets one run at a time write a store, however long a run is suspended and whatever becomes of its folder meanwhile.
//
//   .tilewave-lock.tmp/<token>/        its run alone knows the token, and never makes this folder again
//   .tilewave-lock.tmp/<token>/beat    keeps changing, so one that stands still is of a run that was killed or suspended
//
// A check before a write would leave a gap. So all that goes into the store is made in the token's folder and renamed
// from there, which the system refuses once that folder has gone. No clock or process number is compared: a store may
// be shared between machines.

import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, renameSync } from "node:fs";
import { mkdir, readFile, rename, rm, rmdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fail } from "../../formats/source.js";
import { failOnDisk, namesIn } from "../disk.js";
import { temporaryIn, isTemporary } from "../temporary.js";
import type { Backlog } from "./backlog.js";
import { together } from "./together.js";

const BEAT_MS = 250;
/** More beats make a killed run wait longer to resume. With fewer, a busy run could lose its store. */
const MISSED_BEATS = 20;

/** Named as temporary files are, so a folder with nothing else in it counts as empty. */
const LOCK = ".tilewave-lock.tmp";
const BEAT = "beat";

type LockOptions = Pick<Backlog, "say" | "signal">;

export const failAsTaken = (store: string): never =>
  fail(store, "another run has taken this store; wait for it to end, or choose another folder");

export const failAsLost = (store: string): never =>
  fail(store, "this run has lost the store: its folder was deleted, moved or replaced, or another run took it over");

/** What cannot be removed does no harm, and the next run tries again. */
const discard = (path: string): Promise<void> => rm(path, { recursive: true, force: true }).catch(() => {});

/** The system refuses this while there is a token in it, so no run removes the lock of another. */
const removeIfFree = (lock: string): Promise<void> => rmdir(lock).catch(() => {});

/** Whether the run that owns a token's folder beats or gives it up. */
async function isAlive(owned: string, signal?: AbortSignal): Promise<boolean> {
  const read = (): Promise<string | undefined> => readFile(join(owned, BEAT), "utf8").catch(() => undefined);
  const first = await read();
  for (let missed = 0; missed < MISSED_BEATS; missed++) {
    await sleep(BEAT_MS);
    signal?.throwIfAborted();
    if ((await read()) !== first) return true;
  }
  return false;
}

/** Gives the folder of the new token. */
async function take(store: string, { say, signal }: LockOptions): Promise<string> {
  const lock = join(store, LOCK);
  await mkdir(store, { recursive: true });
  const [offer, token] = [temporaryIn(store), randomUUID()];
  try {
    for (const other of await namesIn(lock)) {
      say(`checking whether another run still writes ${store}`);
      if (await isAlive(join(lock, other), signal)) failAsTaken(store);
      await rename(join(lock, other), temporaryIn(store));
    }
    // Windows renames nothing over a folder.
    await removeIfFree(lock);
    await mkdir(join(offer, token), { recursive: true });
    await writeFile(join(offer, token, BEAT), "");
    // A folder that has a token in it is not replaced, so only one of several runs gets past this.
    await rename(offer, lock);
  } catch (error) {
    await discard(offer);
    const { code = "", syscall } = error as NodeJS.ErrnoException;
    // A run that was quicker is in the way, or has cleared away the stale token or this offer.
    const isBeaten = ["ENOTEMPTY", "EEXIST", "ENOENT"].includes(code) || (code === "EPERM" && existsSync(lock));
    if (syscall && isBeaten) failAsTaken(store);
    throw error;
  }
  return join(lock, token);
}

/** The only way to write into a store. */
export class Lock {
  constructor(
    private readonly store: string,
    private readonly owned: string,
  ) {}

  /** The file appears whole or not at all, and only while the lock is held. */
  async write(path: string, bytes: Uint8Array): Promise<void> {
    const temporary = temporaryIn(this.owned);
    try {
      await writeFile(temporary, bytes);
      this.makeFolder(dirname(path));
      await rename(temporary, path);
    } catch (error) {
      this.checkHeld();
      failOnDisk(path, "write", error);
    }
  }

  checkHeld(): void {
    if (!existsSync(this.owned)) failAsLost(this.store);
  }

  /** Also ends a run that has lost its store and has nothing to write, such as a coordinator without workers. */
  async beat(signal: AbortSignal): Promise<void> {
    for (let beats = 1; ; beats++) {
      await sleep(BEAT_MS, undefined, { signal });
      // A disk that fails is told by the work.
      await writeFile(join(this.owned, BEAT), String(beats), { flag: "r+" }).catch(() => this.checkHeld());
    }
  }

  /** Synchronous, since a second write of this run would otherwise replace the folder under the first. */
  private makeFolder(path: string): void {
    if (existsSync(path)) return;
    this.makeFolder(dirname(path));
    const temporary = temporaryIn(this.owned);
    mkdirSync(temporary);
    renameSync(temporary, path);
  }
}

/** Does the work while no other run writes the store, or refuses. The work's signal also tells of a lost lock. */
export async function withLock<Value>(
  store: string,
  options: LockOptions,
  work: (lock: Lock, signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const owned = await take(store, options).catch((error) => failOnDisk(store, "write", error));
  const lock = new Lock(store, owned);
  let value!: Value;
  async function hold(signal: AbortSignal, stop: () => void): Promise<void> {
    for (const name of await namesIn(store)) if (isTemporary(name) && name !== LOCK) await discard(join(store, name));
    value = await work(lock, signal);
    lock.checkHeld();
    stop();
  }
  try {
    await together([hold, (signal) => lock.beat(signal)], options.signal);
    return value;
  } finally {
    await discard(owned);
    await removeIfFree(dirname(owned));
  }
}
