import { ban, border, only, pin, type Constraint, type Model } from "../../index.js";
import type { JobFile } from "./schema.js";
import type { Context } from "./tileset.js";
import { failAt, type Path } from "./validate.js";

type Stored = NonNullable<JobFile["constraints"]>[number];

export async function readConstraints(
  context: Context,
  stored: readonly Stored[],
  model: Model,
): Promise<Constraint[]> {
  const known = new Set(model.tiles.map(({ name }) => name));

  async function read(source: Stored, path: Path): Promise<Constraint> {
    /** The solver refuses an unknown name too, but cannot tell the line. */
    function names(given: string | string[]): string | string[] {
      const unknown = [given].flat().find((name) => !known.has(name));
      return unknown === undefined
        ? given
        : failAt(context.document, path, `names the tile "${unknown}", which the model does not have`);
    }
    switch (source.type) {
      case "only":
        return only(names(source.tiles), source.area);
      case "ban":
        return ban(names(source.tiles), source.area);
      case "pin":
        return pin(names(source.tiles), source.at);
      case "border":
        return border(names(source.tiles));
    }
  }

  const constraints: Constraint[] = [];
  for (const [index, source] of stored.entries()) constraints.push(await read(source, ["constraints", index]));
  return constraints;
}
