import type { SourceFile } from "../source.js";

/** Tiled also saves its files as .xml. A <tileset> with <tiles> in it is another program's. */
export function tiledKindOfXml({ bytes }: SourceFile): "map" | "tileset" | undefined {
  const top = new TextDecoder().decode(bytes.subarray(0, 4096));
  const root = /<([a-z]+)/i.exec(top)?.[1];
  return root === "map" || (root === "tileset" && !/<tiles[\s>]/.test(top)) ? root : undefined;
}
