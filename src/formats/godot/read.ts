import type { TileMap } from "../../model/map.js";
import { gridToMap, stackLayers, type Block, type Level, type StackGrid } from "../layered/stacks.js";
import { readLevelOptions, type LevelOptions } from "../layered/tiles.js";
import { checkLimit, fail, LIMITS, type Files, type SourceFile } from "../source.js";
import { contentStart, RECORD } from "./cells.js";
import { conversionsOf, type Place } from "./grid.js";
import { listed, namedLayers, openScene, recordsIn, stackable, Stage } from "./stage.js";

/** The source of a cell that has been erased. */
const NO_SOURCE = 0xffff;

/** The cells from `first` to `last`, in the lattice. */
export interface Range {
  readonly first: Place;
  readonly last: Place;
}

/** Tells `visit` where each cell of a slot lies in the lattice, and where its record starts. */
function eachCell(stage: Stage, slot: number, visit: (x: number, y: number, z: number, at: number) => void): void {
  const [{ records }, shift] = [stage.slots[slot], stage.shifts[slot]];
  const signed = new Int16Array(records.buffer);
  const { toLattice } = conversionsOf(stage.grid);
  const mayBeErased = stage.grid.shape !== "cube";
  for (let at = 0; at < records.length; at += RECORD) {
    if (mayBeErased && records[at + 2] === NO_SOURCE) continue;
    const [x, y, z] = toLattice(signed[at], signed[at + 1], signed[at + 2]);
    visit(x + shift[0], y + shift[1], z + shift[2], at);
  }
}

/** The smallest box around what is drawn on each slot. */
export function drawnRanges(stage: Stage): (Range | undefined)[] {
  return stage.slots.map((_, slot) => {
    let [left, top, bottom, right, front, roof] = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
    eachCell(stage, slot, (x, y, z) => {
      [left, top, bottom] = [Math.min(left, x), Math.min(top, y), Math.min(bottom, z)];
      [right, front, roof] = [Math.max(right, x), Math.max(front, y), Math.max(roof, z)];
    });
    return left > right ? undefined : { first: [left, top, bottom], last: [right, front, roof] };
  });
}

export function drawnRange(stage: Stage, advice: string): Range {
  const ranges = drawnRanges(stage).filter((range) => range !== undefined);
  if (ranges.length === 0) fail(stage.place, `there are no cells on ${listed(stage.slots)}; ${advice}`);
  const outermost = (pick: (...values: number[]) => number, end: keyof Range): Place =>
    [0, 1, 2].map((axis) => pick(...ranges.map((range) => range[end][axis]))) as never;
  return { first: outermost(Math.min, "first"), last: outermost(Math.max, "last") };
}

/** The stacks of these slots, in a range that holds all their cells. Other slots count as empty. */
export function stackGridOf(stage: Stage, { first, last }: Range, slots = [...stage.slots.keys()]): StackGrid {
  const { place, lattice, pieces } = stage;
  const [[x, y, z], [width, height, depth]] = [first, last.map((at, axis) => at - first[axis] + 1)];
  checkLimit(`${place} (the box around what is drawn)`, width * height * depth, "cells", LIMITS.cells);
  // One layer is in memory at a time.
  function* layers(): Generator<Block[]> {
    const ids = new Uint32Array(width * height * depth);
    for (const [slot, { records, key }] of stage.slots.entries()) {
      const start = contentStart(key);
      if (slot > 0) ids.fill(0);
      if (slots.includes(slot)) {
        eachCell(stage, slot, (column, row, level, at) => {
          ids[column - x + width * (row - y + height * (level - z))] = pieces.numberOf(
            records,
            at + start,
            at + RECORD,
          );
        });
      }
      yield Array.from({ length: depth }, (_, nth) => ({
        x,
        y,
        z: z + nth,
        width,
        height,
        ids: ids.subarray(nth * width * height),
      }));
    }
  }
  const extent: Level["extent"] = { x, y, width, height, ...(stage.grid.shape === "cube" && { z, depth }) };
  const grid = stackLayers({ place, lattice, extent, layers: layers() });
  function nameCell(cell: number): string {
    const [column, row, level = 0] = grid.nameCell(cell).split(",").map(Number);
    return conversionsOf(stage.grid)
      .toGodot(column, row, level)
      .slice(0, extent.depth ? 3 : 2)
      .join();
  }
  return { ...grid, nameCell };
}

/** Reads a scene's cells as a map, to be used as a sample. */
export async function readGodotScene(file: SourceFile, files: Files, options: LevelOptions = {}): Promise<TileMap> {
  const { holes, images } = readLevelOptions(options);
  const scene = await openScene(file, files);
  const [chosen, ...others] = await stackable(namedLayers(scene, options.layers));
  const left = others.flat().filter((layer) => recordsIn([layer]) > 0);
  if (left.length > 0) {
    const cause = `the cells of ${listed(left)} do not lie on those of ${listed(chosen)}, so they stay as they are`;
    files.warn?.(`${file.name}: ${cause}; choose other layers with the option "layers"`);
  }
  const stage = await Stage.of(scene, chosen);
  const drawn = drawnRange(stage, "draw a level to learn from");
  const first = stage.unshifted(drawn.first);
  const grid = stackGridOf(stage, { ...drawn, first });
  const stacks = grid.stacks.filter((stack) => stack !== undefined).filter((stack) => !holes || stack.some(Boolean));
  const tiles = await stage.tilesOf(stacks, stage.layoutAt(first), images);
  const tileOf = new Map(stacks.map((stack, index) => [stack, tiles[index]]));
  return gridToMap(grid, (stack) => tileOf.get(stack));
}
