/** The layers of a scene: each TileMapLayer, each layer of a TileMap, and each GridMap. */
import { TilewaveError } from "../../errors.js";
import { remember } from "../../remember.js";
import { checkLimit, fail } from "../source.js";
import { GRID_MAP_KEY, LAYER_KEY, readRecords } from "./cells.js";
import type { Place } from "./grid.js";
import { readMeshLibrary } from "./mesh-library.js";
import { nodeAt, nodeSectionsOf, pathsTo, type SceneNode } from "./nodes.js";
import type { Palette } from "./palette.js";
import { orRefusal, type Project } from "./project.js";
import { placeOf, type Entries, type Resource, type Section } from "./syntax.js";
import { TileSet } from "./tile-set.js";
import { flagIn, grouped, numberIn, numbersIn, textIn, WHITE } from "./values.js";

const MAX_LAYERS = 1024;
/** A TileMap with an earlier one still has the cells of Godot 3. */
const TILE_MAP_FORMAT = 2;
/** What lies under such a node moves against the rest of the level. */
const MOVING = /^(?:Parallax|CanvasLayer|SubViewport|PathFollow|AnimatableBody|CharacterBody|RigidBody)/;

export interface Layer {
  /** The path of its node, and the property that holds its cells. */
  readonly node: string;
  readonly key: string;
  readonly name: string;
  /** Its own, and those of the nodes above it. */
  readonly names: readonly string[];
  readonly records: Uint16Array;
  /** Layers can be stacked if they have the same grid and the same frame: they turn, scale and move together. */
  readonly frame: string;
  readonly moves: boolean;
  /** In its own pixels, or for a GridMap in its cells. */
  readonly position: Place;
  readonly zIndex: number;
  readonly isVisible: boolean;
  readonly tint: readonly number[];
  readonly collides: boolean;
  /** Read when it is first asked for, so that a layer which is left out cannot be in the way. */
  palette(): Promise<Palette>;
}

/** A basis, and then a position. */
const UNMOVED = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0];

interface Pose {
  readonly position: readonly number[];
  readonly scale: readonly number[];
  /** The numbers that say how it is turned, if it is. They are only compared. */
  readonly turns: readonly number[];
}

function ownPose({ type, properties }: SceneNode): Pose {
  if (type === "GridMap" || type?.endsWith("3D")) {
    const transform = numbersIn(properties, "transform", UNMOVED);
    const basis = transform.slice(0, 9);
    const isTurned = basis.some((value, at) => value !== UNMOVED[at]);
    return { position: transform.slice(9), scale: [1, 1, 1], turns: isTurned ? basis : [] };
  }
  const turns = ["rotation", "skew"].map((key) => numberIn(properties, key, 0));
  return {
    position: [...numbersIn(properties, "position", [0, 0]), 0],
    scale: [...numbersIn(properties, "scale", [1, 1]), 1],
    turns: turns.some(Boolean) ? turns : [],
  };
}

const poseOf = (chain: readonly SceneNode[]): Pose =>
  chain.map(ownPose).reduce((above, own) => ({
    position: above.position.map((at, axis) => at + above.scale[axis] * own.position[axis]),
    scale: above.scale.map((factor, axis) => factor * own.scale[axis]),
    turns: [...above.turns, ...own.turns],
  }));

const multiplied = (colors: readonly (readonly number[])[]): readonly number[] =>
  colors.reduce((product, color) => product.map((factor, channel) => factor * color[channel]), WHITE);

type Placed = Pick<Layer, "frame" | "moves" | "position" | "zIndex" | "isVisible" | "tint">;

/** `chain` leads from the root to the layer's node. `own` holds the properties of a TileMap's layer. */
function placedIn(chain: readonly SceneNode[], own: Entries): Placed {
  const all = [...chain.map(({ properties }) => properties), own];
  const { type, properties } = chain.at(-1)!;
  const { position, scale, turns } = poseOf(chain);
  const cell = type === "GridMap" ? numbersIn(properties, "cell_size", [2, 2, 2]) : [1, 1, 1];
  // The root carries the whole level.
  const mover = chain.findLastIndex((node, depth) => depth > 0 && MOVING.test(node.type ?? ""));
  const [x, y, z] = position.map((at, axis) => at / (scale[axis] * cell[axis]) || 0);
  return {
    frame: JSON.stringify([scale, turns, cell, chain.slice(0, mover + 1).map(({ name }) => name)]),
    moves: mover >= 0,
    position: [x, y, z],
    zIndex: all.reduce((z, each) => (flagIn(each, "z_as_relative", true) ? z : 0) + numberIn(each, "z_index", 0), 0),
    isVisible:
      all.every((each) => flagIn(each, "visible", true)) &&
      [properties, own].every((each) => flagIn(each, "enabled", true)),
    tint: multiplied([
      ...all.map((each) => numbersIn(each, "modulate", WHITE)),
      numbersIn(properties, "self_modulate", WHITE),
    ]),
  };
}

/** Where the scene that a node is an instance of cannot be read, its cells tell what it is. */
function typeOfNode({ type, properties }: SceneNode): string | undefined {
  const data = properties.get(GRID_MAP_KEY)?.value;
  if (type) return type;
  if (data instanceof Map && data.has("cells")) return "GridMap";
  if (properties.has(LAYER_KEY)) return "TileMapLayer";
  return grouped(properties, /^layer_(\d+)\/tile_data$/).size > 0 ? "TileMap" : undefined;
}

/** The keys of a node's cells, each with the properties of that layer. */
function keysOf({ type, properties }: SceneNode, section: Section): [string, Entries][] {
  if (type === "GridMap" || type === "TileMapLayer")
    return [[type === "GridMap" ? GRID_MAP_KEY : LAYER_KEY, new Map()]];
  if (type !== "TileMap") return [];
  if (numberIn(properties, "format", TILE_MAP_FORMAT) < TILE_MAP_FORMAT || properties.has("tile_data"))
    fail(placeOf(section), "this TileMap still has the cells of Godot 3; open the scene in Godot 4, and save it");
  const layers = new Map([["0", new Map()], ...grouped(properties, /^layer_(\d+)\/(.+)/)]);
  return Array.from(layers, ([nth, own]) => [`layer_${nth}/tile_data`, own]);
}

class PaletteReader {
  private readonly known = new Map<unknown, Promise<Palette>>();

  constructor(private readonly project: Project) {}

  async of({ name, type, properties, refusal }: SceneNode): Promise<Palette> {
    const { project } = this;
    const reference = project.sectionOf(properties.get(type === "GridMap" ? "mesh_library" : "tile_set"));
    const load = async (): Promise<Entries> =>
      reference ? (await project.load(reference)).properties : refusal ? Promise.reject(refusal) : new Map();
    async function read(): Promise<Palette> {
      if (type !== "GridMap") return TileSet.read(project, await load());
      // Libraries are often binary, and the cells mean the same without one.
      const library = await orRefusal(load());
      if (!(library instanceof TilewaveError)) return readMeshLibrary(library);
      project.files.warn?.(`the items of "${name}" go by their numbers, and none is solid: ${library.message}`);
      return readMeshLibrary(new Map());
    }
    return remember(this.known, reference ?? refusal ?? type, read);
  }
}

/** Those whose cells this file holds, or could hold, in the order in which they are drawn. */
export async function layersOf(project: Project, scene: Resource): Promise<Layer[]> {
  const palettes = new PaletteReader(project);
  const layers: Layer[] = [];
  for (const [path, section] of nodeSectionsOf(scene)) {
    const found = await nodeAt(project, scene, path);
    const node = { ...found, type: typeOfNode(found) };
    const keys = keysOf(node, section);
    if (keys.length === 0) continue;
    const above = await Promise.all(
      pathsTo(path)
        .slice(0, -1)
        .map((each) => nodeAt(project, scene, each)),
    );
    const chain = [...above, node];
    for (const [nth, [key, own]] of keys.entries()) {
      const entry = node.properties.get(key);
      const records = readRecords(entry);
      // A room or a platform that has its cells from its own scene is a thing in this one.
      if (records.length > 0 && entry!.resource !== scene) continue;
      if (records.length === 0 && !node.properties.has("tile_set") && !node.properties.has("mesh_library")) continue;
      const name = textIn(own, "name") || (keys.length > 1 ? `${node.name}/${nth}` : node.name);
      layers.push({
        ...placedIn(chain, own),
        node: path,
        key,
        name,
        names: [name, path, ...chain.map((each) => each.name)],
        records,
        collides: flagIn(node.properties, "collision_enabled", true),
        palette: () => palettes.of(node),
      });
      checkLimit(scene.name, layers.length, "layers", MAX_LAYERS);
    }
  }
  return layers.sort((a, b) => a.zIndex - b.zIndex);
}
