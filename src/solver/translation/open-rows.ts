import { indexIn } from "../../constraints/areas.js";
import { FREE, type BoundConstraint, type Scope } from "../../constraints/constraint.js";
import type { Problem } from "../../search/problem.js";
import { boxOfSize, eachLine, volume, type Box } from "../../topology/geometry.js";
import type { Layout } from "./layout.js";

/**
 * Where one piece covers the map, the rows of the wave in which there is anything to solve or to check. Constraints that
 * follow the search or make a promise have to see all of it.
 */
export function openRows(
  { model, space }: Scope,
  constraints: readonly BoundConstraint[],
  layout: Layout,
): Problem["open"] {
  const cover = constraints.find(({ piece }) => piece?.tiles.length === volume(space))?.piece;
  if (!cover || space.wrap.y || space.graph || constraints.some(({ follow, promise }) => follow ?? promise))
    return undefined;
  let [first, end] = [space.height, 0];
  function include({ y, height }: Pick<Box, "y" | "height">): void {
    [first, end] = [Math.min(first, y), Math.max(end, y + height)];
  }
  function includeGap(y: number, z: number): void {
    const from = indexIn(space, { x: 0, y, z });
    if (cover!.tiles.subarray(from, from + space.width).includes(FREE)) include({ y, height: 1 });
  }
  if (cover.gaps) cover.gaps.forEach(include);
  else eachLine(boxOfSize(space), includeGap);
  for (const { piece, paint } of constraints) {
    if (piece && piece !== cover) include(piece.box);
    paint?.({ box: boxOfSize(space), allow: include });
  }
  // Hex rows alternate, so it starts on an even one.
  const y = Math.max(0, Math.min(first, layout.size.height) - model.window.height) & ~1;
  return { y, height: Math.max(1, Math.min(end + 1, layout.size.height) - y) };
}
