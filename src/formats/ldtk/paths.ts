/** The paths in a project, all of which lead from its file. */
import { relativePath, resolvePath } from "../source.js";
import { changeFields } from "./fields.js";
import type { Field, Layer, Level, Project } from "./schema.js";

type Change = (path: string) => string;

/** For a path that leads from the file `from`, the same one from the file `to`. */
export const movedTo =
  (to: string, from: string): Change =>
  (path) =>
    relativePath(to, resolvePath(from, path));

const inKey = <Holder extends Record<string, unknown>>(holder: Holder, key: string, change: Change): Holder =>
  holder[key] ? { ...holder, [key]: change(String(holder[key])) } : holder;

export function withFieldPaths<Holder extends { fieldInstances: Field[] }>(holder: Holder, change: Change): Holder {
  const fieldInstances = changeFields(holder.fieldInstances, "FilePath", (value) => {
    const path = value === "" ? value : change(String(value));
    return [path, path];
  });
  return { ...holder, fieldInstances };
}

const inLayer = (layer: Layer, change: Change): Layer => ({
  ...inKey(layer, "__tilesetRelPath", change),
  entityInstances: layer.entityInstances.map((entity) => withFieldPaths(entity, change)),
});

const inLevel = (level: Level, change: Change): Level => ({
  ...withFieldPaths(inKey(level, "bgRelPath", change), change),
  layerInstances: level.layerInstances?.map((layer) => inLayer(layer, change)),
});

/** A copy of a project with each path changed. */
export function withPaths(project: Project, change: Change): Project {
  const { defs, worlds } = project;
  const inLevels = (levels: Level[]): Level[] => levels.map((level) => inLevel(level, change));
  return {
    ...project,
    defs: {
      ...defs,
      tilesets: defs.tilesets.map((tileset) => inKey(tileset, "relPath", change)),
      externalEnums: defs.externalEnums.map((each) => inKey(each, "externalRelPath", change)),
    },
    levels: inLevels(project.levels),
    worlds: worlds?.map((world) => ({ ...world, levels: inLevels(world.levels) })),
  };
}

export function pathsIn(project: Project): Set<string> {
  const paths = new Set<string>();
  withPaths(project, (path) => (paths.add(path), path));
  return paths;
}
