/** Tile sets from sheets in one of the usual arrangements. */
import { badInput } from "../../arguments.js";
import { tiledModel, type Model, type TileOptions } from "../../index.js";
import {
  findLayout,
  GAP,
  hasShape,
  LAYOUTS,
  QUARTER_LAYOUTS,
  socketsOf,
  type Layout,
  type LayoutName,
  type QuarterLayout,
} from "./layouts.js";
import { modelOfPatches } from "./patches.js";
import type { Drop, NamedPicture, Pieces } from "./pieces.js";
import { blocksOf, countBlocks, findBlocks, MAX_BLOCKS, type Block } from "./quarters.js";
import { weighed } from "./usable.js";

function modelOfLayout(pieces: readonly NamedPicture[], { masks }: Layout): Model {
  const tiles = masks.flatMap((mask, place): [string, TileOptions][] =>
    mask === GAP ? [] : [[pieces[place].name, { image: pieces[place].image, sockets: socketsOf(mask) }]],
  );
  return weighed(tiledModel({ tiles: Object.fromEntries(tiles) }));
}

function modelOfBlocks(blocks: readonly Block[], drop: Drop): Model {
  const { model, unused } = modelOfPatches(blocks);
  drop(
    unused.map(({ name }) => ({ name: `block${name}` })),
    "these blocks belong on another ground than the first; give them as a sheet of their own",
  );
  return model;
}

/** From the layout that the art agrees with, if any. */
export function modelOfSeenLayout({ pieces, columns }: Pieces, drop: Drop): Model | undefined {
  const images = pieces.map(({ image }) => image);
  if (images.some(({ width, height }) => width !== images[0].width || height !== images[0].height)) return undefined;
  const layout = findLayout(images, columns);
  if (layout) return modelOfLayout(pieces, layout);
  const blocks = columns === undefined ? undefined : findBlocks(images, columns);
  return blocks && modelOfBlocks(blocks, drop);
}

export function modelOfNamedLayout({ pieces, columns }: Pieces, name: LayoutName, drop: Drop): Model {
  const shape = (count: number, width?: number): string => `${count} tiles${width ? ` in rows of ${width}` : ""}`;
  const refuse = (needed: string): never =>
    badInput(`the layout "${name}" has ${needed}, but there are ${shape(pieces.length, columns)}`);
  const layout: Layout | QuarterLayout = { ...LAYOUTS, ...QUARTER_LAYOUTS }[name];
  if ("masks" in layout) {
    if (!hasShape(layout, pieces.length, columns)) refuse(shape(layout.masks.length, layout.columns));
    return modelOfLayout(pieces, layout);
  }
  const count = countBlocks(layout, pieces.length, columns ?? NaN);
  if (count === 0 || count > MAX_BLOCKS)
    refuse(`one sheet of up to ${MAX_BLOCKS} blocks of ${layout.columns}×${layout.rows} tiles`);
  const images = pieces.map(({ image }) => image);
  return modelOfBlocks(blocksOf(layout, images, columns!), drop);
}
