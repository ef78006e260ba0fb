/** Parsers for the values of options. */
import { InvalidArgumentError, Option } from "commander";
import type { Seed } from "../index.js";

function expected(what: string): never {
  throw new InvalidArgumentError(`Expected ${what}.`);
}

/** Whole numbers, with an x between them. */
function numbers(text: string, most: number, example: string, least = 1): number[] {
  const parts = text.trim().split(/\s*[x×*,]\s*/i);
  const valid = parts.length <= most && parts.every((part) => /^\d{1,15}$/.test(part) && Number(part) >= least);
  return valid ? parts.map(Number) : expected(example);
}

export const count = (text: string): number => numbers(text, 1, "a whole number of at least 1")[0];

export const fraction = (text: string): number =>
  /^(\d+\.?\d*|\.\d+)$/.test(text.trim()) && Number(text) <= 1 ? Number(text) : expected("a number from 0 to 1");

export function size(text: string): { width: number; height: number; depth?: number } {
  const [width, height = width, depth] = numbers(text, 3, "a size such as 64, 96x64 or 32x32x8");
  return { width, height, ...(depth && { depth }) };
}

/** One number stands for both sides. */
const sides =
  (example: string, least: number) =>
  (text: string): { width: number; height: number } => {
    const [width, height = width] = numbers(text, 2, example, least);
    return { width, height };
  };

export const tileSize = sides("pixels such as 16 or 16x24", 1);
export const roomSize = sides("cells such as 10 or 10x6", 2);
export const gap = sides("pixels such as 1 or 0x4", 0);

export function windowSize(text: string): number | { x: number; y: number; z?: number } {
  const [x, y, z] = numbers(text, 3, "a size such as 3, 3x2 or 3x3x2");
  return y === undefined ? x : { x, y, z };
}

export function axes(text: string): { x: boolean; y: boolean; z: boolean } {
  if (!/^[xyz]([, ]*[xyz])*$/i.test(text.trim())) expected("axes such as x or xy");
  return { x: /x/i.test(text), y: /y/i.test(text), z: /z/i.test(text) };
}

/** `7` and `"7"` are the same seed, and a script would rather get the number back. */
export const seed = (text: string): Seed => (Number.isSafeInteger(+text) && String(+text) === text ? +text : text);

export function placed(text: string): { name: string; x: number; y: number; z?: number } {
  const [, name, x, y, z] =
    /^(.+)=\s*(\d+)\s*,\s*(\d+)\s*(?:,\s*(\d+)\s*)?$/s.exec(text) ?? expected("a tile and a place, such as door=3,0");
  return { name, x: Number(x), y: Number(y), ...(z !== undefined && { z: Number(z) }) };
}

export function amount(text: string): { name: string; min?: number; max?: number } {
  const [, name, min, dots, max] =
    /^(.+)=\s*(?=\.*\d)(\d+)?(\.\.)?(\d+)?\s*$/s.exec(text) ??
    expected("a tile and a number, such as key=1 or tree=5..20");
  const limit = (digits?: string): number | undefined => (digits === undefined ? undefined : Number(digits));
  return { name, min: limit(min), max: limit(dots ? max : min) };
}

/** `water=0.4`, `water=40%`, or with the size of its patches, `water=40%,200`. */
export function portion(text: string): { name: string; fraction: number; featureSize?: number } {
  const [, name, number, percent, size] =
    /^(.+)=\s*(\d+\.?\d*|\.\d+)\s*(%?)\s*(?:,\s*([1-9]\d*)\s*)?$/s.exec(text) ??
    expected("a tile and its share, such as water=40%, or with a size of patch, water=40%,200");
  const fraction = Number(number) / (percent ? 100 : 1);
  if (fraction > 1) expected("a share from 0 to 1, or from 0% to 100%");
  return { name, fraction, featureSize: size === undefined ? undefined : Number(size) };
}

/** `road=town` or `river=spring..sea`. Each may be a list with commas. */
export function wiring(text: string): { paths: string[]; from: string[]; to?: string[] } {
  const [, paths, from, to] =
    /^(.+)=(.+?)(?:\.\.(.+))?$/s.exec(text) ??
    expected("paths and what they join, such as road=town or river=spring..sea");
  const listed = (names: string): string[] => names.split(/(?<=[^,]),(?=.)/s);
  return { paths: listed(paths), from: listed(from), to: to === undefined ? undefined : listed(to) };
}

/** `level.tmx`, `level.tmx=0.5` or `level.tmx=50%`. */
export function varied(text: string): { path: string; fraction?: number } {
  const [, path = text, number, percent] = /^(.+)=\s*(-?[\d.]+)\s*(%?)\s*$/s.exec(text) ?? [];
  if (number === undefined) return { path };
  const fraction = Number(number) / (percent ? 100 : 1);
  return fraction >= 0 && fraction <= 1 ? { path, fraction } : expected("a part from 0 to 1, or from 0% to 100%");
}

const twoOf = (text: string, example: string): string[] =>
  (/^(.+?)\.\.(.+)$/s.exec(text) ?? expected(example)).slice(1);

/** A tile, or coordinates, of which any may be left open. */
export type End = string | (number | undefined)[];

/** `3,3..60,60` or `Player..Exit`. In the goal, `*` is any x, y or z. */
export function journey(text: string): { from: End; to: End } {
  const example = "a start and a goal, such as 3,3..60,60 or Player..Exit, or 1,4..199,* for any row";
  const [from, to] = twoOf(text, example).map((end): End => {
    const parts = end.split(",").map((part) => part.trim());
    if (parts.length < 2 || !parts.every((part) => /^(-?\d+|\*)$/.test(part))) return end;
    return parts.length > 3 ? expected(example) : parts.map((at) => (at === "*" ? undefined : Number(at)));
  });
  return Array.isArray(from) && from.includes(undefined) ? expected(example) : { from, to };
}

export function lock(text: string): { key: string; door: string } {
  const [key, door] = twoOf(text, "a key and its door, such as RedKey..RedDoor");
  return { key, door };
}

export function jump(text: string): { height: number; length: number } {
  const [height, length = height] = numbers(text, 2, "a jump's height and length in cells, such as 4x5");
  return { height, length };
}

/** Adds `water=~` to the tags given so far. */
export function tagging(text: string, earlier: Record<string, string[]> = {}): Record<string, string[]> {
  const [, tag, name] = /^([^=]+)=(.+)$/s.exec(text) ?? expected("a tag and a tile, such as water=~");
  return { ...earlier, [tag]: [...(Object.hasOwn(earlier, tag) ? earlier[tag] : []), name] };
}

/** `grass`, or `down=soil` for one edge. */
export function beyond(text: string): { edge: string; name: string } {
  const [, edge = "sides", name = text] = /^(north|east|south|west|up|down)=(.+)$/is.exec(text) ?? [];
  return { edge: edge.toLowerCase(), name };
}

/** For an option that may be given several times. */
export const each =
  <Value>(parse: (text: string) => Value) =>
  (text: string, earlier?: Value[] | false): Value[] => [...(earlier || []), parse(text)];

/** An option that takes one of these words, in any letter case. */
export const choice = (flags: string, description: string, words: readonly string[]): Option =>
  new Option(flags, description)
    .choices(words)
    .argParser(
      (text) => words.find((word) => word === text.trim().toLowerCase()) ?? expected(`one of ${words.join(", ")}`),
    );
