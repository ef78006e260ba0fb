/** An object that is an instance of a template takes from there whatever it does not state. */
import { TilewaveError } from "../../errors.js";
import type { Files } from "../source.js";
import type { Node } from "./document.js";
import { gidIn } from "./merge.js";
import { loadTilesets, parseTemplate } from "./open.js";
import { objectsIn, objectsOf, tilesetOf } from "./outlines.js";

/** A map whose templates cannot be read is still good, as it is for Tiled. Their instances keep referring to them. */
export async function loadTemplates(map: Node, files: Files): Promise<Node[] | undefined> {
  const templates: Node[] = [];
  for (const source of new Set(objectsIn(map).flatMap(({ template }) => template || []))) {
    try {
      const template = parseTemplate({ name: source, bytes: await files.read(source) });
      const [[object = {}] = [], tilesets] = [template.objects, await loadTilesets(template, files)];
      tilesetOf(object, tilesets);
      templates.push({ source, objects: [object], tilesets });
    } catch (error) {
      if (!(error instanceof TilewaveError)) throw error;
    }
  }
  return templates.length > 0 ? templates : undefined;
}

/** Makes each instance an object of its own. The map gains the tile sets that only its templates had. */
export function detachInstances(map: Node): void {
  const templates = new Map(map.templates?.map((template) => [template.source, template]));
  function detached(instance: Node): Node {
    const template = instance.template ? templates.get(instance.template) : undefined;
    const shared = template?.objects?.[0];
    if (!shared) return instance;
    const stated = Object.entries(instance).filter(([key, value]) => value !== undefined && key !== "template");
    const byName = new Map(
      [...(shared.properties ?? []), ...(instance.properties ?? [])].map((one) => [one.name, one]),
    );
    const gid = instance.gid ?? (shared.gid && gidIn(map, template, shared.gid));
    return {
      ...shared,
      ...Object.fromEntries(stated),
      gid,
      properties: byName.size > 0 ? [...byName.values()] : undefined,
    };
  }
  for (const layer of new Set(objectsOf(map).map(({ layer }) => layer))) layer.objects = layer.objects!.map(detached);
}
