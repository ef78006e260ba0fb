/** Temporary files: their names, and their removal when the process ends. */
import { rmSync } from "node:fs";
import { join } from "node:path";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Temporary files that must not outlive the process. The listeners are in place only while there are any. */
const temporaries = new Set<string>();

function removeAll(): void {
  for (const temporary of temporaries) removeTemporary(temporary);
}

function onSignal(signal: NodeJS.Signals): void {
  // A program with a listener of its own decides for itself whether to exit.
  if (process.listenerCount(signal) > 1) return;
  removeAll();
  process.kill(process.pid, signal);
}

function listen(method: "on" | "off"): void {
  process[method]("exit", removeAll);
  for (const signal of SIGNALS) process[method](signal, onSignal);
}

/** Whether a file's name is that of a temporary file, which a killed process may have left. */
export const isTemporary = (name: string): boolean => /^\.tilewave-[\w-]+\.tmp$/.test(name);

/** A new path for a temporary file. */
export const temporaryIn = (folder: string): string =>
  join(folder, `.tilewave-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);

export function addTemporary(folder: string): string {
  const temporary = temporaryIn(folder);
  if (temporaries.size === 0) listen("on");
  temporaries.add(temporary);
  return temporary;
}

export function removeTemporary(temporary: string): void {
  temporaries.delete(temporary);
  if (temporaries.size === 0) listen("off");
  rmSync(temporary, { force: true });
}
