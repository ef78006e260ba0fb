import type { Seed } from "../../index.js";
import { checkMap, type MapData } from "../../model/map.js";
import { writeRows } from "../text/rows.js";
import type { Output } from "../source.js";
import { DataWriter, inlineImage } from "./write-looks.js";
import { versionFor } from "./version.js";

export interface SavedMapOptions {
  /** The path that the file will have. References to Tiled's tile sets are made relative to that. */
  readonly name?: string;
  /** Noted in the file. */
  readonly seed?: Seed;
}

/** A map with its tiles and their pictures, in one file. */
export function writeSavedMap(map: MapData, { name, seed }: SavedMapOptions = {}): Output {
  checkMap(map, "the map");
  const { width, height, depth, topology } = map;
  const data = new DataWriter(name);
  const tiles = map.tiles.map((tile) => {
    const { name, rotation, flipped, part, tags, objects, color, image } = tile;
    const form = { name, rotation: rotation || undefined, flipped: flipped || undefined };
    return JSON.stringify({
      ...form,
      part,
      tags,
      objects,
      color,
      image: image && inlineImage(image),
      data: data.stored(tile),
    });
  });
  const members = (values: object): string => JSON.stringify(values).slice(1, -1);
  const head = members({ tilewave: versionFor(map), seed, tiledLayouts: data.tiledLayouts });
  const numbers = map.tiles.map((_, index) => String(index));
  const rowEnd = "],\n      [";
  function* chunks(): Generator<Uint8Array | string> {
    yield `{\n  ${head},\n  "map": {\n    ${members({ width, height, depth, topology })},\n`;
    yield `    "tiles": [\n      ${tiles.join(",\n      ")}\n    ],\n    "cells": [\n      [`;
    // Each row ends by opening the next one, and that is cut from the last.
    let held: Uint8Array | string = "";
    for (const chunk of writeRows({ ...map, height: height * depth, depth: 1 }, numbers, ",", rowEnd)) {
      yield held;
      held = chunk;
    }
    yield held.slice(0, 1 - rowEnd.length);
    yield "\n    ]\n  }\n}\n";
  }
  return { chunks: chunks() };
}
