/** LDtk wants UUIDs. These come from the map, so that the same map always gives the same file. */
import type { MapData } from "../../model/map.js";
import { scramble } from "../layered/squares.js";

export function hashText(text: string, hash = 0): number {
  for (let at = 0; at < text.length; at++) hash = scramble(hash + text.charCodeAt(at) + 1);
  return hash;
}

/** `salt` keeps apart the ids of equal maps in different levels. */
export function iidMaker({ width, cells }: MapData, salt: string): () => string {
  const lanes = [1, 2, 3].map((lane) => hashText(`${width} ${salt}`, lane));
  for (let at = 0; at < cells.length; at++) lanes[at % 3] = scramble(lanes[at % 3] + cells[at] + 1);
  let count = 0;
  return () => {
    const words = [scramble(lanes[0] + lanes[1] + lanes[2] + ++count), ...lanes];
    const hex = words.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
    return hex.replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-4$3-8$4-");
  };
}
