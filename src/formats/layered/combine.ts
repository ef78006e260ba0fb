// A terrain set and sample maps as one model. The tiles that the set lacks, such as roads and houses, get their rules from
// the samples. A few cells must serve for a whole map, so each thing that is seen stands for all that are like it:
// - A side that was seen beside a terrain tile fits every side with those colours.
// - Two sides that were seen only beside other new tiles are alike if they met the same side, as the ends of roads do.

import { findPairs } from "../../model/learned/adjacent.js";
import type { MapData } from "../../model/map.js";
import { MAX_PATTERNS, type Model, type Tile } from "../../model/model.js";
import { classify, singleTilePatterns } from "../../model/rules.js";
import { remember } from "../../remember.js";
import { NO_WRAPPING } from "../../topology/geometry.js";
import { isHeldTransposed } from "../editor-data.js";
import { checkLimit, fail } from "../source.js";
import { stemOf } from "./atlas.js";
import type { Lattice } from "./lattice.js";
import { socketsOf, type Colors } from "./terrain.js";
import { keyOf } from "./tiles.js";

export interface NamedSample {
  readonly name: string;
  readonly map: MapData;
}

/** A model from `terrainRules`, with the colours of each of its tiles. */
interface TerrainSet extends Model {
  readonly lattice: Lattice;
  readonly colors: readonly Colors[];
}

/** The colours along each side of a terrain tile. Those of facing sides are equal where they fit. */
const sidesOf = ({ colors, lattice }: TerrainSet, tile: number): string[] =>
  Object.values(socketsOf(colors[tile], lattice));

/** A sample with its cells as indexes into the model's tiles, and -1 for holes. */
type Grid = Parameters<typeof findPairs>[0];

const withTags = (tile: Tile, tags: readonly string[]): Tile => ({
  ...tile,
  tags: [...new Set([...(tile.tags ?? []), ...tags])],
});

/** Adds the new tiles of a sample, tagged with the name of its file. */
function gridOf({ name, map }: NamedSample, set: TerrainSet, tiles: Tile[]): Grid {
  if ((map.topology ?? "square") !== set.topology.name || isHeldTransposed(map) !== isHeldTransposed(set))
    fail(name, "its cells do not touch as those of the Wang set do; give a map with that grid first, and wangSet");
  const known = new Map(tiles.map((tile, index) => [keyOf(tile), index]));
  const numbers = map.tiles.map((tile) =>
    tile.name ? remember(known, keyOf(tile), () => tiles.push(withTags(tile, [stemOf(name)])) - 1) : -1,
  );
  checkLimit(name, tiles.length, "different tiles", MAX_PATTERNS);
  return { ...map, cells: Int32Array.from(map.cells, (tile) => numbers[tile]) } as Grid;
}

/** For each tile and side, the sockets that it fits. */
function socketsOfAll(tiles: readonly Tile[], grids: readonly Grid[], set: TerrainSet): Set<string>[][] {
  const { topology } = set;
  const isNew = (tile: number): boolean => tile >= set.tiles.length;
  const plain = new Map(
    set.tiles.flatMap((tile, at) => (tile.rotation || tile.flipped ? [] : [[tile.name, at] as const])),
  );
  /** What lies on a layer above the ground has the same sides on every ground with the same colours. */
  function edgeOf(tile: number, side: number): string {
    const [bottom, ...above] = tiles[tile].name.split("+");
    const ground = above.length > 0 ? plain.get(bottom) : undefined;
    return JSON.stringify(
      ground !== undefined ? [side, sidesOf(set, ground)[side], above] : [side, keyOf(tiles[tile])],
    );
  }
  const colors = new Map<string, Set<string>>();
  const meetings: [string, string][] = [];
  topology.opposite.forEach((facing, side) => {
    const pairs = new Set<number>();
    for (const grid of grids) findPairs(grid, topology, side, NO_WRAPPING, pairs);
    for (const [tile, next] of Array.from(pairs, (pair) => [pair >>> 16, pair & 0xffff]).filter(([at]) => isNew(at))) {
      if (isNew(next)) meetings.push([edgeOf(tile, side), edgeOf(next, facing)]);
      else remember(colors, edgeOf(tile, side), () => new Set()).add(sidesOf(set, next)[facing]);
    }
  });

  const parents = new Map<string, string>();
  function rootOf(edge: string): string {
    while (parents.has(edge)) edge = parents.get(edge)!;
    return edge;
  }
  const own = new Map<string, Set<string>>();
  for (const meeting of meetings) {
    const [one, other] = meeting.map(rootOf);
    if (meeting.some((edge) => colors.has(edge))) {
      // Two roads side by side say nothing of what else they fit.
      const shared = [...(colors.get(meeting[0]) ?? [])].some((color) => colors.get(meeting[1])?.has(color));
      for (const edge of shared ? [] : meeting) remember(own, edge, () => new Set()).add(meeting.toSorted().join());
    } else if (one !== other) parents.set(one, other);
  }
  return tiles.map((_tile, at) =>
    topology.sides.map((_, side) => {
      if (!isNew(at)) return new Set([sidesOf(set, at)[side]]);
      const edge = edgeOf(at, side);
      return new Set([rootOf(edge), ...(colors.get(edge) ?? []), ...(own.get(edge) ?? [])]);
    }),
  );
}

/** Tags each new tile with the colours that it stands on, so that a road over the grass counts as grass in a share. */
function withGrounds(tiles: readonly Tile[], sockets: readonly Set<string>[][], set: TerrainSet): Tile[] {
  const colorNames = new Map<string, string>();
  for (const [at, tile] of set.tiles.entries()) {
    const whole = tile.tags?.find((tag) => tag.startsWith("all:"));
    if (whole) colorNames.set(String(Math.max(...set.colors[at])), whole.slice("all:".length));
  }
  const known = new Set(set.tiles.flatMap((_, at) => sidesOf(set, at)));
  const seen = sockets.map((sides) => sides.flatMap((each) => [...each]));
  const grounds = seen.map((all) =>
    all
      .filter((socket) => known.has(socket))
      .flatMap((socket) => socket.split(",").flatMap((at) => colorNames.get(at) ?? [])),
  );
  // The middle of a house stands on what its walls do.
  for (
    let before = -1, bare;
    (bare = [...grounds.keys()].filter((at) => grounds[at].length === 0)).length !== before;
  ) {
    const beyond = new Map(
      seen.flatMap((all, at) => (grounds[at].length > 0 ? all.map((socket) => [socket, grounds[at]] as const) : [])),
    );
    for (const at of bare) grounds[at] = seen[at].map((socket) => beyond.get(socket)).find(Boolean) ?? [];
    before = bare.length;
  }
  return tiles.map((tile, at) => (at < set.tiles.length ? tile : withTags(tile, grounds[at])));
}

/** A new tile is as common against the ground as it is in the samples. */
function weightsOf(tileCount: number, grids: readonly Grid[], set: TerrainSet): Float64Array {
  const weights = new Float64Array(tileCount);
  for (const { cells } of grids) for (const tile of cells) if (tile >= 0) weights[tile]++;
  const byColors = new Map<string, number>();
  const colors = set.colors.map(String);
  colors.forEach((key, tile) => byColors.set(key, (byColors.get(key) ?? 0) + set.weights[tile]));
  const groundCells = colors.reduce((sum, _, tile) => sum + weights[tile], 0);
  const groundWeight = colors.reduce((sum, key, tile) => sum + weights[tile] * byColors.get(key)!, 0);
  const weightOfCell = groundWeight > 0 ? groundWeight / groundCells ** 2 : 1;
  return weights.map((cells, tile) => set.weights[tile] ?? cells * weightOfCell);
}

export function combine(
  model: Model,
  lattice: Lattice,
  colors: readonly Colors[],
  samples: readonly NamedSample[],
): Model {
  const set = { ...model, lattice, colors };
  const { topology } = set;
  const tiles = [...set.tiles];
  const grids = samples.map((sample) => gridOf(sample, set, tiles));
  if (!grids.some(({ cells }) => cells.some((tile) => tile >= 0 && tile < set.tiles.length)))
    fail(samples[0].name, "no cell holds just a tile of the Wang set; leave some of its ground around what you draw");
  const sockets = socketsOfAll(tiles, grids, set);
  const rules = topology.opposite.map((facing, side) => {
    const having = new Map<string, number[]>();
    sockets.forEach((sides, tile) => sides[facing].forEach((each) => remember(having, each, () => []).push(tile)));
    const lists = new Map<string, Uint16Array>();
    return classify(tiles.length, (tile) => {
      const fitting = [...sockets[tile][side]].filter((each) => having.has(each));
      return remember(lists, fitting.join("\n"), () =>
        Uint16Array.from(new Set(fitting.flatMap((each) => having.get(each)!))).sort(),
      );
    });
  });
  return {
    ...model,
    tiles: withGrounds(tiles, sockets, set),
    ...singleTilePatterns(tiles.length),
    weights: weightsOf(tiles.length, grids, set),
    rules,
  };
}
