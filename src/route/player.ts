// What a player can do from one place. Tiles are flags, and places are numbered as in a map's `cells`.

import { linksOf } from "../topology/links.js";
import { moved, type Space } from "../topology/space.js";

export interface Shift {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A move needs one of some tiles at an offset from its start. */
export interface Condition extends Shift {
  readonly tiles: Uint8Array;
}

/** Moves share their first conditions, so they are tested as a tree, which is listed root first. */
interface Branch extends Condition {
  readonly level: number;
  /** The index that follows all that hangs on it. */
  readonly end: number;
  /** The move that ends here, or -1. */
  readonly move: number;
}

export interface Moves {
  /** The last condition of each is where it ends. */
  readonly list: readonly (readonly Condition[])[];
  readonly tree: readonly Branch[];
}

export interface Player {
  readonly space: Space;
  /** The last flag is that of the blank tile, which can be neither entered nor stood on. */
  readonly free: Uint8Array;
  readonly solid: Uint8Array;
  /** Without them, the player walks. */
  readonly moves?: Moves;
  /** The cells that the player fills, from the one where it is. */
  readonly body: readonly Shift[];
  /** What it takes to stand. A player who has no move that asks for it stands anywhere. */
  readonly footing?: Condition;
}

export type Cells = ArrayLike<number>;

/** For each place, what it costs to pretend that it has another tile. 0 forbids that. */
export type Tolls = ArrayLike<number>;

export function movesOf(list: Moves["list"]): Moves {
  const tree: Branch[] = [];
  const kinds = [...new Set(list.flat().map(({ tiles }) => tiles))];
  function grow(moves: readonly number[], level: number): void {
    const groups = new Map<string, number[]>();
    for (const move of moves) {
      const { x, y, z, tiles } = list[move][level];
      const key = [x, y, z, kinds.indexOf(tiles)].join();
      if (!groups.get(key)?.push(move)) groups.set(key, [move]);
    }
    for (const group of groups.values()) {
      const { x, y, z, tiles } = list[group[0]][level];
      const move = group.find((each) => list[each].length === level + 1) ?? -1;
      const branch = { x, y, z, tiles, level, move, end: 0 };
      tree.push(branch);
      grow(
        group.filter((each) => list[each].length > level + 1),
        level + 1,
      );
      branch.end = tree.length;
    }
  }
  grow([...list.keys()], 0);
  return { list, tree };
}

/** -1 off the map. Offsets are those of an even row, so that a move has one shape all over a hex map. */
export function placeAt({ width, height, depth, wrap, topology }: Space, from: number, { x, y, z }: Shift): number {
  const line = (from / width) | 0;
  const row = depth > 1 ? line % height : line;
  const toX = moved(from - line * width + x + (topology.name === "hex" ? row & y & 1 : 0), width, wrap.x);
  const toY = moved(row + y, height, wrap.y);
  const toZ = moved((depth > 1 ? (line / height) | 0 : 0) + z, depth, wrap.z);
  return (toX | toY | toZ) < 0 ? -1 : toX + width * (toY + height * toZ);
}

export const holdsAt = (space: Space, cells: Cells, from: number, condition: Condition): boolean =>
  condition.tiles[cells[placeAt(space, from, condition)]] === 1;

/** Gives a function that visits the end of each move from a place. */
export function mover(
  { space, free, moves }: Player,
  tolls: Tolls | undefined,
  visit: (place: number, toll: number, move: number) => void,
): (from: number, cells: Cells) => void {
  const tollAt = (place: number, tiles: Uint8Array, cells: Cells): number =>
    place < 0 ? -1 : tiles[cells[place]] ? 0 : tolls?.[place] || -1;
  if (!moves) {
    const { first, sides, moves: steps } = linksOf(space);
    return (from, cells) => {
      for (let link = first[from]; sides[link] >= 0; link++) {
        const toll = tollAt(from + steps[link], free, cells);
        if (toll >= 0) visit(from + steps[link], toll, 0);
      }
    };
  }
  const { tree } = moves;
  const paid = new Int32Array(tree.length + 1);
  return (from, cells) => {
    for (let at = 0; at < tree.length;) {
      const branch = tree[at];
      const place = placeAt(space, from, branch);
      const toll = tollAt(place, branch.tiles, cells);
      at = toll < 0 ? branch.end : at + 1;
      if (toll < 0) continue;
      paid[branch.level + 1] = paid[branch.level] + toll;
      if (branch.move >= 0) visit(place, paid[branch.level + 1], branch.move);
    }
  };
}

/** The same player as one cell that steps to any free neighbour. What shuts this one out is a wall without a gap. */
export const walkerOf = ({ space, free, solid, body }: Player): Player => ({ space, free, solid, body: [body[0]] });

/** A copy of the cells in which some places are shut, as by a closed door. */
export function withClosed({ free }: Player, cells: Cells, places: Iterable<number>): Int32Array {
  const closed = new Int32Array(cells);
  for (const place of places) closed[place] = free.length - 1;
  return closed;
}
