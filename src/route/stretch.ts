// An endless way is made of stretches from one joint to the next. A joint is a few columns, as many as a move can span,
// so each move lies within some stretch. Nothing is known of how the player enters one, so each place of its two joints
// counts as a start. If the player gets on to stand in the east joint from wherever that leads to stand, the same holds
// in the next stretch, and so for ever.

import { holdsAt, type Cells, type Player } from "./player.js";
import { explore, type Exploration } from "./search.js";

/** Columns from the start of one joint to that of the next. */
export const JOINT_SPACING = 64;

/** Its space runs from the first column of its west joint to the last of its east one. */
export interface Stretch extends Player {
  /** Its first column in the block. */
  readonly x: number;
  readonly jointWidth: number;
}

/** Where a player is held up. */
export interface DeadEnd {
  readonly place: number;
  /** The columns that lie beyond it, and a fraction for the places that lead only there. */
  readonly lack: number;
}

export function jointWidthOf({ space, moves }: Player): number {
  const spans = (moves?.list ?? []).map((conditions) => {
    const xs = conditions.map(({ x }) => x);
    return Math.max(0, ...xs) - Math.min(0, ...xs) + +(space.topology.name === "hex");
  });
  return Math.max(1, ...spans);
}

/** Out of those of its block. */
export function cellsOfStretch({ x, space }: Stretch, cells: Cells): Int32Array {
  const own = new Int32Array(space.width * space.height * space.depth);
  const blockWidth = cells.length / (space.height * space.depth);
  for (let line = 0, at = 0; at < own.length; line++)
    for (let column = 0; column < space.width; column++) own[at++] = cells[x + column + blockWidth * line];
  return own;
}

const fitsAt = ({ space, body, free }: Player, cells: Cells, place: number): boolean =>
  body.every(({ x, y, z }) => holdsAt(space, cells, place, { x, y, z, tiles: free }));

export const standsAt = (player: Player, cells: Cells, place: number): boolean =>
  (!player.footing || holdsAt(player.space, cells, place, player.footing)) && fitsAt(player, cells, place);

/** The places of some columns. */
export function placesIn({ space }: Stretch, first: number, count: number): number[] {
  const places: number[] = [];
  for (let line = 0; line < space.height * space.depth; line++)
    for (let x = first; x < first + count; x++) places.push(x + space.width * line);
  return places;
}

/** The westernmost, if there is any. A first column in which nobody can stand is one too, since a game starts there. */
export function deadEndOf(
  stretch: Stretch,
  cells: Cells,
  onSearch?: (found: Exploration) => void,
): DeadEnd | undefined {
  const { jointWidth } = stretch;
  const { width, height } = stretch.space;
  const east = width - jointWidth;
  const stands = (place: number): boolean => standsAt(stretch, cells, place);
  if (!placesIn(stretch, 0, 1).some(stands)) return { place: width * (height >> 1), lack: width + 1 };

  const joints = [0, east].flatMap((first) => placesIn(stretch, first, jointWidth));
  const sources: number[][] = [];
  const found = explore(stretch, cells, {
    starts: joints.filter((place) => fitsAt(stretch, cells, place)),
    onMove: (from, to) => void (sources[to] ??= []).push(from),
  });
  onSearch?.(found);

  // From east to west, each place to stand claims all that leads to it. The last that is still unclaimed leads nowhere.
  const claimed = new Uint8Array(cells.length);
  let deadEnd: DeadEnd | undefined;
  for (const place of found.reached.filter(stands).sort((a, b) => (b % width) - (a % width) || a - b)) {
    if (claimed[place]) continue;
    const queue = [place];
    claimed[place] = 1;
    for (const to of queue) {
      for (const from of sources[to] ?? []) {
        if (!claimed[from]) queue.push(from);
        claimed[from] = 1;
      }
    }
    const beyond = east - (place % width);
    if (beyond > 0) deadEnd = { place, lack: Math.max(beyond, deadEnd?.lack ?? 0) + queue.length / (cells.length + 1) };
  }
  return deadEnd;
}
