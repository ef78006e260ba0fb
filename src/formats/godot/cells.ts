/**
 * How nodes store their cells. Each is a record of six 16-bit numbers, in no particular order:
 *
 *     TileMapLayer, TileMap   x, y, source, atlas x, atlas y, alternative with the flags that turn it
 *     GridMap                 x, y, z, 0, item, orientation
 *
 * A TileMapLayer has the records as bytes, after two for a version. The others have each as three 32-bit numbers.
 */
import { fail, fromBase64 } from "../source.js";
import { Call, placeOf, type Edit, type Entry, type Section } from "./syntax.js";
import { refuse } from "./values.js";

export const RECORD = 6;
export const LAYER_KEY = "tile_map_data";
export const GRID_MAP_KEY = "data";
/** From this format on, a scene has its bytes in base64. */
const BASE64_FORMAT = 4;

/** Where the content of a record starts. */
export const contentStart = (key: string): number => (key === GRID_MAP_KEY ? 4 : 2);

function arrayOf(entry: Entry): Call | undefined {
  const { key, value } = entry;
  const array = key !== GRID_MAP_KEY ? value : value instanceof Map ? value.get("cells") : null;
  const name = key === LAYER_KEY ? "PackedByteArray" : "PackedInt32Array";
  return array === undefined || (array instanceof Call && array.name === name)
    ? array
    : refuse(entry, key === GRID_MAP_KEY ? `a dictionary with a ${name} of "cells"` : `a ${name}`);
}

const packedText = (entry: Entry, array: Call | undefined): string =>
  array ? entry.resource.text.slice(array.packed!.start, array.packed!.end).trim() : "";

function wholeNumbers(entry: Entry, text: string, least: number, most: number): number[] {
  const bad = (): never => refuse(entry, `whole numbers from ${least} to ${most}, with commas between them`);
  let numbers: number[];
  try {
    numbers = JSON.parse(`[${text}]`);
  } catch {
    return bad();
  }
  return numbers.every((number) => Number.isInteger(number) && number >= least && number <= most) ? numbers : bad();
}

/** The bytes of a PackedByteArray, which are in base64 or numbers. */
function bytesOf(entry: Entry, array: Call | undefined): Uint8Array {
  const text = packedText(entry, array);
  if (!text.startsWith('"')) return Uint8Array.from(wholeNumbers(entry, text, 0, 255));
  return (text.endsWith('"') && fromBase64(text.slice(1, -1))) || refuse(entry, "in base64");
}

export function readRecords(entry: Entry | undefined): Uint16Array {
  if (!entry) return new Uint16Array();
  const array = arrayOf(entry);
  let buffer: ArrayBufferLike;
  if (entry.key === LAYER_KEY) {
    const bytes = bytesOf(entry, array);
    if (bytes[0] || bytes[1])
      fail(placeOf(entry), `these cells have version ${bytes[0] + 256 * bytes[1]}, and only 0 is known`);
    buffer = bytes.slice(2).buffer;
  } else buffer = Int32Array.from(wholeNumbers(entry, packedText(entry, array), -(2 ** 31), 2 ** 32 - 1)).buffer;
  if (buffer.byteLength % (2 * RECORD)) fail(placeOf(entry), `${entry.key} ends in the middle of a cell`);
  return new Uint16Array(buffer);
}

/** A multiple of three, so that the pieces of base64 can be joined. */
const PIECE = 3 * 2 ** 12;

function* spelt(numbers: Uint8Array | Int32Array, asBase64: boolean): Generator<string> {
  if (asBase64) yield '"';
  for (let at = 0; at < numbers.length; at += PIECE) {
    const piece = numbers.subarray(at, at + PIECE);
    yield asBase64 ? btoa(String.fromCharCode.apply(null, piece as never)) : (at ? ", " : "") + piece.join(", ");
  }
  if (asBase64) yield '"';
}

function withVersion({ buffer, byteOffset, byteLength }: Uint16Array): Uint8Array {
  const bytes = new Uint8Array(byteLength && byteLength + 2);
  if (byteLength) bytes.set(new Uint8Array(buffer, byteOffset, byteLength), 2);
  return bytes;
}

/** Whether a node's bytes are in base64, or would be. */
function usesBase64({ properties, resource }: Section, key: string): boolean {
  const entry = properties.get(key);
  const old = entry ? packedText(entry, arrayOf(entry)) : "";
  return (
    key === LAYER_KEY &&
    (old ? old.startsWith('"') : resource.sections[0].attributes.get("format")!.value === BASE64_FORMAT)
  );
}

/** Puts these records under a key of a node, in the spelling that the scene has. */
export function recordsEdit(node: Section, key: string, records: Uint16Array): Edit {
  const { text } = node.resource;
  const entry = node.properties.get(key);
  const array = entry && arrayOf(entry);
  const numbers =
    key === LAYER_KEY
      ? spelt(withVersion(records), usesBase64(node, key) && records.length > 0)
      : spelt(new Int32Array(records.buffer, records.byteOffset, records.length / 2), false);
  if (array) return { ...array.packed!, text: numbers };

  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  function* line(): Generator<string> {
    yield `${entry ? "" : lineEnd}${key} = ${key === GRID_MAP_KEY ? `{${lineEnd}"cells": ` : ""}`;
    yield key === LAYER_KEY ? "PackedByteArray(" : "PackedInt32Array(";
    yield* numbers;
    yield key === GRID_MAP_KEY ? `)${lineEnd}}` : ")";
  }
  return { start: entry?.start ?? node.end, end: entry?.end ?? node.end, text: line() };
}
