import { badInput, checkKeys } from "../../arguments.js";
import { createCells, type TileMap } from "../../model/map.js";
import type { Tile } from "../../model/model.js";
import { advisingOnPictures, fail, type Files, type SourceFile } from "../source.js";
import { gridToMap } from "../layered/stacks.js";
import { readLevelOptions, type LevelOptions } from "../layered/tiles.js";
import { Art } from "./art.js";
import { CellReader, hasContent, type LevelCells } from "./cells.js";
import { originalsOf } from "./entities.js";
import { storedLayout, type LdtkData } from "./layout.js";
import { layerIn, levelsNamed, levelsOf, mapWorlds, openProject, quoted, tilesetOf, type Source } from "./project.js";
import { inputOf } from "./rules.js";
import type { Layer, LayerDefinition, Level, Project } from "./schema.js";
import { autoTagsByName, lookOf, marksIn, nameOf, objectsIn, tagsOf } from "./tiles.js";

export interface LdtkOptions extends LevelOptions {
  /** The levels to read, by name; `"!name"` leaves one out. By default, all that have something drawn. */
  readonly levels?: readonly string[];
}

function checkNames(names: readonly string[] | undefined, option: string): void {
  const isList = Array.isArray(names) && names.length > 0 && names.every((name) => typeof name === "string");
  if (names !== undefined && !isList) badInput(`${option} must be a list of names`);
}

function chooseLevels(source: Source, names: readonly string[] = []): Level[] {
  const named = names.filter((name) => !name.startsWith("!")).flatMap((name) => levelsNamed(source, name));
  const left = names.filter((name) => name.startsWith("!")).flatMap((name) => levelsNamed(source, name.slice(1)));
  return [...new Set(named.length > 0 ? named : levelsOf(source.project))].filter((level) => !left.includes(level));
}

/** An auto layer stands for the IntGrid layer that its rules look at. */
function chooseLayers({ name, project }: Source, names: readonly string[] | undefined): LayerDefinition[] {
  const { layers } = project.defs;
  const uids = names?.map((wanted) => {
    const layer = layers.find(({ identifier }) => identifier === wanted);
    if (!layer) return fail(name, `there is no layer "${wanted}"; the layers are ${quoted(layers)}`);
    return inputOf(layer) ?? layer.uid;
  });
  return layers.filter(({ uid }) => uids?.includes(uid) ?? true);
}

/** The coarsest grid. A cell holds several values or tiles of each finer one. */
function cellSizeOf({ name }: Source, layers: readonly LayerDefinition[]): number {
  const grids = layers.filter(({ type }) => type !== "Entities");
  const [coarsest] = (grids.length > 0 ? grids : layers).toSorted((a, b) => b.gridSize - a.gridSize);
  const misfit = grids.find(({ gridSize }) => coarsest.gridSize % gridSize !== 0);
  if (!misfit) return coarsest.gridSize;
  const sizes = `${coarsest.gridSize} and ${misfit.gridSize} pixels`;
  return fail(
    name,
    `the grids of ${quoted([coarsest, misfit])}, of ${sizes}, do not line up; choose the layers to read`,
  );
}

/** A level may swap a layer's tile set, and a new level can have only one. */
function blankLayer(source: Source, layer: Layer, levels: readonly Level[], isRead: boolean): Layer {
  const drawn = levels.filter((level) => isRead && layerIn(level, layer.layerDefUid)?.gridTiles.length);
  const [first = layer, ...others] = drawn.map((level) => layerIn(level, layer.layerDefUid)!);
  const other = others.findIndex((each) => tilesetOf(source, each) !== tilesetOf(source, first));
  if (other >= 0) {
    const pair = quoted([drawn[0], drawn[other + 1]]);
    fail(source.name, `the levels ${pair} use different tile sets on one layer; choose the levels to read`);
  }
  return {
    ...first,
    pxOffsetX: 0,
    pxOffsetY: 0,
    intGrid: first.intGrid ? [] : undefined,
    intGridCsv: [],
    autoLayerTiles: [],
    gridTiles: [],
    entityInstances: [],
  };
}

/** The project with only the first of these levels, and nothing on that. */
function blankProject(source: Source, levels: readonly Level[], layers: readonly number[]): Project {
  const [first] = levels;
  const layerInstances = first.layerInstances!.map((layer) =>
    blankLayer(source, layer, levels, layers.includes(layer.layerDefUid)),
  );
  const project = mapWorlds(source.project, (world) =>
    world.levels.includes(first) ? { levels: [{ ...first, layerInstances }] } : undefined,
  );
  return { ...project, toc: project.toc && [] };
}

/** Cells that are marked as open get a stack of their own, which is a hole. */
export function withHoles(grid: LevelCells): LevelCells {
  const { stacks, marked } = grid;
  if (!marked.includes(1)) return grid;
  const cells = createCells(stacks.length + 1, marked.length).map((_, at) =>
    marked[at] ? stacks.length : grid.cells[at],
  );
  const used = new Set(cells);
  return {
    ...grid,
    cells,
    stacks: [...stacks.map((stack, index) => (used.has(index) ? stack : undefined)), undefined],
  };
}

/** Reads the levels of an LDtk project, to be used as samples. */
export async function readLdtkLevels(file: SourceFile, files: Files, options: LdtkOptions = {}): Promise<TileMap[]> {
  checkKeys(options, "options", ["levels", "layers", "empty", "images"]);
  for (const option of ["levels", "layers"] as const) checkNames(options[option], option);
  const { holes, images } = readLevelOptions(options);
  const source = await openProject(file, files);
  const isDrawn = (level: Level, { uid }: LayerDefinition): boolean =>
    level.layerInstances!.some((layer) => layer.layerDefUid === uid && hasContent(source, layer));
  const [someLevels, someLayers] = [chooseLevels(source, options.levels), chooseLayers(source, options.layers)];
  const levels = someLevels.filter((level) => someLayers.some((layer) => isDrawn(level, layer)));
  const layers = someLayers.filter((layer) => levels.some((level) => isDrawn(level, layer)));
  if (levels.length === 0) fail(file.name, "nothing is drawn in the levels and layers to read");

  const [uids, cellSize] = [layers.map(({ uid }) => uid), cellSizeOf(source, layers)];
  const reader = new CellReader(source, uids, cellSize);
  const grids = levels.map((level) => reader.read(level));
  const project = blankProject(source, levels, uids);
  const layout = storedLayout({ name: file.name, project, cellSize, layers: uids, originals: [] });
  const [art, shown, tiles] = [
    new Art(source, advisingOnPictures(files)),
    autoTagsByName(reader, grids),
    new Map<string, Tile>(),
  ];
  for (const stack of grids.flatMap(({ stacks }) => stacks)) {
    const pieces = reader.piecesOf(stack!);
    const name = nameOf(pieces);
    if (tiles.has(name) || (holes && pieces.length === 0)) continue;
    const data: LdtkData = { ldtk: { layout, marks: marksIn(pieces) } };
    const [tags, look] = [tagsOf(pieces, layers, shown.get(name) ?? []), await lookOf(pieces, cellSize, art, images)];
    const objects = objectsIn(pieces);
    const words = { ...(tags.length > 0 && { tags }), ...(objects.length > 0 && { objects }) };
    tiles.set(name, { name, rotation: 0, flipped: false, ...words, ...look, data });
  }
  const maps = grids.map((grid) => gridToMap(withHoles(grid), (stack) => tiles.get(nameOf(reader.piecesOf(stack)))));
  layout.data.originals = grids.flatMap((grid, nth) => originalsOf(grid, maps[nth], { ...source, ...layout.data }));
  return maps;
}
