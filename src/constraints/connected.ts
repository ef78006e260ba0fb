import { badInput, checkBoolean, checkChoice, checkList, show } from "../arguments.js";
import { MOST_TRAITS, type PathRules } from "../kernel/board.js";
import { joinsOf, OUTER } from "../model/modules.js";
import { boxOfCell, volume, type Point } from "../topology/geometry.js";
import { linksOf } from "../topology/links.js";
import { Orientations } from "../topology/orientation.js";
import { pointOfIndex, type Space } from "../topology/space.js";
import type { Side } from "../model/tiled/options.js";
import { indexIn, readPoint } from "./areas.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import { withKind, type Kind } from "./bind.js";
import { showNames, type Names, type TileFlags } from "./names.js";

/** Tiles that join on every side or, for each tile, the sides on which it joins. Those turn with the tile. */
export type Paths<Name extends string = string> = Names<Name> | { readonly [name in Name]?: readonly Side[] };

export interface ConnectedOptions {
  /** Only these places must be joined. By default every path tile must. */
  readonly points?: readonly Point[];
  /** False leaves one way at most between any two path tiles. */
  readonly loops?: boolean;
  /** False joins each path tile to two others or more, except at `points`. */
  readonly deadEnds?: boolean;
}

export interface ConnectedConstraint<Name extends string = string> extends ConnectedOptions {
  readonly kind: "connected";
  readonly paths: Paths<Name>;
}

export const CONNECTED: Kind<ConnectedConstraint> = {
  name: "connected",
  bind: bindConnected,
  keys: "paths points loops deadEnds",
  whyGlobal: "has to see the whole map",
};

/** The path tiles are all joined. */
export const connected = /* @__PURE__ */ withKind(
  CONNECTED,
  <const Name extends string>(paths: Paths<Name>, options?: ConnectedOptions): ConnectedConstraint<Name> => ({
    kind: "connected",
    paths,
    ...options,
  }),
);

/** Where every path must lead from point to point, one that is drawn rather than forced is nearly always a mistake. */
const RELUCTANCE = 1e-9;

function check(
  rules: PathRules,
  space: Space,
  cells: ArrayLike<number>,
  report: (place: number, detail: string) => void,
): void {
  const { traits, points } = rules;
  const [paths] = traits;
  const { opposite } = space.topology;
  const { first, moves, sides } = linksOf(space);
  const joins = (place: number, side: number): number => (traits[side + 1] ?? paths)[cells[place]];
  const groups = new Int32Array(volume(space)).map((_, place) => place);
  function groupOf(place: number): number {
    while (groups[place] !== place) place = groups[place] = groups[groups[place]];
    return place;
  }
  const pointSet = new Set(points);
  const lastSeenFrom = new Int32Array(groups.length).fill(-1);
  for (let place = 0; place < groups.length; place++) {
    if (!paths[cells[place]]) continue;
    let ways = 0;
    for (let link = first[place]; sides[link] >= 0; link++) {
      const next = place + moves[link];
      if (next === place || lastSeenFrom[next] === place) continue;
      if (!joins(place, sides[link]) || !joins(next, opposite[sides[link]])) continue;
      lastSeenFrom[next] = place;
      ways++;
      if (next > place) continue;
      if (!rules.loops && groupOf(place) === groupOf(next)) report(place, "a loop closes here");
      groups[groupOf(place)] = groupOf(next);
    }
    if (!rules.deadEnds && ways < 2 && !pointSet.has(place)) report(place, "this is a dead end");
  }
  const found = new Set<number>();
  for (const place of points ?? groups.keys()) {
    if (!paths[cells[place]]) {
      if (points) report(place, "this point is not on a path");
    } else if (!found.has(groupOf(place)) && found.add(groupOf(place)).size > 1) report(place, "this part is cut off");
  }
}

/** For each side, the tiles that join on it. A cell of a prefab lies as the tile that is drawn there. */
function readEdges(edges: Exclude<Paths, Names>, { model, names }: Scope): TileFlags[] {
  const { sides } = model.topology;
  if (sides.length >= MOST_TRAITS) badInput(`connected takes sides only where there are fewer than ${MOST_TRAITS}`);
  const orientations = new Orientations(model.topology);
  const traits = sides.map(() => new Uint8Array(names.blank + 1));
  for (const [name, given] of Object.entries(edges)) {
    if (!Array.isArray(given)) badInput(`connected needs a list of sides for "${name}", not ${show(given)}`);
    for (const index of names.indexesOf(name, "connected")) {
      const tile = model.tiles[index];
      const after = orientations.sideAfter[orientations.ofTile((tile.name !== name && tile.part?.tile) || tile)];
      for (const side of given) {
        traits[after[sides.indexOf(checkChoice(side, `a side of "${name}" in connected`, sides))]][index] = 1;
      }
    }
  }
  return traits;
}

/** Joins the cells of each module to each other. Without loops, that is by a tree: its rows, its first column and its first pillar. */
function joinModules(traits: TileFlags[], modules: TileFlags, loops: boolean, { model }: Scope): TileFlags[] {
  joinsOf(model).forEach((joins, side) => {
    const [dx, dy, dz] = model.topology.steps[0][side];
    model.tiles.forEach(({ part }, tile) => {
      if (modules[tile] && joins[tile] !== OUTER)
        traits[side][tile] = +(loops || !(dx ? dy : part!.x || (dz && part!.y)));
    });
  });
  return traits;
}

function bindConnected(connected: ConnectedConstraint, scope: Scope): BoundConstraint {
  const { space, names } = scope;
  const { paths: given, points: givenPoints } = connected;
  const byEdge = typeof given === "object" && given !== null && !Array.isArray(given);
  const named = (byEdge ? Object.keys(given) : given) as Names;
  const paths = names.flags(named, "connected");
  if (givenPoints !== undefined) checkList(givenPoints, "the points of connected");
  const points = givenPoints?.map((point) => readPoint(point, scope, "a point of connected"));
  const loops = checkBoolean(connected.loops ?? true, "loops");
  const modules = names.modules(named, "connected");
  const bySide = byEdge
    ? readEdges(given as Exclude<Paths, Names>, scope)
    : space.topology.sides.map(() => paths.slice());
  const rules: PathRules = {
    traits: [paths, ...(byEdge || (!loops && modules.includes(1)) ? joinModules(bySide, modules, loops, scope) : [])],
    points: points?.map((point) => indexIn(space, point)),
    loops,
    deadEnds: checkBoolean(connected.deadEnds ?? true, "deadEnds"),
  };
  if (!points?.length && !rules.loops && !rules.deadEnds) {
    badInput("connected with neither loops nor dead ends needs points, since a path without loops must end somewhere");
  }
  const options = [points && `${points.length} points`, !rules.loops && "no loops", !rules.deadEnds && "no dead ends"];
  return {
    describe: () => `connected(${[showNames(named), ...options.filter(Boolean)].join(", ")})`,
    paint: (canvas) => points?.forEach((point) => canvas.allow(boxOfCell(point), paths)),
    follow: (board) => board.connect(rules, linksOf(space)),
    bias: points && !rules.loops && !rules.deadEnds ? { tiles: paths, factor: RELUCTANCE } : undefined,
    check: ({ cells }, report) => check(rules, space, cells, (at, detail) => report(pointOfIndex(space, at), detail)),
  };
}
