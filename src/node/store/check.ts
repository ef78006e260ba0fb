import { indexIn, isInside } from "../../constraints/areas.js";
import { bindConstraint } from "../../constraints/bind.js";
import { FREE, type BoundConstraint, type Piece } from "../../constraints/constraint.js";
import { BLANK, TileNames } from "../../constraints/names.js";
import { tileIn } from "../../constraints/pieces.js";
import { keep, verify, type Constraint, type MapData, type Model, type Point, type Violation } from "../../index.js";
import { boxOfSize, eachLine, NO_WRAPPING, overlap, showPoint, volume, type Box } from "../../topology/geometry.js";
import { Cache } from "../../remember.js";
import type { Tiles } from "../../world/grid.js";
import { messageOf, type Folder } from "./folder.js";
import { gather } from "./read.js";
import { readRecipe } from "./recipe.js";
import type { WatchOptions } from "./run.js";

export interface StoreCheck {
  /** Every chunk is there and sound, and every rule and constraint holds. */
  readonly valid: boolean;
  readonly chunks: number;
  /** Chunks that are missing or damaged. */
  readonly unreadable: number;
  /** Breaches of rules and constraints. */
  readonly broken: number;
  /** The first 1000 of both kinds, in the store's coordinates. */
  readonly problems: readonly Violation[];
}

const MOST_PROBLEMS = 1000;
/** A chunk and the eight around it, and the three that come next. */
const CACHED_CHUNKS = 12;

/** The constraints of a store, as they apply to a box of it. */
function bindTo(box: Box, model: Model, constraints: readonly Constraint[]): BoundConstraint[] {
  const space = { ...box, topology: model.topology, wrap: NO_WRAPPING };
  const scope = { model, space, names: new TileNames(model.tiles), seed: 0, origin: box };
  return constraints.map((constraint, index) => bindConstraint(constraint, index, scope));
}

/** Frees the part of a map under a piece from the rules. Whether it holds the right tiles is the piece's own check. */
function exemption(piece: Piece, map: MapData): Constraint[] {
  const part = overlap(piece.box, boxOfSize(map));
  if (!part) return [];
  const cells = new Uint16Array(volume(part));
  eachLine(part, (y, z) => {
    const line = indexIn(part, { x: 0, y: y - part.y, z: z - part.z });
    for (let x = part.x; x < part.x + part.width; x++)
      cells[line + x - part.x] =
        tileIn(piece, x, y, z) === FREE ? map.tiles.length : map.cells[indexIn(map, { x, y, z })];
  });
  const { x, y, z, ...size } = part;
  return [keep({ ...map, ...size, cells, tiles: [...map.tiles, BLANK] }, { x, y, z })];
}

/** Checks each chunk with a margin of its neighbours, and so the seams too. */
export async function checkStore(folder: Folder, { signal, onProgress }: WatchOptions): Promise<StoreCheck> {
  const { chunks } = folder;
  const { model, options } = await readRecipe(folder.path, folder.plan.model);
  const { tiles, topology, window } = model;
  const { constraints = [] } = options;
  const reach = bindTo(chunks.boxOf(0), model, constraints).reduce(
    (most, { reach = 1 }) => Math.max(most, reach),
    Math.max(window.width, window.height),
  );
  // Even, so that the rows of hexagons keep their parity.
  const margin = reach + (reach % 2);

  const cache = new Cache<Promise<Tiles>>(CACHED_CHUNKS);
  const read = (chunk: number): Promise<Tiles> => cache.get(String(chunk), () => folder.read(chunk));
  async function mapOf(box: Box): Promise<{ box: Box; map: MapData }> {
    const { cells } = await gather(chunks, read, box, { tileCount: tiles.length });
    return {
      box,
      map: { width: box.width, height: box.height, depth: box.depth, cells, tiles, topology: topology.name },
    };
  }

  const counts = { unreadable: 0, broken: 0 };
  const problems: Violation[] = [];
  function note(kind: keyof typeof counts, at: Point, message: string): void {
    counts[kind]++;
    if (problems.length < MOST_PROBLEMS) problems.push({ at, message });
  }

  async function checkChunk(own: Box): Promise<void> {
    const [width, height] = [own.width + 2 * margin, own.height + 2 * margin];
    const around = overlap({ ...own, x: own.x - margin, y: own.y - margin, width, height }, chunks.box)!;
    // A neighbour that cannot be read is reported in its own turn.
    const { box, map } = await mapOf(around).catch((error) => (messageOf(error), mapOf(own)));
    function report(local: Point, message: string): void {
      const at = { ...local, x: box.x + local.x, y: box.y + local.y };
      if (isInside(own, at.x, at.y, 0)) note("broken", at, `at ${showPoint(at)}: ${message}`);
    }
    const bound = bindTo(box, model, constraints);
    const exemptions = bound.flatMap(({ piece }) => (piece ? exemption(piece, map) : []));
    for (const { at, message } of verify(model, map, { constraints: exemptions, cropped: true }))
      report(at, message.slice(`at ${showPoint(at)}: `.length));
    for (const each of bound)
      each.check(map, (at, detail) => report(at, `${each.describe()} does not hold${detail ? `: ${detail}` : ""}`));
  }

  for (let chunk = 0; chunk < chunks.count; chunk++) {
    signal?.throwIfAborted();
    const own = chunks.boxOf(chunk);
    const fault = await read(chunk).then(() => undefined, messageOf);
    if (fault) note("unreadable", { x: own.x, y: own.y }, fault);
    else await checkChunk(own);
    onProgress?.((chunk + 1) / chunks.count);
  }
  return { valid: problems.length === 0, chunks: chunks.count, ...counts, problems };
}
