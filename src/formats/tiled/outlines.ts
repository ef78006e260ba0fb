/** Where the objects of a map lie, whatever their shape. */
import { remember } from "../../remember.js";
import type { Point } from "../layered/lattice.js";
import type { Bounds } from "./cell-space.js";
import { whole, type Node } from "./document.js";
import { MAX_GID } from "./layer-data.js";
import { allLayers, locate, nestedLayers, slotsOf, type NestedLayer } from "./layout.js";
import { classOf } from "./tags.js";

/** In the pixels of the map's tile layers. */
export interface Outline {
  readonly bounds: Bounds;
  /** The point that the object stands on: its centre, or the foot of a tile object. */
  readonly foot: Point;
  /** Only for an instance of a template, which may not state them itself. */
  readonly traits?: Traits;
}

export interface Traits {
  readonly name: string;
  readonly class: string;
  /** Areas are rectangles and polygons, and lines are polylines. Neither is turned. */
  readonly form: "tile" | "area" | "line" | "other";
}

export function traitsOf(object: Node, template: Node = {}): Traits {
  const { name = "", gid, rotation, width, height, ...shape } = { ...template, ...object };
  const isOther = shape.polygon ?? shape.polyline ?? shape.text ?? (shape.point || shape.ellipse || shape.capsule);
  const isArea = object.polygon?.length || (!isOther && width && height);
  const form = gid ? "tile" : rotation ? "other" : object.polyline?.length ? "line" : isArea ? "area" : "other";
  return { name, class: classOf(object) ?? classOf(template) ?? "", form };
}

/** Every object of a map, in the order of the file. */
export const objectsOf = (map: Node): (NestedLayer & { readonly object: Node })[] =>
  nestedLayers(map, "objectgroup").flatMap((nested) =>
    (nested.layer.objects ?? []).map((object) => ({ ...nested, object })),
  );

export const objectsIn = (map: Node): Node[] => objectsOf(map).map(({ object }) => object);

/** All that may have properties which refer to objects. */
export const holdersIn = (map: Node): Node[] => [map, ...allLayers(map), ...objectsIn(map)];

/** Objects of an isometric map are placed along its axes, but turned and offset on the screen. */
export function toScreen({ orientation, tilewidth = 1, tileheight = 1 }: Node, [x, y]: Point): Point {
  return orientation === "isometric" ? [((x - y) * tilewidth) / tileheight / 2, (x + y) / 2] : [x, y];
}

function fromScreen({ orientation, tilewidth = 1, tileheight = 1 }: Node, [x, y]: Point): Point {
  const across = (x * tileheight) / tilewidth;
  return orientation === "isometric" ? [y + across, y - across] : [x, y];
}

function offsetOf({ layer, groups }: NestedLayer): Point {
  return [...groups, layer].reduce<Point>(([x, y], { offsetx = 0, offsety = 0 }) => [x + offsetx, y + offsety], [0, 0]);
}

const cornersOf = (left: number, top: number, width: number, height: number): Point[] =>
  [left, left + width].flatMap((x) => [top, top + height].map((y): Point => [x, y]));

/** Where a tile object's place lies in its picture, in shares of the width from the left and of the height from the top. */
export function anchorOf({ orientation }: Node, { objectalignment: stated = "unspecified" }: Node): Point {
  const usual = orientation === "isometric" ? "bottom" : "bottomleft";
  const alignment = stated === "unspecified" ? usual : stated;
  return [
    alignment.endsWith("right") ? 1 : alignment.endsWith("left") ? 0 : 0.5,
    alignment.startsWith("bottom") ? 1 : alignment.startsWith("top") ? 0 : 0.5,
  ];
}

function tileCorners(map: Node, object: Node, tileset: Node): Point[] {
  const { tileheight: cell = 1 } = map;
  const [back, up] = anchorOf(map, tileset);
  // On an isometric map the picture stands upright on one cell.
  if (map.orientation === "isometric") return cornersOf(-up * cell, -up * cell, cell, cell);
  const [width, height] = [object.width || tileset.tilewidth || 0, object.height || tileset.tileheight || 0];
  return cornersOf(-back * width, -up * height, width, height);
}

/** `tileset` is that of a tile object. */
function outlineOf(map: Node, object: Node, tileset: Node | undefined, offset: Point): Outline {
  const { x = 0, y = 0, width = 0, height = 0, rotation = 0 } = object;
  const points = (object.polygon ?? object.polyline)?.map(({ x = 0, y = 0 }): Point => [x, y]) ?? [];
  const corners = tileset ? tileCorners(map, object, tileset) : cornersOf(0, 0, width, height);
  const [cos, sin] = [Math.cos((rotation * Math.PI) / 180), Math.sin((rotation * Math.PI) / 180)];
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const point of points.length > 0 ? points : corners) {
    const [across, down] = toScreen(map, point);
    const turned = fromScreen(map, [across * cos - down * sin + offset[0], across * sin + down * cos + offset[1]]);
    [left, right] = [Math.min(left, x + turned[0]), Math.max(right, x + turned[0])];
    [top, bottom] = [Math.min(top, y + turned[1]), Math.max(bottom, y + turned[1])];
  }
  const lowest = tileset ? bottom - map.tileheight! / 2 : -Infinity;
  return { bounds: [left, top, right, bottom], foot: [(left + right) / 2, Math.max((top + bottom) / 2, lowest)] };
}

export const tilesetOf = (object: Node, tilesets: readonly Node[]): Node | undefined =>
  object.gid ? locate(tilesets, whole(object, "gid", 1, MAX_GID), object).tileset : undefined;

const PARALLAX = ["parallaxx", "parallaxy"] as const;

function scrollsAlike(...pair: [NestedLayer, NestedLayer]): boolean {
  const speedOf = ({ layer, groups }: NestedLayer): string =>
    PARALLAX.map((axis) => [...groups, layer].reduce((speed, one) => speed * (one[axis] ?? 1), 1)).join();
  return speedOf(pair[0]) === speedOf(pair[1]);
}

/**
 * An outline for each of `objectsOf(map)`, where the map's learned layers are slots. An object that scrolls at another
 * speed than any of them has no ground, and gets `null`.
 */
export function outlinesOf(map: Node): (Outline | null)[] {
  const slots = slotsOf(map);
  const templates = new Map(map.templates?.map((template) => [template.source, template]));
  const grounds = new Map<Node, NestedLayer | null>();
  const outlines: (Outline | null)[] = [];
  for (const nested of objectsOf(map)) {
    const { object, layer } = nested;
    const { objects: [shared] = [], tilesets = [] } = templates.get(object.template) ?? {};
    const tileset = tilesetOf(object, map.tilesets!) ?? (shared && tilesetOf(shared, tilesets));
    const ground = remember(grounds, layer, () => slots.find((slot) => scrollsAlike(slot, nested)) ?? null);
    const [own, below] = [offsetOf(nested), offsetOf(ground ?? nested)];
    const offset: Point = [own[0] - below[0], own[1] - below[1]];
    const traits = shared && { traits: traitsOf(object, shared) };
    outlines.push(ground && { ...outlineOf(map, { ...shared, ...object }, tileset, offset), ...traits });
  }
  return outlines;
}
