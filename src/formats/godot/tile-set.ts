/** A TileSet: its sources, and what it says of each tile and each alternative. */
import { stemOf } from "../layered/atlas.js";
import { terrainTags } from "../layered/terrain.js";
import type { Piece } from "../layered/tiles.js";
import { wordFor } from "../settings.js";
import { saysPassable, saysSolid } from "../solid.js";
import { drawTile } from "./art.js";
import { readGrid, type Grid } from "./grid.js";
import { namer, orientationOf, unturned, type Content, type Palette, type SetTile } from "./palette.js";
import { patternOf, readTerrainSets, terrainSetOf, type TerrainSet } from "./peering.js";
import { typeOf, type Project } from "./project.js";
import { Call, type Entries, type Section } from "./syntax.js";
import { flagIn, grouped, numberIn, textIn } from "./values.js";

const NO_PROPERTIES: Entries = new Map();

/** The file's name is what the editor shows for a resource without a name. */
function fileNameOf(project: Project, entries: Entries, key: string): string | undefined {
  const path = textIn(project.sectionOf(entries.get(key))?.attributes ?? NO_PROPERTIES, "path");
  return path && stemOf(path);
}

const atlasLabel = (name: string, [, x, y, alternative]: Content): string =>
  `${name}:${x}:${y}${alternative ? `/${alternative}` : ""}`;

function hasPoints(polygon: Entries): boolean {
  const { value, resource } = polygon.get("points") ?? {};
  return value instanceof Call && /\d/.test(resource!.text.slice(value.packed?.start ?? 0, value.packed?.end ?? 0));
}

export class TileSet implements Palette {
  readonly grid: Grid;
  readonly contents = new Map<string, Content>();
  readonly terrainSets: readonly TerrainSet[];
  /** By their content, with commas. */
  readonly tiles = new Map<string, SetTile>();
  private readonly sourceNames = new Map<number, string>();

  private constructor(
    private readonly project: Project,
    private readonly properties: Entries,
  ) {
    this.grid = readGrid(properties);
    this.terrainSets = readTerrainSets(properties);
  }

  /** Without properties it has no tiles, as when a script gives a layer its TileSet. */
  static async read(project: Project, properties: Entries): Promise<TileSet> {
    const set = new TileSet(project, properties);
    const unique = namer();
    for (const [id, entries] of grouped(properties, /^sources\/(\d+)$/)) {
      const reference = project.sectionOf(entries.get(""));
      if (reference) set.addSource(id, await project.load(reference), unique);
    }
    return set;
  }

  private addSource(id: string, section: Section, unique: ReturnType<typeof namer>): void {
    const source = section.properties;
    const isScenes = typeOf(section) === "TileSetScenesCollectionSource";
    const given = textIn(source, "resource_name") || fileNameOf(this.project, source, "texture");
    const sourceName = unique(given || (isScenes ? "scenes" : "atlas"), id);
    this.sourceNames.set(Number(id), sourceName);
    for (const [key, properties] of grouped(
      source,
      isScenes ? /^scenes\/(\d+)\/(.+)/ : /^(\d+:\d+\/\d+)(?:\/(.+))?$/,
    )) {
      const content = `${id}/${isScenes ? "0:0/" : ""}${key}`.split(/[:/]/).map(Number);
      const scene = isScenes && fileNameOf(this.project, properties, "scene");
      const label = scene ? unique(scene, `${id}:${key}`) : atlasLabel(sourceName, content);
      this.tiles.set(content.join(), { content, label, sourceName, source, properties });
      this.contents.set(label, content);
    }
  }

  /** By the names of their layers. Godot leaves out those that are false, 0 or empty. */
  customDataOf({ properties }: SetTile): Map<string, unknown> {
    return new Map(
      Array.from(grouped(properties, /^custom_data_(\d+)$/), ([layer, entries]) => [
        textIn(this.properties, `custom_data_layer_${layer}/name`) ?? "",
        entries.get("")!.value,
      ]),
    );
  }

  private terrainTagsOf({ properties }: SetTile): string[] {
    const set = terrainSetOf(this.terrainSets, properties);
    if (!set) return [];
    const { centre, bits } = patternOf(properties, set, this.grid);
    const colors = bits.filter((color) => color !== undefined);
    return terrainTags(centre ? [centre, ...colors] : colors, (color) => set.names[color - 1]);
  }

  private polygonsOf({ properties }: SetTile): Entries[] {
    return [...grouped(properties, /^physics_layer_(\d+\/polygon_\d+)\/(.+)/)]
      .filter(([key]) => numberIn(this.properties, `physics_layer_${parseInt(key)}/collision_layer`, 1) !== 0)
      .map(([, polygon]) => polygon)
      .filter(hasPoints);
  }

  describe(content: Content): Piece {
    const plain = unturned(content);
    const tile = this.tiles.get(plain.join());
    if (!tile) {
      const label = atlasLabel(this.sourceNames.get(plain[0]) ?? `source#${plain[0]}`, plain);
      return { label, ...orientationOf(content), tags: [] };
    }
    const data = [...this.customDataOf(tile)].filter(([name]) => name);
    const marks = data.flatMap(([name, value]) => (value === true ? name : name === "name" ? wordFor(value) : []));
    const settings = data.flatMap(([name, value]) => [wordFor(value)].flat().map((word) => `${name}=${word}`));
    const polygons = this.polygonsOf(tile);
    const isOneWay = polygons.length > 0 && polygons.every((polygon) => flagIn(polygon, "one_way"));
    const isSolid = marks.some(saysPassable) ? false : marks.some(saysSolid) || polygons.length > 0 || undefined;
    const tags = [tile.sourceName, ...this.terrainTagsOf(tile), ...marks, ...settings, isOneWay ? "one-way" : ""];
    return { label: tile.label, ...orientationOf(content), tags, isSolid };
  }

  spriteOf: Palette["spriteOf"] = async (content, tint, art) => {
    const tile = this.tiles.get(unturned(content).join());
    return tile && drawTile(this.project, art, tile, this.grid.size, orientationOf(content), tint);
  };
}
