// `keep` and `inpaint`, which take their tiles from a sample.

import { badInput } from "../arguments.js";
import { Palette } from "../model/learned/palette.js";
import { readSample, type Sample } from "../model/learned/sample.js";
import { checkMap, type MapData } from "../model/map.js";
import type { Tile } from "../model/model.js";
import {
  boxOfSize,
  NO_WRAPPING,
  overlap,
  showPoint,
  showSize,
  volume,
  type Area,
  type Box,
  type Point,
  type Size,
} from "../topology/geometry.js";
import { pointOfIndex } from "../topology/space.js";
import { eachPlace, readArea, readPoint } from "./areas.js";
import { FREE, type BoundConstraint, type Piece, type PieceTiles, type Scope } from "./constraint.js";
import { withKind, type Kind } from "./bind.js";
import { cutPlaces } from "./edges.js";
import { showTile } from "./names.js";
import { bindPiece } from "./pieces.js";

export interface KeepConstraint {
  readonly kind: "keep";
  readonly piece: Sample;
  readonly at: Point;
}

export const KEEP: Kind<KeepConstraint> = { name: "keep", bind: bindKeep, keys: "piece at" };

/** A piece lies as it is, with its northwest corner at this place. Only its rim must obey the rules. */
export const keep = /* @__PURE__ */ withKind(KEEP, (piece: Sample, at: Point): KeepConstraint => ({
  kind: "keep",
  piece,
  at,
}));

export interface InpaintConstraint {
  readonly kind: "inpaint";
  readonly map: Sample;
  readonly areas?: Area | readonly Area[];
}

export const INPAINT: Kind<InpaintConstraint> = {
  name: "inpaint",
  bind: bindInpaint,
  keys: "map areas",
  whyGlobal: "needs a map with edges",
};

/** The map is this one, except in these areas and where it has tiles named "". */
export const inpaint = /* @__PURE__ */ withKind(
  INPAINT,
  (map: Sample, areas?: Area | readonly Area[]): InpaintConstraint => ({ kind: "inpaint", map, areas }),
);

/** Past this, looking through them costs more than looking along a line. */
const MOST_GAPS = 64;

/** The narrowest copy that has room for FREE and the blank tile. Between arrays of one width, copying is a block move. */
function signedCopy({ cells, tiles }: MapData): PieceTiles {
  const copy = new (tiles.length < 1 << 7 ? Int8Array : tiles.length < 1 << 15 ? Int16Array : Int32Array)(cells.length);
  copy.set(cells);
  return copy;
}

/** `gapsOf` names areas to free first, so that their tiles need not be known to the model. */
function readPiece(
  sample: Sample,
  corner: Required<Point>,
  scope: Scope,
  label: string,
  gapsOf: (size: Size) => Box[] = () => [],
): Piece {
  const { names, space } = scope;
  const isOwn = (sample as MapData)?.tiles === names.tiles;
  if (isOwn) checkMap(sample as MapData, label);
  const palette = new Palette();
  const grid = isOwn ? (sample as MapData) : readSample(sample, label, palette);
  const cells = isOwn ? signedCopy(sample as MapData) : (grid.cells as Int32Array);
  const box = { ...corner, width: grid.width, height: grid.height, depth: grid.depth };
  const gaps = gapsOf(box);
  for (const gap of gaps) eachPlace(gap, box, (place) => (cells[place] = FREE));
  const numbers = palette.tiles.map((tile) => names.find(tile));
  const refuse = (tile: Tile): never =>
    badInput(
      `${label} has the tile ${showTile(tile)}, which the model lacks${names.has(tile.name) ? " as one cell in that form; use pin" : ""}`,
    );
  for (let at = 0; !isOwn && at < cells.length; at++) {
    const tile = cells[at];
    if (tile === FREE) continue;
    cells[at] = numbers[tile] ?? refuse(palette.tiles[tile]);
  }
  // No rule holds inside a piece, so nothing else would notice.
  const own = { ...space, ...box, wrap: showSize(box) === showSize(space) ? space.wrap : NO_WRAPPING };
  for (const place of cutPlaces({ ...scope, space: own }, cells))
    badInput(`${label} has a broken module at ${showPoint(pointOfIndex(own, place))}`);
  return { box, tiles: cells, gaps: isOwn && gaps.length <= MOST_GAPS ? gaps : undefined };
}

function bindKeep({ piece: sample, at }: KeepConstraint, scope: Scope): BoundConstraint {
  const piece = readPiece(sample, readPoint(at, scope, "keep"), scope, "the piece of keep");
  const { box } = piece;
  const { space, origin } = scope;
  const description = `keep(${showSize(box)} at ${showPoint(at)})`;
  if (box.z + box.depth > space.depth || (!origin && volume(overlap(box, boxOfSize(space))!) < volume(box))) {
    badInput(`${description} reaches outside the map, which is ${showSize(space)}`);
  }
  return bindPiece(piece, scope, description);
}

function bindInpaint({ map, areas = [] }: InpaintConstraint, scope: Scope): BoundConstraint {
  const { space } = scope;
  const piece = readPiece(map, boxOfSize(space), scope, "the map of inpaint", (size) => {
    if (showSize(size) !== showSize(space)) {
      badInput(`the map of inpaint is ${showSize(size)}, not ${showSize(space)}; use keep to place a smaller one`);
    }
    return [areas].flat().map((area) => readArea(area, scope, "inpaint"));
  });
  return bindPiece(piece, scope, "the part that inpaint keeps");
}
