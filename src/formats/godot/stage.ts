/** The layers of a scene that a map is read from, drawn with or written to, in the terms of `layered/`. */
import { badInput } from "../../arguments.js";
import type { Tile } from "../../model/model.js";
import { remember } from "../../remember.js";
import { padding } from "../layered/lattice.js";
import type { Stack } from "../layered/stacks.js";
import { tilesOf, withoutNames, type Legend, type Piece } from "../layered/tiles.js";
import { saysPassable, saysSolid } from "../solid.js";
import { fail, type Files, type SourceFile } from "../source.js";
import { latticeOf, type Grid, type Place } from "./grid.js";
import { layersOf, type Layer } from "./layers.js";
import { damaged, VERSION, type Contents, type GodotData, type Layout } from "./layout.js";
import type { Content, Palette } from "./palette.js";
import { openResource, Project } from "./project.js";
import { parseResource, type Resource } from "./syntax.js";

export interface Scene {
  readonly project: Project;
  readonly resource: Resource;
  readonly layers: readonly Layer[];
}

export async function sceneOf(resource: Resource, files: Files): Promise<Scene> {
  const project = await Project.around(resource.name, files);
  return { project, resource, layers: await layersOf(project, project.protect(resource)) };
}

export async function openScene(file: SourceFile, files: Files): Promise<Scene> {
  const resource = openResource(file);
  if (resource.sections[0].kind !== "gd_scene") fail(file.name, "this is a Godot resource, not a scene");
  return sceneOf(resource, files);
}

export const listed = (layers: readonly Layer[]): string => `"${layers.map(({ name }) => name).join('", "')}"`;

/** All of the scene's layers, or those that have one of these names or lie under a node that has. */
export function namedLayers({ resource, layers }: Scene, names: readonly string[] | undefined): readonly Layer[] {
  if (names !== undefined && !(Array.isArray(names) && names.length > 0)) badInput("layers must be a list of names");
  if (layers.length === 0) {
    const hint = "if they are in a scene that this one has an instance of, give that scene";
    fail(resource.name, `the scene has no TileMapLayer, TileMap or GridMap with cells of its own; ${hint}`);
  }
  const unknown = names?.find((name) => !layers.some((layer) => layer.names.includes(name)));
  if (unknown !== undefined) fail(resource.name, `there is no layer "${unknown}"; the layers are ${listed(layers)}`);
  return layers.filter((layer) => !names || names.some((name) => layer.names.includes(name)));
}

export const recordsIn = (layers: readonly Layer[]): number =>
  layers.reduce((sum, { records }) => sum + records.length, 0);

/** The sets of layers whose cells lie on each other. First is the one that is most likely the level. */
export async function stackable(layers: readonly Layer[]): Promise<Layer[][]> {
  const groups = new Map<string, Layer[]>();
  for (const layer of layers)
    remember(groups, JSON.stringify([(await layer.palette()).grid, layer.frame]), () => []).push(layer);
  const rank = (group: readonly Layer[]): number => (recordsIn(group) === 0 ? 2 : Number(group[0].moves));
  return [...groups.values()].sort((a, b) => rank(a) - rank(b) || recordsIn(b) - recordsIn(a));
}

/** Numbers what cells hold, from 1. */
export class Pieces {
  readonly contents: (Content | null)[] = [null];
  private readonly numbers = new Map<number, Map<number, number>>();

  /** Of the content from `start` to `end` of these values. */
  numberOf(values: ArrayLike<number>, start = 0, end = values.length): number {
    const known = remember(this.numbers, values[start] | (values[start + 1] << 16), () => new Map());
    return remember(
      known,
      values[end - 2] | (values[end - 1] << 16),
      () => this.contents.push(Array.from({ length: end - start }, (_, at) => values[start + at])) - 1,
    );
  }

  stackOf(contents: Contents): Stack {
    return contents.map((content) => (content ? this.numberOf(content) : 0));
  }
}

export class Stage implements Legend {
  readonly pieces = new Pieces();
  readonly place: string;
  readonly grid: Grid;
  readonly lattice: Legend["lattice"];
  readonly layers: Legend["layers"];
  /** By slot: by how many of the lattice's cells its node is moved against the others. */
  readonly shifts: readonly Place[];
  private readonly described = new Map<string, Piece>();

  private constructor(
    readonly scene: Scene,
    readonly slots: readonly Layer[],
    readonly palettes: readonly Palette[],
  ) {
    this.place = scene.resource.name;
    this.grid = palettes[0].grid;
    this.lattice = latticeOf(this.grid);
    const { shape, size } = this.grid;
    const anchor = slots.reduce((best, layer) => (layer.records.length > best.records.length ? layer : best));
    const moves = slots.map(({ position }) => position.map((at, axis) => at - anchor.position[axis]));
    // On other grids a layer is moved to raise it, and still belongs to the cells with its coordinates.
    this.shifts = moves.map(([x, y, z]) => {
      if (shape === "cube") return [Math.round(x), Math.round(z), Math.round(y)];
      return shape === "square" ? [Math.round(x / size[0]), Math.round(y / size[1]), 0] : [0, 0, 0];
    });
    this.layers = slots.map(({ name }, slot) => {
      const [x, y] = size.map((side, axis) => Math.round(moves[slot][axis] - side * this.shifts[slot][axis]));
      return { name, x, y };
    });
  }

  /** The layers must be `stackable`. */
  static async of(scene: Scene, slots: readonly Layer[]): Promise<Stage> {
    return new Stage(scene, slots, await Promise.all(slots.map((layer) => layer.palette())));
  }

  static async reopen({ source, scene: text, slots }: Layout, files: Files): Promise<Stage> {
    // What there was to say was said when the scene was read.
    const scene = await sceneOf(parseResource(source, text), {
      read: (path) => files.read(path),
      image: (path) => files.image(path),
    });
    const layerOf = ({ node, key }: Layout["slots"][number]): Layer =>
      scene.layers.find((layer) => layer.node === node && layer.key === key) ?? damaged();
    return Stage.of(scene, slots.map(layerOf));
  }

  /** This place, or the one before it if its line is a shifted one, on which no map can start. */
  unshifted([x, y, z]: Place): Place {
    const before = padding(this.lattice, x, y);
    return this.grid.isVertical ? [x - before, y, z] : [x, y - before, z];
  }

  layoutAt(origin: Place): Layout {
    const { grid, lattice, shifts } = this;
    const { name: source, text: scene } = this.scene.resource;
    const slots = this.slots.map(({ node, key }, slot) => ({ node, key, shift: shifts[slot] }));
    return { version: VERSION, source, scene, grid, lattice, origin, slots };
  }

  readonly pieceOf = (number: number, slot: number): Piece =>
    remember(this.described, `${slot} ${number}`, () => {
      const piece = this.palettes[slot].describe(this.pieces.contents[number]!);
      const { name, collides } = this.slots[slot];
      return { ...piece, isSolid: collides && !saysPassable(name) && (piece.isSolid ?? saysSolid(name)) };
    });

  readonly spriteOf: Legend["spriteOf"] = async (number, slot, art) => {
    const { isVisible, tint } = this.slots[slot];
    // Hidden layers show if there would be nothing to see without them.
    const shows = isVisible || !this.slots.some((layer) => layer.isVisible);
    return shows ? this.palettes[slot].spriteOf?.(this.pieces.contents[number]!, tint, art) : undefined;
  };

  dataOf(stack: Stack, layout: Layout, { rotation, flipped }: Tile, overhangs?: boolean): GodotData {
    const cells = stack.map((number) => this.pieces.contents[number]);
    return { godot: { layout, cells, turned: { rotation, flipped }, overhangs } };
  }

  /** A tile for each stack. */
  async tilesOf(stacks: readonly Stack[], layout: Layout, images: boolean): Promise<Tile[]> {
    const tiles = await tilesOf(
      stacks,
      this,
      images && this.grid.shape !== "cube" ? this.scene.project.files : undefined,
    );
    const names = new Set(tiles.map(({ name }) => name));
    return tiles.map(({ overhangs, ...tile }, nth) =>
      withoutNames({ ...tile, data: this.dataOf(stacks[nth], layout, tile, overhangs) }, names),
    );
  }
}
