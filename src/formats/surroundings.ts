/** On an endless canvas a level has a ragged outline. The empty cells around that may be sky, or no part of it. */
import { BLANK } from "../constraints/names.js";
import { createCells, tileMap, type MapData } from "../model/map.js";
import { GRIDS } from "../topology/topology.js";
import { EMPTY } from "./margin.js";
import { SOLID } from "./solid.js";

/** So much of the outline must be bare floor or backdrop. Lower would take the sky above grass tufts for canvas. */
const BARE = 0.8;

function neighboursIn({ width, height, topology }: MapData): (cell: number) => number[] {
  const { steps } = GRIDS[topology === "hex" ? "hex" : "square"];
  return (cell) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    return steps[y & 1]
      .filter(([dx, dy]) => x + dx >= 0 && x + dx < width && y + dy >= 0 && y + dy < height)
      .map(([dx, dy]) => cell + dx + dy * width);
  };
}

/** The empty cells that can be reached from the map's sides, and the drawn ones that touch those. */
function floodFromSides(map: MapData, empty: number): { outside: number[]; outline: number[] } {
  const { width, height, cells } = map;
  const [outside, outline]: number[][] = [[], []];
  const isSeen = new Uint8Array(cells.length);
  function visit(cell: number): void {
    if (!isSeen[cell]) (cells[cell] === empty ? outside : outline).push(cell);
    isSeen[cell] = 1;
  }
  const rows = Array.from({ length: height }, (_, y) => [y * width, (y + 1) * width - 1]);
  const columns = Array.from({ length: width }, (_, x) => [x, x + (height - 1) * width]);
  for (const cell of [...rows, ...columns].flat()) if (cells[cell] === empty) visit(cell);
  const neighboursOf = neighboursIn(map);
  for (const cell of outside) neighboursOf(cell).forEach(visit);
  return { outside, outline };
}

function countTiles({ tiles }: MapData, cells: Iterable<number>): number[] {
  const counts = tiles.map(() => 0);
  for (const tile of cells) counts[tile]++;
  return counts;
}

/**
 * The map with holes for its surroundings, if the player is never there: the level is a closed room, or it is played on
 * a floor or a backdrop that just stops, without a wall or a shore.
 */
export function withoutSurroundings(map: MapData): MapData {
  const { cells, tiles } = map;
  const empty = tiles.findIndex(({ name, tags }) => name === EMPTY && !tags);
  const isSolid = tiles.map(({ tags }) => Boolean(tags?.includes(SOLID)));
  // Without solid tiles, a floor cannot be told from the ground under a sky. Hexagons are not seen from the side.
  if (empty < 0 || map.depth > 1 || !(isSolid.includes(true) || map.topology === "hex")) return map;
  const { outside, outline } = floodFromSides(map, empty);
  if (outside.length === 0) return map;
  const all = countTiles(map, cells);
  const onOutline = countTiles(
    map,
    outline.map((cell) => cells[cell]),
  );
  const bare = onOutline.filter((count, tile) => !isSolid[tile] && 2 * count < all[tile]);
  const isRoom = all[empty] > 2 * outside.length;
  if (!isRoom && bare.reduce((sum, count) => sum + count, 0) < BARE * outline.length) return map;
  // Without a room, no cell is empty any more, and the tile must go.
  const hole = all[empty] > outside.length ? tiles.length : empty;
  const holed = createCells(tiles.length + 1, cells.length);
  holed.set(cells);
  for (const cell of outside) holed[cell] = hole;
  return tileMap({ ...map, cells: holed, tiles: tiles.toSpliced(hole, 1, BLANK) });
}
