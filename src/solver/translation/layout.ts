import type { Canvas } from "../../constraints/constraint.js";
import type { TileFlags } from "../../constraints/names.js";
import { NO_PATTERN } from "../../kernel/atlas.js";
import { patternSet, type PatternSet } from "../../kernel/pattern-set.js";
import type { Cells } from "../../model/map.js";
import type { Model } from "../../model/model.js";
import { endsOn, joinsOf } from "../../model/modules.js";
import { remember } from "../../remember.js";
import { boxOfSize, eachLine, modulo, volume, type Box, type Point, type Size } from "../../topology/geometry.js";
import type { Space } from "../../topology/space.js";
import type { WaveCanvas } from "../../search/problem.js";

/**
 * One axis of a map and of its wave. Each cell of the wave gives the first tile of its pattern to the map.
 * Unless the axis wraps, the last one gives the rest of its window too.
 */
class Axis {
  /** Cells of the wave. */
  readonly cells: number;

  /** `skip` is how much of the window lies before the map, where that is the shorter. */
  constructor(
    private readonly length: number,
    window: number,
    wraps: boolean,
    private readonly skip = 0,
  ) {
    this.cells = wraps ? length : Math.max(1, length - window + 1);
  }

  cellOf(position: number): number {
    return Math.min(position, this.cells - 1);
  }

  offsetOf(position: number): number {
    return position - this.cellOf(position) + this.skip;
  }

  /** Where the positions that the first `cells` cells give end. */
  endOf(cells: number): number {
    return cells < this.cells ? cells : this.length;
  }

  /** Splits a range of the map into runs of cells that show the same place in their windows. */
  eachRun(from: number, count: number, visit: (cell: number, count: number, offset: number) => void): void {
    const end = from + count;
    const plain = Math.min(end, this.cells);
    if (from < plain) visit(from, plain - from, this.skip);
    for (let at = Math.max(from, plain); at < end; at++) visit(this.cells - 1, 1, this.offsetOf(at));
  }
}

/** Translates between the tiles of a map and the patterns of its wave. They differ only in overlapping models. */
export class Layout {
  /** Of the wave. */
  readonly size: Size;
  private readonly x: Axis;
  private readonly y: Axis;
  private readonly z: Axis;
  private readonly sets = new WeakMap<TileFlags, PatternSet[]>();

  constructor(
    private readonly model: Model,
    private readonly space: Space,
  ) {
    const { window, ground, topology } = model;
    const { width, height, depth, wrap } = space;
    const cropsTop = ground && topology.name !== "cube" && !wrap.y;
    this.x = new Axis(width, window.width, wrap.x);
    this.y = new Axis(height, window.height, wrap.y, cropsTop ? Math.max(0, window.height - height) : 0);
    this.z = new Axis(depth, window.depth, wrap.z);
    this.size = { width: this.x.cells, height: this.y.cells, depth: this.z.cells };
  }

  /** The cell of the wave that decides a place of the map, and the place in its window. */
  sourceOf({ x, y, z = 0 }: Point): { cell: Required<Point>; offset: number } {
    const cell = { x: this.x.cellOf(x), y: this.y.cellOf(y), z: this.z.cellOf(z) };
    return { cell, offset: this.offset(this.x.offsetOf(x), this.y.offsetOf(y), this.z.offsetOf(z)) };
  }

  /** Visits the places of the map that a cell of the wave decides, each with its place in the window. */
  eachPlaceOf(cell: Required<Point>, visit: (x: number, y: number, z: number, offset: number) => void): void {
    for (let z = cell.z; z < this.z.endOf(cell.z + 1); z++) {
      for (let y = cell.y; y < this.y.endOf(cell.y + 1); y++) {
        for (let x = cell.x; x < this.x.endOf(cell.x + 1); x++)
          visit(x, y, z, this.offset(this.x.offsetOf(x), this.y.offsetOf(y), this.z.offsetOf(z)));
      }
    }
  }

  private offset(x: number, y: number, z: number): number {
    const { width, height } = this.model.window;
    return x + width * (y + height * z);
  }

  /** The places of a window that a map shows, from its corner. A map that is smaller than the window shows a part. */
  windowPlaces(): (Required<Point> & { offset: number })[] {
    const { window } = this.model;
    const { width, height, depth, wrap } = this.space;
    const seen = {
      width: wrap.x ? window.width : Math.min(window.width, width),
      height: wrap.y ? window.height : Math.min(window.height, height),
      depth: wrap.z ? window.depth : Math.min(window.depth, depth),
    };
    const first = this.sourceOf({ x: 0, y: 0 }).offset;
    const places: (Required<Point> & { offset: number })[] = [];
    eachLine(boxOfSize(seen), (y, z) => {
      for (let x = 0; x < seen.width; x++) places.push({ x, y, z, offset: first + this.offset(x, y, z) });
    });
    return places;
  }

  tileOf(pattern: number, offset: number): number {
    return this.model.patterns[pattern * volume(this.model.window) + offset];
  }

  /** The patterns that have one of the tiles at a place in their window. */
  patternsWith(tiles: TileFlags, offset: number): PatternSet {
    const byOffset = remember(this.sets, tiles, () => []);
    const includes = (pattern: number): number => tiles[this.tileOf(pattern, offset)];
    return (byOffset[offset] ??= patternSet(this.model.weights.length, includes));
  }

  /** The places of the map that a box of the wave decides. */
  boxOnMap({ x, y, z, width, height, depth }: Box): Box {
    const [right, bottom, top] = [this.x.endOf(x + width), this.y.endOf(y + height), this.z.endOf(z + depth)];
    return { x, y, z, width: right - x, height: bottom - y, depth: top - z };
  }

  /** The cells of the wave whose windows show some of a box. Where an axis wraps, they may start before 0. */
  cellsShowing(box: Box): Box {
    const { window } = this.model;
    const { width, height, depth } = this.size;
    const [x, y, z] = [box.x - window.width + 1, box.y - window.height + 1, box.z - window.depth + 1];
    const { wrap } = this.space;
    const length = (from: number, end: number, wraps: boolean, most: number): number =>
      wraps ? Math.min(most, end - from) : end - from;
    return {
      x,
      y,
      z,
      width: length(x, box.x + box.width, wrap.x, width),
      height: length(y, box.y + box.height, wrap.y, height),
      depth: length(z, box.z + box.depth, wrap.z, depth),
    };
  }

  canvasOver(wave: WaveCanvas): Canvas {
    const allow = (box: Box, tiles: TileFlags): void =>
      this.y.eachRun(box.y, box.height, (y, height, dy) => {
        if (y >= wave.box.y + wave.box.height || y + height <= wave.box.y) return;
        this.x.eachRun(box.x, box.width, (x, width, dx) =>
          this.z.eachRun(box.z, box.depth, (z, depth, dz) =>
            wave.allow({ x, y, z, width, height, depth }, this.patternsWith(tiles, this.offset(dx, dy, dz))),
          ),
        );
      });
    return { box: this.boxOnMap(wave.box), allow };
  }

  /** The boxes of the wave that the model's ground or modules limit, each with a flag for every pattern that it allows. */
  groundLimits(): { box: Box; allowed: Uint8Array }[] {
    const { ground, window, topology } = this.model;
    const all = boxOfSize(this.size);
    const { wrap, height, depth } = this.space;
    if (!ground) {
      // A world has no sides, but it does have a top and a bottom.
      const ends = topology.name === "cube" && !wrap.z ? joinsOf(this.model).slice(-2) : [];
      return ends.map((joins, down) => ({
        box: { ...all, z: down ? 0 : depth - 1, depth: 1 },
        allowed: endsOn(joins).subarray(0, -1),
      }));
    }
    const seam = (wraps: boolean, box: Box): { box: Box; allowed: Uint8Array }[] =>
      wraps && ground.seam ? [{ box, allowed: ground.seam }] : [];
    if (topology.name === "cube") {
      return [
        { box: { ...all, depth: 1 }, allowed: ground.bottom },
        { box: { ...all, z: 1, depth: depth - window.depth }, allowed: ground.above },
        ...seam(wrap.z, { ...all, z: Math.max(1, depth - window.depth + 1), depth: window.depth - 1 }),
      ];
    }
    const y = wrap.y ? modulo(height - window.height, height) : all.height - 1;
    return [
      { box: { ...all, y, height: 1 }, allowed: ground.bottom },
      { box: { ...all, height: height - window.height }, allowed: ground.above },
      ...seam(wrap.y, { ...all, y: y + 1, height: height - y - 1 }),
    ];
  }

  /**
   * Writes the tiles of finished rows of the wave into the cells of the map, or of a `part` that is some of its rows.
   * `hole` gives the tile for a place whose cell was cut out.
   */
  decode(top: number, rows: Uint16Array, cells: Cells, hole: (index: number) => number, part?: Box): void {
    const { width, height, depth } = part ?? this.space;
    const first = part?.y ?? 0;
    const { patterns, window } = this.model;
    const stride = volume(window);
    if (this.model.kind !== "overlapping" && depth === 1 && !rows.includes(NO_PATTERN)) {
      cells.set(rows, (top - first) * width);
      return;
    }
    const columns = this.size.width;
    const bottom = this.y.endOf(top + rows.length / (columns * this.size.depth));
    for (let y = top; y < bottom; y++) {
      for (let z = 0; z < depth; z++) {
        const from = columns * (this.z.cellOf(z) + this.size.depth * (this.y.cellOf(y) - top));
        const to = width * (y - first + height * z);
        const offset = this.offset(0, this.y.offsetOf(y), this.z.offsetOf(z));
        for (let x = 0; x < width; x++) {
          const column = x < columns ? x : columns - 1;
          const pattern = rows[from + column];
          cells[to + x] = pattern === NO_PATTERN ? hole(to + x) : patterns[pattern * stride + offset + x - column];
        }
      }
    }
  }
}
