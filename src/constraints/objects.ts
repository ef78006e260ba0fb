// What the objects on a model's tiles demand of every map: see `TileObject`.

import { show } from "../arguments.js";
import { NO, YES } from "../kernel/board.js";
import type { Tile, TileObject } from "../model/model.js";
import { remember } from "../remember.js";
import { boxOfSize, volume } from "../topology/geometry.js";
import { placesWith, pointOfIndex } from "../topology/space.js";
import { FREE, type BoundConstraint, type Scope } from "./constraint.js";
import { showNames, type TileFlags } from "./names.js";
import { givenAt, piecesOf } from "./pieces.js";

/** Not found by the tag, which tiles without the object may have too. */
const tilesWith = (wanted: string, { model, names }: Scope): TileFlags =>
  new Uint8Array(names.blank + 1).map((_, at) => +!!model.tiles[at]?.objects?.some(({ tag }) => tag === wanted));

function bindMost(tag: string, most: number, scope: Scope, given: readonly BoundConstraint[]): BoundConstraint {
  const { space, names } = scope;
  const tiles = tilesWith(tag, scope);
  const greedy = given.find(
    ({ atLeast }) => atLeast && atLeast.count > most && atLeast.tiles.every((flag, tile) => flag <= tiles[tile]),
  );
  // Two counters that disagree would search for long, while one that cannot be met is refuted at once.
  const [min, max] = greedy ? [Infinity, Infinity] : [0, most];
  return {
    describe: () => `${greedy ? `${greedy.describe()} and ` : ""}the "Max count" of ${most} for ${show(tag)}`,
    follow: (board) => board.count(tiles, names.withParts(tiles), min, max, boxOfSize(space)),
    check({ cells }, report): void {
      const found = placesWith(cells, tiles);
      if (found.length > most) report(pointOfIndex(space, found[most]), `there are ${found.length}`);
    },
  };
}

function bindNeed(tag: string, needed: readonly string[], scope: Scope, given: BoundConstraint[]): BoundConstraint {
  const [owners, targets, pieces] = [
    tilesWith(tag, scope),
    scope.names.flags(
      needed.filter((word) => scope.names.has(word)),
      tag,
    ),
    piecesOf(given),
  ];
  // What is given may have its target elsewhere.
  function isSolved(place: number): boolean {
    const { x, y, z = 0 } = pointOfIndex(scope.space, place);
    return givenAt(pieces, x, y, z) === FREE;
  }
  return {
    describe: () => `the required reference of ${show(tag)} to ${showNames(needed.length > 1 ? needed : needed[0])}`,
    follow(board) {
      const sure = new Set<number>();
      const mayBeTarget = new Uint8Array(volume(board.space));
      let possible = 0;
      return {
        changed(place): void {
          const may = +(board.stateOf(place, targets) !== NO);
          possible += may - mayBeTarget[place];
          mayBeTarget[place] = may;
          if (board.stateOf(place, owners) === YES && isSolved(place)) sure.add(place);
          else sure.delete(place);
        },
        review: () => (possible > 1 ? -1 : ([...sure].find((place) => possible === mayBeTarget[place]) ?? -1)),
      };
    },
    check({ cells }, report): void {
      const found = placesWith(cells, targets);
      for (const place of placesWith(cells, owners))
        if (found.every((other) => other === place) && isSolved(place)) report(pointOfIndex(scope.space, place));
    },
  };
}

const kindsOfTiles = new WeakMap<readonly Tile[], TileObject[]>();

/** One object for each tag. */
const kindsOf = (tiles: readonly Tile[]): TileObject[] =>
  remember(kindsOfTiles, tiles, () => [
    ...new Map(tiles.flatMap(({ objects = [] }) => objects.map((object) => [object.tag, object] as const))).values(),
  ]);

/** `given` are the user's own constraints. */
export function bindObjects(scope: Scope, given: BoundConstraint[]): BoundConstraint[] {
  return kindsOf(scope.model.tiles).flatMap(({ tag, most, needs = [] }) => [
    ...(most === undefined ? [] : [bindMost(tag, most, scope, given)]),
    ...needs.map((needed) => bindNeed(tag, needed, scope, given)),
  ]);
}
