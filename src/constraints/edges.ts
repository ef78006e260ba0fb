// What holds where a map ends, at an edge or a mask: the option `outside`, and that no module is cut.

import { badInput, checkKeys } from "../arguments.js";
import { endsOn, joinsOf, OUTER } from "../model/modules.js";
import { allowedBeside } from "../model/rules.js";
import { boxOfSize, eachLine, volume, type Box, type Point } from "../topology/geometry.js";
import { eachNeighbour, moved, pointOfIndex } from "../topology/space.js";
import { eachPlace, indexIn } from "./areas.js";
import { FREE, type BoundConstraint, type Canvas, type Scope } from "./constraint.js";
import type { Names, TileFlags } from "./names.js";

/** "sides" stands for a mask, and for the compass edges that are not named. */
const EDGES = ["sides", "west", "east", "north", "south", "down", "up"] as const;
type Edge = (typeof EDGES)[number];

/** The tiles that lie around a map, or those beyond each edge. `sides` is for all but `up` and `down`, and for a mask. */
export type Outside<Name extends string = string> = Names<Name> | { readonly [edge in Edge]?: Names<Name> };

/** For an edge, the tiles that may face it with each of their sides. Nothing if any may. */
type Limits = (edge: Edge) => readonly TileFlags[] | undefined;

function limitEnds(
  description: string,
  { space }: Scope,
  others: readonly BoundConstraint[],
  limitsOf: Limits,
): BoundConstraint {
  const { width, height, depth, wrap, topology } = space;
  const masks = others.filter(({ masks }) => masks).map(({ piece }) => piece!.tiles);
  const isMasked = (at: Point): boolean => masks.some((mask) => mask[indexIn(space, at)] !== FREE);
  const limits = EDGES.map(limitsOf);

  function eachEnd(box: Box, visit: Canvas["allow"]): void {
    eachLine(box, (y, z) =>
      topology.steps[y & 1].forEach(([dx, dy, dz], side) => {
        const to = { x: 0, y: moved(y + dy, height, wrap.y), z: moved(z + dz, depth, wrap.z) };
        // Without a mask, a line leaves the map as a whole, or else only at its ends.
        const length = masks.length || (to.y | to.z) >= 0 ? 1 : box.width;
        const stride = masks.length ? 1 : Math.max(length, box.width - 1);
        for (let x = box.x; x < box.x + box.width; x += stride) {
          to.x = moved(x + dx, width, wrap.x);
          // An index into EDGES.
          const edge = to.y < 0 ? 3 + +(dy > 0) : to.x < 0 ? 1 + +(dx > 0) : to.z < 0 ? 5 + +(dz > 0) : 0;
          const tiles = (edge > 0 || isMasked(to)) && limits[edge]?.[side];
          if (tiles && !isMasked({ x, y, z })) visit({ x, y, z, width: length, height: 1, depth: 1 }, tiles);
        }
      }),
    );
  }
  return {
    describe: () => description,
    paint: (canvas) => eachEnd(canvas.box, canvas.allow),
    check: ({ cells }, report) =>
      eachEnd(boxOfSize(space), (box, tiles) =>
        eachPlace(box, space, (place) => tiles[cells[place]] || report(pointOfIndex(space, place))),
      ),
  };
}

export function bindOutside(outside: Outside, scope: Scope, others: readonly BoundConstraint[]): BoundConstraint {
  const { model, space, names } = scope;
  const { patterns, rules, weights, window } = model;
  if (space.graph) badInput("a graph has no outside");
  const byEdge = (typeof outside === "string" || Array.isArray(outside) ? { sides: outside } : outside) as Exclude<
    Outside,
    Names
  >;
  checkKeys(byEdge, "outside", EDGES.slice(0, space.topology.name === "cube" ? 7 : 5));
  // A pattern stands for the tile in its first corner.
  const tileOf = (pattern: number): number => patterns[pattern * volume(window)];
  return limitEnds("outside", scope, others, (edge) => {
    const given = byEdge[edge] ?? (edge === "up" || edge === "down" ? undefined : byEdge.sides);
    if (given === undefined) return undefined;
    const beyond = names.flags(given, "outside");
    return space.topology.opposite.map((facing) => {
      const tiles = new Uint8Array(names.blank + 1);
      weights.forEach((_, pattern) => {
        if (beyond[tileOf(pattern)])
          for (const other of allowedBeside(rules[facing], pattern)) tiles[tileOf(other)] = 1;
      });
      return tiles;
    });
  });
}

/** The places whose module does not go on in a neighbouring cell, unless that is FREE. */
export function cutPlaces({ model, space }: Scope, cells: ArrayLike<number>): Set<number> {
  const joins = joinsOf(model);
  const cut = new Set<number>();
  for (let place = 0; joins.length && place < cells.length; place++) {
    if (!model.tiles[cells[place]]?.part) continue;
    const { x, y, z = 0 } = pointOfIndex(space, place);
    eachNeighbour(space, x, y, z, (next, side) => {
      const wanted = joins[side][cells[place]];
      if (wanted !== OUTER && cells[next] !== FREE && cells[next] !== wanted) cut.add(place);
    });
  }
  return cut;
}

/** The rules keep a module whole wherever they apply. This does so at edges and masks. */
export function bindWhole(scope: Scope, others: readonly BoundConstraint[], cropped: boolean): BoundConstraint {
  const ends = joinsOf(scope.model).map(endsOn);
  const atEnds = limitEnds("the wholeness of modules", scope, others, (edge) =>
    cropped && EDGES.slice(1, 5).includes(edge) ? undefined : ends,
  );
  return {
    ...atEnds,
    check(map, report): void {
      atEnds.check(map, report);
      for (const place of cutPlaces(scope, map.cells)) report(pointOfIndex(scope.space, place));
    },
  };
}
