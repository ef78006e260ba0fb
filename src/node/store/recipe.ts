// All that decides a world but its seed, as JSON. A store keeps it, and workers on other machines are sent it.

import * as z from "zod/mini";
import { badInput } from "../../arguments.js";
import { keep, never, prefer } from "../../constraints/kinds.js";
import { BLANK, TileNames } from "../../constraints/names.js";
import { formIn } from "../../constraints/sketch-words.js";
import { readConstraints } from "../../formats/json/constraints.js";
import { readJobFile } from "../../formats/json/job.js";
import type { JsonDocument } from "../../formats/json/parse.js";
import { LookReader } from "../../formats/json/read-looks.js";
import { constraint } from "../../formats/json/schema/constraint.js";
import { part } from "../../formats/json/schema/values.js";
import { validate } from "../../formats/json/validate.js";
import { checkVersion } from "../../formats/json/version.js";
import { inlineImage } from "../../formats/json/write-looks.js";
import { writeRules } from "../../formats/json/write-rules.js";
import { fail, type Files, type Output } from "../../formats/source.js";
import type { Constraint, MapData, Model, Sample, Tile, WorldOptions } from "../../index.js";
import { Palette } from "../../model/learned/palette.js";
import { readSample } from "../../model/learned/sample.js";
import { meanColorsOf } from "../../model/render/stamps.js";
import { tagsOf } from "../../model/tags.js";

export type RecipeOptions = Pick<WorldOptions, "constraints" | "background" | "blockSize">;

const side = z.int().check(z.gte(1));
/** Tiles or patterns by number, x fastest, with -1 for a hole. */
const grid = { width: side, height: side, depth: side, cells: z.array(z.int().check(z.gte(-1))) };
type Grid = z.output<z.ZodMiniObject<typeof grid>>;

const form = { name: z.string(), rotation: z.int(), flipped: z.boolean(), part: z.optional(part) };
const formOf = ({ name, rotation, flipped, part }: Tile): Tile => ({ name, rotation, flipped, part });
const point = { x: z.int(), y: z.int(), z: z.optional(z.int()) };

const recipe = z.object({
  /** A tile set file, in which tiles go by their numbers: a file's own names could not keep them in order. */
  rules: z.looseObject({ model: z.looseObject({ type: z.enum(["tiled", "patterns"]) }) }),
  /** They have colours only for a sketch, which may be painted. */
  tiles: z.array(z.object({ ...form, color: z.optional(z.string()) })),
  /** The tags that the constraints and the background name, each with the numbers of its tiles. */
  tags: z.optional(z.array(z.tuple([z.string(), z.array(z.int())]))),
  /** Only read: earlier releases kept the samples of a context-sensitive model here, and not in its rules. */
  contexts: z.optional(z.array(z.object({ ...grid, periodic: z.boolean() }))),
  /** As in a job file, but for pieces and sketches, since names alone would lose how their tiles are turned. */
  constraints: z.array(
    z.union([
      z.object({
        type: z.literal("keep"),
        piece: z.object(grid),
        at: z.object(point),
      }),
      z.object({
        type: z.literal("prefer"),
        words: z.array(z.object(form)),
        piece: z.object(grid),
        at: z.object({ ...point, width: z.optional(side), height: z.optional(side), depth: z.optional(side) }),
      }),
      z.object({ type: z.literal("never"), words: z.array(z.object(form)), piece: z.object(grid) }),
      constraint,
    ]),
  ),
  background: z.optional(z.union([z.array(z.string()), z.object(grid)])),
  blockSize: z.optional(side),
});

/** As it is stored. Only `readRecipe` looks inside. */
export type Recipe = Record<string, unknown>;

/** What is stored or sent is complete in itself, so it never gets to open a file. */
const refuse = async (path: string): Promise<never> => fail(path, "a store or its blueprint cannot refer to a file");
export const NO_FILES: Files = { read: refuse, image: refuse };

export const documentOf = (name: string, value: unknown): JsonDocument => ({ name, value, placeOf: () => name });

export const jsonOf = ({ chunks }: Output): unknown =>
  JSON.parse(Buffer.concat(Array.from(chunks, (chunk) => Buffer.from(chunk))).toString());

const keyOf = (tile: number): string => `t${String(tile).padStart(5, "0")}`;

/** Other tags change no cell, so a store can be continued whatever has become of them. */
function tagsNamedIn(stored: unknown, names: TileNames): [string, readonly number[]][] | undefined {
  const words = new Set<unknown>();
  JSON.stringify(stored, (key, value) => (key !== "type" && typeof value === "string" && words.add(value), value));
  const tags = tagsOf(names.tiles).filter((tag) => words.has(tag));
  return tags.length > 0 ? tags.sort().map((tag) => [tag, names.indexesOf(tag, "a store")]) : undefined;
}

/** The model and the options must be ones that a `World` has accepted. */
export function writeRecipe(model: Model, { constraints = [], background, blockSize }: RecipeOptions): Recipe {
  const names = new TileNames(model.tiles);
  function numbered(sample: Sample): Grid {
    const palette = new Palette();
    const { width, height, depth, cells } = readSample(sample, "a piece", palette);
    const numbers = palette.tiles.map((tile) => names.find(tile));
    return { width, height, depth, cells: Array.from(cells, (tile) => numbers[tile] ?? -1) };
  }
  function stored(given: Constraint): object {
    if (given.kind === "keep") return { type: "keep", piece: numbered(given.piece), at: given.at };
    if (given.kind === "prefer" || given.kind === "never") {
      const palette = new Palette();
      const { width, height, depth, cells } = readSample(given.piece, "a sketch", palette);
      return {
        type: given.kind,
        words: palette.tiles.concat(formIn(given.piece) ?? []).map(formOf),
        piece: { width, height, depth, cells: [...cells] },
        at: given.kind === "prefer" ? given.at : undefined,
      };
    }
    if (given.kind === "weigh" && typeof given.factor === "function")
      badInput("a function cannot be kept in a store; give weigh a field, such as { noise: 100 }");
    if (given.kind === "reachable") return { ...given, kind: undefined, type: given.kind };
    const { kind: type, names: tiles, ...options } = given as Extract<Constraint, { names: unknown }>;
    const withPictures = Object.entries(options).map(([key, value]) => [
      key,
      typeof value === "object" && "picture" in value ? { ...value, picture: inlineImage(value.picture) } : value,
    ]);
    return { type, tiles, ...Object.fromEntries(withPictures) };
  }
  const colors = constraints.some(({ kind }) => kind === "prefer") ? meanColorsOf(model.tiles) : [];
  const keys = model.tiles.map((_, tile) => ({ ...BLANK, name: keyOf(tile) }));
  const isMap = typeof background === "object" && "cells" in background;
  // These name tiles, which have other names here, and a world has no use for them.
  const lessons = model.examples?.lessons;
  const options = { ...lessons?.options, once: undefined, onePiece: undefined };
  const examples = lessons ? { ...model.examples, lessons: { ...lessons, options } } : model.examples;
  const parts = {
    rules: jsonOf(writeRules({ ...model, tiles: keys, examples })),
    tiles: model.tiles.map((tile, index) => ({ ...formOf(tile), color: colors[index] })),
    constraints: constraints.map(stored),
    background: isMap ? numbered(background) : background && [background].flat(),
    blockSize,
  };
  // Without its undefined members, it equals one that was read back.
  return JSON.parse(JSON.stringify({ ...parts, tags: tagsNamedIn([parts.constraints, parts.background], names) }));
}

export async function readRecipe(name: string, value: Recipe): Promise<{ model: Model; options: RecipeOptions }> {
  const document = documentOf(name, value);
  const {
    rules,
    tiles: forms,
    tags = [],
    contexts,
    constraints: stored,
    background,
    blockSize,
  } = validate(recipe, document);
  const tagged = tags.map(([tag, numbers]) => ({ tag, numbers: new Set(numbers) }));
  const tiles = forms.map((form, tile) => ({
    ...form,
    tags: tagged.filter(({ numbers }) => numbers.has(tile)).map(({ tag }) => tag),
  }));
  function checked<Some extends Grid>(given: Some, count: number): Some {
    const { width, height, depth, cells } = given;
    const fits = cells.length === width * height * depth && cells.every((cell) => cell < count);
    return fits ? given : fail(name, "a grid of the model does not match its size or its tiles");
  }

  const ruleFile = documentOf(name, rules);
  checkVersion(ruleFile, rules.tilewave);
  const { model: keyed } = await readJobFile(ruleFile, NO_FILES, {});
  const numbers = keyed.tiles.map(({ name }) => Number(name.slice(1)));
  const inOrder = keyed.kind === "overlapping" || numbers.every((number, tile) => number === tile);
  if (!inOrder || !numbers.every((number) => number in tiles)) fail(name, "the rules do not match the tiles");
  const grids = contexts?.map((each) => ({
    ...checked(each, keyed.weights.length),
    cells: Int32Array.from(each.cells),
  }));
  const model: Model = {
    ...keyed,
    tiles,
    patterns: keyed.patterns.map((tile) => numbers[tile]),
    ...(grids && { examples: { grids, novelty: 1, upright: false } }),
  };

  const mapOf = (given: Grid, words: readonly Tile[] = tiles): MapData => ({
    ...checked(given, words.length),
    cells: Uint16Array.from(given.cells, (tile) => (tile < 0 ? words.length : tile)),
    tiles: [...words, BLANK],
    topology: model.topology.name,
  });
  const context = { document, files: NO_FILES, looks: new LookReader(document, NO_FILES) };
  const constraints: Constraint[] = [];
  for (const each of stored) {
    if (each.type === "keep" && typeof each.piece === "object" && "cells" in each.piece)
      constraints.push(keep(mapOf(each.piece), each.at));
    else if ("words" in each && each.type === "never") constraints.push(never(mapOf(each.piece, each.words)));
    else if ("words" in each) constraints.push(prefer(mapOf(each.piece, each.words), each.at));
    else constraints.push(...(await readConstraints(context, [each as z.output<typeof constraint>], model)));
  }
  const isMap = background && "cells" in background;
  return { model, options: { constraints, background: isMap ? mapOf(background) : background, blockSize } };
}
