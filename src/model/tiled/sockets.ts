import { badInput, checkKeys, show } from "../../arguments.js";
import { remember } from "../../remember.js";
import type { Step } from "../../topology/topology.js";
import type { RgbaImage } from "../model.js";
import { pixelsOf, visible } from "../pixels.js";
import { socketsBySide } from "./cells.js";
import type { Socket } from "./options.js";
import type { Entry, Tileset } from "./tileset.js";

/**
 * `keys[side][tile]` lists what a tile offers on a side. A key is a kind, then a name, and fits the key of the same name
 * and the matching kind: "=" and "#" (a strip of pixels) match themselves, and "<" and ">" each other.
 */
export type SocketKeys = (string[] | undefined)[][];

const mirrored = (key: string): string =>
  key[0] === "<" ? ">" + key.slice(1) : key[0] === ">" ? "<" + key.slice(1) : key;

function keyOf(socket: Socket, where: string): string {
  if (typeof socket !== "string" && !Number.isFinite(socket))
    badInput(`${where} must be strings or numbers, not ${show(socket)}`);
  const text = String(socket);
  return text.endsWith("<") || text.endsWith(">") ? text.slice(-1) + text.slice(0, -1) : "=" + text;
}

function addSockets(tileset: Tileset, entry: Entry, keys: SocketKeys): void {
  const { orientations, topology } = tileset;
  const { sockets, symmetry } = entry.options;
  const where = `the sockets of tile "${entry.name}"`;
  const bySide = socketsBySide(sockets, topology);
  checkKeys(bySide, where, topology.sides);
  for (const [sideName, given] of Object.entries(bySide)) {
    if (given === undefined) continue;
    const side = topology.sides.indexOf(sideName);
    const own = (Array.isArray(given) ? given : [given]).map((socket) => keyOf(socket, where));
    const vertical = topology.name === "cube" && topology.steps[0][side][2] !== 0;
    tileset.eachOrientation(entry, (tile, orientation) => {
      const slots = keys[orientations.sideAfter[orientation][side]];
      const known = slots[tile];
      if (vertical) {
        // A marked socket on top or below turns with its tile, and fits only one that lies the same way.
        const turned = own.map((key) => (key[0] === "=" ? key : `${key}@${orientation}`));
        slots[tile] = [...new Set([...(known ?? []), ...turned])];
        return;
      }
      const turned = orientations.flipped(orientation) ? own.map(mirrored) : own;
      if (known && !(known.every((key) => turned.includes(key)) && turned.every((key) => known.includes(key)))) {
        badInput(`${where} lack the symmetry "${symmetry}" at ${sideName}; correct them, or use rotate: true instead`);
      }
      slots[tile] = turned;
    });
  }
}

/** The pixels of an image that lie furthest along a step: a row, a column or a corner. */
function edgeOf(image: RgbaImage, [dx, dy]: Step): string {
  const { width, height } = image;
  const pixels = pixelsOf(image);
  const edge: number[] = [];
  for (let y = dy > 0 ? height - 1 : 0; y < (dy < 0 ? 1 : height); y++) {
    for (let x = dx > 0 ? width - 1 : 0; x < (dx < 0 ? 1 : width); x++) edge.push(visible(pixels[x + width * y]));
  }
  return "#" + edge.join();
}

function addEdges({ tiles, topology }: Tileset, keys: SocketKeys): void {
  if (topology.name === "hex" || topology.name === "graph")
    badInput(`matchEdges needs square tiles, not the topology "${topology.name}"; use sockets`);
  const size = (tile: number): string => `${tiles[tile].image!.width}×${tiles[tile].image!.height}`;
  tiles.forEach(({ name, image }, tile) => {
    if (!image) badInput(`matchEdges needs an image for every tile, and "${name}" has none`);
    if (size(tile) !== size(0))
      badInput(
        `matchEdges needs images of one size, but "${tiles[0].name}" is ${size(0)} and "${name}" is ${size(tile)}`,
      );
    topology.steps[0].forEach((step, side) => {
      if (step[2] === 0) keys[side][tile] = [...(keys[side][tile] ?? []), edgeOf(image, step)];
    });
  });
}

export function socketKeys(tileset: Tileset, matchEdges: boolean): SocketKeys {
  const keys: SocketKeys = tileset.topology.sides.map(() => new Array(tileset.tiles.length));
  for (const entry of tileset.entries) if (entry.options.sockets !== undefined) addSockets(tileset, entry, keys);
  if (matchEdges) addEdges(tileset, keys);
  return keys;
}

/** Finds the tiles whose `facing` keys fit a list of keys, in rising order. Equal lists get the very same array. */
export function socketMatcher(facing: SocketKeys[number]): (keys: readonly string[]) => Uint16Array {
  const fitting = new Map<string, number[]>();
  facing.forEach((keys, tile) => {
    for (const key of keys!.map(mirrored)) remember(fitting, key, () => []).push(tile);
  });
  const matches = new Map<string, Uint16Array>();
  return (keys) => {
    const id = keys.length === 1 ? keys[0] : JSON.stringify(keys);
    return remember(matches, id, () => new Uint16Array(new Set(keys.flatMap((key) => fitting.get(key) ?? []))).sort());
  };
}
