/** Opens an LDtk project, and finds its parts. */
import { show } from "../../arguments.js";
import { isObject } from "../json/is-object.js";
import { JSON_PARTS, parseJson, type JsonDocument } from "../json/parse.js";
import { referredFrom } from "../place.js";
import { fail, resolvePath, type Files, type SourceFile, type Tally } from "../source.js";
import { isBefore, updateLevel, updateProject } from "./old-versions.js";
import { pathsIn } from "./paths.js";
import * as schema from "./schema.js";
import type { EntityDefinition, Layer, LayerDefinition, Level, Project, Tileset, World } from "./schema.js";

/** A project that holds all its levels. The paths in it lead from `name`. */
export interface Source {
  readonly name: string;
  readonly project: Project;
}

export const worldsOf = (project: Project): World[] => (project.worlds?.length ? project.worlds : [project]);

export const levelsOf = (project: Project): Level[] => worldsOf(project).flatMap(({ levels }) => levels);

export const worldOf = (project: Project, level: Level): World =>
  worldsOf(project).find(({ levels }) => levels.includes(level))!;

export const iidOfWorld = (project: Project, world: World): string | undefined =>
  project.worlds?.find((each) => each === world)?.iid ?? project.dummyWorldIid ?? undefined;

/** A copy of the project with each world changed, or left out for `undefined`. */
export function mapWorlds(project: Project, change: (world: World) => Partial<World> | undefined): Project {
  if (!project.worlds?.length) return { ...project, ...change(project) };
  const worlds = project.worlds.flatMap((world) => {
    const changes = change(world);
    return changes ? { ...world, ...changes } : [];
  });
  return { ...project, worlds };
}

export const mapLevels = (project: Project, change: (level: Level) => Level): Project =>
  mapWorlds(project, ({ levels }) => ({ levels: levels.map(change) }));

function defined<Definition extends { uid: number }>(
  { name }: Source,
  all: readonly Definition[],
  uid: number,
  what: string,
): Definition {
  return all.find((one) => one.uid === uid) ?? fail(name, `the project uses ${what} ${uid}, but does not define it`);
}

export const layerDefinition = (source: Source, uid: number): LayerDefinition =>
  defined(source, source.project.defs.layers, uid, "the layer");

export const entityDefinition = (source: Source, uid: number): EntityDefinition =>
  defined(source, source.project.defs.entities, uid, "the entity");

export const layerIn = (level: Level, uid: number | null | undefined): Layer | undefined =>
  level.layerInstances?.find(({ layerDefUid }) => layerDefUid === uid);

export function tilesetOf(source: Source, layer: Layer): Tileset | undefined {
  const { tilesetDefUid, autoTilesetDefUid } = layerDefinition(source, layer.layerDefUid);
  const uid = layer.overrideTilesetUid ?? tilesetDefUid ?? autoTilesetDefUid;
  return typeof uid === "number" ? defined(source, source.project.defs.tilesets, uid, "the tile set") : undefined;
}

/** As in LDtk, a last column or row that the picture holds only in part counts. */
export function sizeOfTileset({ pxWid, pxHei, padding, spacing, tileGridSize }: Tileset): [number, number] {
  const count = (length: number): number => Math.max(1, Math.ceil((length - 2 * padding) / (tileGridSize + spacing)));
  return [count(pxWid), count(pxHei)];
}

/** Where a tile lies in its picture. */
export function cornerOfTile(tileset: Tileset, id: number): [number, number] {
  const [columns] = sizeOfTileset(tileset);
  const step = tileset.tileGridSize + tileset.spacing;
  return [tileset.padding + (id % columns) * step, tileset.padding + Math.floor(id / columns) * step];
}

function checkVersion({ name, value }: JsonDocument): void {
  if (isObject(value) && "layerInstances" in value) fail(name, "this is one level of a project; give the .ldtk file");
  const version = isObject(value) ? value.jsonVersion : undefined;
  if (typeof version !== "string") fail(name, 'this is not an LDtk project: it has no "jsonVersion"');
  if (version.startsWith("1.") || (version.startsWith("0.") && !isBefore({ jsonVersion: version }, 0, 5))) return;
  const advice = version.startsWith("0.")
    ? "open it in a later LDtk, and save it"
    : "only versions 0.5 to 1.x are read";
  fail(name, `the project is from LDtk ${show(version)}; ${advice}`);
}

/** Each tile takes ten, so this is 1.6 million tiles. */
export const LDTK_PARTS: Tally = { ...JSON_PARTS, limit: 2 ** 24 };

async function readLevel({ name, project }: Source, level: Level, files: Files): Promise<Level> {
  if (level.layerInstances) return level;
  const place = `${name}: level "${level.identifier}"`;
  const path = resolvePath(name, level.externalRelPath || fail(place, "it has neither layers nor a file of its own"));
  const bytes = await referredFrom(() => place, files.read(path));
  const document = parseJson({ name: path, bytes }, LDTK_PARTS);
  updateLevel(document.value, project);
  const own = schema.checked(schema.level, document);
  if (own.iid !== level.iid) fail(place, `${path} holds another level, "${own.identifier}"`);
  if (!own.layerInstances) fail(path, "the level has no layers");
  return { ...own, __header__: undefined, externalRelPath: null };
}

/** Levels that have files of their own are taken into the project. */
export async function openProject(file: SourceFile, files: Files): Promise<Source> {
  const { name } = file;
  const document = parseJson(file, LDTK_PARTS);
  checkVersion(document);
  updateProject(document.value as Project);
  const stored = schema.checked(schema.project, document);
  const levels = new Map<Level, Level>();
  for (const level of levelsOf(stored)) levels.set(level, await readLevel({ name, project: stored }, level, files));
  const project = mapLevels(stored, (level) => levels.get(level)!);
  for (const path of pathsIn(project)) files.protect?.(resolvePath(name, path));
  return { name, project };
}

export const quoted = (parts: readonly { identifier: string }[]): string =>
  parts.map(({ identifier }) => `"${identifier}"`).join(", ");

/** Worlds may have levels of one name. */
export function levelsNamed({ name, project }: Source, wanted: string): Level[] {
  const all = levelsOf(project);
  const found = all.filter(({ identifier, iid }) => identifier === wanted || iid === wanted);
  return found.length > 0 ? found : fail(name, `there is no level ${show(wanted)}; the levels are ${quoted(all)}`);
}
