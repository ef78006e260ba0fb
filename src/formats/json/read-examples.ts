/** The examples that saved rules carry. */
import { checkBoolean } from "../../arguments.js";
import { checkNovelty, DEFAULT_NOVELTY } from "../../model/learned/learn.js";
import { UNPAINTED } from "../../model/learned/palette.js";
import { LESSON_KEYS, withLessons } from "../../model/lessons/lessons.js";
import type { Examples, Model, PatternGrid } from "../../model/model.js";
import { givesAny, pick, type ReadOptions } from "../options.js";
import { within } from "../place.js";
import type { JsonDocument } from "./parse.js";
import { readCells } from "./read-cells.js";
import type { ModelOfType } from "./schema/model.js";
import { reordered } from "./tile-order.js";
import { failAt } from "./validate.js";

type Stored<Type extends "tiled" | "patterns"> = NonNullable<ModelOfType<Type>["examples"]>;

/** A stored cell that holds i is the pattern `patternOf[i]`. The caller's options come before the file's. */
export function readExamples(
  document: JsonDocument,
  { topology }: Model,
  stored: Stored<"patterns">,
  options: ReadOptions,
  patternOf: readonly number[],
): Examples {
  if (topology.name === "graph") failAt(document, ["model", "examples"], "are grids, which a graph cannot imitate");
  const what = "tiles" in stored ? "tile" : "pattern";
  const grids = stored.grids.map((grid, index): PatternGrid => {
    const path = ["model", "examples", "grids", index];
    const { width, height, depth = 1, periodic = false, sample } = grid;
    if (sample !== undefined && sample >= index)
      failAt(document, [...path, "sample"], "must be the index of an earlier grid");
    if (depth > 1 && topology.name !== "cube") failAt(document, [...path, "depth"], "must be 1 for a flat model");
    const indexed = { what, count: patternOf.length, holes: true } as const;
    const cells = readCells(document, path, grid, indexed, (_, length) => new Int32Array(length));
    return {
      width,
      height,
      depth,
      periodic,
      ...(sample !== undefined && { sample }),
      cells: cells.map((cell) => (cell === UNPAINTED ? UNPAINTED : patternOf[cell])),
    };
  });
  if (grids.every(({ cells }) => cells.every((cell) => cell === UNPAINTED)))
    failAt(document, ["model", "examples"], `must hold some ${what} of the model`);
  const { novelty = stored.novelty ?? DEFAULT_NOVELTY, upright = stored.upright ?? false } = options;
  return { grids, novelty: checkNovelty(novelty), upright: checkBoolean(upright, "upright") };
}

/** Makes a tile set a learned model, in the order of the examples' list. A tile that a subset leaves out becomes a hole. */
export function withTileExamples(
  document: JsonDocument,
  model: Model,
  stored: Stored<"tiled">,
  options: ReadOptions,
): Model {
  const firstForms = new Map(model.tiles.map(({ name }, tile) => [name, tile] as const).reverse());
  const listed = stored.tiles.map((name) => firstForms.get(name) ?? UNPAINTED);
  const order = [...new Set([...listed.filter((tile) => tile !== UNPAINTED), ...model.tiles.keys()])];
  const places = new Map(order.map((tile, place) => [tile, place]));
  const patternOf = listed.map((tile) => places.get(tile) ?? UNPAINTED);
  const examples = readExamples(document, model, stored, options, patternOf);
  const learned: Model = { ...reordered(model, order), kind: "learned", examples };
  if (stored.lessons === false && !givesAny(options, LESSON_KEYS)) return learned;
  const given = { ...pick(stored, LESSON_KEYS), ...pick(options, LESSON_KEYS), upright: examples.upright };
  return within(document.name, () => withLessons(learned, given));
}
