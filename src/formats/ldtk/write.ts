import { badInput, checkKeys, show } from "../../arguments.js";
import { checkMap, type MapData } from "../../model/map.js";
import { cameFrom } from "../editor-data.js";
import { isObject } from "../json/is-object.js";
import { joinText, type Output } from "../source.js";
import type { TiledWriteOptions } from "../tiled/write.js";
import { atlasProject } from "./atlas.js";
import { layoutOf } from "./layout.js";
import { fill } from "./level.js";
import { movedTo, withPaths } from "./paths.js";
import { iidOfWorld, levelsOf, mapLevels, worldsOf } from "./project.js";
import { autoTiles, type Drawing, type PlacedTile } from "./rules.js";
import type { EntityDefinition, Level, Project } from "./schema.js";

/** Where the entities of one kind are, for games that look them up without loading levels. */
function contentsOf(project: Project, { uid, identifier, fieldDefs }: EntityDefinition): object {
  const exported = fieldDefs.filter(({ exportToToc }) => exportToToc).map((field) => field.uid);
  const inLevel = (level: Level, worldIid: string | undefined): { iids: object }[] =>
    (level.layerInstances ?? []).flatMap(({ iid: layerIid, entityInstances }) =>
      entityInstances
        .filter(({ defUid }) => defUid === uid)
        .map(({ iid: entityIid, px, width, height, fieldInstances }) => ({
          iids: { worldIid, levelIid: level.iid, layerIid, entityIid },
          ...{ worldX: level.worldX + px[0], worldY: level.worldY + px[1], widPx: width, heiPx: height },
          fields: Object.fromEntries(
            fieldInstances
              .filter(({ defUid }) => exported.includes(defUid))
              .map((field) => [field.__identifier, field.__value]),
          ),
        })),
    );
  const instancesData = worldsOf(project).flatMap((world) =>
    world.levels.flatMap((level) => inLevel(level, iidOfWorld(project, world))),
  );
  const instances = instancesData.map(({ iids }) => iids);
  if (/^1\.[0-4]\b/.test(String(project.jsonVersion))) return { identifier, instances };
  return {
    identifier,
    instances: project.flags.includes("ExportOldTableOfContentData") ? instances : [],
    instancesData,
  };
}

/** The text of lists that may be too long for one string. */
function* listText(key: string, items: Iterable<unknown>, indent: string): Generator<string> {
  let separator = "";
  for (const item of items) {
    if (key === "autoLayerTiles" && !Array.isArray(items)) {
      const { px, src, f, t, d, a } = item as PlacedTile;
      yield `${separator}\n${indent}{"px":[${px[0]},${px[1]}],"src":[${src[0]},${src[1]}],"f":${f},"t":${t},"d":[${d[0]},${d[1]}],"a":${a}}`;
    } else if (NESTED.has(key)) {
      yield `${separator}\n${indent}`;
      yield* objectText(item as Record<string, unknown>, indent);
    } else yield `${separator}\n${indent}${JSON.stringify(item)}`;
    separator = ",";
  }
}

const NESTED = new Set(["worlds", "levels", "layerInstances"]);
const LISTED = new Set([...NESTED, "autoLayerTiles", "gridTiles", "entityInstances"]);

function* rowsText(values: readonly number[], width: number, indent: string): Generator<string> {
  const step = Math.max(1, width || 0);
  for (let at = 0; at < values.length; at += step) yield `${at ? "," : ""}\n${indent}${values.slice(at, at + step)}`;
}

/** A project, a world, a level or a layer, with a line for each row, tile and entity. */
function* objectText(object: Record<string, unknown>, outer: string): Generator<string> {
  const [indent, inner] = [`${outer}\t`, `${outer}\t\t`];
  let separator = "{";
  for (const [key, value] of Object.entries(object)) {
    if (value === undefined) continue;
    yield `${separator}\n${indent}${JSON.stringify(key)}: `;
    separator = ",";
    const isList = typeof value === "object" && value !== null && Symbol.iterator in value;
    if (isList && (LISTED.has(key) || key === "intGridCsv")) {
      yield "[";
      if (LISTED.has(key)) yield* listText(key, value as Iterable<unknown>, inner);
      else yield* rowsText(value as number[], Number(object.__cWid), inner);
      yield "]";
    } else yield JSON.stringify(value, null, isObject(value) ? "\t" : "").replaceAll("\n", `\n${indent}`);
  }
  yield `\n${outer}}`;
}

/** The project with its table of contents, and with auto tiles that are made as the `nth` level is written. */
function finished(source: Drawing, nth: number): Project {
  const { project } = source;
  const level = levelsOf(project)[nth];
  const layerInstances = level.layerInstances!.map((layer) => ({
    ...layer,
    // The text is made from this as from a list.
    autoLayerTiles: autoTiles(source, level, layer) as unknown as PlacedTile[],
  }));
  const listed = project.defs.entities.filter(({ exportToToc }) => exportToToc);
  return {
    ...mapLevels(project, (each) => (each === level ? { ...level, layerInstances } : each)),
    toc: project.toc && listed.map((entity) => contentsOf(project, entity)),
  };
}

/** Writes an LDtk project with the map as a level. Art that did not come from LDtk goes into a picture beside it. */
export function writeLdtk(map: MapData, options: Omit<TiledWriteOptions, "tilesets"> = {}): Output {
  checkKeys(options, "options", ["name", "scale"]);
  const { name = "map", scale = 1 } = options;
  if (typeof name !== "string") badInput(`name must be a path, not ${show(name)}`);
  checkMap(map, "the map");
  const { layout, tiles, sideFiles } = cameFrom("ldtk", map)
    ? { layout: layoutOf(map.tiles), tiles: map.tiles, sideFiles: undefined }
    : atlasProject(map, name, scale);
  const filled = fill({ ...map, tiles }, layout);
  const project = withPaths(filled.project, movedTo(name, layout.name));
  return {
    chunks: joinText(objectText(finished({ ...filled, project }, layout.draft?.level ?? 0), ""), ["\n"]),
    sideFiles,
  };
}
