import { remember } from "../remember.js";
import { volume } from "../topology/geometry.js";
import type { Model } from "./model.js";
import { SequenceTable } from "./sequences.js";

const tables = new WeakMap<Model, SequenceTable>();

/** Finds a pattern by the tiles of its window, which may include the blank one. */
export const windowTableOf = (model: Model): SequenceTable =>
  remember(tables, model, () => {
    const table = new SequenceTable(model.tiles.length + 1);
    const offsets = new Int32Array(volume(model.window)).map((_, at) => at);
    for (let at = 0; at < model.patterns.length; at += offsets.length) table.gather(model.patterns, at, offsets);
    table.closed = true;
    return table;
  });
