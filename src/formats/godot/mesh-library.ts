import { saysPassable } from "../solid.js";
import { plainGrid } from "./grid.js";
import { namer, orientationOf, unturned, type Content, type Palette } from "./palette.js";
import type { Entries } from "./syntax.js";
import { grouped, textIn } from "./values.js";

const ORIENTATIONS = 24;

/** Without properties, the items go by their numbers. */
export function readMeshLibrary(properties: Entries): Palette {
  const items = grouped(properties, /^item\/(\d+)\/(.+)/);
  const unique = namer();
  const names = new Map([...items].map(([id, item]) => [id, unique(textIn(item, "name") || `item:${id}`, id)]));
  const nameOf = (item: number): string => names.get(String(item)) ?? `item:${item}`;
  const labelOf = ([item, tilt]: Content): string => nameOf(item) + (tilt ? `/${tilt}` : "");
  const all = [...items.keys()].flatMap((id) =>
    Array.from({ length: ORIENTATIONS }, (_, orientation) => unturned([Number(id), orientation])),
  );
  return {
    grid: plainGrid("cube", [1, 1]),
    contents: new Map(all.map((content) => [labelOf(content), content])),
    describe(content) {
      const [name, shapes] = [nameOf(content[0]), items.get(String(content[0]))?.get("shapes")?.value];
      const isSolid = Array.isArray(shapes) && shapes.length > 0 && !saysPassable(name);
      return { label: labelOf(unturned(content)), ...orientationOf(content), tags: [name], isSolid };
    },
  };
}
