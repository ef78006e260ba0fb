/** What a project says is solid, as docs/reference/ldtk.md describes. */
import { saysPassable, saysSolid, saysWall } from "../solid.js";
import { openValueOf } from "./cells.js";
import type { LayerDefinition } from "./schema.js";

export type Value = LayerDefinition["intGridValues"][number];

export const groupOf = ({ intGridValuesGroups }: LayerDefinition, { groupUid }: Value): string | null | undefined =>
  intGridValuesGroups?.find(({ uid }) => uid === groupUid)?.identifier;

/**
 * The values of a collision layer that block. Such a layer may also hold water or spikes, so there are none unless it
 * is clear what each value is.
 */
export function blockingValues(layer: LayerDefinition): Value[] {
  if (!saysSolid(layer.identifier)) return [];
  const blocks = (word: string | null | undefined): boolean => saysSolid(word) || saysWall(word);
  const open = openValueOf(layer);
  const values = layer.intGridValues.filter(({ value, identifier }) => value !== open && !saysPassable(identifier));
  if (values.some((value) => blocks(groupOf(layer, value))))
    return values.filter((value) => blocks(groupOf(layer, value)) || blocks(value.identifier));
  return values.length === 1 || values.every(({ identifier }) => blocks(identifier)) ? values : [];
}
