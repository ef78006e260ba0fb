import { remember } from "../../remember.js";
import type { Point } from "../layered/lattice.js";
import type { Bounds } from "./cell-space.js";

/** In pixels. Boxes with a smaller gap or overlap just touch. */
export const SEAM = 0.5;

/** A box is filed under so many buckets each way at most, so that an absurd size costs nothing. */
const MOST_BUCKETS = 32;

/** Whether two boxes overlap by more than `least` pixels both ways. A negative one allows a gap. */
export const overlaps = (a: Bounds, b: Bounds, least = 0): boolean =>
  [0, 1].every((axis) => a[axis] + least < b[axis + 2] && b[axis] + least < a[axis + 2]);

/** Finds the items that may lie near a box. */
export class BoxGrid<Item> {
  private readonly buckets = new Map<number, Item[]>();

  constructor(private readonly bucketSize: Point) {}

  private keysOf(bounds: Bounds, margin: number): number[] {
    const [columns, rows] = this.bucketSize.map((size, axis) => {
      const [first, last] = [bounds[axis] - margin, bounds[axis + 2] + margin].map((at) => Math.floor(at / size));
      return Array.from({ length: Math.min(MOST_BUCKETS, last - first + 1) }, (_, nth) => first + nth);
    });
    return rows.flatMap((row) => columns.map((column) => column + row * 2 ** 20));
  }

  add(bounds: Bounds, item: Item): void {
    for (const key of this.keysOf(bounds, 0)) remember(this.buckets, key, () => []).push(item);
  }

  near(bounds: Bounds, margin = 0): Item[] {
    return [...new Set(this.keysOf(bounds, margin).flatMap((key) => this.buckets.get(key) ?? []))];
  }
}
