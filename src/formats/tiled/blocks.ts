/** The tile layers of a map, as those of a level. */
import { drawnBox, type Block, type Box, type Level } from "../layered/stacks.js";
import { checkLimit, fail, LIMITS, type Files } from "../source.js";
import { placeOf, whole, type Node } from "./document.js";
import { canonical } from "./flags.js";
import { decodeIds } from "./layer-data.js";
import { latticeOf } from "./layout.js";

const FARTHEST = 2 ** 30;

/** A layer of an infinite map with nothing on it has no chunks, and empty data or none. */
export const isBlank = (map: Node, { data, chunks }: Node): boolean =>
  map.infinite === true && !chunks && !(data as ArrayLike<unknown> | undefined)?.length;

/** The blocks of each layer. All sizes are checked before any is decoded. */
export function readBlocks(file: string, map: Node, layers: readonly Node[], files: Files): Block[][] {
  let cells = 0;
  const boxes = layers.map((layer) => {
    return (layer.chunks ?? (isBlank(map, layer) ? [] : [layer])).map((holder) => {
      const [x, y] = [whole(holder, "x", -FARTHEST, FARTHEST, 0), whole(holder, "y", -FARTHEST, FARTHEST, 0)];
      const width = whole(holder, "width", 0, FARTHEST, map.width);
      const height = whole(holder, "height", 0, FARTHEST, map.height);
      checkLimit(file, (cells += width * height), "cells in all layers", LIMITS.cells);
      return { holder, x, y, width, height };
    });
  });
  return boxes.map((ofLayer, index) =>
    ofLayer.map(({ holder, ...box }) => ({
      ...box,
      ids: decodeIds(file, layers[index], holder, box.width * box.height, files),
    })),
  );
}

/** The whole of a finite map; of an infinite one, the smallest box around what is drawn. */
export function extentOf(map: Node, blocks: readonly Block[]): Box {
  if (!map.infinite)
    return { x: 0, y: 0, width: whole(map, "width", 1, FARTHEST), height: whole(map, "height", 1, FARTHEST) };
  return (
    drawnBox(blocks) ??
    fail(placeOf(map), "this infinite map has no tiles, so it has no size; draw two opposite corners")
  );
}

export function levelOf(place: string, map: Node, layers: Level["layers"], extent: Box): Level {
  return { place, lattice: latticeOf(map), extent, layers, canonical: (gid) => canonical(gid, map) };
}
