import { badInput, checkBoolean, checkChoice, show } from "../../arguments.js";
import { boxOfCell, volume } from "../../topology/geometry.js";
import { Orientations } from "../../topology/orientation.js";
import { pointOfIndex, type Space } from "../../topology/space.js";
import { indexIn, readPoint } from "../areas.js";
import { MOST_TRAITS, NO, Worklist, YES, type Board, type Follower } from "../board.js";
import type { BoundConstraint, Scope } from "../constraint.js";
import type { Of, Paths } from "../kinds.js";
import { linksOf } from "../links.js";
import { allBut, showNames, type Names } from "../names.js";
import { Forest } from "./forest.js";
import { Network, type PathRules } from "./network.js";
import { Reach } from "./reach.js";

interface Rules extends PathRules {
  readonly loops: boolean;
  readonly deadEnds: boolean;
}

function follow(rules: Rules, space: Space, board: Board): Follower {
  const links = linksOf(space);
  const { starts, to } = links;
  const network = new Network(rules, links, board, (place, before, after) => {
    reach.changed(place, before, after);
    forest?.changed(place, before, after);
    if (!ends) return;
    ends.add(place);
    if (before & ~after & 0x15555555)
      for (let link = starts[place]; link < starts[place + 1]; link++) ends.add(to[link]);
  });
  const reach = new Reach(network, rules, board);
  const forest = rules.loops ? undefined : new Forest(network, board);
  const ends = rules.deadEnds ? undefined : new Worklist(network.size);
  const points = new Set(rules.points);

  function leadsOn(place: number): boolean {
    const state = network.stateOf(place);
    if (state === NO) return true;
    let first = -1;
    let second = -1;
    for (let link = starts[place]; link < starts[place + 1]; link++) {
      const next = to[link];
      if (next === place || next === first || next === second || !network.mayJoin(place, link)) continue;
      if (second >= 0) return true;
      second = first;
      first = next;
    }
    if (points.has(place)) return true;
    if (second < 0) return board.allow(place, rules.others);
    return state !== YES || (board.allow(first, rules.paths) && board.allow(second, rules.paths));
  }

  return {
    start(): void {
      reach.start(space);
      ends?.addAll();
    },
    review(): number {
      let failed = ends ? ends.drain(leadsOn) : -1;
      if (failed < 0 && forest) failed = forest.review();
      return failed < 0 ? reach.review() : failed;
    },
  };
}

function check(
  rules: Rules,
  space: Space,
  cells: ArrayLike<number>,
  report: (place: number, detail: string) => void,
): void {
  const { paths, traits, traitOfSide, opposite, points } = rules;
  const { starts, to, sides } = linksOf(space);
  const joins = (place: number, side: number): number => (traits[cells[place]] >> traitOfSide[side]) & 1;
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
    for (let link = starts[place]; link < starts[place + 1]; link++) {
      const next = to[link];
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

/** The traits of tiles that join only on some sides. */
function readEdges(edges: Exclude<Paths, Names>, { model, names }: Scope): number[] {
  const { sides } = model.topology;
  if (sides.length >= MOST_TRAITS) badInput(`connected takes sides only where there are fewer than ${MOST_TRAITS}`);
  const orientations = new Orientations(model.topology);
  const traits = new Array<number>(names.blank + 1).fill(0);
  for (const [name, given] of Object.entries(edges)) {
    if (!Array.isArray(given)) badInput(`connected needs a list of sides for "${name}", not ${show(given)}`);
    for (const index of names.indexesOf(name, "connected")) {
      const { rotation, flipped } = model.tiles[index];
      const after = orientations.sideAfter[orientations.of(Math.round((rotation * orientations.turns) / 360), flipped)];
      traits[index] = 1;
      for (const side of given) {
        traits[index] |= 2 << after[sides.indexOf(checkChoice(side, `a side of "${name}" in connected`, sides))];
      }
    }
  }
  return traits;
}

export function bindConnected(connected: Of<"connected">, scope: Scope): BoundConstraint {
  const { space, names } = scope;
  const { paths: given, points: givenPoints } = connected;
  const byEdge = typeof given === "object" && given !== null && !Array.isArray(given);
  const named = (byEdge ? Object.keys(given) : given) as Names;
  const paths = names.flags(named, "connected");
  if (givenPoints !== undefined && !Array.isArray(givenPoints)) {
    badInput(`the points of connected must be an array, not ${show(givenPoints)}`);
  }
  const points = givenPoints?.map((point) => readPoint(point, scope, "a point of connected"));
  const { opposite } = space.topology;
  const rules: Rules = {
    paths,
    others: allBut(paths),
    traits: byEdge ? readEdges(given as Exclude<Paths, Names>, scope) : paths,
    traitOfSide: opposite.map((_, side) => (byEdge ? side + 1 : 0)),
    opposite,
    points: points?.map((point) => indexIn(space, point)),
    loops: checkBoolean(connected.loops ?? true, "loops"),
    deadEnds: checkBoolean(connected.deadEnds ?? true, "deadEnds"),
  };
  const options = [points && `${points.length} points`, !rules.loops && "no loops", !rules.deadEnds && "no dead ends"];
  return {
    describe: () => `connected(${[showNames(named), ...options.filter(Boolean)].join(", ")})`,
    paint: (canvas) => points?.forEach((point) => canvas.allow(boxOfCell(point), paths)),
    follow: (board) => follow(rules, space, board),
    check: ({ cells }, report) => check(rules, space, cells, (at, detail) => report(pointOfIndex(space, at), detail)),
  };
}
