/** The `constraints` of a job. */
import * as z from "zod/mini";
import { described, keyword, list, named, object, optional, tagged } from "../validate.js";
import { atLeast, flag, image, sample, text, tiles, weight } from "./values.js";

const point = { x: z.int(), y: z.int(), z: optional(z.int()) };
const place = described("x grows to the east, y to the south and z upward.", object(point), "point");
export const area = described(
  "A box of cells.",
  object({ ...point, width: atLeast(1), height: atLeast(1), depth: optional(atLeast(1)) }),
  "area",
);

const placeOrArea = object({
  ...point,
  width: optional(atLeast(1)),
  height: optional(atLeast(1)),
  depth: optional(atLeast(1)),
});
const offset = list(z.int());
const move = object({
  steps: described("Offsets from where the move starts, as [dx, dy] or [dx, dy, dz].", list(offset)),
  standing: optional(flag, "The cell below the start must be solid."),
  needs: optional(
    object({ tiles, at: optional(offset) }),
    "One of these tiles must lie at the start, or at an offset.",
  ),
});

const range = {
  min: optional(z.number(), "Its lowest value: 0 by default."),
  max: optional(z.number(), "Its highest value: 1 by default."),
};
const field = described(
  "Noise in patches of a size, or a picture or rows of numbers that are stretched over the area.",
  z.union([
    object({ noise: z.number(), octaves: optional(atLeast(1)), seed: optional(z.union([z.int(), text])), ...range }),
    object({ picture: image, ...range }),
    list(list(z.number())),
  ]),
  "field",
);

const paths = described(
  "The path tiles or, by tile, the sides on which it joins.",
  z.union([text, list(text), named(list(text))]),
);
const stops = z.union([text, list(text), list(place)]);

export const constraint = tagged({
  only: { tiles, area: optional(area) },
  ban: { tiles, area: optional(area) },
  pin: { tiles, at: place },
  border: { tiles },
  mask: {
    shape: described(
      'The path of a picture, or rows. Transparent pixels and the characters " .0" are left out of the map.',
      z.union([text, list(z.union([text, list(text)]))]),
    ),
  },
  keep: { piece: sample, at: place },
  inpaint: { map: sample, areas: optional(list(area), "The parts to make anew, besides the open cells.") },
  count: { tiles, min: optional(atLeast(0)), max: optional(atLeast(0)), area: optional(area) },
  network: {
    tiles: paths,
    between: optional(stops, "These are all joined to each other."),
    from: optional(stops, "Or each of these is joined to the nearest of `to`."),
    to: optional(stops),
    avoid: optional(tiles),
    favor: optional(tiles),
    field: optional(field, "The height of the land."),
    strays: optional(flag, "True lets the weights draw other paths too."),
  },
  connected: {
    tiles: paths,
    points: optional(list(place), "Only these places must be joined."),
    loops: optional(flag),
    deadEnds: optional(flag),
  },
  minDistance: { tiles, distance: atLeast(1), from: optional(tiles) },
  maxRun: { tiles, length: atLeast(1), along: optional(list(text)) },
  never: { piece: sample },
  mirror: { axis: keyword("x", "y"), pairs: optional(list(z.tuple([text, text]))) },
  weigh: {
    tiles: described("Tiles, or one of the samples, counted from 0.", z.union([tiles, object({ sample: atLeast(0) })])),
    factor: described("One number, or a field.", z.union([weight, field])),
    area: optional(area),
  },
  share: {
    tiles,
    fraction: described("From 0 to 1.", weight.check(z.lte(1))),
    featureSize: optional(z.number(), "About how many cells across its patches are: 16 by default."),
    field: optional(field, "The tiles go where this is highest."),
    area: optional(area),
  },
  prefer: {
    piece: sample,
    at: optional(placeOrArea, "Its place, or the area that it is stretched over: the whole map by default."),
  },
  vary: {
    map: sample,
    fraction: optional(weight.check(z.lte(1)), "The part that is made anew, from 0 to 1: 0.3 by default."),
  },
  reachable: {
    from: optional(
      z.union([place, tiles]),
      "A cell, or a tile of which the map then has exactly one. A store has no ends.",
    ),
    to: optional(z.union([placeOrArea, tiles]), "A cell, an area, or a tile of which the map then has exactly one."),
    solid: optional(tiles, "The player cannot enter these, and can stand on them. By default, the tag solid."),
    deadly: optional(tiles, "The player neither enters these nor stands on them."),
    moves: optional(list(move), "What the player can do. By default, a step to each neighbour."),
    jump: optional(
      object({ height: atLeast(0), length: atLeast(0), ladders: optional(tiles) }),
      "Adds the moves of a platformer.",
    ),
    playerHeight: optional(atLeast(1), "In cells."),
    visits: optional(tiles, "Every one of these can be reached."),
    traps: optional(flag, "If false, the goal can be reached from wherever the player can get to stand."),
    locks: optional(
      list(object({ key: tiles, door: tiles })),
      "Each door bars the goal. Each key lies before its own door, and behind the door before that.",
    ),
    minSteps: optional(atLeast(0)),
    gates: optional(atLeast(0)),
  },
});
