/** Tiles that did not come from Godot, as the layers of a new scene. Those of Tiled keep their grid and their layers. */
import { badInput, checkInteger } from "../../arguments.js";
import type { Tile } from "../../model/model.js";
import { tileStamps } from "../../model/render/stamps.js";
import type { Topology } from "../../topology/topology.js";
import { cameFrom } from "../editor-data.js";
import { exactLabel } from "../labels.js";
import { Art } from "../layered/art.js";
import { stampLattice } from "../layered/atlas.js";
import type { Lattice, Point } from "../layered/lattice.js";
import { spritesOf, type Stacked } from "../layered/tiles.js";
import { SOLID } from "../solid.js";
import type { Files } from "../source.js";
import type { Sprite } from "../sprites.js";
import { plainSprite } from "./art.js";
import { gridFor } from "./grid.js";
import { namer } from "./palette.js";

export interface ForeignTile {
  readonly label: string;
  readonly isSolid: boolean;
  /** Nothing on a hidden layer. */
  sprite(): Promise<Sprite | undefined>;
}

export interface ForeignLayer {
  readonly name: string;
  readonly tiles: readonly ForeignTile[];
  /** For each of the map's tiles, its index in `tiles`, or -1. */
  readonly indexes: readonly number[];
}

export interface Foreign {
  readonly lattice: Lattice;
  readonly origin: Point;
  readonly layers: readonly ForeignLayer[];
}

interface Tiles {
  readonly tiles: readonly Tile[];
  readonly topology: Topology["name"];
}

/** The name of a node that has all the tiles. */
export const ONLY_LAYER = "Tiles";
/** A tile that is only a colour gets Godot's usual size. */
const COLOR_SCALE = 16;

export const isSolid = ({ name, tags }: Tile): boolean => name === SOLID || Boolean(tags?.includes(SOLID));

/** Without the characters that Godot keeps for paths. */
export const nodeName = (name: string): string => name.replace(/[.:@/"%]/g, "_") || ONLY_LAYER;

function oneLayer({ tiles, topology }: Tiles, scale: number): Foreign {
  if (topology === "graph") badInput("a map of a graph has no grid that an editor could show");
  const stamps = tileStamps(tiles, topology, checkInteger(scale, "scale", 1, 1024));
  const { width, height } = stamps;
  const own: ForeignTile[] = [];
  const indexes = tiles.map((tile, id) => {
    const sprite = async (): Promise<Sprite> => ({ image: { width, height, pixels: stamps.of(id) }, x: 0, y: 0 });
    return tile.name === "" ? -1 : own.push({ label: exactLabel(tile), isSolid: isSolid(tile), sprite }) - 1;
  });
  return {
    lattice: stampLattice(stamps, topology),
    origin: [0, 0],
    layers: [{ name: ONLY_LAYER, tiles: own, indexes }],
  };
}

/** Without `hasArt`, each piece is a colour. */
function editorLayers({ legend, stacks, origin }: Stacked, files: Files, hasArt: boolean): Foreign {
  const { lattice, place } = legend;
  const [art, unique] = [new Art(place, files), namer()];
  function tileOf(number: number, slot: number): ForeignTile {
    const { label: name, rotation = 0, flipped = false, isSolid = false } = legend.pieceOf(number, slot);
    async function sprite(): Promise<Sprite | undefined> {
      if (hasArt) return (await spritesOf([...Array(slot).fill(0), number], legend, art))[slot];
      return plainSprite(art, gridFor(lattice), name);
    }
    return { label: exactLabel({ name, rotation, flipped }), isSolid, sprite };
  }
  const layers = legend.layers.map(({ name }, slot) => {
    const numbers = [...new Set(stacks.map((stack) => stack[slot]))].filter(Boolean);
    const indexOf = new Map(numbers.map((number, index) => [number, index]));
    return {
      name: unique(nodeName(name), String(slot)),
      tiles: numbers.map((number) => tileOf(number, slot)),
      indexes: stacks.map((stack) => indexOf.get(stack[slot]) ?? -1),
    };
  });
  return { lattice, origin, layers };
}

/** Every tile gets a place, used or not, so that all maps from one model have the same TileSets. */
export async function foreignLayers({ tiles, topology }: Tiles, files: Files, scale?: number): Promise<Foreign> {
  const hasArt = tiles.some(({ image }) => image);
  if (!cameFrom("tiled", { tiles })) return oneLayer({ tiles, topology }, scale ?? (hasArt ? 1 : COLOR_SCALE));
  const { tiledLayers } = await import("../tiled/painter.js");
  return editorLayers(await tiledLayers(tiles, files), files, hasArt);
}
