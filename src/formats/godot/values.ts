/** The values of a section, each checked for its type. Godot leaves out those that are as usual. */
import type { Point } from "../layered/lattice.js";
import { fail } from "../source.js";
import { Call, placeOf, type Entries, type Entry } from "./syntax.js";

export function refuse(entry: Entry, what: string): never {
  const written = entry.resource.text.slice(entry.start, Math.min(entry.end, entry.start + 100)).split(/\r?\n/)[0];
  return fail(placeOf(entry), `${entry.key} must be ${what}, but the line says: ${written}`);
}

export function textIn(entries: Entries, key: string): string | undefined {
  const entry = entries.get(key);
  return entry && (typeof entry.value === "string" ? entry.value : refuse(entry, "a text in quotes"));
}

export function flagIn(entries: Entries, key: string, usual = false): boolean {
  const entry = entries.get(key);
  return !entry ? usual : typeof entry.value === "boolean" ? entry.value : refuse(entry, "true or false");
}

export function numberIn(entries: Entries, key: string, usual: number, least = -Infinity): number {
  const entry = entries.get(key);
  if (!entry) return usual;
  const value = entry.value as number;
  return Number.isFinite(value) && value >= least
    ? value
    : refuse(entry, least > -Infinity ? `a number of at least ${least}` : "a number");
}

/** A number that stands for one of these. The first is the usual one. */
export function choiceIn<Choice>(entries: Entries, key: string, choices: readonly Choice[]): Choice {
  return choices[numberIn(entries, key, 0)] ?? refuse(entries.get(key)!, `from 0 to ${choices.length - 1}`);
}

/** A vector, a colour or a transform, with as many numbers as `usual`. */
export function numbersIn<Numbers extends readonly number[]>(entries: Entries, key: string, usual: Numbers): Numbers {
  const entry = entries.get(key);
  if (!entry) return usual;
  const values = entry.value instanceof Call ? entry.value.values : [];
  return values.length === usual.length && values.every(Number.isFinite)
    ? (values as Numbers)
    : refuse(entry, `${usual.length} numbers`);
}

const MAX_PIXELS = 2 ** 15;

/** A size or a distance in whole pixels. */
export function sizeIn(entries: Entries, key: string, usual: Point, least: number): Point {
  const size = numbersIn(entries, key, usual);
  return size.every((side) => Number.isInteger(side) && side >= least && side <= MAX_PIXELS)
    ? size
    : refuse(entries.get(key)!, `two whole numbers from ${least} to ${MAX_PIXELS}`);
}

export const WHITE: readonly number[] = [1, 1, 1, 1];

/** The entries whose keys match, by the first group of the pattern, each under the key that the second gives. */
export function grouped(entries: Entries, pattern: RegExp): Map<string, Entries> {
  const groups = new Map<string, Map<string, Entry>>();
  for (const [key, entry] of entries) {
    const [, group, rest = ""] = pattern.exec(key) ?? [];
    if (group !== undefined) groups.set(group, (groups.get(group) ?? new Map()).set(rest, entry));
  }
  return groups;
}
