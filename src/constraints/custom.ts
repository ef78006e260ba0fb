import { badInput, show } from "../arguments.js";
import { YES, type Board } from "../kernel/board.js";
import { remember } from "../remember.js";
import { volume, type Point } from "../topology/geometry.js";
import { moved, pointOfIndex } from "../topology/space.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import type { Draft, Of } from "./kinds.js";
import { BLANK, type Names, type TileFlags } from "./names.js";
import { Readers } from "./readers.js";
import { Worklist } from "./worklist.js";

/** A rule that looks at more places than this in one call is not run again for each, but only when the map is full. */
const MOST_WATCHED = 64;

export function bindCustom({ name, rule }: Of<"custom">, { space, names }: Scope): BoundConstraint {
  if (typeof name !== "string" || typeof rule !== "function") {
    badInput(`custom needs a name and a function, not ${show(name)} and ${show(rule)}`);
  }
  const { width, height, depth, wrap } = space;
  const user = `custom("${name}")`;

  /** -1 off the map. */
  function placeOf({ x, y, z = 0 }: Point): number {
    if (!Number.isInteger(x + y + z)) badInput(`${user} names the place ${x},${y},${z}, which is not in whole numbers`);
    x = moved(x, width, wrap.x);
    y = moved(y, height, wrap.y);
    z = moved(z, depth, wrap.z);
    return (x | y | z) < 0 ? -1 : x + width * (y + height * z);
  }

  // The board caches by the identity of flags, so equal lists must give the same ones.
  const known = new Map<string, TileFlags>();
  function flagsOf(given: Names): TileFlags {
    const key = Array.isArray(given) ? JSON.stringify(given) : `=${given as string}`;
    return remember(known, key, () => names.flags(given, user));
  }

  /** Gives a test of the rule at a place. It lists in `seen` the places that the rule looks at or limits. */
  function tester(
    board: Pick<Board, "tileAt" | "stateOf" | "settle">,
    seen: number[] = [],
  ): (place: number) => boolean {
    let broken = false;
    function see(at: Point): number {
      const place = placeOf(at);
      if (place >= 0 && seen.length <= MOST_WATCHED) seen.push(place);
      return place;
    }
    function limit(given: Names, at: Point, keep: boolean): void {
      const place = see(at);
      if (place >= 0 && !board.settle(place, flagsOf(given), keep) && board.tileAt(place) !== names.blank)
        broken = true;
    }
    const draft: Draft = {
      get(x, y, z) {
        const place = see({ x, y, z });
        const tile = place < 0 ? -1 : board.tileAt(place);
        return tile < 0 ? undefined : (names.tiles[tile] ?? BLANK);
      },
      may: (given, at) => see(at) >= 0 && (board.stateOf(placeOf(at), flagsOf(given)) & YES) > 0,
      only: (given, at) => limit(given, at, true),
      ban: (given, at) => limit(given, at, false),
    };
    return (place) => {
      broken = false;
      seen.length = 0;
      return rule(draft, pointOfIndex(space, place)) !== false && !broken;
    };
  }

  return {
    describe: () => user,
    follow(board) {
      const seen: number[] = [];
      const test = tester(board, seen);
      const readers = new Readers(volume(space));
      const pending = new Worklist(volume(space));
      const farSighted = new Worklist(volume(space));
      const isDecided = new Uint8Array(volume(space));
      let undecided = isDecided.length;
      let changedSinceFull = false;
      const runAgain = (place: number): void => pending.add(place);
      function holds(place: number): boolean {
        const result = test(place);
        if (seen.length > MOST_WATCHED) farSighted.add(place);
        else for (const other of seen) if (other !== place) readers.add(other, place);
        return result;
      }
      return {
        changed(place): void {
          pending.add(place);
          readers.each(place, runAgain);
          undecided += isDecided[place] - (isDecided[place] = +(board.tileAt(place) >= 0));
          changedSinceFull = true;
        },
        review(): number {
          if (undecided === 0 && changedSinceFull) while (farSighted.size > 0) pending.add(farSighted.pop());
          changedSinceFull = false;
          return pending.drain(holds);
        },
      };
    },
    check({ cells }, report): void {
      const holds = tester({
        tileAt: (place) => cells[place],
        stateOf: (place, tiles) => tiles[cells[place]],
        settle: (place, tiles, keep) => tiles[cells[place]] === +keep,
      });
      cells.forEach((_, place) => holds(place) || report(pointOfIndex(space, place)));
    },
  };
}
