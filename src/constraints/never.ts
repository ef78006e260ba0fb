import { badInput, tooLarge } from "../arguments.js";
import { NO, YES, type Board } from "../kernel/board.js";
import { Palette, UNPAINTED } from "../model/learned/palette.js";
import { readSample, type Sample } from "../model/learned/sample.js";
import type { Cells } from "../model/map.js";
import type { Tile } from "../model/model.js";
import { boxOfSize, NO_WRAPPING, showSize, volume, type Size } from "../topology/geometry.js";
import { moved, pointOfIndex, type Space } from "../topology/space.js";
import { withKind, type Kind } from "./bind.js";
import type { BoundConstraint, Follower, Scope } from "./constraint.js";
import type { TileFlags } from "./names.js";
import { formIn, isClear } from "./sketch-words.js";
import { Worklist } from "./worklist.js";

export interface NeverConstraint {
  readonly kind: "never";
  readonly piece: Sample;
}

export const NEVER: Kind<NeverConstraint> = { name: "never", bind: bindNever, keys: "piece" };

/** This small sample occurs nowhere in the map. Its cells are names or tags, and "" matches any. */
export const never = /* @__PURE__ */ withKind(NEVER, (piece: Sample): NeverConstraint => ({ kind: "never", piece }));

/** Each cell of the map costs as many steps as the piece has cells. */
const MAX_NAMED_CELLS = 1024;

/** A cell of the piece that names tiles, from the first such cell. On hexagons, x runs along a slanted axis. */
interface Spot {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly word: number;
}

/** The piece without the cells that match anything. An occurrence is known by its anchor, the place of its first spot. */
interface Figure {
  readonly size: Size;
  readonly words: readonly TileFlags[];
  readonly spots: readonly Spot[];
  /** Of the least box around the spots. */
  readonly extent: Size;
}

const slantOf = ({ topology }: Space, y: number): number => (topology.name === "hex" ? y >> 1 : 0);

function readFigure(piece: Sample, { space, names }: Scope): Figure {
  const palette = new Palette();
  const grid = readSample(piece, "the piece of never", palette);
  if (grid.depth > 1 && space.topology.name !== "cube")
    badInput(`the piece of never is ${showSize(grid)}, but the model is flat`);
  const hasForms = formIn(piece) !== undefined;
  function flagsOf(word: Tile): TileFlags | undefined {
    const form = hasForms ? names.find(word) : undefined;
    if (form !== undefined) return names.single(form);
    return isClear(word.name) && !names.has(word.name) ? undefined : names.flags(word.name, "never");
  }
  const flags = palette.tiles.map(flagsOf);
  const words = flags.filter((tiles) => tiles !== undefined);
  const named = [...grid.cells.keys()].filter((at) => grid.cells[at] !== UNPAINTED && flags[grid.cells[at]]);
  if (named.length === 0) badInput('the piece of never names no tile; it has only "", which matches any');
  if (named.length > MAX_NAMED_CELLS)
    tooLarge(`the piece of never names ${named.length} cells, and the limit is ${MAX_NAMED_CELLS}`);
  const points = named.map((at) => ({ z: 0, ...pointOfIndex({ ...space, ...grid, topology: space.topology }, at) }));
  const [first] = points;
  const spots = points.map(({ x, y, z }, index) => ({
    x: x - slantOf(space, y) - first.x + slantOf(space, first.y),
    y: y - first.y,
    z: z - first.z,
    word: words.indexOf(flags[grid.cells[named[index]]]!),
  }));
  const [width, height, depth] = (["x", "y", "z"] as const)
    .map((axis) => points.map((point) => point[axis]))
    .map((values) => Math.max(...values) - Math.min(...values) + 1);
  return { size: grid, extent: { width, height, depth }, words, spots };
}

/** Leads from an anchor to its spots with a `sign` of 1, and back with -1. */
class Stencil {
  /** The places that `lay` has found, with -1 for those off the map. */
  readonly places: Int32Array;
  /** For a start far from the edges, in an even row and in an odd one: how much further on each place is. */
  private readonly moves: Int32Array[];
  private readonly margins: number[];

  constructor(
    private readonly space: Space,
    private readonly spots: readonly Spot[],
    private readonly sign: number,
  ) {
    const { width, height } = space;
    this.places = new Int32Array(spots.length);
    this.moves = [0, 1].map((row) =>
      Int32Array.from(spots, (spot) => this.across(spot, row) + sign * width * (spot.y + height * spot.z)),
    );
    const furthest = (step: (spot: Spot) => number): number => Math.max(...spots.map((spot) => Math.abs(step(spot))));
    const sideways = Math.max(...[0, 1].map((row) => furthest((spot) => this.across(spot, row))));
    this.margins = [sideways, furthest(({ y }) => y), furthest(({ z }) => z)];
  }

  private across({ x, y }: Spot, row: number): number {
    return this.sign * x + slantOf(this.space, row + this.sign * y) - slantOf(this.space, row);
  }

  lay(start: number): Int32Array {
    const { places, margins, spots, sign } = this;
    const { width, height, depth, wrap } = this.space;
    const line = (start / width) | 0;
    const x = start - line * width;
    const z = line < height ? 0 : (line / height) | 0;
    const y = line - z * height;
    const isInner = Math.min(x, width - 1 - x) >= margins[0] && Math.min(y, height - 1 - y) >= margins[1];
    if (isInner && Math.min(z, depth - 1 - z) >= margins[2]) {
      for (let at = 0, moves = this.moves[y & 1]; at < places.length; at++) places[at] = start + moves[at];
      return places;
    }
    for (let at = 0; at < places.length; at++) {
      const toX = moved(x + this.across(spots[at], y), width, wrap.x);
      const toY = moved(y + sign * spots[at].y, height, wrap.y);
      const toZ = moved(z + sign * spots[at].z, depth, wrap.z);
      places[at] = (toX | toY | toZ) < 0 ? -1 : toX + width * (toY + height * toZ);
    }
    return places;
  }
}

/** Counts for each anchor the spots that are sure to match. Where only one is not, that one loses its tiles. */
function followFigure({ words, spots }: Figure, board: Board): Follower {
  const { space } = board;
  const matches = new Uint16Array(volume(space));
  const sure = words.map(() => new Uint8Array(matches.length));
  /** Flags the places that have had tiles taken out. Those may come back. */
  const limited = new Uint8Array(matches.length);
  const pending = new Worklist(matches.length);
  const toSpots = new Stencil(space, spots, 1);
  const spotsOf = (word: number): Spot[] => spots.filter((spot) => spot.word === word);
  const toAnchors = words.map((_, word) => new Stencil(space, spotsOf(word), -1));
  const allButOne = spots.length - 1;

  function changed(place: number): void {
    const tile = board.tileAt(place);
    for (let word = 0; word < words.length; word++) {
      const state = tile < 0 ? board.stateOf(place, words[word]) : words[word][tile] ? YES : NO;
      const change = +(state === YES) - sure[word][place];
      if (change === 0 && !(state & YES && limited[place])) continue;
      sure[word][place] += change;
      const anchors = toAnchors[word].lay(place);
      for (let at = 0; at < anchors.length; at++)
        if (anchors[at] >= 0 && (matches[anchors[at]] += change) >= allButOne) pending.add(anchors[at]);
    }
  }
  function holds(anchor: number): boolean {
    if (matches[anchor] !== allButOne) return matches[anchor] < allButOne;
    const places = toSpots.lay(anchor);
    let last = 0;
    while (places[last] >= 0 && sure[spots[last].word][places[last]]) last++;
    if (places[last] < 0) return true;
    limited[places[last]] = 1;
    return board.settle(places[last], words[spots[last].word], false);
  }
  /** The anchor may be a given cell, which no repair can change. Any spot may be, so each gets its turn. */
  let failures = 0;
  function review(): number {
    const anchor = pending.drain(holds);
    return anchor < 0 ? -1 : toSpots.lay(anchor)[failures++ % spots.length];
  }
  return { changed, watches: words, review };
}

/** Gives a function that visits the anchor of each occurrence. */
function searchFor({ words, spots }: Figure, space: Space): (cells: Cells, visit: (anchor: number) => void) => void {
  const toSpots = new Stencil(space, spots, 1);
  return (cells, visit) => {
    const isMatch = (place: number, at: number): boolean => place >= 0 && words[spots[at].word][cells[place]] > 0;
    for (let anchor = 0; anchor < cells.length; anchor++)
      if (isMatch(anchor, 0) && toSpots.lay(anchor).every(isMatch)) visit(anchor);
  };
}

/** Flags the patterns that do not show the figure. Undefined unless that keeps it out of the map, and nothing else. */
function patternsWithout(figure: Figure, { model, space }: Scope): Uint8Array | undefined {
  const { window, patterns, weights, topology } = model;
  const fits = (axis: keyof Size): boolean => figure.extent[axis] <= window[axis] && window[axis] <= space[axis];
  if (!fits("width") || !fits("height") || !fits("depth")) return undefined;
  const search = searchFor(figure, { ...window, topology, wrap: NO_WRAPPING });
  const allowed = new Uint8Array(weights.length).fill(1);
  for (let pattern = 0, length = volume(window); pattern < allowed.length; pattern++)
    search(patterns.subarray(pattern * length, (pattern + 1) * length), () => (allowed[pattern] = 0));
  return allowed;
}

function bindNever({ piece }: NeverConstraint, scope: Scope): BoundConstraint {
  const { space } = scope;
  if (space.graph) badInput("a graph has no rows to lay the piece of never on; use minDistance or custom");
  const figure = readFigure(piece, scope);
  const { width, height } = figure.extent;
  const allowed = patternsWithout(figure, scope);
  return {
    describe: () => `never(${showSize(figure.size)})`,
    reach: Math.max(1, width - 1 + slantOf(space, 2), height - 1),
    staysInRow: height === 1,
    windows: allowed && [{ box: boxOfSize(space), allowed }],
    // Given tiles lie in no pattern.
    follow: (board) => (allowed && !board.hasGiven ? undefined : followFigure(figure, board)),
    check: ({ cells }, report) => searchFor(figure, space)(cells, (anchor) => report(pointOfIndex(space, anchor))),
  };
}
