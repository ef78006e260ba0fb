import { TilewaveError } from "./errors.js";

/** A value as it should read in a message. */
export function show(value: unknown): string {
  if (typeof value === "string") return `"${value}"`;
  if (Array.isArray(value)) return "an array";
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

export function badInput(message: string): never {
  throw new TilewaveError("bad-input", message);
}

export function tooLarge(message: string): never {
  throw new TilewaveError("too-large", message);
}

const showRange = (min: number, max: number): string =>
  max < Infinity ? ` from ${min} to ${max}` : min > -Infinity ? ` of at least ${min}` : "";

export function checkInteger(value: unknown, name: string, min = -Infinity, max = Infinity): number {
  if (Number.isSafeInteger(value) && (value as number) >= min && (value as number) <= max) return value as number;
  return badInput(`${name} must be a whole number${showRange(min, max)}, not ${show(value)}`);
}

export function checkNumber(value: unknown, name: string, min = -Infinity, max = Infinity): number {
  if (Number.isFinite(value) && (value as number) >= min && (value as number) <= max) return value as number;
  return badInput(`${name} must be a finite number${showRange(min, max)}, not ${show(value)}`);
}

export function checkBoolean(value: unknown, name: string): boolean {
  return typeof value === "boolean" ? value : badInput(`${name} must be true or false, not ${show(value)}`);
}

export function checkChoice<Choice>(value: unknown, name: string, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  return badInput(`${name} must be one of ${choices.map(show).join(", ")}, not ${show(value)}`);
}

export function checkList<Item>(value: readonly Item[], name: string): readonly Item[] {
  return Array.isArray(value) ? value : badInput(`${name} must be an array, not ${show(value)}`);
}

/** Refuses anything but an object whose keys are all known, so that a misspelt option is never ignored. */
export function checkKeys(value: unknown, name: string, known: readonly string[]): void {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    badInput(`${name} must be an object, not ${show(value)}`);
  }
  for (const key in value) {
    if (!known.includes(key)) badInput(`${name} has the unknown key "${key}"; the keys are ${known.join(", ")}`);
  }
}

/** Checks the two options of a long call, and throws if it is aborted already. */
export function checkWatchers(signal: AbortSignal | undefined, onProgress: unknown): void {
  if (typeof onProgress !== "function") badInput(`onProgress must be a function, not ${show(onProgress)}`);
  if (signal !== undefined && !signal?.throwIfAborted) badInput(`signal must be an AbortSignal, not ${show(signal)}`);
  signal?.throwIfAborted();
}
