import { never, platformer, useEveryConstraint, vary } from "../../index.js";
import type { Area, Constraint, Model, Move, Paths, Point, Sample } from "../../index.js";
import { indexWords, showWords } from "../../model/tags.js";
import { readDraft } from "../draft.js";
import { referredFrom } from "../place.js";
import { readSketch, readTiles } from "../sketch.js";
import { resolvePath } from "../source.js";
import type { JobFile } from "./schema/files.js";
import type { Context } from "./tileset.js";
import { entriesOf, failAt, spelling, type Path } from "./validate.js";

type Stored = NonNullable<JobFile["constraints"]>[number];

/** A limit on one cell. */
type Pin = Extract<Constraint, { kind: "pin" | "only" }>;

const placeOf = (pin: Pin): Point => (pin.kind === "pin" ? pin.at : pin.area!);

function movePin(pin: Pin, by: Point): Pin {
  const { x, y } = placeOf(pin);
  const at = { x: x + by.x, y: y + by.y };
  return pin.kind === "pin" ? { ...pin, at } : { ...pin, area: { ...pin.area!, ...at } };
}

const holds = ({ x, y, width, height }: Area, at: Point): boolean =>
  at.x >= x && at.x < x + width && at.y >= y && at.y < y + height;

/** Constraints are plain data, and a file holds them nearly as they are. */
export async function readConstraints(
  { document, files, looks }: Context,
  stored: readonly Stored[],
  model: Model,
): Promise<Constraint[]> {
  useEveryConstraint();
  const known = indexWords(model.tiles);
  const sides = (words: readonly string[]): string[] => words.map((word) => spelling(word, model.topology.sides));

  async function read(source: Stored, path: Path): Promise<readonly Constraint[]> {
    /** The solver refuses an unknown name too, but cannot tell the line. */
    function checked<Names extends string | string[] | string[][] | undefined>(names: Names): Names {
      const unknown = [names ?? []].flat(2).find((name) => !known.has(name as string));
      return unknown === undefined
        ? names
        : failAt(
            document,
            path,
            `names the tile "${unknown}", which the model does not have; ${showWords(model.tiles)}`,
          );
    }
    const fetch = <Value>(reference: string, open: (name: string) => Promise<Value>): Promise<Value> =>
      referredFrom(() => document.placeOf(path), open(resolvePath(document.name, reference)));
    /** A picture leaves open the cells whose tiles look alike, and pins them to those tiles. */
    async function drawn(given: string | unknown[]): Promise<{ sample: Sample; pins: Pin[] }> {
      if (typeof given !== "string") return { sample: given as Sample, pins: [] };
      const { map, constraints } = await fetch(given, (name) => readDraft(name, files, model));
      return { sample: map, pins: constraints.filter((each) => each.kind === "pin" || each.kind === "only") };
    }
    const pathsOf = (tiles: Extract<Stored, { type: "connected" }>["tiles"]): Paths =>
      typeof tiles === "string" || Array.isArray(tiles)
        ? checked(tiles)
        : Object.fromEntries(entriesOf(tiles).map(([name, joins]) => [checked(name), sides(joins)]));
    /** Those of fields, in place. */
    async function readPictures(options: object): Promise<void> {
      for (const [key, value] of Object.entries(options)) {
        if (typeof value !== "object" || !("picture" in value)) continue;
        const picture = await looks.image(value.picture, [...path, key, "picture"]);
        Object.assign(options, { [key]: { ...value, picture } });
      }
    }

    const tilesOf = async (given: string | unknown[]): Promise<Sample> =>
      typeof given === "string" ? fetch(given, (name) => readTiles(name, files, model)) : (given as Sample);

    switch (source.type) {
      case "mask":
        return [
          {
            kind: "mask",
            shape:
              typeof source.shape === "string" ? await fetch(source.shape, files.image) : (source.shape as string[]),
          },
        ];
      case "keep": {
        const { sample, pins } = await drawn(source.piece);
        const moved = pins.map((pin) => movePin(pin, source.at));
        return [{ kind: "keep", piece: sample, at: source.at }, ...moved];
      }
      case "inpaint": {
        const { areas = [] } = source;
        const { sample, pins } = await drawn(source.map);
        return [
          { kind: "inpaint", map: sample, areas },
          ...pins.filter((pin) => !areas.some((area) => holds(area, placeOf(pin)))),
        ];
      }
      case "prefer": {
        const { piece, at } = source;
        const sketch = typeof piece === "string" ? await fetch(piece, (name) => readSketch(name, files, model)) : piece;
        return [{ kind: "prefer", piece: sketch as Sample, at }];
      }
      case "never":
        return [never(await tilesOf(source.piece))];
      case "vary":
        return [vary(await tilesOf(source.map), source.fraction)];
      case "reachable": {
        const { type, jump, moves, ...options } = source;
        const { from, to, solid, deadly, visits, locks = [] } = options;
        const named = [
          from,
          to,
          solid,
          deadly,
          visits,
          jump?.ladders,
          ...locks.flatMap(({ key, door }) => [key, door]),
        ];
        checked(named.flat().filter((each) => typeof each === "string"));
        const all = jump ? [...platformer(jump), ...(moves ?? [])] : moves;
        return [{ kind: type, ...options, moves: all as Move[] | undefined }];
      }
      case "mirror":
        return [{ kind: "mirror", axis: source.axis, pairs: checked(source.pairs) }];
      case "connected": {
        const { type, tiles, ...options } = source;
        return [{ kind: type, paths: pathsOf(tiles), ...options }];
      }
      case "network": {
        const { type, tiles, ...options } = source;
        const { between, from, to, avoid, favor } = options;
        checked([between, from, to, avoid, favor].flat().filter((each) => typeof each === "string"));
        await readPictures(options);
        return [{ kind: type, paths: pathsOf(tiles), ...options } as Constraint];
      }
      default: {
        const { type, tiles, ...options } = source;
        if ("from" in options) checked(options.from);
        if ("along" in options) options.along &&= sides(options.along);
        await readPictures(options);
        const names = typeof tiles === "object" && "sample" in tiles ? tiles : checked(tiles);
        return [{ kind: type, names, ...options } as Constraint];
      }
    }
  }

  const constraints: (readonly Constraint[])[] = [];
  for (const [index, source] of stored.entries()) constraints.push(await read(source, ["constraints", index]));
  return constraints.flat();
}
