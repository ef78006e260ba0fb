// Constraints that keep tiles apart.

import { badInput, checkChoice, checkInteger, show } from "../arguments.js";
import { OPEN, YES } from "../kernel/board.js";
import { createCells } from "../model/map.js";
import type { Tile } from "../model/model.js";
import { joinsOf, OUTER } from "../model/modules.js";
import { boxOfSize, modulo, showPoint, volume, type Point } from "../topology/geometry.js";
import { linksOf } from "../topology/links.js";
import { pointOfIndex, type Space } from "../topology/space.js";
import { isInside } from "./areas.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import type { Of } from "./kinds.js";
import { showNames } from "./names.js";
import { Worklist } from "./worklist.js";

/** The bit of a place's state that says that it may hold another tile. */
const MAY_NOT = 2;

/** Gives a function that lists the other places within `radius` steps of one. A list lasts until the next call. */
function surroundings(space: Space, radius: number): (centre: number) => Int32Array {
  const { first, moves, sides } = linksOf(space);
  const queue = new Int32Array(volume(space));
  const visits = new Int32Array(queue.length);
  let visit = 0;
  return (centre) => {
    visits[(queue[0] = centre)] = ++visit;
    let size = 1;
    for (let steps = 0, at = 0; steps < radius && at < size; steps++) {
      for (const ringEnd = size; at < ringEnd; at++) {
        for (let link = first[queue[at]]; sides[link] >= 0; link++) {
          const next = queue[at] + moves[link];
          if (visits[next] !== visit) visits[(queue[size++] = next)] = visit;
        }
      }
    }
    return queue.subarray(1, size);
  };
}

/** Leaves out the places that the module of a tile at `centre` covers. */
function beyondModule(near: Int32Array, space: Space, centre: number, tile: Tile | undefined): Int32Array {
  const part = tile?.part;
  if (!part) return near;
  const from = pointOfIndex(space, centre);
  return near.filter((place) => {
    const to = pointOfIndex(space, place);
    const along = (axis: keyof Point, length: number): number => {
      const offset = (to[axis] ?? 0) - (from[axis] ?? 0) + part[axis];
      return space.wrap[axis] ? modulo(offset, length) : offset;
    };
    return !isInside(boxOfSize(part), along("x", space.width), along("y", space.height), along("z", space.depth));
  });
}

export function bindMinDistance(constraint: Of<"minDistance">, { space, names }: Scope): BoundConstraint {
  const { from } = constraint;
  const distance = checkInteger(constraint.distance, "the distance of minDistance", 1);
  const groups = [constraint.names, ...(from === undefined ? [] : [from])].map((each) =>
    names.flags(each, "minDistance"),
  );
  const last = groups.length - 1;
  const hasParts = names.tiles.some(({ part }, tile) => part && groups[0][tile] | groups[last][tile]);
  return {
    describe: () =>
      `minDistance(${showNames(constraint.names)}, ${distance}${last ? ` from ${showNames(from!)}` : ""})`,
    reach: distance - 1,
    follow(board) {
      const { space } = board;
      const around = surroundings(space, distance - 1);
      const pending = new Worklist(volume(space));
      // For each group and place, how many sure tiles are too near for that group to lie there.
      const shadows = groups.map(() => new Int32Array(volume(space)));
      // 0 unless a place is sure to be of the group. With modules its tile must be known too, and then it is that plus 1.
      const sure = groups.map(() => createCells(hasParts ? Infinity : 2, volume(space)));
      function cast(place: number, group: number, change: number): void {
        if (sure[group][place] === 0) return;
        const near = beyondModule(
          around(place),
          space,
          place,
          hasParts ? names.tiles[sure[group][place] - 1] : undefined,
        );
        const shadow = shadows[last - group];
        for (let at = 0; at < near.length; at++) if ((shadow[near[at]] += change) === 1) pending.add(near[at]);
      }
      function changed(place: number): void {
        for (let group = 0; group <= last; group++) {
          if (shadows[group][place] > 0) pending.add(place);
          const now = board.stateOf(place, groups[group]) !== YES ? 0 : hasParts ? board.tileAt(place) + 1 : 1;
          if (now === sure[group][place]) continue;
          cast(place, group, -1);
          sure[group][place] = now;
          cast(place, group, 1);
        }
      }
      const clears = (place: number, group: number): boolean =>
        shadows[group][place] === 0 || board.settle(place, groups[group], false);
      const holds = (place: number): boolean => clears(place, 0) && (last === 0 || clears(place, 1));
      return { changed, watches: hasParts ? undefined : groups, review: () => pending.drain(holds) };
    },
    check({ cells }, report): void {
      const around = surroundings(space, distance - 1);
      cells.forEach((tile, place) => {
        const other = groups[0][tile]
          ? beyondModule(around(place), space, place, names.tiles[tile]).find((near) => groups[last][cells[near]] > 0)
          : undefined;
        if (other !== undefined)
          report(pointOfIndex(space, place), `${showPoint(pointOfIndex(space, other))} is too near`);
      });
    },
  };
}

export function bindMaxRun(constraint: Of<"maxRun">, { model, space, names }: Scope): BoundConstraint {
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

  /** Gives a test of whether a tile at a place would make too long a run. It reports the places just past each run. */
  function measurer(
    space: Space,
    isSure: (place: number) => boolean,
    tileAt: (place: number) => number,
  ): (place: number, beyond?: Worklist) => boolean {
    const { first, moves, sides: linkSides } = linksOf(space);
    function run(start: number, side: number, beyond: Worklist | undefined): number {
      for (let place = start, count = 0; count < longest; count++) {
        let link = first[place];
        while (linkSides[link] !== side) if (linkSides[link++] < 0) return count;
        place += moves[link];
        if (place === start) break;
        if (!isSure(place)) return (beyond?.add(place), count);
        // A step within a module adds nothing to the run.
        if (joins && modules[tileAt(place)] && joins[opposite[side]][tileAt(place)] !== OUTER) count--;
      }
      return length;
    }
    return (place, beyond) => {
      for (const side of lines)
        if (run(place, side, beyond) + run(place, opposite[side], beyond) >= length) return true;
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
        const state = board.stateOf(place, tiles) | (joins && board.tileAt(place) < 0 ? MAY_NOT : 0);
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
