// Puts pieces into a wave. A cell whose window lies wholly in one piece becomes a hole, so no rule is applied to it.
// The cells along the piece's rim are limited to the patterns that fit it.

import { FREE, type BoundConstraint, type Canvas, type Piece, type Scope } from "../../constraints/constraint.js";
import { givenAt, piecesOf, tileIn } from "../../constraints/pieces.js";
import { patternSet, type PatternSet } from "../../kernel/pattern-set.js";
import { allowedBeside } from "../../model/rules.js";
import { BoxIndex } from "../../topology/box-index.js";
import { boxOfCell, eachLine, modulo, overlap, type Box } from "../../topology/geometry.js";
import { eachNeighbour } from "../../topology/space.js";
import type { WaveCanvas } from "../../search/problem.js";
import type { Layout } from "./layout.js";

/** The positions from `from - margin` up to `from + length + margin` that are wanted. */
function span(from: number, length: number, margin: number, wrapAt: number, first: number, count: number): number[] {
  const positions = [];
  const end = from - margin + Math.min(length + 2 * margin, wrapAt || Infinity);
  for (let at = from - margin; at < end; at++) {
    const position = wrapAt ? modulo(at, wrapAt) : at;
    if (position >= first && position < first + count) positions.push(position);
  }
  return positions;
}

export function paintPieces(
  { model, space, names }: Scope,
  layout: Layout,
  constraints: readonly BoundConstraint[],
  wave: WaveCanvas,
): void {
  const pieces = piecesOf(constraints);
  if (pieces.items.length === 0) return;
  const { width, height, depth, wrap } = space;
  const { blank } = names;
  const window = layout.windowPlaces();
  const cutRims = new Set(piecesOf(constraints.filter(({ cutsRim }) => cutsRim)).items);
  const holes: Box[] = [];
  /** Cells whose given tile breaks something. They stay in the wave with no pattern, which makes it impossible. */
  const clashes: Box[] = [];
  const fitting: PatternSet[] = [];

  function test(piece: Piece, box: Box, fits: (tile: number, x: number, y: number, z: number) => boolean): void {
    const part = overlap(piece.box, box);
    const wanted = part && overlap(part, layout.boxOnMap(wave.box));
    if (!wanted) return;
    eachLine(wanted, (y, z) => {
      for (let x = wanted.x; x < wanted.x + wanted.width; x++) {
        const tile = tileIn(piece, x, y, z);
        if (tile === FREE || fits(tile, x, y, z)) continue;
        clashes.push(boxOfCell(layout.sourceOf({ x, y, z }).cell));
        break;
      }
    });
  }

  /** True if the cell's window is all in the piece. Otherwise it limits the cell to what the window shows of it. */
  function fitWindow(piece: Piece, x: number, y: number, z: number): boolean {
    const tileAt = (place: (typeof window)[number]): number =>
      tileIn(
        piece,
        wrap.x ? (x + place.x) % width : x + place.x,
        wrap.y ? (y + place.y) % height : y + place.y,
        wrap.z ? (z + place.z) % depth : z + place.z,
      );
    if (window.every((place) => tileAt(place) !== FREE)) return true;
    if (cutRims.has(piece) && window.some((place) => tileAt(place) !== FREE)) holes.push(boxOfCell({ x, y, z }));
    for (const place of window) {
      const tile = tileAt(place);
      if (tile === FREE || tile === blank) continue;
      wave.allow(boxOfCell({ x, y, z }), layout.patternsWith(names.single(tile), place.offset));
    }
    return false;
  }

  function fitNeighbours(piece: Piece, x: number, y: number, z: number): void {
    eachNeighbour(space, x, y, z, (place, side) => {
      const line = Math.floor(place / width);
      const tileOf = (each: Piece): number =>
        tileIn(each, place - line * width, line % height, Math.floor(line / height));
      const tile = tileOf(piece);
      if (tile === FREE || tile === blank) return;
      const facing = model.rules[model.topology.opposite[side]];
      const key = facing.classOf[tile] * model.rules.length + side;
      if (!fitting[key]) {
        fitting[key] = patternSet(blank, () => false);
        for (const other of allowedBeside(facing, tile)) fitting[key][other >> 5] |= 1 << other;
      }
      const own = givenAt(pieces, x, y, z);
      const cell = boxOfCell({ x, y, z });
      if (own === FREE) return wave.allow(cell, fitting[key]);
      if (own === blank || (fitting[key][own >> 5] >> own) & 1) return;
      if (!pieces.meeting(cell).some((other) => tileOf(other) !== FREE && tileIn(other, x, y, z) !== FREE))
        clashes.push(cell);
    });
  }

  /** How many cells from this one eastward are sure to lie in the piece, given that this one does. */
  function solidRun({ box, tiles }: Piece, x: number, y: number, z: number): number {
    let length = box.x + box.width - x;
    for (const place of window) {
      if (place.x > 0) continue;
      const row = ((y + place.y) % height) - box.y + box.height * (((z + place.z) % depth) - box.z);
      const from = x - box.x + box.width * row;
      const free = tiles.subarray(from, from + length).indexOf(FREE);
      if (free >= 0) length = free;
    }
    return Math.max(1, length - model.window.width + 1);
  }

  for (const piece of pieces.items) {
    const { box } = piece;
    const all = wave.box;
    const margin = space.graph ? width : Math.max(2, model.window.width, model.window.height, model.window.depth) - 1;
    const xs = span(box.x, box.width, margin, +wrap.x * width, all.x, all.width).sort((a, b) => a - b);
    for (const y of span(box.y, box.height, margin, +wrap.y * height, all.y, all.height)) {
      for (const z of span(box.z, box.depth, margin, +wrap.z * depth, all.z, all.depth)) {
        for (let at = 0; at < xs.length; at++) {
          const x = xs[at];
          if (fitWindow(piece, x, y, z)) {
            const nearEdge = y + model.window.height > height;
            const length = nearEdge && !wrap.y ? 1 : solidRun(piece, x, y, z);
            holes.push({ x, y, z, width: length, height: 1, depth: 1 });
            at += length - 1;
          } else if (model.kind !== "overlapping") fitNeighbours(piece, x, y, z);
        }
      }
    }
    for (const other of pieces.meeting(box)) {
      if (other !== piece) test(piece, other.box, (tile, x, y, z) => [FREE, tile].includes(tileIn(other, x, y, z)));
    }
  }
  const allow: Canvas["allow"] = (area, tiles) =>
    pieces.meeting(area).forEach((piece) => test(piece, area, (tile) => tiles[tile] > 0));
  for (const constraint of constraints) constraint.paint?.({ box: layout.boxOnMap(wave.box), allow });

  const nothing = patternSet(model.weights.length, () => false);
  for (const cell of clashes) wave.allow(cell, nothing);
  const clashing = new BoxIndex(clashes.map((box) => ({ box })));
  for (const hole of holes) if (clashes.length === 0 || clashing.meeting(hole).length === 0) wave.cut(hole);
}
