import { badInput, checkBoolean, checkChoice } from "../../arguments.js";
import type { Orientations } from "../../topology/orientation.js";
import type { SymmetryLetter, TileOptions } from "./options.js";

export const ABSENT = -1;

/** The turned and flipped forms of a tile. */
export interface Forms {
  /** The orientation of each form. */
  readonly orientations: readonly number[];
  /** The form that the tile takes in each orientation, or ABSENT. */
  readonly formOf: readonly number[];
  /** It says nothing about turning, so it stays as it is while its rules turn with a neighbour that does. */
  readonly plain: boolean;
}

const LETTERS: readonly SymmetryLetter[] = ["X", "I", "L", "T", "\\", "F"];

/** The orientations in which a tile of this letter looks as it did. An L joins north and east. */
function likenesses(letter: SymmetryLetter, all: readonly number[], orientations: Orientations): readonly number[] {
  const half = orientations.turns / 2;
  const turned = (turn: number): number => orientations.of(turn, false);
  const mirrored = (turn: number): number => orientations.of(turn, true);
  return {
    X: all,
    I: [0, turned(half), mirrored(0), mirrored(half)],
    L: [0, mirrored(1)],
    T: [0, mirrored(0)],
    "\\": [0, turned(half), mirrored(1), mirrored(1 + half)],
    F: [0],
  }[letter];
}

export function formsOf(name: string, { rotate, flip, symmetry }: TileOptions, orientations: Orientations): Forms {
  if (rotate !== undefined) checkBoolean(rotate, `rotate of tile "${name}"`);
  if (flip !== undefined) checkBoolean(flip, `flip of tile "${name}"`);
  const lettered = symmetry !== undefined;
  if (lettered) checkChoice(symmetry, `the symmetry of tile "${name}"`, LETTERS);
  if (lettered && (rotate ?? flip) !== undefined) {
    badInput(`tile "${name}" has a symmetry letter, which already turns and flips it; leave out rotate and flip`);
  }
  if (orientations.count === 1 && (lettered || rotate || flip))
    badInput(`tile "${name}" cannot turn or flip on a graph`);
  if (orientations.turns === 6 && (symmetry === "L" || symmetry === "\\")) {
    badInput(`tile "${name}" has the symmetry "${symmetry}", but that of a hexagon is "X", "I", "T" or "F"`);
  }

  const all = Array.from({ length: orientations.count }, (_, orientation) => orientation);
  const alike = likenesses(symmetry ?? "F", all, orientations);
  const formOf = all.map(() => ABSENT);
  const kept: number[] = [];
  for (const orientation of all) {
    const allowed =
      lettered || ((rotate || !orientations.turn(orientation)) && (flip || !orientations.flipped(orientation)));
    if (!allowed || formOf[orientation] !== ABSENT) continue;
    for (const same of alike) formOf[orientations.compose(same, orientation)] = kept.length;
    kept.push(orientation);
  }
  return { orientations: kept, formOf, plain: (symmetry ?? rotate ?? flip) === undefined };
}
