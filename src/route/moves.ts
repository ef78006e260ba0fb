import { checkInteger, checkKeys } from "../arguments.js";

/** `[dx, dy]` or `[dx, dy, dz]`, from the cell where a move starts. */
export type Offset = readonly number[];

/** One thing that a player can do. */
export interface Move<Name extends string = string> {
  /** Each of these cells must be free and on the map. The player ends on the last. */
  readonly steps: readonly Offset[];
  /** The cell below the start must be solid. */
  readonly standing?: boolean;
  /** One of these tiles must lie at the start, or at the offset `at`. */
  readonly needs?: { readonly tiles: Name | readonly Name[]; readonly at?: Offset };
}

export interface JumpOptions<Name extends string = string> {
  /** The highest ledge that a jump gets onto, in cells. */
  readonly height: number;
  /** The widest gap that a jump clears on level ground, in cells. */
  readonly length: number;
  /** Tiles that the player can climb, step off to either side, and walk over the top of. */
  readonly ladders?: Name | readonly Name[];
}

/** The number of moves grows with the product of height and length. */
const LONGEST_JUMP = 16;

/** The moves of a player seen from the side, who walks, jumps up and then across, and falls straight down. */
export function platformer<const Name extends string = never>(jump: JumpOptions<Name>): Move<Name>[] {
  checkKeys(jump, "the jump", ["height", "length", "ladders"]);
  const height = checkInteger(jump.height, "height", 1, LONGEST_JUMP);
  const length = checkInteger(jump.length, "length", 0, LONGEST_JUMP);
  const moves: Move<Name>[] = [{ steps: [[0, 1]] }];
  for (const side of [1, -1]) {
    for (let up = 0; up <= height; up++) {
      const steps = Array.from({ length: up }, (_, y) => [0, -1 - y]);
      // The higher a jump lands, the less far it gets. One of no height is a step.
      const gap = up && length - Math.ceil((length * (up - 1)) / height);
      for (let x = 1; x <= gap + 1; x++) {
        steps.push([side * x, 0 - up]);
        moves.push({ steps: [...steps], standing: true });
      }
    }
  }
  const { ladders: tiles } = jump;
  if (tiles === undefined) return moves;
  const climb = (dx: number, dy: number, below: number): Move<Name> => ({
    steps: [[dx, dy]],
    needs: { tiles, at: [0, below] },
  });
  return [...moves, climb(0, -1, 0), climb(1, 0, 0), climb(-1, 0, 0), climb(1, 0, 1), climb(-1, 0, 1)];
}
