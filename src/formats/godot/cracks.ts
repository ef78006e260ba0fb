/**
 * Bits that agree are not enough for a map like those of Godot's Connect brush, which joins neighbours of one terrain.
 * Two such tiles could also lie back to back, with a crack or a pinhole between them.
 */
import type { Model } from "../../model/model.js";
import { allowedBeside, classify } from "../../model/rules.js";
import { remember } from "../../remember.js";
import type { Lattice } from "../layered/lattice.js";
import { socketsOf } from "../layered/terrain.js";
import type { Pattern } from "./peering.js";

const [AT_SIDE, AT_FIRST_CORNER, AT_LAST_CORNER] = [1, 2, 4];

/** Flags for the places along one side at which a tile's own terrain ends, though it goes on just before them. */
function gapsOf({ centre, bits }: Pattern, [first, side, last]: readonly number[]): number {
  // Staggered diamonds also have neighbours that touch only a corner.
  if (side === undefined) return 0;
  const reach = bits[side] === undefined ? 2 : 1;
  const isGap = (place: number): boolean => bits[place] !== undefined && bits[place] !== centre;
  const isPinched = (corner: number): boolean =>
    isGap(corner) && bits[(corner + reach * (corner - side) + 2 * bits.length) % bits.length] === centre;
  const isOpen = bits[side] === undefined ? isGap(first) && isGap(last) : isGap(side);
  return (isOpen ? AT_SIDE : 0) | (isPinched(first) ? AT_FIRST_CORNER : 0) | (isPinched(last) ? AT_LAST_CORNER : 0);
}

/** `patterns` are those of the model's first tiles. */
export function withoutCracks(model: Model, patterns: readonly Pattern[], lattice: Lattice): Model {
  const places = Object.values(socketsOf([...patterns[0].bits.keys()], lattice)).map((side) =>
    side.split(",").map(Number),
  );
  const gaps = places.map((side) => patterns.map((pattern) => (pattern.centre ? gapsOf(pattern, side) : 0)));
  const rules = model.rules.map((sideRules, side) => {
    const facing = gaps[model.topology.opposite[side]];
    const lists = new Map<string, Uint16Array>();
    return classify(model.tiles.length, (tile) => {
      const [kind, own, centre] = [sideRules.classOf[tile], gaps[side][tile], patterns[tile]?.centre];
      return remember(lists, `${kind} ${own} ${centre}`, () =>
        allowedBeside(sideRules, tile).filter((other) => !(own & facing[other]) || patterns[other].centre !== centre),
      );
    });
  });
  return { ...model, rules };
}
