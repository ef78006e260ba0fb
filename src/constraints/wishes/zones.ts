// Which group of tiles each place wishes for. Sketches come first, the later over the earlier. Each share then splits
// the groups that it can: its tiles go where its field is above a cut, and all others where it is below.

import { FREE, sharesOf, type BoundConstraint, type Scope, type Share, type Sketch } from "../constraint.js";
import { countOf, range, type Places } from "../fields/places.js";
import type { TileFlags } from "../names.js";
import { tileIn } from "../pieces.js";
import { UNPAINTED } from "../../model/learned/palette.js";
import { boxOfSize, volume, type Box, type Point } from "../../topology/geometry.js";
import type { Groups } from "./groups.js";

/** Along each axis, for finding a cut. The most is good to half a percent of an endless map. */
const LEAST_SAMPLES = 32;
const MOST_SAMPLES = 128;
const MOST_SAMPLED_LAYERS = 8;
const CELLS_PER_SAMPLE = 4;
/** A limit on less than this part of the map is left to the goal. */
const LEAST_LIMITED = 0.002;
/** In place of a group. */
const MASKED = -1;

/** So many positions, spread evenly. */
export const spread = (start: number, length: number, count: number): number[] =>
  range(0, count).map((index) => start + Math.floor(((index + 0.5) * length) / count));

const indexesWithin = (positions: readonly number[], start: number, length: number): number[] =>
  range(0, positions.length).filter((index) => positions[index] >= start && positions[index] - start < length);

/** The places that lie in a box. Among all the places, each is at one of `lines` plus one of `xs`. */
function partIn(places: Places, box: Box | undefined): { part: Places; lines: Int32Array; xs: Int32Array } {
  const { xs, ys, zs } = places;
  const [columns, rows, layers] = box
    ? [indexesWithin(xs, box.x, box.width), indexesWithin(ys, box.y, box.height), indexesWithin(zs, box.z, box.depth)]
    : [xs, ys, zs].map((all) => range(0, all.length));
  return {
    part: { xs: columns.map((at) => xs[at]), ys: rows.map((at) => ys[at]), zs: layers.map((at) => zs[at]) },
    lines: new Int32Array(rows.length * layers.length).map(
      (_, line) => xs.length * (layers[line % layers.length] + zs.length * rows[Math.floor(line / layers.length)]),
    ),
    xs: new Int32Array(columns),
  };
}

export class Zones {
  readonly shares: readonly Share[];
  readonly sketches: readonly Sketch[];
  /** The fractions that are wished for. The rules make others of them. */
  asked: readonly number[] = [];
  private cuts: number[] = [];
  /** For each share, by twice the number of a group, plus 1 above the cut: what that becomes. */
  private readonly splits: number[][];

  constructor(
    readonly scope: Scope,
    private readonly constraints: readonly BoundConstraint[],
    readonly groups: Groups,
  ) {
    this.shares = sharesOf(constraints);
    this.sketches = constraints.flatMap(({ sketch }) => sketch ?? []);
    this.splits = this.shares.map(() => []);
    this.ask(this.shares.map(({ fraction }) => fraction));
  }

  /** The box that stands for a share's area. In an endless map it spans many patches. */
  areaOf({ box, size }: Share): Box {
    const side = MOST_SAMPLES * (2 * Math.ceil(size) + 1);
    const { isStrip, space } = this.scope;
    const plane = { x: -side / 2, y: -side / 2, z: 0, width: side, height: side, depth: space.depth };
    return box ?? (isStrip ? { ...plane, y: 0, width: MOST_SAMPLES * side, height: space.height } : plane);
  }

  private samplesOf(share: Share): Places {
    const { x, y, z, width, height, depth } = this.areaOf(share);
    const samples = (start: number, length: number, across: number): number[] => {
      const most = (MOST_SAMPLES * MOST_SAMPLES) / Math.min(across, MOST_SAMPLES);
      const wanted = Math.max(LEAST_SAMPLES, Math.min(most, Math.ceil(length / CELLS_PER_SAMPLE)));
      return spread(start, length, Math.min(length, wanted));
    };
    const zs = spread(z, depth, Math.min(depth, MOST_SAMPLED_LAYERS));
    return { xs: samples(x, width, height), ys: samples(y, height, width), zs };
  }

  /** Sets the cuts at which each share is wished for on so much of its area. */
  ask(fractions: readonly number[]): void {
    this.cuts = [];
    this.asked = fractions;
    this.shares.forEach((share, index) => this.cuts.push(this.cutFor(index, fractions[index], this.samplesOf(share))));
  }

  /** For rows spread evenly over the area of a share: the fraction that it would have if every wish came true. */
  profileOf(index: number): number[] {
    const { asked } = this;
    const places = this.samplesOf(this.shares[index]);
    this.ask(this.shares.map(({ fraction }) => fraction));
    const groups = this.groupsAt(places);
    this.limit(places, groups);
    this.ask(asked);
    const length = groups.length / places.ys.length;
    return places.ys.map((_, row) => {
      const counted = groups.subarray(row * length, (row + 1) * length).filter((group) => group !== MASKED);
      return counted.filter((group) => this.isAllOf(index, group)).length / (counted.length || 1);
    });
  }

  private split(index: number, group: number, above: number): number {
    const { groups } = this;
    const { tiles, ground } = this.shares[index];
    return (this.splits[index][2 * group + above] ??= groups.narrowed(
      groups.narrowed(group, (tile) => tiles[tile] === above),
      (tile) => !above || ground[tile],
    ));
  }

  /** Whether a group holds nothing but the tiles of a share. */
  isAllOf(index: number, group: number): boolean {
    return this.split(index, group, 0) === group && this.shares[index].tiles[this.groups.tilesOf(group)[0]] > 0;
  }

  private cutFor(index: number, fraction: number, places: Places): number {
    if (fraction % 1 === 0) return fraction ? -Infinity : Infinity;
    const groups = this.groupsAt(places);
    if (!this.scope.origin) this.limit(places, groups);
    const levels = this.shares[index].levels(places);
    let [wanted, free] = [Math.round(fraction * groups.filter((group) => group !== MASKED).length), 0];
    for (let at = 0; at < groups.length; at++) {
      if (groups[at] === MASKED) continue;
      if (this.split(index, groups[at], 1) !== groups[at]) levels[free++] = levels[at];
      else if (this.isAllOf(index, groups[at])) wanted--;
    }
    if (wanted <= 0 || wanted >= free) return wanted <= 0 ? Infinity : -Infinity;
    return levels.subarray(0, free).sort()[free - wanted];
  }

  /** Brings groups within what pieces and limits on large areas leave, so that a cut counts only cells that it can decide. */
  private limit(places: Places, groups: Int32Array): void {
    const { space, names } = this.scope;
    function change(box: Box, becomes: (group: number, x: number, y: number, z: number) => number): void {
      if (volume(box) < LEAST_LIMITED * volume(space)) return;
      const { part, lines, xs } = partIn(places, box);
      lines.forEach((start, line) => {
        const [y, z] = [part.ys[Math.floor(line / part.zs.length)], part.zs[line % part.zs.length]];
        xs.forEach(
          (x, at) =>
            groups[start + x] === MASKED || (groups[start + x] = becomes(groups[start + x], part.xs[at], y, z)),
        );
      });
    }
    const allow = (box: Box, tiles: TileFlags): void => {
      const known: number[] = [];
      const within = (group: number): number =>
        this.groups.narrowed(
          this.groups.tilesOf(group).some((tile) => tiles[tile]) ? group : this.groups.anything,
          (tile) => tiles[tile],
        );
      change(box, (group) => (known[group] ??= within(group)));
    };
    for (const { paint } of this.constraints) paint?.({ box: boxOfSize(space), allow });
    for (const piece of this.constraints.flatMap((constraint) => constraint.piece ?? [])) {
      change(piece.box, (group, x, y, z) => {
        const tile = tileIn(piece, x, y, z);
        return tile === FREE ? group : tile === names.blank ? MASKED : tile;
      });
    }
  }

  /** How soon a share takes a place, or NaN where a sketch leaves it no choice. */
  claimOn(index: number, { x, y, z }: Required<Point>): number {
    const place = { xs: [x], ys: [y], zs: [z] };
    const group = Int32Array.of(this.groups.anything);
    for (const sketch of this.sketches) this.draw(sketch, place, group);
    return this.split(index, group[0], 1) === group[0] ? NaN : this.shares[index].levels(place)[0];
  }

  /** Under the sketches, and the shares whose cuts are set. */
  groupsAt(places: Places): Int32Array {
    const groups = new Int32Array(countOf(places)).fill(this.groups.anything);
    for (const sketch of this.sketches) this.draw(sketch, places, groups);
    this.cuts.forEach((cut, index) => this.divide(index, cut, places, groups));
    return groups;
  }

  private draw({ box, words, stretched, wordsAt }: Sketch, places: Places, groups: Int32Array): void {
    const { part, lines, xs } = partIn(places, box);
    if (countOf(part) === 0) return;
    const found = wordsAt(part);
    const numbers = new Int32Array(words.length).fill(-1);
    const numberOf = (tiles: readonly number[]): number =>
      stretched ? this.groups.numberOf(tiles) : tiles.length === 1 ? tiles[0] : this.groups.numberOf(tiles, true);
    let at = 0;
    for (const start of lines) {
      for (let x = 0; x < xs.length; x++) {
        const word = found[at++];
        if (word === UNPAINTED || words[word].length === 0) continue;
        // A tile of an earlier map stays where it will do.
        if (groups[start + xs[x]] < this.groups.anything && words[word].includes(groups[start + xs[x]])) continue;
        groups[start + xs[x]] = numbers[word] < 0 ? (numbers[word] = numberOf(words[word])) : numbers[word];
      }
    }
  }

  private divide(index: number, cut: number, places: Places, groups: Int32Array): void {
    const share = this.shares[index];
    const { part, lines, xs } = partIn(places, share.box);
    if (countOf(part) === 0) return;
    const levels = share.levels(part);
    let [at, key, becomes] = [0, -1, 0];
    for (const start of lines) {
      for (let x = 0; x < xs.length; x++) {
        const next = 2 * groups[start + xs[x]] + +(levels[at++] >= cut);
        if (next !== key) becomes = this.split(index, (key = next) >> 1, next & 1);
        groups[start + xs[x]] = becomes;
      }
    }
  }
}
