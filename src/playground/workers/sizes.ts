// The size of a map that nobody has given one: the library's, within the page's limits.
import type { Job, VoxData } from "../../formats/index.js";
import { defaultSize, type Model } from "../../index.js";
import { isFlat } from "../look.js";

const MAX_FLAT_SIDE = 128;
const MAX_VOLUME_SIDE = 64;
/** Tiles that are blocks of many voxels make fewer cells. */
const MOST_VOXELS_ACROSS = 96;

/** The page's own, up to version 0.2.0. */
function formerSize(model: Model): Job["options"] {
  if (!isFlat(model)) return { width: 16, height: 16, depth: 8 };
  return model.kind === "overlapping" ? { width: 96, height: 64 } : { width: 36, height: 24 };
}

function limitsOf(model: Model): { side: number; layers: number } {
  if (isFlat(model)) return { side: MAX_FLAT_SIDE, layers: 1 };
  const block = model.tiles.map(({ data }) => (data as Partial<VoxData> | undefined)?.vox).find(Boolean);
  if (!block || model.kind === "learned") return { side: MAX_VOLUME_SIDE, layers: MAX_VOLUME_SIDE };
  const side = Math.max(4, Math.floor(MOST_VOXELS_ACROSS / block.width));
  return { side, layers: Math.max(3, side >> 1) };
}

export function sizeOnPage(model: Model, hasFormerSize: boolean): Job["options"] {
  const { width = 1, height = 1, depth = 1 } = defaultSize(model, hasFormerSize ? formerSize(model) : undefined);
  const { side, layers } = limitsOf(model);
  const plan = { width: Math.min(width, side), height: Math.min(height, side) };
  return isFlat(model) ? plan : { ...plan, depth: Math.min(depth, layers) };
}
