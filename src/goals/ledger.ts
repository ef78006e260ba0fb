// How far each share is from its fraction. It is kept row by row, so that a band makes up for the rows before it.

import { eachLine, isInside, overlap, volume, type Box, type Point } from "../topology/geometry.js";
import { toleranceOf } from "./correction.js";
import type { MapView } from "./goal.js";

/** One share in all the searches of a map. */
export interface Account {
  readonly tiles: Uint8Array;
  readonly others: Uint8Array;
  readonly fraction: number;
  readonly box: Box;
  /** For each row of the map, as last seen: by how many places it has too many of the tiles. */
  readonly surplusOfRows: Float64Array;
  /** A band must know how much of the share falls to its rows. */
  fractionOfRow(y: number): number;
  /** The tiles go where this is highest. It is NaN where a sketch has the say. */
  levelAt(at: Required<Point>): number;
}

export class Ledger {
  /** For each share: the places that may change. Masked ones are no part of the map. */
  readonly changeable: readonly number[];
  surpluses: readonly number[];
  private readonly isWhole: boolean;

  constructor(
    private readonly map: MapView,
    private readonly accounts: readonly Account[],
  ) {
    this.isWhole = map.box.height === map.space.height;
    this.changeable = accounts.map((account) => this.count(account));
    this.surpluses = accounts.map(({ surplusOfRows }) => surplusOfRows.reduce((sum, each) => sum + each, 0));
  }

  placeAt({ x, y, z }: Required<Point>): number {
    const rows = this.map.box;
    return x + rows.width * (y - rows.y + rows.height * z);
  }

  tileAt(at: Required<Point>): number {
    return this.map.cells[this.placeAt(at)];
  }

  private count({ tiles, box, fraction, surplusOfRows, fractionOfRow }: Account): number {
    const { cells } = this.map;
    const part = overlap(box, this.map.box);
    if (!part) return 0;
    surplusOfRows.fill(0, part.y, part.y + part.height);
    let places = 0;
    eachLine(part, (y, z) => {
      let [found, counted] = [0, 0];
      for (let at = this.placeAt({ x: part.x, y, z }), end = at + part.width; at < end; at++) {
        found += tiles[cells[at]];
        counted += +(cells[at] < tiles.length - 1);
      }
      places += counted;
      surplusOfRows[y] += found - counted * (this.isWhole ? fraction : fractionOfRow(y));
    });
    return places;
  }

  /** By how much of its area each share is missed beyond its tolerance. Half a place cannot be helped. */
  excesses(surpluses = this.surpluses): number[] {
    return this.accounts.map(({ box, fraction }, at) => {
      const area = this.isWhole ? this.changeable[at] || 1 : volume(box);
      return Math.max(0, (Math.abs(surpluses[at]) - 0.5) / area - toleranceOf(fraction));
    });
  }

  /** Visits each share whose area holds a place, with the place's row. */
  private eachAt(place: number, visit: (account: Account, index: number, y: number) => void): void {
    const { y: top, width, height } = this.map.box;
    const line = Math.floor(place / width);
    const y = top + (line % height);
    this.accounts.forEach((account, index) => {
      if (isInside(account.box, place - line * width, y, Math.floor(line / height))) visit(account, index, y);
    });
  }

  /** With the refill that is being judged. */
  get judgedSurpluses(): readonly number[] {
    const surpluses = [...this.surpluses];
    for (const { place, before, after } of this.map.changes)
      this.eachAt(place, ({ tiles }, index) => (surpluses[index] += tiles[after] - tiles[before]));
    return surpluses;
  }

  keep(): void {
    this.surpluses = this.judgedSurpluses;
    for (const { place, before, after } of this.map.changes)
      this.eachAt(place, ({ tiles, surplusOfRows }, _, y) => (surplusOfRows[y] += tiles[after] - tiles[before]));
  }
}
