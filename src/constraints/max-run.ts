import { badInput, checkChoice, checkInteger, show } from "../arguments.js";
import type { Cells } from "../model/map.js";
import { joinsOf, OUTER } from "../model/modules.js";
import { linksOf, placeBeside } from "../topology/links.js";
import { pointOfIndex } from "../topology/space.js";
import type { Side } from "../model/tiled/options.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import { withKind, type Kind } from "./bind.js";
import { showNames, type Names } from "./names.js";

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
  const widest = model.tiles.reduce(
    (most, { part }, tile) => (modules[tile] ? Math.max(most, part!.width, part!.depth, part!.height) : most),
    1,
  );

  /** How many of the tiles follow a place. A line that closes on itself across a periodic map counts as endless. */
  function runFrom(cells: Cells, start: number, side: number): number {
    const links = linksOf(space);
    for (let place = start, count = 0; count < length;) {
      place = placeBeside(links, place, side);
      if (place < 0) return count;
      if (place === start) break;
      const tile = cells[place];
      if (!tiles[tile]) return count;
      // A step within a module adds nothing to the run.
      if (!modules[tile] || joinsOf(model)[opposite[side]][tile] === OUTER) count++;
    }
    return length;
  }

  return {
    describe: () => `maxRun(${showNames(constraint.names)}, ${length})`,
    reach: length * widest,
    staysInRow: lines.every((side) => space.topology.steps[0][side][1] === 0),
    follow: (board) => board.limitRuns(tiles, length, lines, modules.includes(1) ? modules : undefined),
    check({ cells }, report): void {
      const isTooLong = (place: number): boolean =>
        lines.some((side) => runFrom(cells, place, side) + runFrom(cells, place, opposite[side]) >= length);
      cells.forEach((tile, place) => tiles[tile] && isTooLong(place) && report(pointOfIndex(space, place)));
    },
  };
}
