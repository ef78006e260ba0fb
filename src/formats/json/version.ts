import { show } from "../../arguments.js";
import { fail } from "../source.js";
import type { JsonDocument } from "./parse.js";

export const VERSION = 1;

/** Tells tilewave's JSON files from Tiled's, and refuses a version that is not known. */
export function kindOf({ name, value, placeOf }: JsonDocument): "job" | "map" | "tiled-map" | "tiled-tileset" {
  const members = new Map(Object.entries(value ?? {}).map(([key, member]) => [key.trim().toLowerCase(), member]));
  if (!members.has("tilewave")) {
    if (members.has("layers")) return "tiled-map";
    if (members.has("tilewidth") || members.has("wangsets")) return "tiled-tileset";
    fail(name, `this is neither a Tiled file nor one of tilewave's, which start with { "tilewave": ${VERSION}`);
  }
  const version: unknown = members.get("tilewave");
  if (version !== VERSION) {
    const cause =
      typeof version === "number" && version > VERSION
        ? `the file has version ${version}, and this tilewave reads version ${VERSION}; update tilewave`
        : `"tilewave" must be the version of the format, ${VERSION}, not ${show(version)}`;
    fail(placeOf(["tilewave"]), cause);
  }
  return members.has("map") ? "map" : "job";
}
