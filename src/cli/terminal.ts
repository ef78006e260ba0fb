/** Results go to stdout. Messages and progress go to stderr. */
import { once } from "node:events";
import { sep } from "node:path";
import type { SingleBar } from "cli-progress";
import type { Chunks } from "../node/side-files.js";

export const EXIT = { done: 0, noMap: 1, badInput: 2 } as const;

/** Files are opened by absolute paths, and shown from the working folder. */
export function shortPaths(text: string): string {
  const folder = process.cwd();
  if (folder.endsWith(sep)) return text;
  const spellings = [folder + sep, `${folder.replaceAll(sep, "/")}/`];
  const startsPath = (at: number, whole: string): boolean => at === 0 || /[\s"(]/.test(whole[at - 1]);
  return spellings.reduce(
    (shortened, prefix) =>
      shortened.replaceAll(prefix, (found, at: number, whole: string) => (startsPath(at, whole) ? "" : found)),
    text,
  );
}

/** Names from files must not reach a terminal as its control codes. */
export const printable = (text: string): string =>
  text.replace(/[^\P{Cc}\n\t]/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`);

export function say(message: string): void {
  process.stderr.write(`${printable(shortPaths(message))}\n`);
}

export const warn = (...warnings: readonly string[]): void => warnings.forEach((each) => say(`warning: ${each}`));

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

export async function print(chunks: Chunks): Promise<void> {
  // The listener in index.ts ends the process on an error.
  for await (const chunk of chunks) if (!process.stdout.write(chunk)) await once(process.stdout, "drain");
}

export const duration = (ms: number): string =>
  ms < 1000 ? `${Math.max(1, Math.round(ms))} ms` : `${(ms / 1000).toFixed(1)} s`;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Work that ends sooner shows no bar. */
const QUIET_MS = 300;
const STEPS = 1000;

export const showsProgress = (quiet?: boolean): boolean => !quiet && process.stderr.isTTY;

/** Runs `work`, which reports how much of it is done, from 0 to 1. A terminal shows that as a bar. */
export async function withProgress<Value>(
  label: string | false,
  work: (report: (done: number) => void) => Promise<Value>,
): Promise<Value> {
  if (!showsProgress(!label)) return work(() => {});
  const progress = await import("cli-progress");
  const start = performance.now();
  let bar: SingleBar | undefined;
  function report(done: number): void {
    if (!bar && performance.now() - start >= QUIET_MS) {
      const format = `${label} {bar} {percentage}%, {eta_formatted} left`;
      // With these settings the bar changes no mode of the terminal, so Ctrl-C leaves nothing to restore.
      bar = new progress.SingleBar(
        { format, barsize: 30, clearOnComplete: true, linewrap: true, etaBuffer: 100 },
        progress.Presets.shades_classic,
      );
      bar.start(STEPS, Math.floor(done * STEPS));
    }
    bar?.update(Math.floor(done * STEPS));
  }
  try {
    return await work(report);
  } finally {
    bar?.stop();
  }
}
