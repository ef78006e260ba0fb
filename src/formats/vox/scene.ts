/** A MagicaVoxel file as the objects that it shows. Its y axis points north, where that of a map points south. */
import { colorOfPixel } from "../../model/pixels.js";
import type { Size } from "../../topology/geometry.js";
import { checkLimit, fail, LIMITS, type SourceFile } from "../source.js";
import { AIR, type Paint } from "./block.js";
import { MODEL_SIDE, readChunks, type Chunk, type Dictionary } from "./chunks.js";

const MAX_VISITS = 2 ** 18;
const OPAQUE = 0xff << 24;
const AXES = [0, 1, 2];

type Vector = readonly number[];

interface Shape {
  readonly size: Vector;
  /** x, y, z and palette index of each voxel. */
  readonly voxels: Uint8Array;
}

/** Along each axis of the scene lies the model's axis `axes[i]`, in the direction `signs[i]`, moved by `shift[i]`. */
interface Transform {
  readonly axes: Vector;
  readonly signs: Vector;
  readonly shift: Vector;
}

interface SceneNode {
  readonly place: string;
  readonly attributes: Dictionary;
  readonly children: readonly number[];
  readonly transform?: Transform;
  readonly layer?: number;
  readonly model?: number;
}

export interface SceneObject extends Shape, Transform {
  readonly name?: string;
}

export interface Scene {
  readonly objects: readonly SceneObject[];
  /** By palette index. Entry 0 stands for air. */
  readonly paints: readonly Paint[];
}

const IDENTITY: Transform = { axes: AXES, signs: [1, 1, 1], shift: [0, 0, 0] };

/** For a file without a palette: a colour cube without its black, then ramps of red, green, blue and grey. */
export function defaultPalette(): Uint8Array {
  const steps = [255, 204, 153, 102, 51, 0];
  const cube = steps.flatMap((red) => steps.flatMap((green) => steps.map((blue) => [red, green, blue, 255])));
  const ramp = [14, 13, 11, 10, 8, 7, 5, 4, 2, 1].map((step) => 17 * step);
  const ramps = [1, 2, 4, 7].flatMap((channels) =>
    ramp.map((level) => [...AXES.map((channel) => ((channels >> channel) & 1) * level), 255]),
  );
  return Uint8Array.from([...cube.slice(0, -1), ...ramps, [0, 0, 0, 0]].flat());
}

function readShape(chunk: Chunk, size: Vector | undefined): Shape {
  if (!size) fail(chunk.place, "no SIZE chunk comes before it");
  if (size.some((side) => side < 1 || side > MODEL_SIDE)) {
    fail(chunk.place, `the model is ${size.join("×")}, but each side must be from 1 to ${MODEL_SIDE}`);
  }
  const voxels = chunk.bytes(4 * chunk.integer());
  const [width, height, depth] = size;
  for (let at = 0; at < voxels.length; at += 4) {
    if (voxels[at] >= width || voxels[at + 1] >= height || voxels[at + 2] >= depth) {
      fail(
        chunk.place,
        `the voxel ${voxels.subarray(at, at + 3).join(",")} lies outside its model of ${size.join("×")}`,
      );
    }
  }
  return { size, voxels };
}

function readTransform(place: string, { _r = "4", _t = "0 0 0" }: Dictionary = {}): Transform {
  const bits = Number(_r);
  const axes = [bits & 3, (bits >> 2) & 3, 3 - (bits & 3) - ((bits >> 2) & 3)];
  if (!AXES.every((axis) => axes.includes(axis))) fail(place, `"${_r.slice(0, 40)}" is not a rotation`);
  const shift = _t.trim().split(/\s+/).map(Number);
  if (shift.length !== 3 || shift.some((move) => (move | 0) !== move)) {
    fail(place, `"${_t.slice(0, 40)}" is not a position`);
  }
  return { axes, signs: AXES.map((axis) => ((bits >> (4 + axis)) & 1 ? -1 : 1)), shift };
}

/** Of an animation, only the first frame counts. */
function readNode(chunk: Chunk): SceneNode {
  const { place } = chunk;
  const attributes = chunk.dictionary();
  if (chunk.id === "nGRP") return { place, attributes, children: chunk.list(() => chunk.integer()) };
  if (chunk.id === "nSHP") {
    const [first] = chunk.list(() => ({ model: chunk.integer(), frame: chunk.dictionary() }));
    return { place, attributes, children: [], model: first?.model };
  }
  const [child, , layer] = [chunk.integer(), chunk.integer(), chunk.integer()];
  const [frame] = chunk.list(() => chunk.dictionary());
  return { place, attributes, children: [child], layer, transform: readTransform(place, frame) };
}

const compose = (outer: Transform, inner: Transform): Transform => ({
  axes: outer.axes.map((axis) => inner.axes[axis]),
  signs: outer.axes.map((axis, index) => outer.signs[index] * inner.signs[axis]),
  shift: outer.axes.map((axis, index) => outer.signs[index] * inner.shift[axis] + outer.shift[index]),
});

function visibleObjects(
  file: string,
  nodes: Map<number, SceneNode>,
  shapes: Shape[],
  hidden: Set<number>,
): SceneObject[] {
  const objects: SceneObject[] = [];
  let visits = 0;
  function visit(id: number, outer: Transform, depth: number, name?: string): void {
    const node = nodes.get(id) ?? fail(file, `the scene refers to node ${id}, which is missing`);
    if (depth > LIMITS.nesting) fail(node.place, `groups contain themselves, or nest deeper than ${LIMITS.nesting}`);
    checkLimit(file, ++visits, "nodes in the scene", MAX_VISITS);
    if (node.attributes._hidden === "1" || hidden.has(node.layer!)) return;
    const transform = node.transform ? compose(outer, node.transform) : outer;
    if (node.model !== undefined) {
      const shape = shapes[node.model] ?? fail(node.place, `it shows model ${node.model}, which is missing`);
      objects.push({ ...shape, ...transform, name });
    }
    for (const child of node.children) visit(child, transform, depth + 1, node.attributes._name);
  }
  visit(0, IDENTITY, 0);
  return objects;
}

export function readScene(file: SourceFile): Scene {
  const shapes: Shape[] = [];
  const nodes = new Map<number, SceneNode>();
  const materials = new Map<number, Dictionary>();
  const hiddenLayers = new Set<number>();
  let palette: Uint8Array | undefined;
  let size: Vector | undefined;
  for (const chunk of readChunks(file)) {
    const { id } = chunk;
    if (id === "SIZE") size = AXES.map(() => chunk.integer());
    else if (id === "XYZI") shapes.push(readShape(chunk, size));
    else if (id === "RGBA") palette = chunk.bytes(4 * 255);
    else if (id === "MATL") materials.set(chunk.integer(), chunk.dictionary());
    else if (id === "nTRN" || id === "nGRP" || id === "nSHP") nodes.set(chunk.integer(), readNode(chunk));
    else if (id === "LAYR") {
      const layer = chunk.integer();
      if (chunk.dictionary()._hidden === "1") hiddenLayers.add(layer);
    }
  }
  if (shapes.length === 0) fail(file.name, "the file holds no model");
  // Without a scene, several models are the frames of an animation.
  const objects =
    nodes.size > 0 ? visibleObjects(file.name, nodes, shapes, hiddenLayers) : [{ ...shapes[0], ...IDENTITY }];
  if (objects.length === 0) fail(file.name, "every model in the file is hidden");

  const colors = palette ?? defaultPalette();
  const view = new DataView(colors.buffer, colors.byteOffset);
  const paints = Array.from({ length: 256 }, (_, index): Paint => {
    // MagicaVoxel ignores the palette's alpha: a voxel is solid, and glass is a material.
    const color = index === 0 ? AIR : colorOfPixel(view.getInt32(4 * index - 4, true) | OPAQUE);
    const material = materials.get(index);
    return material && (material._type ?? "_diffuse") !== "_diffuse" ? { color, index, material } : { color, index };
  });
  return { objects, paints };
}

/** Where voxel 0 of an object lies along each axis of the scene. A model turns about the corner nearest its centre. */
const originOf = ({ size, axes, signs, shift }: SceneObject): Vector =>
  AXES.map((axis) => shift[axis] + Math.floor(signs[axis] * (0.5 - (size[axes[axis]] >> 1))));

/** The palette index at each place of the box around these objects, in the axes of a map. */
export function flatten(file: string, objects: readonly SceneObject[]): Size & { voxels: Uint8Array } {
  const [low, high] = [AXES.map(() => Infinity), AXES.map(() => -Infinity)];
  let count = 0;
  for (const object of objects) {
    for (const [axis, start] of originOf(object).entries()) {
      const end = start + object.signs[axis] * (object.size[object.axes[axis]] - 1);
      low[axis] = Math.min(low[axis], start, end);
      high[axis] = Math.max(high[axis], start, end);
    }
    count += object.voxels.length / 4;
  }
  const [width, height, depth] = AXES.map((axis) => high[axis] - low[axis] + 1);
  checkLimit(file, width * height * depth, `cells (${width}×${height}×${depth})`, LIMITS.cells);
  checkLimit(file, count, "voxels", LIMITS.cells);

  const grid = new Uint8Array(width * height * depth);
  const strides = [1, -width, width * height];
  for (const object of objects) {
    const { axes, signs, voxels } = object;
    const start = originOf(object).reduce(
      (sum, at, axis) => sum + (at - low[axis]) * strides[axis],
      (height - 1) * width,
    );
    const [stepX, stepY, stepZ] = AXES.map((own) => signs[axes.indexOf(own)] * strides[axes.indexOf(own)]);
    for (let at = 0; at < voxels.length; at += 4) {
      grid[start + voxels[at] * stepX + voxels[at + 1] * stepY + voxels[at + 2] * stepZ] = voxels[at + 3];
    }
  }
  return { width, height, depth, voxels: grid };
}

/** Renumbers voxels in place to count from 1 in the order of the palette, and returns the paints that they use. */
export function compact(voxels: Uint8Array, paints: readonly Paint[]): { air: boolean; paints: Paint[] } {
  const numbers = new Uint8Array(256);
  for (let at = 0; at < voxels.length; at++) numbers[voxels[at]] = 1;
  const air = numbers[0] === 1;
  const used = paints.filter((_, index) => index > 0 && numbers[index]);
  numbers[0] = 0;
  used.forEach(({ index }, place) => (numbers[index!] = place + 1));
  for (let at = 0; at < voxels.length; at++) voxels[at] = numbers[voxels[at]];
  return { air, paints: used };
}
