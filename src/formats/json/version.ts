import { show } from "../../arguments.js";
import type { Model } from "../../model/model.js";
import { fail } from "../source.js";
import type { JsonDocument } from "./parse.js";

/** Version 2 changed the defaults of a job's samples, and added learned models, `examples`, tags, modules and `outside`. */
export const VERSIONS = [1, 2] as const;
/** What needs nothing later is written with this version, so that every release opens it. */
const FIRST_VERSION = 1;
export const VERSION = 2;

/** The earliest version that can hold a map or a model. */
export const versionFor = ({ tiles, examples }: Pick<Model, "tiles" | "examples">): number =>
  examples || tiles.some(({ tags, part }) => tags ?? part) ? VERSION : FIRST_VERSION;

export function checkVersion({ placeOf }: JsonDocument, version: unknown): void {
  if (VERSIONS.some((known) => known === version)) return;
  const cause =
    typeof version === "number" && version > VERSION
      ? `the file has version ${version}, and this tilewave reads up to version ${VERSION}; update tilewave`
      : `"tilewave" must be the version of the format, ${VERSIONS.join(" or ")}, not ${show(version)}`;
  fail(placeOf(["tilewave"]), cause);
}

/** Most editors have `layers` too, so a Tiled map must also have one of these groups of keys. */
const TILED_MAP_KEYS = [["orientation"], ["tiledversion"], ["renderorder"], ["tilewidth", "width"]];

/** Tells tilewave's JSON files from those of editors, and refuses any other, and a version that is not known. */
export function kindOf(document: JsonDocument): "job" | "map" | "tiled-map" | "tiled-tileset" | "ldtk" {
  const { name, value } = document;
  const members = new Map(Object.entries(value ?? {}).map(([key, member]) => [key.trim().toLowerCase(), member]));
  const has = (...keys: string[]): boolean => keys.every((key) => members.has(key));
  if (!has("tilewave")) {
    if (has("jsonversion", "defs")) return "ldtk";
    if (has("layers") && (members.get("type") === "map" || TILED_MAP_KEYS.some((keys) => has(...keys))))
      return "tiled-map";
    if (has("wangsets") || (has("tilewidth") && !has("layers"))) return "tiled-tileset";
    const advice = has("layers") ? "; export its level as a Tiled map or as CSV" : "";
    const what = has("ogmoversion")
      ? "this is a file of Ogmo Editor, which is not read"
      : `this is neither a Tiled file nor one of tilewave's, which start with { "tilewave": ${VERSION}`;
    fail(name, what + advice);
  }
  checkVersion(document, members.get("tilewave"));
  return members.has("map") ? "map" : "job";
}
