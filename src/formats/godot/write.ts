import { badInput, checkKeys, show, tooLarge } from "../../arguments.js";
import { checkMap, type MapData } from "../../model/map.js";
import { cameFrom } from "../editor-data.js";
import { unstack, type LayerGrid } from "../layered/stacks.js";
import {
  checkOutputLimit,
  joinText,
  LIMITS,
  relativePath,
  resolvePath,
  type Files,
  type Output,
  type Shape,
} from "../source.js";
import { contentStart, readRecords, RECORD, recordsEdit } from "./cells.js";
import { conversionsOf, latticeOf, plainGrid } from "./grid.js";
import { damaged, godotDataOf, layoutsOf, type Contents, type Layout } from "./layout.js";
import { contentsOf, contentsOn } from "./merge.js";
import { newScene } from "./new-scene.js";
import { nodeSectionsOf } from "./nodes.js";
import type { Content } from "./palette.js";
import { externalsOf } from "./project.js";
import { Stage } from "./stage.js";
import { edited, parseResource, quoted, type Edit, type Entry, type Resource } from "./syntax.js";

export interface GodotWriteOptions {
  /** The path that the scene will have. References that do not begin with `res://` are made relative to that. */
  readonly name?: string;
  /** For tiles that came neither from Godot nor from Tiled, as in `toImage`. It is 16 for colours, and else 1. */
  readonly scale?: number;
  /** That of the scene which this one replaces, by which the project refers to it. */
  readonly uid?: string;
}

const FARTHEST = 2 ** 15 - 1;
/** As in `0, 0, 0, `. */
const LEAST_RECORD_BYTES = 9;
/** Where the cells of a new scene lie. */
const AT_ORIGIN = { grid: plainGrid("cube", [1, 1]), origin: [0, 0, 0], slots: [{ shift: [0, 0, 0] }] };

function checkReach({ width, height, depth }: Shape, { grid, origin, slots }: Layout | typeof AT_ORIGIN): void {
  const sides = grid.isVertical ? [height, width, depth] : [width, height, depth];
  const { toGodot } = conversionsOf(grid);
  for (const { shift } of slots) {
    for (let corner = 0; corner < 8; corner++) {
      const [x, y, z] = sides.map((side, axis) => origin[axis] - shift[axis] + ((corner >> axis) & 1) * (side - 1));
      const beyond = toGodot(x, y, z).find((at) => at > FARTHEST || at < -FARTHEST - 1);
      if (beyond) tooLarge(`the map reaches the cell ${beyond}, and those of a Godot scene end at ±${FARTHEST}`);
    }
  }
}

export function checkSceneSize(map: Shape): void {
  checkOutputLimit(map.width * map.height * map.depth, "cells", LIMITS.cells);
  checkReach(map, layoutsOf(map.tiles)[0] ?? AT_ORIGIN);
}

/** The layout that a map is written to, and what each of its tiles has on the slots of that. */
export async function placed(map: MapData, files: Files): Promise<{ layout: Layout; contents: Contents[] }> {
  const [layout, ...others] = layoutsOf(map.tiles);
  if (map.depth > 1 && layout.grid.shape !== "cube") badInput("the tiles of a flat Godot layer cannot lie in a 3D map");
  const contents =
    others.length > 0
      ? await contentsOn(await Stage.reopen(layout, files), map.tiles, files, layout)
      : map.tiles.map((tile) => (godotDataOf(tile) ? contentsOf(tile) : layout.slots.map(() => null)));
  return { layout, contents };
}

type Cells = Pick<LayerGrid, "width" | "height"> & { readonly cells: MapData["cells"] };

/**
 * The records of one slot, from what each tile has there. Places that the layer had before keep their order, as they
 * do in the editor, so that version control sees only what has changed.
 */
function recordsOf(
  layout: Layout,
  slot: number,
  grid: Cells,
  contents: (Content | null)[],
  old: Uint16Array,
): Uint16Array {
  const { width, height, cells } = grid;
  const { key, shift } = layout.slots[slot];
  const [left, top, floor] = layout.origin.map((at, axis) => at - shift[axis]);
  const { toLattice, toGodot } = conversionsOf(layout.grid);
  const [start, depth] = [contentStart(key), cells.length / width / height];
  const isLeft = new Uint8Array(cells.length);
  let count = 0;
  for (let cell = 0; cell < cells.length; cell++) if (contents[cells[cell]]) count += isLeft[cell] = 1;
  const records = new Uint16Array(count * RECORD);
  let at = 0;
  function add(x: number, y: number, z: number): void {
    const cell = x + width * (y + height * z);
    if (x < 0 || y < 0 || z < 0 || x >= width || y >= height || !isLeft[cell]) return;
    isLeft[cell] = 0;
    const place = toGodot(x + left, y + top, z + floor);
    for (let axis = 0; axis < 3; axis++) records[at + axis] = place[axis];
    const content = contents[cells[cell]]!;
    for (let nth = start; nth < RECORD; nth++) records[at + nth] = content[nth - start];
    at += RECORD;
  }
  const signed = new Int16Array(old.buffer);
  for (let from = 0; from < old.length; from += RECORD) {
    const [x, y, z] = toLattice(signed[from], signed[from + 1], signed[from + 2]);
    add(x - left, y - top, z - floor);
  }
  for (let z = 0; z < depth; z++) for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) add(x, y, z);
  return records;
}

/** Takes an entry away, with the space or the line end before it. */
function removal(entry: Entry | undefined): Edit[] {
  return entry ? [{ start: entry.resource.text.slice(0, entry.start).trimEnd().length, end: entry.end, text: "" }] : [];
}

const pathEdits = (scene: Resource, name: string): Edit[] =>
  externalsOf(scene).flatMap(({ attributes }) => {
    const entry = attributes.get("path");
    if (typeof entry?.value !== "string" || entry.value.includes("://")) return [];
    return { ...entry, text: `path=${quoted(relativePath(name, resolvePath(scene.name, entry.value)))}` };
  });

/** With other cells it is another scene, and two with one uid would be mistaken for each other. */
function uidEdits({ sections: [header] }: Resource, uid?: string): Edit[] {
  const own = header.attributes.get("uid");
  if (uid === undefined || uid === own?.value) return removal(own);
  const { end } = own ?? header.attributes.get("format")!;
  return [{ start: own?.start ?? end, end, text: `${own ? "" : " "}uid=${quoted(uid)}` }];
}

function sceneWith(
  map: MapData,
  layout: Layout,
  contents: readonly Contents[],
  name: string,
  uid?: string,
): Output["chunks"] {
  checkReach(map, layout);
  const scene = parseResource(layout.source, layout.scene);
  const { width, height, planes } = unstack(map, [[0]], latticeOf(layout.grid), layout.origin[0], layout.origin[1]);
  const edits = pathEdits(scene, name);
  let [bytes, isChanged] = [scene.text.length, false];
  for (const [slot, { node, key }] of layout.slots.entries()) {
    const section = nodeSectionsOf(scene).get(node) ?? damaged();
    const old = readRecords(section.properties.get(key));
    const records = recordsOf(
      layout,
      slot,
      { width, height, cells: planes[0] },
      contents.map((cells) => cells[slot]),
      old,
    );
    checkOutputLimit((bytes += (records.length / RECORD) * LEAST_RECORD_BYTES), "bytes", LIMITS.fileBytes);
    if (records.length + old.length > 0) edits.push(recordsEdit(section, key, records));
    if (records.length === old.length && records.every((value, at) => value === old[at])) continue;
    isChanged = true;
    // Godot would show these in place of the new cells.
    edits.push(...removal(section.properties.get("baked_meshes")));
  }
  if (isChanged) edits.push(...uidEdits(scene, uid));
  return joinText(edited(scene.text, edits));
}

/** Writes a map as a Godot scene. Art that did not come from Godot goes into a picture beside it. */
export async function writeGodotScene(map: MapData, files: Files, options: GodotWriteOptions = {}): Promise<Output> {
  checkKeys(options, "options", ["name", "scale", "uid"]);
  if (typeof (options.name ?? "") !== "string") badInput(`name must be a path, not ${show(options.name)}`);
  if (typeof (options.uid ?? "") !== "string") badInput(`uid must be a text, not ${show(options.uid)}`);
  checkMap(map, "the map");
  if (cameFrom("godot", { tiles: map.tiles })) {
    const { layout, contents } = await placed(map, files);
    return { chunks: sceneWith(map, layout, contents, options.name ?? layout.source, options.uid) };
  }
  const { layout, contents, sideFiles } = await newScene(map, files, options.name ?? "map", options.scale);
  return { chunks: sceneWith(map, layout, contents, layout.source, options.uid), sideFiles };
}
