import { count, type Constraint } from "../../index.js";
import type { MapData } from "../../model/map.js";
import type { Model, Tile } from "../../model/model.js";
import { cameFrom } from "../editor-data.js";
import { checkDraftArguments, completer, refuseStack, type Draft } from "../layered/draft.js";
import { gridToMap } from "../layered/stacks.js";
import { fail, type Files, type SourceFile } from "../source.js";
import { CellReader, OPEN_VALUE, type Piece } from "./cells.js";
import { roomFor } from "./entities.js";
import { checkSameDefinitions, layoutOf, ldtkDataOf, storedLayout, type Layout, type Mark } from "./layout.js";
import { movedTo, withFieldPaths } from "./paths.js";
import {
  layerDefinition,
  layerIn,
  levelsNamed,
  levelsOf,
  openProject,
  quoted,
  tilesetOf,
  type Source,
} from "./project.js";
import { withHoles } from "./read.js";
import type { Level } from "./schema.js";
import { marksIn, nameOf, objectsIn } from "./tiles.js";

export interface LdtkDraftOptions {
  /** The level to complete, by name. It may be left out if the project has only one. */
  readonly level?: string;
}

function chooseLevel(source: Source, name: string | undefined): Level {
  const levels = name === undefined ? levelsOf(source.project) : levelsNamed(source, name);
  if (levels.length === 1) return levels[0];
  if (levels.length === 0) fail(source.name, "the project has no level");
  const names = name === undefined ? quoted(levels) : `their iids are ${levels.map(({ iid }) => iid).join(", ")}`;
  return fail(source.name, `there are several levels to complete, so choose one with the option "level": ${names}`);
}

/** The model's values and tiles must mean the same in the level. */
function checkLayers(source: Source, level: Level, layout: Layout, model: Model): void {
  const place = `${source.name}: level "${level.identifier}"`;
  const marks = model.tiles.flatMap((tile) => ldtkDataOf(tile)?.marks ?? []).filter((mark) => "layer" in mark);
  for (const uid of layout.layers) {
    const { identifier, type, intGridValues } = layerDefinition(source, uid);
    const layer = layerIn(level, uid) ?? fail(place, `it lacks the layer "${identifier}"`);
    const sample = layerIn(levelsOf(layout.project)[0], uid);
    if (type === "Tiles" && sample && tilesetOf(source, layer)?.uid !== tilesetOf(layout, sample)?.uid) {
      fail(place, `its layer "${identifier}" has another tile set than the samples have there`);
    }
    const values = new Set(intGridValues.map(({ value }) => value));
    const lost = type === "IntGrid" && marks.find((mark) => mark.layer === uid && !values.has(mark.value));
    if (lost) fail(place, `its layer "${identifier}" lacks the value ${lost.value}, which the samples use`);
  }
}

/**
 * Finds the model's tile for what is drawn. Where it has none, one with the same IntGrid values, and if possible the
 * same kinds of entity, stands in while solving. The level keeps what was drawn in either case.
 */
function tileFinder({ tiles }: Model, layout: Layout): (pieces: readonly Piece[]) => Tile | undefined {
  const gridOf = (marks: readonly Mark[], type: RegExp): string =>
    JSON.stringify(marks.filter((mark) => "layer" in mark && type.test(layerDefinition(layout, mark.layer).type)));
  const hasValues = layout.layers.some((uid) => layerDefinition(layout, uid).type === "IntGrid");
  const likenesses = [/IntGrid|Tiles/, ...(hasValues ? [/IntGrid/] : [])];
  const keysOf = (marks: readonly Mark[], objects: Tile["objects"] = []): string[] =>
    [objects.map(({ tag, covers }) => JSON.stringify([tag, covers])), "any"].flatMap((entities) =>
      likenesses.map((type) => `${entities}${type}${gridOf(marks, type)}`),
    );
  const [byName, byGrid] = [new Map<string, Tile>(), new Map<string, Tile>()];
  // The simplest tile comes last, and so is the one that is kept.
  for (const tile of tiles.toSorted((a, b) => b.name.split("+").length - a.name.split("+").length)) {
    if (tile.rotation || tile.flipped) continue;
    byName.set(tile.name, tile);
    for (const key of keysOf(ldtkDataOf(tile)?.marks ?? [], tile.objects)) byGrid.set(key, tile);
  }
  return (pieces) =>
    byName.get(nameOf(pieces)) ??
    keysOf(marksIn(pieces), objectsIn(pieces))
      .map((key) => byGrid.get(key))
      .find(Boolean);
}

/**
 * What is left of each "Max count" where the model's own limit would allow more, because other levels have some, or
 * because a tile without the entity stands in for one that is drawn.
 */
function limitsIn(source: Source, level: Level, { originals }: Layout, { tiles }: Model, drawn: MapData): Constraint[] {
  const byLabel = new Map(originals.map((original) => [original.label, original]));
  const limits = new Map<string, Constraint>();
  for (const tile of tiles) {
    const labels = (ldtkDataOf(tile)?.marks ?? []).flatMap((mark) => ("label" in mark ? mark.label : []));
    for (const [nth, { tag, most }] of (tile.objects ?? []).entries()) {
      const original = byLabel.get(labels[nth]);
      if (most === undefined || !original || limits.has(tag)) continue;
      const has = drawn.tiles.map(({ objects }) => objects?.some((object) => object.tag === tag));
      const kept = drawn.cells.filter((each) => has[each]).length;
      const max = kept + roomFor(source, level, original.entity.defUid, original.layer);
      if (max < most) limits.set(tag, count(tag, { max }));
    }
  }
  return [...limits.values()];
}

/** Reads a partly drawn level in the terms of the model that is to complete it. */
export async function readLdtkDraft(
  file: SourceFile,
  files: Files,
  model: Model,
  options: LdtkDraftOptions = {},
): Promise<Draft> {
  checkDraftArguments(model, options, ["level"]);
  if (!cameFrom("ldtk", model)) fail(file.name, "only a model that was learned from LDtk levels can complete one");
  const [source, sampled] = [await openProject(file, files), layoutOf(model.tiles)];
  checkSameDefinitions(sampled, source);
  const level = chooseLevel(source, options.level);
  checkLayers(source, level, sampled, model);
  const reader = new CellReader(source, sampled.layers, sampled.cellSize);
  const grid = withHoles(reader.read(level));
  const [isMarked, find] = [grid.marked.includes(1), tileFinder(model, sampled)];

  const map = gridToMap(grid, (stack) => {
    const pieces = reader.piecesOf(stack);
    if (pieces.length === 0 && !isMarked) return undefined;
    const tile = find(pieces);
    if (tile) return tile;
    const advice = `${isMarked ? `paint it with "${OPEN_VALUE}"` : "erase it"}, or add it to a sample`;
    return refuseStack({ ...grid, place: file.name }, stack, level.identifier, `"${nameOf(pieces)}"`, advice);
  });
  const open = Array.from(map.cells, (tile) => Number(map.tiles[tile].name === ""));
  const draft = { level: levelsOf(source.project).indexOf(level), open };
  const originals = sampled.originals.map((original) => ({
    ...original,
    entity: withFieldPaths(original.entity, movedTo(file.name, sampled.name)),
  }));
  const layout = storedLayout({ ...sampled, ...source, originals, draft });
  const complete = completer(grid, model, (tile) => ({
    ...tile,
    data: { ldtk: { marks: [], ...ldtkDataOf(tile), layout } },
  }));
  return { map, complete, constraints: limitsIn(source, level, sampled, model, map) };
}
