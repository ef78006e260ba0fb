/** Models that a file spells out: tiles with their rules, or the windows of an overlapping model. */
import { overlappingModel, type Model, type Sample, type Socket, type TileOptions, type TileRef } from "../../index.js";
import type { Tile } from "../../model/model.js";
import { readColor } from "../../model/pixels.js";
import { indexWords, showWords } from "../../model/tags.js";
import { GRIDS } from "../../topology/topology.js";
import { openInput, readOnlyMap } from "../input.js";
import type { ReadOptions } from "../options.js";
import { referredFrom, within } from "../place.js";
import { resolvePath, type Files } from "../source.js";
import { readVoxTile } from "../vox/read.js";
import { topView } from "../vox/block.js";
import { tiledModelWithin } from "./near-edges.js";
import type { JsonDocument } from "./parse.js";
import { readExamples, withTileExamples } from "./read-examples.js";
import type { LookReader } from "./read-looks.js";
import { readPart } from "./read-part.js";
import type { ModelOfType } from "./schema/model.js";
import { orderOfNames, reordered, withEarlierOrder } from "./tile-order.js";
import { entriesOf, failAt, keysAsWritten, recordOf, spelling, type Named, type Path } from "./validate.js";

export interface Context {
  readonly document: JsonDocument;
  readonly files: Files;
  readonly looks: LookReader;
}

type Form = Pick<Tile, "name"> & Partial<Pick<Tile, "rotation" | "flipped" | "part">>;

const withForm = (tile: Tile, form: Form | undefined): Tile =>
  form ? { ...tile, rotation: 0, flipped: false, ...form } : tile;

function checkForm(document: JsonDocument, form: Form | undefined, path: Path): Form | undefined {
  const { rotation = 0, part } = form ?? {};
  readPart(document, part, [...path, "as"]);
  if (rotation >= 0 && rotation < 360 && rotation % 30 === 0) return form;
  return failAt(document, [...path, "as", "rotation"], `must be a multiple of 90, or of 60 for hexagons, below 360`);
}

async function voxelLook({ document, files }: Context, reference: string, path: Path): Promise<TileOptions> {
  const name = resolvePath(document.name, reference);
  const data = readVoxTile({ name, bytes: await referredFrom(() => document.placeOf(path), files.read(name)) });
  return { data, image: topView(data.vox) };
}

const readPrefab = ({ document, files }: Context, reference: string, path: Path): Promise<Sample> =>
  referredFrom(
    () => document.placeOf(path),
    openInput(resolvePath(document.name, reference), files).then((input) => readOnlyMap(input, files, {})),
  );

export async function readTileset(
  context: Context,
  source: ModelOfType<"tiled">,
  options: ReadOptions,
): Promise<Model> {
  const { document, looks } = context;
  const grid = source.topology ?? "square";
  const topology = typeof grid === "string" ? grid : { sides: recordOf(grid.sides) };
  const sides =
    typeof topology === "string" ? GRIDS[topology].sides : [...new Set(Object.entries(topology.sides).flat())];
  const given = Array.isArray(source.tiles)
    ? source.tiles.map((name) => [name, undefined] as const)
    : entriesOf(source.tiles);
  const tagged = given.map(([name, entry]) => ({
    name,
    tags: [entry, ...(entry?.parts ?? [])].flatMap((each) => each?.tags ?? []),
  }));
  const words = indexWords(tagged);

  // The model function refuses these too, but cannot tell the line.
  function side(word: string, path: Path): string {
    const known = spelling(word, sides);
    return sides.includes(known)
      ? known
      : failAt(document, path, `names the side "${word}"; the sides are ${sides.join(", ")}`);
  }
  function tile(reference: TileRef, path: Path): TileRef {
    const name = typeof reference === "string" ? reference : reference.name;
    return words.has(name)
      ? reference
      : failAt(document, path, `names the tile "${name}", which is not in tiles; ${showWords(tagged)}`);
  }
  const bySide = <Value>(
    values: Named<Value>,
    path: Path,
    check: (value: Value, path: Path) => Value,
  ): Record<string, Value> =>
    Object.fromEntries(
      entriesOf(values).map(([word, value]) => [side(word, [...path, word]), check(value, [...path, word])]),
    );
  const socketsAt = (sockets: Socket | Named<Socket | Socket[]> | undefined, path: Path): TileOptions["sockets"] =>
    typeof sockets === "object" ? bySide(sockets, [...path, "sockets"], (socket) => socket) : sockets;
  function pairs<Pair extends [TileRef, TileRef, string?]>(key: string, list: Pair[] = []): Pair[] {
    return list.map(([a, b, word], index) => {
      const path = ["model", key, index];
      return [tile(a, path), tile(b, path), ...(word === undefined ? [] : [side(word, path)])] as Pair;
    });
  }

  const tiles = new Map<string, TileOptions>();
  const forms = new Map<string, Form | undefined>();
  for (const [name, entry = {}] of given) {
    const path = ["model", "tiles", name];
    const { as, vox, variants = [], neighbors, sockets, weight, rotate, flip, symmetry, size, map, parts } = entry;
    if (as && (rotate || flip || symmetry)) failAt(document, path, 'has "as", so it cannot also turn or flip');
    if ((size ?? map ?? parts) && (as ?? vox) !== undefined)
      failAt(document, path, 'is a module, so it cannot have "as" or "vox"');
    if (vox !== undefined && entry.data !== undefined)
      failAt(document, path, 'has "vox", which takes the place of "data"');
    forms.set(name, checkForm(document, as, path));
    const readVariants = variants.map(async ({ rotation, flipped, weight, ...look }, index) => ({
      ...{ rotation, flipped, weight },
      ...(await looks.read(look, [...path, "variants", index])),
    }));
    tiles.set(name, {
      ...{ weight, rotate, flip, symmetry, variants: await Promise.all(readVariants) },
      ...(vox !== undefined && (await voxelLook(context, vox, [...path, "vox"]))),
      ...(await looks.read({ ...entry, objects: undefined }, path)),
      neighbors:
        neighbors && bySide(neighbors, [...path, "neighbors"], (list, at) => list.map((other) => tile(other, at))),
      sockets: socketsAt(sockets, path),
      size,
      map: typeof map === "string" ? await readPrefab(context, map, [...path, "map"]) : (map as Sample | undefined),
      parts: parts?.map((part, index) => ({ ...part, sockets: socketsAt(part.sockets, [...path, "parts", index]) })),
    });
  }
  const tileSet = {
    topology,
    tiles: Object.fromEntries(tiles),
    rules: pairs("rules", source.rules),
    exclude: pairs("exclude", source.exclude),
    matchEdges: source.matchEdges,
    subsets: source.subsets && recordOf(source.subsets),
    subset: options.subset ?? source.subset,
  };
  const { tolerance = source.tolerance } = options;
  if (tolerance !== undefined && !source.matchEdges) failAt(document, ["model"], 'needs "matchEdges" for a tolerance');
  const plain = within(document.name, () => tiledModelWithin(tileSet, tolerance));
  const examples = options.model === "tiled" ? undefined : source.examples;
  examples?.tiles.forEach((name, index) => tile(name, ["model", "examples", "tiles", index]));
  const objects = new Map(given.map(([name, entry]) => [name, entry?.objects && { objects: entry.objects }]));
  const furnished = { ...plain, tiles: plain.tiles.map((each) => ({ ...each, ...objects.get(each.name) })) };
  const { tileOrder } = source;
  const ordered = examples
    ? withTileExamples(document, furnished, examples, options)
    : reordered(furnished, orderOfNames(furnished, tileOrder ?? source.examples?.tiles ?? []));
  const model =
    tileOrder || Array.isArray(source.tiles)
      ? ordered
      : withEarlierOrder(ordered, keysAsWritten(source.tiles), examples?.tiles);
  return { ...model, tiles: model.tiles.map((each) => withForm(each, forms.get(each.name))) };
}

/** Each window goes in as a sample of its own, and so becomes one pattern. */
export async function readPatterns(
  { document, looks }: Context,
  source: ModelOfType<"patterns">,
  options: ReadOptions,
): Promise<Model> {
  const tiles = new Map<string, Tile>();
  for (const [name, entry] of entriesOf(source.tiles)) {
    const path = ["model", "tiles", name];
    const color = entry.color === undefined ? undefined : within(document.name, () => readColor(entry.color, name));
    const tile = { name, rotation: 0, flipped: false, ...(await looks.read({ ...entry, color }, path)) };
    if (entry.as?.part) failAt(document, path, "is part of a module, which patterns cannot keep whole");
    tiles.set(name, withForm(tile, checkForm(document, entry.as, path)));
  }
  const [layers] = source.patterns.map(({ cells }) => cells);
  const n = { x: layers[0]?.[0]?.length, y: layers[0]?.length, z: layers.length };
  const solid = (source.topology ?? (n.z > 1 ? "cube" : "square")) === "cube";
  if (!solid && n.z > 1) failAt(document, ["model", "topology"], 'must be "cube" for patterns of several layers');
  const byCells = new Map<string, (typeof source.patterns)[number]>();
  for (const [index, pattern] of source.patterns.entries()) {
    const path = ["model", "patterns", index, "cells"];
    const { cells } = pattern;
    const fits =
      cells.length === n.z && cells.every((rows) => rows.length === n.y && rows.every((row) => row.length === n.x));
    if (!fits || !n.x)
      failAt(document, path, index > 0 ? `must be ${n.x}×${n.y}×${n.z}, like the first pattern` : "must be a box");
    const names = cells.flat(2);
    const unknown = names.find((name) => name === "" || !tiles.has(name));
    if (unknown !== undefined) failAt(document, path, `names the tile "${unknown}", which is not in tiles`);
    const key = JSON.stringify(names);
    if (byCells.has(key)) failAt(document, path, "repeats an earlier pattern");
    byCells.set(key, pattern);
  }

  const samples = source.patterns.map(({ cells }) => (solid ? cells : cells[0]));
  const model = within(document.name, () => overlappingModel({ samples }, { n, symmetry: 1, periodicInput: false }));
  const size = n.x * n.y * n.z;
  const patterns = Array.from(model.weights, (_, pattern) => {
    const cells = model.patterns.subarray(pattern * size, (pattern + 1) * size);
    return byCells.get(JSON.stringify(Array.from(cells, (tile) => model.tiles[tile].name)))!;
  });
  const mayLie = (level: string): Uint8Array =>
    Uint8Array.from(patterns, ({ ground = "above" }) => Number(ground === level || ground === "both"));
  const seam = Uint8Array.from(patterns, (pattern) => Number(pattern.seam ?? false));
  const ground = { bottom: mayLie("bottom"), above: mayLie("above"), ...(seam.includes(1) && { seam }) };
  return {
    ...model,
    tiles: model.tiles.map(({ name }) => tiles.get(name)!),
    weights: Float64Array.from(patterns, ({ weight = 1 }) => weight),
    ...(patterns.some((pattern) => pattern.ground) && { ground }),
    ...(source.examples && { examples: readExamples(document, model, source.examples, options, [...patterns.keys()]) }),
  };
}
