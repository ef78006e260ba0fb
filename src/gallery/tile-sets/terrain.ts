import type { TileOptions } from "../../index.js";
import { tileSetExample } from "../example.js";
import { drawTerrain, type Corners } from "./terrain-art.js";
import { tile } from "./tile.js";

interface Level {
  readonly name: string;
  readonly weight: number;
  /** The name and weight of the tiles that rise from this level to the next. */
  readonly slope?: readonly [string, number];
  /** Sprites that may stand on it, with their weights. */
  readonly sights?: Readonly<Record<string, number>>;
}

/** From low to high. The corners of one tile differ by one level at most. */
const LEVELS: readonly Level[] = [
  { name: "ocean", weight: 1, slope: ["shelf", 0.3] },
  { name: "sea", weight: 16, slope: ["shore", 0.8], sights: { waves: 3, boat: 0.5 } },
  { name: "sand", weight: 0.05, slope: ["bank", 1.5], sights: { palm: 0.2 } },
  { name: "grass", weight: 1.3, slope: ["copse", 1.2], sights: { oak: 0.5, blossom: 0.5, cabin: 0.4 } },
  { name: "forest", weight: 0.8, slope: ["foothill", 0.25] },
  { name: "mountain", weight: 0.6 },
];

/** For each level, and for the slope that rises from it. Every tile is one of water, coast and land. */
const TAGS = [
  [
    ["water", "deep", "solid"],
    ["water", "deep", "solid"],
  ],
  [["water", "shallows", "solid"], ["coast"]],
  [
    ["land", "beach"],
    ["land", "beach"],
  ],
  [
    ["land", "meadows"],
    ["land", "woods"],
  ],
  [
    ["land", "woods"],
    ["land", "mountains"],
  ],
  [["land", "mountains", "solid"]],
];

const CORNER_NAMES = ["nw", "ne", "se", "sw"];

/** By the number of raised corners, where they lie together. Two that lie opposite make a pinched look. */
const SHAPE_WEIGHTS = [0, 1, 1.7, 1];
const OPPOSITE_CORNERS = ["nw-se", "ne-sw"];
const OPPOSITE_WEIGHT = 0.02;

/** A socket is the two heights at the ends of its edge, and any mark of that side. */
export function terrainTile(
  corners: Corners,
  weight: number,
  rows = drawTerrain(corners),
  marks = ["", "", "", ""],
): TileOptions {
  const [nw, ne, se, sw] = corners;
  const level = Math.min(...corners);
  const tags = TAGS[level][Math.max(...corners) - level];
  const sockets = [`${nw}${ne}`, `${ne}${se}`, `${sw}${se}`, `${nw}${sw}`].map(
    (heights, side) => heights + marks[side],
  );
  return { ...tile(rows, sockets.join(" "), weight), tags };
}

export function terrainTiles(): Record<string, TileOptions> {
  const tiles: Record<string, TileOptions> = {};
  LEVELS.forEach(({ name, weight, slope, sights = {} }, level) => {
    const flat: Corners = [level, level, level, level];
    tiles[name] = terrainTile(flat, weight);
    for (const sprite in sights) tiles[sprite] = terrainTile(flat, sights[sprite], drawTerrain(flat, sprite));
    // A slope is named after its raised corners, as in "shore-nw-ne".
    for (let mask = 1; slope && mask < 15; mask++) {
      const corners = flat.map((_, corner) => level + ((mask >> corner) & 1));
      const raised = CORNER_NAMES.filter((_, corner) => corners[corner] > level);
      const shape = raised.join("-");
      const shapeWeight = OPPOSITE_CORNERS.includes(shape) ? OPPOSITE_WEIGHT : SHAPE_WEIGHTS[raised.length];
      tiles[`${slope[0]}-${shape}`] = terrainTile(corners, slope[1] * shapeWeight);
    }
  });
  return tiles;
}

export const terrain = tileSetExample("Ocean, beaches, meadows, forests and mountains, with rounded borders", () => ({
  tiles: terrainTiles(),
}));
