import { badInput, show } from "../arguments.js";
import { YES, type Board } from "../kernel/board.js";
import { remember } from "../remember.js";
import { volume, type Point } from "../topology/geometry.js";
import { moved, pointOfIndex } from "../topology/space.js";
import type { Tile } from "../model/model.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import { withKind, type Kind } from "./bind.js";
import { BLANK, type Names, type TileFlags } from "./names.js";
import { Recalls } from "./recalls.js";

/** A map as far as it is known. A place off the map has no tiles, and limits on it are ignored. */
export interface Draft<Name extends string = string> {
  /** The tile of a place, once it is decided. */
  get(x: number, y: number, z?: number): Tile<Name> | undefined;
  /** Whether a place holds one of these tiles, or still may. */
  may(names: Names<Name>, at: Point): boolean;
  only(names: Names<Name>, at: Point): void;
  ban(names: Names<Name>, at: Point): void;
}

/** Called for each place, and again when that or one that it looked at has changed. It may limit any place, and returns false if the rule is broken. */
export type CustomRule<Name extends string = string> = (draft: Draft<Name>, at: Point) => boolean | void;

export interface CustomConstraint<Name extends string = string> {
  readonly kind: "custom";
  readonly name: string;
  rule(draft: Draft<Name>, at: Point): boolean | void;
}

export const CUSTOM: Kind<CustomConstraint> = {
  name: "custom",
  bind: bindCustom,
  keys: "name rule",
  whyGlobal: "may look anywhere",
};

/** A rule of your own. Messages call it by `name`. */
export const custom = /* @__PURE__ */ withKind(
  CUSTOM,
  <Name extends string = string>(name: string, rule: CustomRule<Name>): CustomConstraint<Name> => ({
    kind: "custom",
    name,
    rule,
  }),
);

function bindCustom({ name, rule }: CustomConstraint, { space, names }: Scope): BoundConstraint {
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

  /** Gives a test of the rule at a place. It reports the places that the rule looks at or limits. */
  function tester(
    board: Pick<Board, "tileAt" | "stateOf" | "settle">,
    onSeen?: (place: number) => void,
  ): (place: number) => boolean {
    let broken = false;
    function see(at: Point): number {
      const place = placeOf(at);
      if (place >= 0) onSeen?.(place);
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
      return rule(draft, pointOfIndex(space, place)) !== false && !broken;
    };
  }

  return {
    describe: () => user,
    follow(board) {
      const recalls = new Recalls(volume(space), (place) => board.tileAt(place));
      const test = tester(board, (place) => recalls.see(place));
      return { changed: (place) => recalls.changed(place), review: () => recalls.review(test) };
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
