import { badInput } from "../arguments.js";
import { FREE, type Violation } from "../constraints/constraint.js";
import { showTile } from "../constraints/names.js";
import { piecesOf, tileIn, type Pieces } from "../constraints/pieces.js";
import { checkMap, createCells, type MapData } from "../model/map.js";
import { checkModel, type Model } from "../model/model.js";
import { allows } from "../model/rules.js";
import { windowTableOf } from "../model/window-table.js";
import { remember } from "../remember.js";
import {
  boxOfCell,
  boxOfSize,
  eachLine,
  overlap,
  showPoint,
  showSize,
  volume,
  type Point,
} from "../topology/geometry.js";
import { eachNeighbour, pointIn, pointOfIndex } from "../topology/space.js";
import { readSpec, type Spec, type SolveOptions } from "./options.js";
import { PairTest } from "./pair-test.js";
import { ASYNC_KEYS } from "./solve.js";
import { Layout } from "./translation/layout.js";

const MOST_VIOLATIONS = 100_000;

type Report = (at: Point, message: () => string) => void;

/**
 * The map with its cells as indexes into the model's tiles. A map that was saved or edited may number them otherwise.
 * A tile that the model lacks becomes the blank one, against which no rule is checked.
 */
function renumbered(map: MapData, { model, space, names, constraints }: Spec, report: Report): MapData {
  if (map.tiles === model.tiles) return map;
  const numbers = map.tiles.map((tile) => names.find(tile) ?? names.blank);
  const masks = constraints.filter(({ masks }) => masks).map(({ piece }) => piece!.tiles);
  const cells = createCells(names.blank + 1, map.cells.length);
  for (let index = 0; index < cells.length; index++) {
    const tile = map.tiles[map.cells[index]];
    cells[index] = numbers[map.cells[index]];
    if (tile.name === "" && masks.some((mask) => mask[index] !== FREE)) cells[index] = names.blank;
    else if (cells[index] === names.blank) {
      report(pointOfIndex(space, index), () => `the model has no tile ${showTile(tile)}`);
    }
  }
  return { ...map, cells, tiles: model.tiles };
}

/** Whether some places lie in one piece, which exempts them from the rules. */
const inOnePiece = (pieces: Pieces, places: Point[]): boolean =>
  pieces
    .meeting(boxOfCell(places[0]))
    .some((piece) => places.every(({ x, y, z = 0 }) => tileIn(piece, x, y, z) !== FREE));

function checkPairs({ cells, tiles }: MapData, { model, space, names, constraints }: Spec, report: Report): void {
  const pieces = piecesOf(constraints);
  const { sides, opposite } = model.topology;
  let index = 0;
  function checkPair(neighbour: number, side: number): void {
    const tile = cells[index];
    const other = cells[neighbour];
    // Each pair is seen from both ends, and reported from one.
    if (side === opposite[side] ? neighbour < index : side > opposite[side]) return;
    if (tile === names.blank || other === names.blank || allows(model.rules[side], tile, other)) return;
    if (inOnePiece(pieces, [pointOfIndex(space, index), pointOfIndex(space, neighbour)])) return;
    const message = (): string =>
      `${showTile(tiles[tile])} may not have ${showTile(tiles[other])} on its ${sides[side]} side`;
    report(pointOfIndex(space, index), message);
  }
  const tests: PairTest[] = [];
  const { width } = space;
  for (let line = 0; line < space.height * space.depth; line++) {
    const [y, z, start] = [line % space.height, Math.floor(line / space.height), line * width];
    let innerFits = width > 2 && !space.graph;
    // The cells of a line but its first and last have their neighbours at the same distances.
    if (innerFits) {
      eachNeighbour(space, 1, y, z, (neighbour, side) => {
        if (side > opposite[side]) return;
        tests[side] ??= new PairTest(cells, model.rules[side]);
        innerFits &&= tests[side].holds(start + 1, start + width - 1, neighbour - start - 1);
      });
    }
    for (let x = 0; x < width; x += innerFits ? width - 1 : 1) {
      index = start + x;
      eachNeighbour(space, x, y, z, checkPair);
    }
  }
}

function checkWindows({ cells }: MapData, { model, space, names, constraints }: Spec, report: Report): void {
  const layout = new Layout(model, space);
  const { width, height, depth } = space;
  const pieces = piecesOf(constraints);
  const places = layout.windowPlaces();
  const last = places.at(-1)!;
  const seen = { width: last.x + 1, height: last.y + 1, depth: last.z + 1 };
  const offsets = places.map(({ offset }) => offset);
  const mix = (hash: number, tile: number): number => (Math.imul(hash, 0x01000193) + tile + 1) & 0x3fffffff;
  const byHash = new Map<number, number[]>();
  for (let pattern = 0; pattern < model.weights.length; pattern++) {
    const hash = offsets.reduce((sum, offset) => mix(sum, layout.tileOf(pattern, offset)), 0);
    remember(byHash, hash, () => []).push(pattern);
  }

  const table = windowTableOf(model);
  const isWhole = places.length === volume(model.window);
  const limits = layout.groundLimits();
  const window = new Uint16Array(volume(seen));
  const isWindow = (pattern: number): boolean =>
    offsets.every((offset, at) => layout.tileOf(pattern, offset) === window[at]);
  eachLine(boxOfSize(layout.size), (y, z) => {
    const lines = places.map((place) => width * (((y + place.y) % height) + height * ((z + place.z) % depth)));
    const ground = limits.find(({ box }) => overlap(box, boxOfCell({ x: 0, y, z })))?.allowed;
    const fitsGround = (pattern: number): boolean => ground![pattern] === 1 && isWindow(pattern);
    const steps = Int32Array.from(lines, (line, at) => line + places[at].x);
    for (let x = 0; x < layout.size.width; x++) {
      const pattern = isWhole && x + last.x < width ? table.gather(cells, x, steps) : -1;
      if (pattern >= 0 && (!ground || ground[pattern])) continue;
      let hash = 0;
      for (let at = 0; at < window.length; at++)
        hash = mix(hash, (window[at] = cells[lines[at] + ((x + places[at].x) % width)]));
      const candidates = byHash.get(hash);
      if (candidates?.some(ground ? fitsGround : isWindow) || window.includes(names.blank)) continue;
      const covered = places.map((at) => ({ x: (x + at.x) % width, y: (y + at.y) % height, z: (z + at.z) % depth }));
      if (inOnePiece(pieces, covered)) continue;
      report(pointIn(space, x, y, z), () =>
        candidates?.some(isWindow)
          ? "this window is at the wrong height above the ground"
          : `this ${showSize(seen)} window is not in the sample`,
      );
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
  const spec = readSpec(model, Object.assign({ width, height, depth }, options), ASYNC_KEYS);
  if (showSize(spec.space) !== showSize(map)) {
    badInput(`the map is ${showSize(map)}, but the options are for ${showSize(spec.space)}`);
  }
  const violations: Violation[] = [];
  const report: Report = (at, message) => {
    if (violations.length < MOST_VIOLATIONS) violations.push({ at, message: `at ${showPoint(at)}: ${message()}` });
  };
  const known = renumbered(map, spec, report);
  (model.kind === "overlapping" ? checkWindows : checkPairs)(known, spec, report);
  for (const constraint of spec.constraints) {
    constraint.check(known, (at, detail) =>
      report(at, () => `${constraint.describe()} does not hold${detail ? `: ${detail}` : ""}`),
    );
  }
  return violations;
}
