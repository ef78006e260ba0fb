import type { TileOptions } from "../../index.js";
import { tileSetExample } from "../example.js";
import type { Art } from "../picture.js";
import { drawTerrain, SIZE, type Corners } from "./terrain-art.js";
import { terrainTile, terrainTiles } from "./terrain.js";

const SIDES = [..."nesw"];
const STEPS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];
const [SEA, SAND, GRASS, FOREST] = [1, 2, 3, 4];

/** The colours of a line from its middle outward, a pixel each. */
const BANDS = { road: "sst", river: "ww~c", bridge: "ttbB" };
type Lines = Partial<Record<keyof typeof BANDS, string>>;

/** In pixels, from a line that leaves the tile on these sides. A bend is a quarter of a circle. */
function distanceToLine(sides: string, column: number, row: number): number {
  const [x, y, half] = [column + 0.5 - SIZE / 2, row + 0.5 - SIZE / 2, SIZE / 2];
  const arms = [...sides].map((side) => STEPS[SIDES.indexOf(side)]);
  const [east, south] = [0, 1].map((axis) => arms.reduce((sum, arm) => sum + arm[axis], 0));
  const length = (dx: number, dy: number): number => Math.sqrt(dx * dx + dy * dy);
  if (arms.length === 2 && east) return Math.abs(length(x - east * half, y - south * half) - half);
  return Math.min(...arms.map(([dx, dy]) => (x * dx + y * dy > 0 ? Math.abs(x * dy - y * dx) : length(x, y))));
}

const withLine = (rows: Art, bands: string, sides: string): Art =>
  rows.map((row, y) =>
    row.replace(/./g, (color, x: number) => bands[Math.floor(distanceToLine(sides, x, y))] ?? color),
  );

/** A piece of terrain that is laid only on request. A socket has the first letter of the line that crosses it. */
function laid(corners: Corners, tags: string[], { road = "", river = "" }: Lines, sprite?: string): TileOptions {
  const isSea = (color: string): boolean => Math.min(...corners) === SEA && "w~".includes(color);
  function drawLines(ground: Art): Art {
    const wet = river ? withLine(ground, BANDS.river, river) : ground;
    const rows = wet.map((row, y) =>
      row.replace(/./g, (color, x: number) => (isSea(ground[y][x]) ? ground[y][x] : color)),
    );
    return road ? withLine(rows, river ? BANDS.bridge : BANDS.road, road) : rows;
  }
  const marks = SIDES.map((side) => (road.includes(side) ? "-road" : river.includes(side) ? "-river" : ""));
  const crossing = SIDES.map((_, at) => (corners[at] + corners[(at + 1) % 4] === 2 * SEA ? "" : marks[at]));
  const tile = terrainTile(corners, 0, drawTerrain(corners, sprite, drawLines), crossing);
  return { ...tile, tags };
}

export const overworld = tileSetExample("The terrain with towns, roads, rivers and bridges, for network to lay", () => {
  const tiles = terrainTiles();
  // It would be taken for a town.
  delete tiles.cabin;
  const flats = { sand: SAND, grass: GRASS, forest: FOREST };
  for (let mask = 1; mask < 16; mask++) {
    const sides = SIDES.filter((_, side) => (mask >> side) & 1).join("");
    tiles[`town-${sides}`] = laid(Array(4).fill(GRASS), ["towns"], { road: sides }, "town");
    for (const [ground, level] of sides.length === 2 || sides.length === 3 ? Object.entries(flats) : []) {
      const corners = Array<number>(4).fill(level);
      tiles[`${ground}-road-${sides}`] = laid(corners, ["roads"], { road: sides });
      tiles[`${ground}-river-${sides}`] = laid(corners, ["rivers"], { river: sides });
      const across = { ns: "ew", ew: "ns" }[sides];
      if (across)
        tiles[`${ground}-bridge-${sides}`] = laid(corners, ["roads", "rivers", "bridges"], {
          road: sides,
          river: across,
        });
    }
  }
  // Lines go straight up a slope, whose two corners on one side are raised.
  SIDES.forEach((side, at) => {
    const slope = (level: number): Corners => SIDES.map((_, corner) => level + +((corner - at + 4) % 4 < 2));
    const along = at % 2 ? "ew" : "ns";
    for (const [name, level] of Object.entries({ bank: SAND, copse: GRASS })) {
      tiles[`${name}-road-${side}`] = laid(slope(level), ["roads"], { road: along });
      tiles[`${name}-river-${side}`] = laid(slope(level), ["rivers"], { river: along });
    }
    tiles[`mouth-${side}`] = laid(slope(SEA), ["rivers"], { river: along });
    tiles[`spring-${side}`] = laid(slope(FOREST), ["springs"], { river: SIDES[(at + 2) % 4] });
  });
  return { tiles };
});
