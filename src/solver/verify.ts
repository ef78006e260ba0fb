import { badInput } from "../arguments.js";
import { showSize } from "../constraints/areas.js";
import type { Violation } from "../constraints/constraint.js";
import { checkMap, type MapData } from "../model/map.js";
import type { Model, SideRules, Tile } from "../model/model.js";
import { boxOfSize, eachLine, overlap, boxOfCell, showPoint, volume, type Point } from "../topology/geometry.js";
import { eachNeighbour, pointIn, pointOfIndex } from "../topology/space.js";
import { Layout } from "./layout.js";
import { checkModel, readJob, type Job, type SolveOptions } from "./options.js";
import { ASYNC_KEYS } from "./solve.js";

const MOST_VIOLATIONS = 100_000;
/** Stands for a hole, and for a tile that the model lacks. No rule is checked against it. */
const NO_TILE = 0xffff;

type Report = (at: Point, message: () => string) => void;

const keyOf = ({ name, rotation, flipped }: Tile): string => `${rotation} ${flipped} ${name}`;

export const showTile = ({ name, rotation, flipped }: Tile): string =>
  `"${name}"${flipped ? " flipped" : ""}${rotation ? ` turned ${rotation}°` : ""}`;

/** The map with its cells as indexes into the model's tiles. A map that was saved or edited may number them otherwise. */
function renumbered(map: MapData, { model, space }: Job, report: Report): MapData {
  if (map.tiles === model.tiles) return map;
  const indexes = new Map(model.tiles.map((tile, index) => [keyOf(tile), index]));
  const numbers = map.tiles.map((tile) => indexes.get(keyOf(tile)) ?? NO_TILE);
  const cells = new Uint16Array(map.cells.length);
  for (let index = 0; index < cells.length; index++) {
    const tile = map.cells[index];
    cells[index] = numbers[tile];
    if (cells[index] === NO_TILE) {
      report(pointOfIndex(space, index), () => `the model has no tile ${showTile(map.tiles[tile])}`);
    }
  }
  return { ...map, cells, tiles: model.tiles };
}

function allows({ classOf, starts, allowed }: SideRules, pattern: number, neighbour: number): boolean {
  let low = starts[classOf[pattern]];
  let high = starts[classOf[pattern] + 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (allowed[middle] === neighbour) return true;
    if (allowed[middle] < neighbour) low = middle + 1;
    else high = middle;
  }
  return false;
}

function checkPairs({ cells, tiles }: MapData, { model, space }: Job, report: Report): void {
  const { sides, opposite } = model.topology;
  let index = 0;
  function checkPair(neighbour: number, side: number): void {
    const tile = cells[index];
    const other = cells[neighbour];
    // Each pair is seen from both ends, and reported from one.
    if (side === opposite[side] ? neighbour < index : side > opposite[side]) return;
    if (tile === NO_TILE || other === NO_TILE || allows(model.rules[side], tile, other)) return;
    const message = (): string =>
      `${showTile(tiles[tile])} may not have ${showTile(tiles[other])} on its ${sides[side]} side`;
    report(pointOfIndex(space, index), message);
  }
  for (let z = 0; z < space.depth; z++) {
    for (let y = 0; y < space.height; y++) {
      for (let x = 0; x < space.width; x++, index++) eachNeighbour(space, x, y, z, checkPair);
    }
  }
}

function checkWindows({ cells }: MapData, { model, space }: Job, report: Report): void {
  const layout = new Layout(model, space);
  const { width, height, depth, wrap } = space;
  // A map that is smaller than the window shows only a part of it.
  const seen = {
    width: wrap.x ? model.window.width : Math.min(model.window.width, width),
    height: wrap.y ? model.window.height : Math.min(model.window.height, height),
    depth: wrap.z ? model.window.depth : Math.min(model.window.depth, depth),
  };
  const places: Required<Point>[] = [];
  eachLine(boxOfSize(seen), (y, z) => {
    for (let x = 0; x < seen.width; x++) places.push({ x, y, z });
  });
  const first = layout.sourceOf({ x: 0, y: 0 }).offset;
  const offsets = places.map(({ x, y, z }) => first + x + model.window.width * (y + model.window.height * z));
  const mix = (hash: number, tile: number): number => (Math.imul(hash, 0x01000193) + tile + 1) & 0x3fffffff;
  const byHash = new Map<number, number[]>();
  for (let pattern = 0; pattern < model.weights.length; pattern++) {
    const hash = offsets.reduce((sum, offset) => mix(sum, layout.tileOf(pattern, offset)), 0);
    if (!byHash.get(hash)?.push(pattern)) byHash.set(hash, [pattern]);
  }

  const limits = layout.groundLimits();
  const window = new Uint16Array(volume(seen));
  const isWindow = (pattern: number): boolean =>
    offsets.every((offset, at) => layout.tileOf(pattern, offset) === window[at]);
  eachLine(boxOfSize(layout.size), (y, z) => {
    const lines = places.map((place) => width * (((y + place.y) % height) + height * ((z + place.z) % depth)));
    const ground = limits.find(({ box }) => overlap(box, boxOfCell({ x: 0, y, z })))?.allowed;
    const fitsGround = (pattern: number): boolean => ground![pattern] === 1 && isWindow(pattern);
    for (let x = 0; x < layout.size.width; x++) {
      let hash = 0;
      for (let at = 0; at < window.length; at++)
        hash = mix(hash, (window[at] = cells[lines[at] + ((x + places[at].x) % width)]));
      const candidates = byHash.get(hash);
      if (!candidates?.some(isWindow)) {
        if (!window.includes(NO_TILE))
          report(pointIn(space, x, y, z), () => `this ${showSize(seen)} window is not in the sample`);
      } else if (ground && !candidates.some(fitsGround)) {
        report(pointIn(space, x, y, z), () => "this window is at the wrong height above the ground");
      }
    }
  });
}

/** Lists the rules and constraints that a map breaks, up to 100,000 of them. It takes the options of `solve`. */
export function verify<Name extends string>(
  model: Model<Name>,
  map: MapData,
  options: SolveOptions<NoInfer<Name>> = {},
): Violation[] {
  checkModel(model);
  checkMap(map, "the map");
  const { width, height, depth } = map;
  const job = readJob(model, Object.assign({ width, height, depth }, options), ASYNC_KEYS);
  if (showSize(job.space) !== showSize(map)) {
    badInput(`the map is ${showSize(map)}, but the options are for ${showSize(job.space)}`);
  }
  const violations: Violation[] = [];
  const report: Report = (at, message) => {
    if (violations.length < MOST_VIOLATIONS) violations.push({ at, message: `at ${showPoint(at)}: ${message()}` });
  };
  const known = renumbered(map, job, report);
  (model.kind === "overlapping" ? checkWindows : checkPairs)(known, job, report);
  for (const constraint of job.constraints) {
    constraint.check(known, (at) => report(at, () => `${constraint.describe()} does not hold`));
  }
  return violations;
}
