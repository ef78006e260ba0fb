/** Tells terrain from props, such as rocks and trees. A sheet often has more props, and they all fit each other. */
import type { Model, RgbaImage } from "../../model/model.js";
import { allowedBeside, fillsAlone } from "../../model/rules.js";
import type { Step } from "../../topology/topology.js";
import { distance, edgeOf, outermost, STEPS, unevenness } from "./edges.js";
import { groupsOf } from "./groups.js";

/** How far the colours along an edge of ground may vary. A road that crosses the edge makes them vary more. */
const MOST_UNEVEN = 0.1;
/** A colour that differs by more, out of 255, from all on a tile's rim is no part of the ground's texture. */
const MOST_SHADING = 32;
/** The share of such pixels in plain ground. Less takes a pebble for a prop, and more takes a flower for ground. */
const MOST_FOREIGN = 0.04;
/** Pixels are sampled at about this many places along each axis. */
const SAMPLES = 16;

/** Something runs out of the picture on this side. */
const isCrossed = (image: RgbaImage, step: Step): boolean => unevenness(edgeOf(image, step)) > MOST_UNEVEN;

/** A shore or a road goes in at one side and out at the other, so that it can be of any length. No part of a prop does. */
export const runsThrough = (image: RgbaImage): boolean =>
  [0, 1].some(
    (side) =>
      isCrossed(image, STEPS[side]) &&
      distance(edgeOf(image, STEPS[side]), edgeOf(image, STEPS[side + 2])) <= MOST_UNEVEN,
  );

function hasThingInside(image: RgbaImage): boolean {
  const { width, height, data } = image;
  const rim = STEPS.flatMap((step) => outermost(image, step));
  const isLike = (a: number, b: number): boolean =>
    data[a + 3] + data[b + 3] === 0 ||
    [0, 1, 2, 3].every((channel) => Math.abs(data[a + channel] - data[b + channel]) <= MOST_SHADING);
  const stride = Math.ceil(Math.min(width, height) / SAMPLES);
  let [foreign, all] = [0, 0];
  for (let y = 0; y < height; y += stride)
    for (let x = 0; x < width; x += stride, all++) if (!rim.some((at) => isLike(at, 4 * (x + y * width)))) foreign++;
  return foreign > MOST_FOREIGN * all;
}

/** Ground can fill an area alone. A border is any other terrain. */
export type Role = "ground" | "border" | "prop";

/** A prop is a thing on even ground, or a group of tiles that run into each other, but none into itself. */
export function rolesOf({ tiles, rules, topology }: Model): Role[] {
  const images = tiles.map(({ image }) => image!);
  const crossed = images.map((image) => rules.map((_, side) => isCrossed(image, topology.steps[0][side])));
  const continuing = (tile: number): number[] =>
    rules.flatMap((side, index) => (crossed[tile][index] ? [...allowedBeside(side, tile)] : []));
  const roles = images.map((): Role => "border");
  const leading = [...images.keys()].filter((tile) => crossed[tile].includes(true));
  for (const group of groupsOf(leading, continuing))
    if (!group.some((tile) => continuing(tile).includes(tile))) for (const tile of group) roles[tile] = "prop";
  return roles.map((role, tile) => {
    if (crossed[tile].includes(true) || !fillsAlone(rules, tile)) return role;
    return hasThingInside(images[tile]) ? "prop" : "ground";
  });
}
