import { badInput, checkChoice, checkInteger, show } from "../arguments.js";
import { NO, OPEN, YES } from "../kernel/board.js";
import { joinsOf, OUTER } from "../model/modules.js";
import { volume } from "../topology/geometry.js";
import { linksOf } from "../topology/links.js";
import { pointOfIndex, type Space } from "../topology/space.js";
import type { Side } from "../model/tiled/options.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import { withKind, type Kind } from "./bind.js";
import { showNames, type Names } from "./names.js";
import { Worklist } from "./worklist.js";

export interface MaxRunConstraint<Name extends string = string> {
  readonly kind: "maxRun";
  readonly names: Names<Name>;
  readonly length: number;
  readonly along?: readonly Side[];
}

export const MAX_RUN: Kind<MaxRunConstraint> = { name: "maxRun", bind: bindMaxRun, keys: "names length along" };

/** No straight line of these tiles is longer than this: in any direction or, with `along`, towards those sides. */
export const maxRun = /* @__PURE__ */ withKind(
  MAX_RUN,
  <const Name extends string>(
    names: Names<Name>,
    length: number,
    options?: { readonly along?: readonly Side[] },
  ): MaxRunConstraint<Name> => ({ kind: "maxRun", names, length, ...options }),
);

function bindMaxRun(constraint: MaxRunConstraint, { model, space, names }: Scope): BoundConstraint {
  const { sides, opposite, name } = space.topology;
  if (space.graph) badInput("a graph has no straight lines; use minDistance or custom");
  const tiles = names.flags(constraint.names, "maxRun");
  const length = checkInteger(constraint.length, "the length of maxRun", 1);
  const { along = name === "eight" ? sides.slice(0, 4) : sides } = constraint;
  if (!Array.isArray(along)) badInput(`along must be a list of sides, not ${show(along)}`);
  const given = along.map((side) => sides.indexOf(checkChoice(side, "a side of along", sides)));
  const lines = [...new Set(given.map((side) => Math.min(side, opposite[side])))];
  const modules = names.modules(constraint.names, "maxRun");
  const joins = modules.includes(1) ? joinsOf(model) : undefined;
  const widest = model.tiles.reduce(
    (most, { part }, tile) => (modules[tile] ? Math.max(most, part!.width, part!.depth, part!.height) : most),
    1,
  );
  // A line that closes on itself across a periodic map counts as endless.
  const longest = Math.min(length, volume(space));

  /** Gives a test of whether a tile at a place would make too long a run. It reports the places just past each run that would. */
  function measurer(
    space: Space,
    isSure: (place: number) => boolean,
    tileAt: (place: number) => number,
  ): (place: number, beyond?: Worklist) => boolean {
    const { first, moves, sides: linkSides } = linksOf(space);
    /** The place at which the latest run ended, or -1 at an edge. */
    let end = -1;
    function run(start: number, side: number): number {
      end = -1;
      for (let place = start, count = 0; count < longest; count++) {
        let link = first[place];
        while (linkSides[link] !== side) if (linkSides[link++] < 0) return count;
        place += moves[link];
        if (place === start) break;
        if (!isSure(place)) return ((end = place), count);
        // A step within a module adds nothing to the run.
        if (joins && modules[tileAt(place)] && joins[opposite[side]][tileAt(place)] !== OUTER) count--;
      }
      return length;
    }
    return (place, beyond) => {
      for (let line = 0; line < lines.length; line++) {
        const side = lines[line];
        const ahead = run(place, side);
        const pastAhead = end;
        const left = length - ahead - run(place, opposite[side]) - 1;
        const pastBehind = end;
        if (left < 0) return true;
        if (beyond && pastAhead >= 0 && run(pastAhead, side) >= left) beyond.add(pastAhead);
        if (beyond && pastBehind >= 0 && run(pastBehind, opposite[side]) >= left) beyond.add(pastBehind);
      }
      return false;
    };
  }

  return {
    describe: () => `maxRun(${showNames(constraint.names)}, ${length})`,
    reach: length * widest,
    staysInRow: lines.every((side) => space.topology.steps[0][side][1] === 0),
    follow(board) {
      const pending = new Worklist(volume(board.space));
      const states = new Uint8Array(volume(board.space)).fill(OPEN);
      const isTooLong = measurer(
        board.space,
        (place) => states[place] === YES,
        (place) => board.tileAt(place),
      );
      function changed(place: number): void {
        // Until its tile is known, a place may be the rest of a module or the start of the next.
        const state = board.stateOf(place, tiles) | (joins && board.tileAt(place) < 0 ? NO : 0);
        if (state & YES) pending.add(place);
        states[place] = state;
      }
      const holds = (place: number): boolean =>
        !(states[place] & YES) ||
        !isTooLong(place, states[place] === YES ? pending : undefined) ||
        board.settle(place, tiles, false);
      return { changed, watches: joins ? undefined : [tiles], review: () => pending.drain(holds) };
    },
    check({ cells }, report): void {
      const isTooLong = measurer(
        space,
        (place) => tiles[cells[place]] > 0,
        (place) => cells[place],
      );
      cells.forEach((tile, place) => tiles[tile] && isTooLong(place) && report(pointOfIndex(space, place)));
    },
  };
}
