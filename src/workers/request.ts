import { createCells, type Cells } from "../model/map.js";
import type { Model } from "../model/model.js";
import type { Period } from "../search/patterns.js";
import { modulo, volume, type Box } from "../topology/geometry.js";
import { copyTiles } from "../world/grid.js";

/** Cuts a box in two along a grid, across the way in which it spans more squares. Undefined if it lies in one. */
function halve(box: Box, block: Period): [Box, Box] | undefined {
  const [left, top] = [modulo(box.x, block.width), modulo(box.y, block.height)];
  const [columns, rows] = [Math.ceil((left + box.width) / block.width), Math.ceil((top + box.height) / block.height)];
  if (columns > rows) {
    const width = (columns >> 1) * block.width - left;
    return [
      { ...box, width },
      { ...box, x: box.x + width, width: box.width - width },
    ];
  }
  if (rows === 1) return undefined;
  const height = (rows >> 1) * block.height - top;
  return [
    { ...box, height },
    { ...box, y: box.y + height, height: box.height - height },
  ];
}

/** A region that is being filled. */
export class Request {
  readonly cells: Cells;
  readonly kept: Box[] = [];
  cellsLeft: number;
  /** The boxes that no worker has taken. The next is the last. */
  readonly assignments: Box[];
  readonly done: Promise<void>;
  reject!: (error: unknown) => void;
  private resolve!: () => void;

  constructor(
    readonly box: Box,
    model: Model,
    private readonly onProgress: (done: number) => void,
  ) {
    this.cellsLeft = volume(box);
    this.cells = createCells(model.tiles.length, this.cellsLeft);
    this.assignments = [box];
    this.done = new Promise((resolve, reject) => ([this.resolve, this.reject] = [resolve, reject]));
  }

  /** Takes the next assignment, halved along the world's grid until it is small enough or one block. */
  take(mostCells: number, block: Period): Box {
    const assignment = this.assignments.pop()!;
    const halves = volume(assignment) > mostCells && halve(assignment, block);
    if (!halves) return assignment;
    this.assignments.push(halves[1], halves[0]);
    return this.take(mostCells, block);
  }

  fill(box: Box, cells: Cells, kept: readonly Box[]): void {
    copyTiles(box, { box, cells }, this);
    this.kept.push(...kept);
    this.cellsLeft -= volume(box);
    this.onProgress(1 - this.cellsLeft / volume(this.box));
    if (this.cellsLeft === 0) this.resolve();
  }
}
