/** A map of a kit's tiles as one .glb scene. Each mesh is stored once, and a node for each placement refers to it. */
import type { mat4 } from "@gltf-transform/core";
import { badInput } from "../../arguments.js";
import { placements, type MapData, type Placement } from "../../index.js";
import { remember } from "../../remember.js";
import { checkLimit, type Files, type Output } from "../source.js";
import { blamingFile, GltfFile, type Part } from "./file.js";
import { layoutOf, type PieceLayout } from "./layout.js";
import { Merger, padding } from "./merge.js";

/** Engines make an object of each node, and hardly open more. */
const MAX_CELLS = 2 ** 20;
const QUANTIZED = "KHR_mesh_quantization";
const HEX_PITCH = 0.8660254037844386;
/** Of 0°, 30°, 60° and so on. The built-in functions differ between engines, and miss 0. */
const COSINES = [1, HEX_PITCH, 0.5, 0, -0.5, -HEX_PITCH, -1, -HEX_PITCH, -0.5, 0, 0.5, HEX_PITCH];

function checkLayout(name: string, layout: PieceLayout): void {
  const { source, center, cellSize, turn = 0 } = layout;
  if (typeof source !== "string" || ![center?.[0], center?.[1], cellSize, turn].every(Number.isFinite))
    badInput(`the tile "${name}" needs a layout with a source, a center and a cellSize; read the kit again`);
}

/** The meshes of each piece that the tiles name, as they are numbered in the output. */
async function gather({ tiles }: MapData, files: Files, merger: Merger): Promise<Map<PieceLayout, Part[]>> {
  const opened = new Map<string, Promise<GltfFile>>();
  const pieces = new Map<PieceLayout, Part[]>();
  for (const tile of tiles) {
    const layout = layoutOf(tile);
    if (!layout || pieces.has(layout)) continue;
    checkLayout(tile.name, layout);
    const { source: name, node } = layout;
    const file = await remember(opened, name, async () =>
      GltfFile.open({ name, bytes: await files.read(name) }, files),
    );
    if (file.json.extensionsRequired?.includes(QUANTIZED)) merger.use(file, QUANTIZED);
    const copied = (part: Part): Part => ({ ...part, mesh: merger.copy(file, "meshes", part.mesh) });
    pieces.set(layout, await blamingFile(name, () => file.parts(node).map(copied)));
  }
  return pieces;
}

/** The first cell's middle is the origin. */
function matrixOf(placed: Placement, { center, cellSize, turn = 0 }: PieceLayout, isHex: boolean): mat4 {
  const { x, y, z, width, height, rotation, flipped } = placed;
  const twelfths = Math.round((rotation + (flipped ? -turn : turn)) / 30) + 24;
  const [cos, sin] = [COSINES[twelfths % 12], COSINES[(twelfths + 9) % 12]];
  const [ofX, ofZ] = [flipped ? [-cos, 0, -sin] : [cos, 0, sin], [-sin, 0, cos]];
  const east = (isHex ? x + (y % 2) / 2 : x + (width - 1) / 2) * cellSize;
  const south = (isHex ? y * HEX_PITCH : y + (height - 1) / 2) * cellSize;
  const origin = [east, z * cellSize, south].map((to, axis) => to - ofX[axis] * center[0] - ofZ[axis] * center[1]);
  return [...ofX, 0, 0, 1, 0, 0, ...ofZ, 0, ...origin, 1] as mat4;
}

const product = (a: mat4, b: mat4): mat4 =>
  b.map((_, at) => [0, 1, 2, 3].reduce((sum, k) => sum + a[4 * k + (at % 4)] * b[at - (at % 4) + k], 0)) as mat4;

function nodesOf(map: MapData, pieces: Map<PieceLayout, Part[]>): { nodes: string[]; roots: number[] } {
  const nodes: string[] = [];
  const add = (node: object): number => nodes.push(JSON.stringify(node)) - 1;
  const roots = placements(map).flatMap((placed) => {
    const layout = layoutOf(placed);
    if (!layout) return [];
    const [name, parts] = [placed.name, pieces.get(layout)!];
    const matrix = matrixOf(placed, layout, map.topology === "hex");
    if (parts.length === 1) return add({ name, mesh: parts[0].mesh, matrix: product(matrix, parts[0].matrix) });
    return parts.length > 1 ? add({ name, matrix, children: parts.map(add) }) : [];
  });
  return { nodes, roots };
}

const words = (...values: number[]): Uint8Array => new Uint8Array(Uint32Array.from(values).buffer);
const [MAGIC, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942];

export async function writeScene(map: MapData, files: Files): Promise<Output> {
  if (!map.tiles.some(layoutOf)) badInput("only a map of a glTF kit's pieces can be written as .glb");
  checkLimit("the scene", map.cells.length, "cells", MAX_CELLS);
  const merger = new Merger();
  const { nodes, roots } = nodesOf(map, await gather(map, files, merger));
  // The format allows no empty list.
  const listed = <Item>(items: Iterable<Item>): Item[] | undefined => ([...items].length > 0 ? [...items] : undefined);
  const head = JSON.stringify({
    asset: { version: "2.0", generator: "tilewave" },
    extensionsUsed: listed(merger.extensionsUsed),
    extensionsRequired: listed(merger.extensionsRequired),
    scene: 0,
    scenes: [{ nodes: listed(roots) }],
    buffers: [{ byteLength: merger.byteLength }],
    ...merger.lists,
  });
  const json = new TextEncoder().encode(nodes.length > 0 ? `${head.slice(0, -1)},"nodes":[${nodes.join()}]}` : head);
  const spaces = " ".repeat(padding(json.length));
  const jsonLength = json.length + spaces.length;
  return {
    chunks: [
      words(MAGIC, 2, 28 + jsonLength + merger.byteLength, jsonLength, JSON_CHUNK),
      json,
      spaces,
      words(merger.byteLength, BINARY_CHUNK),
      ...merger.binary,
    ],
  };
}
