// The size of a map that nobody has given one: the library's, within the page's limits.
import type { Job, VoxData } from "../../formats/index.js";
import { defaultSize, type Model } from "../../index.js";
import { isFlat } from "../look.js";

const MAX_FLAT_SIDE = 128;
const MAX_VOLUME_SIDE = 64;
/** Tiles that are blocks of many voxels make fewer cells. */
const MOST_VOXELS_ACROSS = 96;

/** The page's own, up to version 0.2.0. */
const formerSize = ({ kind }: Model): Job["options"] =>
  kind === "overlapping" ? { width: 96, height: 64 } : { width: 36, height: 24 };

function volumeSize(model: Model): Job["options"] {
  const block = model.tiles.map(({ data }) => (data as Partial<VoxData> | undefined)?.vox).find(Boolean);
  const most = model.kind === "learned" ? MAX_VOLUME_SIDE : Math.floor(MOST_VOXELS_ACROSS / (block?.width ?? 1));
  const side = Math.max(4, most);
  const { width = 1, height = 1, depth = 1 } = defaultSize(model);
  const deepest = model.kind === "learned" ? side : Math.max(3, side >> 1);
  return { width: Math.min(width, side), height: Math.min(height, side), depth: Math.min(depth, deepest) };
}

export function sizeOnPage(model: Model, hasFormerSize: boolean): Job["options"] {
  if (!isFlat(model)) return volumeSize(model);
  const { width = 1, height = 1 } = defaultSize(model, hasFormerSize ? formerSize(model) : undefined);
  return { width: Math.min(width, MAX_FLAT_SIDE), height: Math.min(height, MAX_FLAT_SIDE) };
}
