/** What a sample's objects add to its tiles: the tag `solid`, and tiles of their own for those that the solver places. */
import { createCells, tileMap, type TileMap } from "../../model/map.js";
import { MAX_PATTERNS, type Tile, type TileObject } from "../../model/model.js";
import { remember } from "../../remember.js";
import type { Box } from "../layered/stacks.js";
import { SOLID } from "../solid.js";
import { checkLimit } from "../source.js";
import { coversOf, isSolid } from "./covers.js";
import { placeOf } from "./document.js";
import { tiledDataOf } from "./layout.js";
import { footOf, standsOnGround } from "./sites.js";
import { marksOf, settingsOf } from "./tags.js";
import type { Sample, Thing } from "./things.js";

/** An object that covers more cells is a zone around other things, and takes only the cell that it stands on. */
const MOST_COVERED = 16;

/** Tags the tiles that solid shapes cover. */
export function withSolids(map: TileMap, { grid, things }: Sample): TileMap {
  const covers = coversOf(things.filter(isSolid));
  const tiles = map.tiles.map((tile, at) =>
    covers.some(({ lids }) => lids.has(grid.numbers[at]))
      ? { ...tile, tags: [...new Set(tile.tags).add(SOLID)] }
      : tile,
  );
  return tileMap({ ...map, tiles });
}

/** The cells whose centres an object covers. */
export function cellsOf(thing: Thing): Box {
  const { grid, space } = thing.landscape;
  const [foot, corner] = [space.cellAt(footOf(thing)), space.cornerOf(0, 0)];
  const [[x, width], [y, height]] = [grid.width, grid.height].map((count, axis) => {
    const [first, end] = [thing.bounds[axis], thing.bounds[axis + 2]].map((edge) =>
      Math.max(0, Math.min(count, Math.round((edge - corner[axis]) / space.cellSize[axis]))),
    );
    return end > first ? [first, end - first] : [foot[axis], 1];
  });
  const isOneCell = grid.hex || thing.form === "line" || width * height > MOST_COVERED;
  return isOneCell ? { x: foot[0], y: foot[1], width: 1, height: 1 } : { x, y, width, height };
}

/** Such as `key{color=red}` or `door:north(2x1)`. Objects with one label have the same tags. */
export function labelOf(thing: Thing): string {
  const [settings, { width, height }] = [settingsOf(thing.object.properties), cellsOf(thing)];
  const words = [...new Set([thing.class, thing.name])].filter(Boolean).join(":");
  return (
    words + (settings.length > 0 ? `{${settings.join(";")}}` : "") + (width * height > 1 ? `(${width}x${height})` : "")
  );
}

/** One cell of an object. Only the first has `object` and its tags, so that counting them counts objects. */
interface Piece {
  readonly label: string;
  readonly tags: readonly string[];
  readonly object?: TileObject;
}

function piecesOf(thing: Thing, tag: string): Piece[] {
  const [label, { width, height }] = [labelOf(thing), cellsOf(thing)];
  const solid = isSolid(thing) ? [SOLID] : [];
  const owners = [thing.name, thing.class].filter(Boolean);
  const settings = owners.flatMap((owner) => settingsOf(thing.object.properties, owner));
  const tags = [...owners, ...marksOf(thing.object).filter((word): word is string => !!word), ...settings, ...solid];
  return Array.from({ length: width * height }, (_, nth) => {
    if (nth > 0) return { label: `${label}[${nth % width},${Math.floor(nth / width)}]`, tags: solid };
    return { label, tags, object: { tag, ...(width * height > 1 && { covers: { width, height } }) } };
  });
}

/** It keeps the name of its ground as a tag, so that what is said of that holds for it too. */
function tileWith(ground: Tile, pieces: readonly Piece[]): Tile {
  const firsts = pieces.filter(({ object }) => object);
  return {
    ...ground,
    name: [ground.name, ...pieces.map(({ label }) => label)].join("+"),
    tags: [...new Set([ground.name, ...(ground.tags ?? []), ...pieces.flatMap(({ tags }) => tags)])],
    ...(firsts.length > 0 && { objects: firsts.map(({ object }) => object!) }),
    data: { tiled: { ...tiledDataOf(ground), ground: ground.name, labels: firsts.map(({ label }) => label) } },
  };
}

/** Makes the objects with these names or classes part of the tiles that they stand on. */
export function withObjects(map: TileMap, sample: Sample, words: readonly string[]): TileMap {
  const byCell = new Map<number, Piece[]>();
  for (const thing of sample.things) {
    const word = words.find((one) => one === thing.name || one === thing.class);
    if (!word || !standsOnGround(thing)) continue;
    const { x, y, width } = cellsOf(thing);
    for (const [nth, piece] of piecesOf(thing, word).entries())
      remember(byCell, x + (nth % width) + (y + Math.floor(nth / width)) * map.width, () => []).push(piece);
  }
  if (byCell.size === 0) return map;
  const [tiles, numbers, changes] = [[...map.tiles], new Map<string, number>(), new Map<number, number>()];
  for (const [cell, pieces] of byCell) {
    const ground = map.tiles[map.cells[cell]];
    if (ground.name === "") continue;
    const key = JSON.stringify([map.cells[cell], pieces.map(({ label }) => label)]);
    changes.set(
      cell,
      remember(numbers, key, () => tiles.push(tileWith(ground, pieces)) - 1),
    );
  }
  checkLimit(placeOf(sample.map), tiles.length, "different tiles", MAX_PATTERNS);
  const cells = createCells(tiles.length, map.cells.length).map((_, cell) => changes.get(cell) ?? map.cells[cell]);
  return tileMap({ ...map, cells, tiles });
}
