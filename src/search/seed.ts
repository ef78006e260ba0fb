import { badInput, show } from "../arguments.js";

/** `7` and `"7"` are the same seed. */
export type Seed = number | string;

/** Draws a seed where none is given. */
export function readSeed(seed: Seed | undefined): Seed {
  if (seed === undefined) return Math.floor(Math.random() * 2 ** 31);
  if (typeof seed === "string" || Number.isSafeInteger(seed)) return seed;
  return badInput(`seed must be a whole number or a string, not ${show(seed)}`);
}

export function avalanche(hash: number): number {
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

/** 64 bits for the kernel's generator. Each `stream` of one seed is independent of the others. */
export function seedBits(seed: Seed, stream: number): [number, number] {
  const text = String(seed);
  let low = avalanche(stream + 1);
  let high = text.length;
  for (let index = 0; index < text.length; index++) {
    low = avalanche(low ^ text.charCodeAt(index)) + high;
    high = avalanche(high + low + 0x9e3779b9);
  }
  return [low | 0, high];
}
