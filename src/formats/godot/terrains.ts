/** A terrain set as rules: two tiles may touch where their peering bits agree. */
import { checkBoolean } from "../../arguments.js";
import type { Model } from "../../model/model.js";
import { stemOf } from "../layered/atlas.js";
import { combine, type NamedSample } from "../layered/combine.js";
import { bordersOnNothing, terrainRules, type Terrain } from "../layered/terrain.js";
import type { ReadOptions } from "../options.js";
import { fail, type Files, type SourceFile } from "../source.js";
import { withAreas } from "./areas.js";
import { withoutCracks } from "./cracks.js";
import { nodeName } from "./foreign.js";
import type { Layer } from "./layers.js";
import { mapsOn } from "./merge.js";
import type { Content } from "./palette.js";
import { patternOf, terrainSetOf, type Pattern, type TerrainSet } from "./peering.js";
import { mainSectionOf, openResource, Project, typeOf } from "./project.js";
import { drawnRanges } from "./read.js";
import { namedLayers, sceneOf, Stage, type Scene } from "./stage.js";
import { parseResource, quoted, type Resource } from "./syntax.js";
import { TileSet } from "./tile-set.js";
import { numberIn, textIn } from "./values.js";

interface TerrainTile extends Terrain, Pattern {
  readonly content: Content | null;
}

/** A TileSet that stands alone gets a scene with one layer. */
async function sceneAround(resource: Resource, files: Files): Promise<Scene> {
  const { name, sections } = resource;
  const type = typeOf(mainSectionOf(resource));
  if (type !== "TileSet") fail(name, `this Godot resource is a ${type}; give a TileSet, or a scene to learn from`);
  const uid = textIn(sections[0].attributes, "uid");
  const path = (await Project.around(name, files)).referenceTo(name);
  const text = `[gd_scene format=4]

[ext_resource type="TileSet"${uid ? ` uid=${quoted(uid)}` : ""} path=${quoted(path)} id="1"]

[node name="Map" type="Node2D"]

[node name=${quoted(nodeName(stemOf(name)))} type="TileMapLayer" parent="."]
tile_set = ExtResource("1")
`;
  const scene = await sceneOf(parseResource(name, text), files);
  // Its own faults are told without the place in the scene above, which is in no file.
  const palette = await TileSet.read(scene.project, mainSectionOf(scene.project.protect(resource)).properties);
  return { ...scene, layers: [{ ...scene.layers[0], palette: async () => palette }] };
}

/** With the empty cell, if they border on that. */
function terrainTiles({ tiles, terrainSets, grid }: TileSet, set: TerrainSet): TerrainTile[] {
  const found = [...tiles.values()].flatMap(({ content, properties }): TerrainTile | [] => {
    const pattern = terrainSetOf(terrainSets, properties) === set && patternOf(properties, set, grid);
    if (!pattern || !(pattern.centre || pattern.bits.some(Boolean))) return [];
    const colors = pattern.bits.map((color = 0) => color);
    return { ...pattern, content, colors, weight: numberIn(properties, "probability", 1, 0) };
  });
  // Where no tile has a peering bit, the terrains only say which tiles to scatter.
  if (!found.some(({ colors }) => colors.some(Boolean))) return found.map((tile) => ({ ...tile, centre: 0 }));
  if (!found.some(bordersOnNothing)) return found;
  const colors = found[0].colors.map(() => 0);
  return [...found, { centre: 0, bits: colors, content: null, colors, weight: 1 }];
}

/** The first terrain set with tiles, or the first that has this number or a terrain of this name. */
async function chooseSet(
  place: string,
  layers: readonly Layer[],
  wanted?: string,
): Promise<[Layer, TerrainSet, TerrainTile[]]> {
  const known = new Set<string>();
  for (const layer of layers) {
    const palette = await layer.palette();
    for (const set of palette instanceof TileSet ? palette.terrainSets : []) {
      const tiles = terrainTiles(palette as TileSet, set);
      const names = Object.values(set.names);
      if (tiles.length === 0) continue;
      if (wanted === undefined || wanted === String(set.id) || names.includes(wanted)) return [layer, set, tiles];
      known.add(`${set.id} ("${names.join('", "')}")`);
    }
  }
  return known.size > 0
    ? fail(place, `there is no terrain set "${wanted}"; the sets are ${[...known].join(", ")}`)
    : fail(
        place,
        "no tile here has a terrain; paint terrains in the TileSet, or give a scene with cells to learn from",
      );
}

/** From a TileSet's own file, or from a layer of a scene. The samples add the tiles that the set lacks. */
export async function readGodotTerrains(
  file: SourceFile,
  files: Files,
  { wangSet, layers, images = true }: ReadOptions,
  samples: readonly NamedSample[],
): Promise<Model> {
  const resource = openResource(file);
  const isScene = resource.sections[0].kind === "gd_scene";
  const scene = await (isScene ? sceneOf : sceneAround)(resource, files);
  const [layer, set, terrains] = await chooseSet(file.name, namedLayers(scene, isScene ? layers : undefined), wangSet);
  const stage = await Stage.of(scene, [layer]);
  const layout = stage.layoutAt(stage.unshifted(drawnRanges(stage)[0]?.first ?? [0, 0, 0]));
  const stacks = terrains.map(({ content }) => stage.pieces.stackOf([content]));
  const tiles = await stage.tilesOf(stacks, layout, checkBoolean(images, "images"));
  const model = withAreas({ ...terrainRules(file.name, terrains, stage.lattice), tiles }, terrains, set);
  const maps = await mapsOn(
    stage,
    layout,
    samples.map(({ map }) => map),
    files,
  );
  const renamed = samples.map(({ name }, nth) => ({ name, map: maps[nth] }));
  const colors = terrains.map((terrain) => terrain.colors);
  const whole = samples.length > 0 ? combine(model, stage.lattice, colors, renamed) : model;
  return withoutCracks(whole, terrains, stage.lattice);
}
