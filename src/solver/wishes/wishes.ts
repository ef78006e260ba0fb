import type { BoundConstraint, Scope } from "../../constraints/constraint.js";
import { range, type Places } from "../../constraints/fields/places.js";
import type { TileFlags } from "../../constraints/names.js";
import { NO_PATTERN } from "../../kernel/atlas.js";
import type { Model } from "../../model/model.js";
import { windowTableOf } from "../../model/window-table.js";
import type { Problem, Wishes } from "../../search/problem.js";
import { boxOfSize, eachLine, modulo, moveBox, volume, type Box, type Point } from "../../topology/geometry.js";
import { Groups } from "./groups.js";
import { WishPlan } from "./plan.js";

/** By the weights. */
function usualShareOf({ weights, patterns, window }: Model, tiles: TileFlags): number {
  const some = weights.reduce((sum, weight, pattern) => sum + weight * tiles[patterns[pattern * volume(window)]], 0);
  return some / weights.reduce((sum, weight) => sum + weight);
}

/** Turns what the places of a map wish for into wishes for the cells of its wave. */
export class MapWishes implements Wishes {
  readonly plan: WishPlan;
  readonly exact: boolean;
  /** A window is wished for at its middle. */
  readonly middle: Required<Point>;
  readonly middleOffset: number;

  /** Undefined if the constraints have no wishes. */
  static of(scope: Scope, constraints: readonly BoundConstraint[]): MapWishes | undefined {
    return constraints.some(({ share, sketch }) => share ?? sketch) ? new MapWishes(scope, constraints) : undefined;
  }

  private constructor(
    readonly scope: Scope,
    constraints: readonly BoundConstraint[],
  ) {
    const { width, height, depth } = scope.model.window;
    const { x, y, z } = (this.middle = { x: width >> 1, y: height >> 1, z: depth >> 1 });
    this.middleOffset = x + width * (y + height * z);
    const thins = constraints.some(({ share }) => share && share.fraction < usualShareOf(scope.model, share.tiles));
    this.plan = new WishPlan(scope, constraints, new Groups(scope.model, this.middleOffset, thins));
    this.exact = this.plan.sketches.some(({ stretched }) => !stretched);
  }

  get groups(): Wishes["groups"] {
    return this.plan.groups.known;
  }

  placesOf({ x, y, z, width, height, depth }: Box): Places {
    const { space } = this.scope;
    const along = (start: number, length: number, wrapAt: number): number[] =>
      range(start, length).map((at) => (wrapAt ? modulo(at, wrapAt) : at));
    return {
      xs: along(x, width, +space.wrap.x * space.width),
      ys: along(y, height, +space.wrap.y * space.height),
      zs: along(z, depth, +space.wrap.z * space.depth),
    };
  }

  over(box: Box): Uint16Array {
    const { model } = this.scope;
    const { x, y, z } = this.middle;
    const { groups } = this.plan;
    const numbers = this.plan.groupsAt(this.placesOf(moveBox(box, x, y, z)));
    const wishes = new Uint16Array(numbers.length).fill(NO_PATTERN);
    const plainTiles = model.kind === "overlapping" ? 0 : model.tiles.length;
    if (this.exact && !plainTiles) this.wishWindows(box, wishes);
    for (let at = 0, last = -1, wish = 0; at < numbers.length; at++) {
      if (wishes[at] !== NO_PATTERN) continue;
      if (numbers[at] !== last) wish = (last = numbers[at]) < plainTiles ? last : groups.wishFor(last);
      wishes[at] = wish;
    }
    return wishes;
  }

  /** Where all of a window is given and is a pattern, that is the wish. */
  private wishWindows(box: Box, wishes: Uint16Array): void {
    const { model } = this.scope;
    const { window, tiles } = model;
    const [width, depth] = [box.width + window.width - 1, box.depth + window.depth - 1];
    const places = this.placesOf({ ...box, width, height: box.height + window.height - 1, depth });
    const given = this.plan.groupsAt(places).map((number) => (number < tiles.length ? number : -1));
    const offsets = new Int32Array(volume(window));
    eachLine(boxOfSize(window), (y, z) =>
      offsets.set(range(width * (z + depth * y), window.width), window.width * (y + window.height * z)),
    );
    const table = windowTableOf(model);
    let at = 0;
    eachLine(boxOfSize(box), (y, z) => {
      for (let x = 0; x < box.width; x++, at++) {
        const pattern = table.gather(given, x + width * (z + depth * y), offsets);
        if (pattern >= 0) wishes[at] = pattern;
      }
    });
  }

  /** A problem with these wishes, whose first cell lies at a place. The weights no longer say how even it should be. */
  on(problem: Problem, { x, y }: Point = { x: 0, y: 0 }): Problem {
    const wishes = { groups: this.groups, exact: this.exact, over: (box: Box) => this.over(moveBox(box, x, y, 0)) };
    return { ...problem, wishes, leastEvenness: undefined };
  }
}
