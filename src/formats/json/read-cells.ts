import type { Cells } from "../../model/map.js";
import { checkLimit, LIMITS } from "../source.js";
import type { JsonDocument } from "./parse.js";
import type { StoredGrid } from "./schema/model.js";
import { failAt, type Path } from "./validate.js";

/** The list that cells are indexes into. */
interface Indexed {
  readonly what: "tile" | "pattern";
  readonly count: number;
  /** Whether a cell may also be -1. */
  readonly holes?: boolean;
}

/** Checks the rows of the grid at `path`, and copies them into an array from `create`. */
export function readCells<Target extends Cells | Int32Array>(
  document: JsonDocument,
  path: Path,
  { width, height, depth = 1, cells: rows }: StoredGrid,
  { what, count, holes }: Indexed,
  create: (count: number, length: number) => Target,
): Target {
  checkLimit(document.name, width * height * depth, "cells", LIMITS.fileBytes / 2);
  if (rows.length !== height * depth)
    failAt(document, [...path, "cells"], `must have ${height * depth} rows, not ${rows.length}`);
  const short = rows.findIndex((row) => !Array.isArray(row) || row.length !== width);
  if (short >= 0) failAt(document, [...path, "cells", short], `must be an array of ${width} numbers`);
  const cells = create(count, width * rows.length);
  const least = holes ? -1 : 0;
  (rows as number[][]).forEach((row, y) => {
    for (let x = 0; x < width; x++) {
      const index = row[x];
      if (!Number.isInteger(index) || index < least || index >= count) {
        failAt(document, [...path, "cells", y, x], `must be the index of a ${what}, from 0 to ${count - 1}`);
      }
      cells[x + y * width] = index;
    }
  });
  return cells;
}
