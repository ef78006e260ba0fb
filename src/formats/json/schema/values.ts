/** What models, constraints and maps have in common. */
import * as z from "zod/mini";
import { described, list, notes, object, optional } from "../validate.js";

export const atLeast = (least: number): z.ZodMiniNumberFormat => z.int().check(z.gte(least));
export const text = z.string();
export const flag = z.boolean();
export const weight = z.number().check(z.gte(0));
export const axes = described(
  "All axes, or each by itself.",
  z.union([flag, object({ x: optional(flag), y: optional(flag), z: optional(flag) })]),
  "axes",
);
export const orientation = {
  rotation: optional(z.int(), "Degrees clockwise, applied after the flip."),
  flipped: optional(flag, "Mirrored left to right."),
};
export const image = described(
  "The path of a picture, a part of one, or RGBA bytes in base64.",
  z.union([
    text,
    object({
      file: optional(text),
      x: optional(atLeast(0)),
      y: optional(atLeast(0)),
      width: atLeast(1),
      height: atLeast(1),
      rgba: optional(text),
    }),
  ]),
  "image",
);
export const look = {
  image: optional(image),
  color: optional(text, '"#rgb", "#rrggbb" or "#rrggbbaa".'),
  data: optional(z.unknown(), "Your own value, passed through to the map."),
};
export const tags = optional(
  list(text.check(z.minLength(1))),
  "Further words for the tile, which work wherever its name does.",
);
export const objects = optional(
  described(
    "Written by tilewave: the entities or objects that stand on the tile.",
    list(
      object({
        tag: text,
        most: optional(atLeast(0)),
        needs: optional(list(list(text))),
        covers: optional(object({ width: atLeast(1), height: atLeast(1) })),
      }),
    ),
    "objects",
  ),
);
export const tiles = described("One tile or tag, or several.", z.union([text, list(text)]), "names");
export const size = { width: atLeast(1), height: atLeast(1), depth: optional(atLeast(1)) };
export const part = described(
  "Written by tilewave: the place of this cell in its module, and the module's size.",
  object({
    x: atLeast(0),
    y: atLeast(0),
    z: atLeast(0),
    ...size,
    depth: atLeast(1),
    tile: optional(object({ name: text, rotation: z.int(), flipped: flag })),
  }),
  "part",
);
const row = list(z.union([text, z.number()]));
export const sample = described(
  "The path of a file, rows of text, or names as [y][x] or [z][y][x].",
  z.union([text, list(z.union([text, row, list(row)]))]),
  "sample",
);
/** There may be millions of cells, so their reader checks them as it copies them. */
export function rowsOf(what: string, minimum: number): z.ZodMiniArray<z.ZodMiniUnknown> {
  const rows = z.array(z.unknown());
  notes.add(rows, {
    description: `Rows of ${what}, from north to south, and layer after layer from the lowest up.`,
    items: { type: "array", items: { type: "integer", minimum } },
  });
  return rows;
}
export type ImageSource = z.output<typeof image>;
