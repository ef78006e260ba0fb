/** Puts tiles that came from one scene or TileSet into the terms of another. */
import { TilewaveError } from "../../errors.js";
import type { Sample } from "../../index.js";
import { tileMap, type MapData } from "../../model/map.js";
import type { Tile } from "../../model/model.js";
import { cameFrom } from "../editor-data.js";
import { compose, turnSince } from "../layered/orientation.js";
import { fail, type Files } from "../source.js";
import { godotDataOf, layoutsOf, type Contents, type Layout } from "./layout.js";
import { oriented, orientationOf, type Content, type Palette } from "./palette.js";
import { orRefusal } from "./project.js";
import { listed, Stage } from "./stage.js";
import { latticeOf } from "./grid.js";

/** A tile's cells, turned as far as a model's `symmetry` has turned the tile. */
export function contentsOf(tile: Tile): Contents {
  const { cells, turned, layout } = godotDataOf(tile)!;
  if (turned.rotation === tile.rotation && turned.flipped === tile.flipped) return cells;
  const turn = turnSince(turned, tile, latticeOf(layout.grid));
  return cells.map((content) => content && oriented(content, compose(orientationOf(content), turn)));
}

/** The same tile in another palette, which may number its sources otherwise. */
function translated(content: Content, from: Palette, to: Palette): Content | undefined {
  const { label } = from.describe(content);
  const found = to.contents.get(label);
  // What neither has, such as a tile that has been removed, is known only by its numbers.
  if (!found) return from.contents.has(label) || to.describe(content).label !== label ? undefined : content;
  return oriented(found, orientationOf(content));
}

/** For each slot of `from` that is in use, one of `to` that has all its tiles: the one with its name, or the lowest. */
function matchSlots(from: Stage, to: Stage, all: readonly Contents[]): Map<number, number> {
  const [shape, wanted] = [to, from].map(({ grid }) => `${grid.isVertical ? "vertical " : ""}${grid.shape}`);
  if (shape !== wanted || !to.lattice.stagger !== !from.lattice.stagger)
    fail(to.place, `the cells of this ${shape} grid do not touch as those of ${from.place} do`);
  const matches = new Map<number, number>();
  for (const byName of [true, false]) {
    for (const [slot, { name }] of from.slots.entries()) {
      const used = [
        ...new Map(all.flatMap((cells) => (cells[slot] ? [[cells[slot].join(), cells[slot]]] : []))).values(),
      ];
      if (used.length === 0 || matches.has(slot)) continue;
      const free = [...to.slots.keys()].filter((other) => ![...matches.values()].includes(other));
      const lacking = (other: number): Content | undefined =>
        used.find((content) => !translated(content, from.palettes[slot], to.palettes[other]));
      const match = free.find((other) => (!byName || to.slots[other].name === name) && !lacking(other));
      if (match !== undefined) matches.set(slot, match);
      else if (!byName) {
        const nearest = free.find((other) => to.slots[other].name === name) ?? free[0];
        const advice = 'add a layer with that TileSet, or read fewer with the option "layers"';
        const cause =
          nearest === undefined
            ? `there are only ${listed(to.slots)}`
            : `"${to.slots[nearest].name}" lacks the tile "${from.palettes[slot].describe(lacking(nearest)!).label}"`;
        fail(to.place, `no layer can take the cells of "${name}" in ${from.place}: ${cause}; ${advice}`);
      }
    }
  }
  return matches;
}

/** For each tile, what it has on each slot of a stage. Those with the layout `own` are in its terms already. */
export async function contentsOn(
  stage: Stage,
  tiles: readonly Tile[],
  files: Files,
  own?: Layout,
): Promise<Contents[]> {
  const moved = new Map<Tile, Contents>();
  for (const layout of layoutsOf(tiles)) {
    const ofLayout = tiles.filter((tile) => godotDataOf(tile)?.layout === layout);
    const all = ofLayout.map(contentsOf);
    const from = layout === own ? undefined : await Stage.reopen(layout, files);
    const matches = from && matchSlots(from, stage, all);
    for (const [nth, cells] of all.entries()) {
      const contents: (Content | null)[] = stage.slots.map(() => null);
      for (const [slot, other] of matches ?? [])
        contents[other] = cells[slot] && translated(cells[slot], from!.palettes[slot], stage.palettes[other])!;
      moved.set(ofLayout[nth], from ? contents : cells);
    }
  }
  return tiles.map((tile) => moved.get(tile) ?? stage.slots.map(() => null));
}

/** Gives the tiles of these maps the names that they have on a stage, so that a model sees which are the same. */
export async function mapsOn(stage: Stage, layout: Layout, maps: readonly MapData[], files: Files): Promise<MapData[]> {
  const all = maps.flatMap(({ tiles }) => tiles.filter(godotDataOf));
  const stacks = (await contentsOn(stage, all, files, layout)).map((contents) => stage.pieces.stackOf(contents));
  const tiles = await stage.tilesOf(
    stacks,
    layout,
    all.some(({ image }) => image),
  );
  const renamed = new Map(all.map((tile, nth) => [tile, tiles[nth]]));
  return maps.map((map) => tileMap({ ...map, tiles: map.tiles.map((tile) => renamed.get(tile) ?? tile) }));
}

/** Several scenes become maps of the first one with the most layers that can take the cells of all. */
export async function joinGodotSamples(samples: readonly Sample[], files: Files): Promise<Sample[]> {
  const maps = samples.filter((sample): sample is MapData => cameFrom("godot", { tiles: Object(sample).tiles ?? [] }));
  if (maps.length < 2) return [...samples];
  const layouts = layoutsOf(maps.flatMap(({ tiles }) => tiles)).sort((a, b) => b.slots.length - a.slots.length);
  let refusal: TilewaveError | undefined;
  for (const layout of layouts) {
    const joined = await orRefusal(mapsOn(await Stage.reopen(layout, files), layout, maps, files));
    if (joined instanceof TilewaveError) refusal ??= joined;
    else return samples.map((sample) => joined[maps.indexOf(sample as MapData)] ?? sample);
  }
  throw refusal;
}
