import { badInput, checkBoolean, checkKeys, show } from "../../arguments.js";
import { checkMap, type MapData } from "../../model/map.js";
import { cameFrom } from "../editor-data.js";
import { isObject } from "../json/is-object.js";
import { stemOf } from "../layered/atlas.js";
import { joinText, type Output } from "../source.js";
import { atlasProject } from "./atlas.js";
import { layoutOf } from "./layout.js";
import { fill } from "./level.js";
import { isBefore, withOldMembers } from "./old-versions.js";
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
  if (isBefore(project, 1, 5)) return { identifier, instances };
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
      yield `${separator}\n${indent}{"px":[${px[0]},${px[1]}],"src":[${src[0]},${src[1]}],"f":${f},"t":${t},"d":[${d}],"a":${a}}`;
    } else if (NESTED.has(key)) {
      yield `${separator}\n${indent}`;
      yield* objectText(item as Record<string, unknown>, indent);
    } else yield `${separator}\n${indent}${JSON.stringify(item)}`;
    separator = ",";
  }
}

const NESTED = new Set(["worlds", "levels", "layerInstances"]);
const LISTED = new Set([...NESTED, "autoLayerTiles", "gridTiles", "entityInstances", "intGrid"]);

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
  const layerInstances = level.layerInstances!.map((layer) =>
    // The text is made from a generator as from a list.
    withOldMembers({ ...layer, autoLayerTiles: autoTiles(source, level, layer) as unknown as PlacedTile[] }, project),
  );
  const listed = project.defs.entities.filter(({ exportToToc }) => exportToToc);
  return {
    ...mapLevels(project, (each) => (each === level ? { ...level, layerInstances } : each)),
    toc: project.toc && listed.map((entity) => contentsOf(project, entity)),
  };
}

const fileText = (object: Record<string, unknown>): Output["chunks"] => joinText(objectText(object, ""), ["\n"]);

/** As LDtk does it, each level goes into a folder with the name of the project. */
function withLevelFiles(project: Project, path: string): Output {
  const levels = levelsOf(project);
  const stems = levels.map(({ identifier }) => identifier.replace(/[^\p{L}\p{N}_-]/gu, "_"));
  const isNumbered =
    project.flags.includes("PrependIndexToLevelFileNames") ||
    isBefore(project, 0, 10) ||
    new Set(stems.map((stem) => stem.toLowerCase())).size < stems.length;
  const names = stems.map(
    (stem, nth) => `${stemOf(path)}/${isNumbered ? `${String(nth).padStart(4, "0")}-` : ""}${stem}.ldtkl`,
  );
  const stubs = mapLevels(project, (level) => ({
    ...level,
    externalRelPath: names[levels.indexOf(level)],
    layerInstances: null,
  }));
  return {
    chunks: fileText(stubs),
    parts: levels.map((level, nth) => ({ name: names[nth], chunks: fileText(level) })),
  };
}

export interface LdtkWriteOptions {
  /** The path that the project will have. Its references are made relative to that. */
  readonly name?: string;
  /** For art that did not come from LDtk: enlarges the tiles, as in `toImage`. */
  readonly scale?: number;
  /** If the sample keeps its levels in files of their own, so does the output, in its `parts`. */
  readonly levelFiles?: boolean;
}

/** Writes an LDtk project with the map as a level. Art that did not come from LDtk goes into a picture beside it. */
export function writeLdtk(map: MapData, options: LdtkWriteOptions = {}): Output {
  checkKeys(options, "options", ["name", "scale", "levelFiles"]);
  const { name = "map", scale = 1, levelFiles = false } = options;
  checkBoolean(levelFiles, "levelFiles");
  if (typeof name !== "string") badInput(`name must be a path, not ${show(name)}`);
  checkMap(map, "the map");
  const { layout, tiles, sideFiles } = cameFrom("ldtk", map)
    ? { layout: layoutOf(map.tiles), tiles: map.tiles, sideFiles: undefined }
    : atlasProject(map, name, scale);
  const filled = fill({ ...map, tiles }, layout);
  const project = withPaths(filled.project, movedTo(name, layout.name));
  const whole = finished({ ...filled, project }, layout.draft?.level ?? 0);
  if (levelFiles && whole.externalLevels === true) return withLevelFiles(whole, name);
  return { chunks: fileText({ ...whole, externalLevels: false }), sideFiles };
}
