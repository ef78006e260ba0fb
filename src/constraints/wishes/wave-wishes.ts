import type { BoundConstraint, Scope } from "../constraint.js";
import { range, type Places } from "../fields/places.js";
import { NO_PATTERN } from "../../kernel/atlas.js";
import { usualShareOf } from "../../model/nearness.js";
import { windowTableOf } from "../../model/window-table.js";
import type { Wishes } from "../../search/problem.js";
import { boxOfSize, eachLine, modulo, moveBox, volume, type Box, type Point } from "../../topology/geometry.js";
import { Groups } from "./groups.js";
import { Zones } from "./zones.js";

/** Turns what the places of a map wish for into wishes for the cells of its wave. */
export class WaveWishes {
  readonly zones: Zones;
  readonly exact: boolean;
  /** A window is wished for at its middle. */
  readonly middle: Required<Point>;
  readonly middleOffset: number;

  constructor(
    readonly scope: Scope,
    constraints: readonly BoundConstraint[],
  ) {
    const { width, height, depth } = scope.model.window;
    const { x, y, z } = (this.middle = { x: width >> 1, y: height >> 1, z: depth >> 1 });
    this.middleOffset = x + width * (y + height * z);
    const thins = constraints.some(({ share }) => share && share.fraction < usualShareOf(scope.model, share.tiles));
    const wanted = constraints.flatMap(({ share, sketch }) =>
      share?.fraction
        ? [...share.tiles.keys()].filter((tile) => share.tiles[tile])
        : sketch?.stretched
          ? sketch.words.flat()
          : [],
    );
    this.zones = new Zones(scope, constraints, new Groups(scope.model, this.middleOffset, thins, wanted));
    this.exact = this.zones.sketches.some(({ stretched }) => !stretched);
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

  private over(box: Box): Uint16Array {
    const { model } = this.scope;
    const { x, y, z } = this.middle;
    const { groups } = this.zones;
    const numbers = this.zones.groupsAt(this.placesOf(moveBox(box, x, y, z)));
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
    const given = this.zones.groupsAt(places).map((number) => (number < tiles.length ? number : -1));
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

  /** For a wave whose first cell lies at a place. */
  from({ x, y }: Point, goals: Wishes["goals"]): Wishes {
    return {
      groups: this.zones.groups.known,
      exact: this.exact,
      over: (box) => this.over(moveBox(box, x, y, 0)),
      goals,
    };
  }
}
