// Lets one run at a time write a store. A run holds a lock file and keeps changing it, so a file that stands still was
// left by a run that was killed. No clock or process number is compared: a folder may be shared between machines.
//
// Locks are numbered. A stale one is passed by making the next, which only one of several runs can do.

import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fail } from "../../formats/source.js";
import { failOnDisk } from "../disk.js";
import type { Backlog } from "./backlog.js";

const BEAT_MS = 250;
/** More beats make a killed run wait longer to resume. With fewer, a busy run could be taken for dead. */
const MISSED_BEATS = 20;

/** Named as temporary files are, so a folder with nothing else in it counts as empty. */
const LOCK_NAME = /^\.tilewave-lock-(\d+)\.tmp$/;
const lockIn = (folder: string, number: number): string => join(folder, `.tilewave-lock-${number}.tmp`);

export const isLock = (name: string): boolean => LOCK_NAME.test(name);

export const failAsTaken = (folder: string): never =>
  fail(folder, "another run has taken this store; wait for it to end, or choose another folder");

/** Whether the run that holds a lock changes it or gives it up. */
async function isAlive(lock: string, signal?: AbortSignal): Promise<boolean> {
  const read = (): Promise<string | undefined> => readFile(lock, "utf8").catch(() => undefined);
  const first = await read();
  for (let missed = 0; missed < MISSED_BEATS; missed++) {
    await sleep(BEAT_MS);
    signal?.throwIfAborted();
    if (first === undefined || (await read()) !== first) return true;
  }
  return false;
}

/** Gives the path of the new lock. */
async function take(folder: string, { say, signal }: Pick<Backlog, "say" | "signal">): Promise<string> {
  await mkdir(folder, { recursive: true });
  const held = (await readdir(folder)).filter(isLock).map((name) => Number(LOCK_NAME.exec(name)![1]));
  const last = Math.max(0, ...held);
  if (last > 0) {
    say(`checking whether another run still writes ${folder}`);
    if (await isAlive(lockIn(folder, last), signal)) failAsTaken(folder);
  }
  const lock = lockIn(folder, last + 1);
  await writeFile(lock, "", { flag: "wx" }).catch((error) =>
    error.code === "EEXIST" ? failAsTaken(folder) : Promise.reject(error),
  );
  for (const number of held) await rm(lockIn(folder, number), { force: true });
  return lock;
}

/** Does the work while no other run writes the store, or refuses. */
export async function withLock<Value>(
  folder: string,
  options: Pick<Backlog, "say" | "signal">,
  work: () => Promise<Value>,
): Promise<Value> {
  const lock = await take(folder, options).catch((error) => failOnDisk(folder, "write", error));
  let beats = 0;
  // A disk that fails is told by the work. "r+" never brings back a lock that has gone.
  const timer = setInterval(() => writeFile(lock, String(++beats), { flag: "r+" }).catch(() => {}), BEAT_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    await rm(lock, { force: true }).catch(() => {});
  }
}
