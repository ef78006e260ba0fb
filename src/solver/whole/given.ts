// The tiles that a user wishes for cell by cell, as with `prefer(map)`. They come before any lesson.

import type { BoundConstraint } from "../../constraints/constraint.js";
import { range } from "../../constraints/fields/places.js";
import { findPairs } from "../../model/learned/adjacent.js";
import { UNPAINTED } from "../../model/learned/palette.js";
import type { SampleGrid } from "../../model/learned/sample.js";
import { offsetsOf } from "../../model/learned/windows.js";
import type { Model } from "../../model/model.js";
import { allows } from "../../model/rules.js";
import { windowTableOf } from "../../model/window-table.js";
import { isInside, NO_WRAPPING, volume, type Box, type Size } from "../../topology/geometry.js";

interface Wished extends Box {
  /** Laid out as a wave is: x fastest, then z, then y. */
  readonly cells: Int32Array;
}

export class Given {
  private readonly boxes: Wished[];

  /** A whole map is preferred. It stays as it is, and lessons would only spread each change further. */
  readonly isEdit: boolean;

  constructor(constraints: readonly BoundConstraint[], size: Size) {
    this.isEdit = constraints.some(
      ({ sketch }) => sketch && !sketch.stretched && !sketch.goal && volume(sketch.box) === volume(size),
    );
    this.boxes = constraints.flatMap(({ sketch }) => {
      if (!sketch || sketch.stretched) return [];
      const { box, words, wordsAt } = sketch;
      const places = { xs: range(box.x, box.width), ys: range(box.y, box.height), zs: range(box.z, box.depth) };
      return { ...box, cells: wordsAt(places).map((word) => words[word]?.[0] ?? UNPAINTED) };
    });
  }

  readonly has = (x: number, y: number, z: number): boolean =>
    this.boxes.some(
      (box) =>
        isInside(box, x, y, z) &&
        box.cells[x - box.x + box.width * (z - box.z + box.depth * (y - box.y))] !== UNPAINTED,
    );

  /** Whether the windows of a flat model can grant all of it. */
  fits(model: Model): boolean {
    return this.boxes.every((box) => fitsWindows(box, model));
  }
}

function fitsWindows(grid: SampleGrid, model: Model): boolean {
  const { window, topology, rules } = model;
  const table = windowTableOf(model);
  const offsets = offsetsOf(window, grid);
  const cells = new Int32Array(grid.cells.length).fill(UNPAINTED);
  for (let y = 0; y + window.height <= grid.height; y++) {
    for (let x = 0, at = y * grid.width; x + window.width <= grid.width; x++, at++) {
      cells[at] = table.gather(grid.cells, at, offsets);
      if (cells[at] < 0 && offsets.every((offset) => grid.cells[at + offset] !== UNPAINTED)) return false;
    }
  }
  return rules.every((rule, side) => {
    const found = new Set<number>();
    findPairs({ ...grid, cells }, topology, side, NO_WRAPPING, found);
    return [...found].every((pair) => allows(rule, pair >>> 16, pair & 0xffff));
  });
}
