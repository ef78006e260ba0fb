/** Gives the layout of a new map the layers and properties of its samples, and copies of their objects. */
import type { MapData } from "../../model/map.js";
import { remember } from "../../remember.js";
import { CellSpace } from "./cell-space.js";
import { copyObjects, type Copies } from "./copies.js";
import type { Node } from "./document.js";
import { samplesOf } from "./extras.js";
import { allLayers, isSlot, mapLayers, nestedLayers, tiledDataOf } from "./layout.js";
import { freeLayerId, gidIn } from "./merge.js";
import { objectsOf } from "./outlines.js";
import { Nearest, redirected, refers } from "./references.js";

/** Replaces the objects of a sample with their copies, as objects of `layout` with ids from its `nextobjectid` on. */
function useCopies(sample: Node, copies: Copies, layout: Node): void {
  const originals = objectsOf(sample).map(({ object }) => object);
  const byId = new Map(originals.map((object) => [object.id, copies.get(object)]));
  const finders = new Map<number, Nearest>();
  function pointToCopies(holder: Node, from: Node): void {
    const finderOf = (id: number): Nearest => remember(finders, id, () => new Nearest((id && byId.get(id)) || []));
    if (holder.properties) holder.properties = redirected(holder.properties, (id) => finderOf(id).to(from)?.id ?? 0);
  }

  for (const original of originals) {
    if (!copies.has(original)) continue;
    const gid = original.gid && gidIn(layout, sample, original.gid);
    for (const copy of copies.get(original)!) Object.assign(copy, { id: layout.nextobjectid!++ }, gid && { gid });
  }
  for (const { layer } of nestedLayers(sample, "objectgroup")) {
    layer.objects = layer.objects?.flatMap((object) => copies.get(object) ?? []);
    for (const copy of layer.objects ?? []) pointToCopies(copy, copy);
  }
  // The map and its layers have no place, so theirs is the copy nearest to where the target was.
  for (const holder of [sample, ...allLayers(sample)]) {
    holder.properties = redirected(holder.properties, (id) => {
      const target = originals.find((object) => id && object.id === id);
      return (target && new Nearest(copies.get(target) ?? []).to(target)?.id) ?? 0;
    });
  }
}

/** A new map starts at 0,0, so the pictures of an infinite sample move as its tiles do. */
function moveImages(sample: Node): void {
  if (!sample.infinite || sample.orientation === "isometric") return;
  const [left, top] = new CellSpace(sample, sample).boundsOf({ width: 0, height: 0 });
  for (const { layer } of nestedLayers(sample, "imagelayer")) {
    Object.assign(layer, { offsetx: (layer.offsetx ?? 0) - left, offsety: (layer.offsety ?? 0) - top });
  }
}

/** The first sample to have a property gives its value, unless that refers to no object. */
function addProperties(owner: Node, { properties = [] }: Node): void {
  for (const property of properties) {
    const own = (owner.properties ??= []);
    const at = own.findIndex(({ name }) => name === property.name);
    if (at < 0) own.push(property);
    else if (refers(own[at]) && !refers(own[at], Boolean)) own[at] = property;
  }
}

const holdsSlot = (layer: Node): boolean => isSlot(layer) || (layer.layers ?? []).some(holdsSlot);
const holdsMore = (layer: Node): boolean => (layer.layers?.length ? layer.layers.some(holdsMore) : !isSlot(layer));

/** Merges the layers of `source` into those of `parent`, by type and name. A new layer follows the one before it. */
function addLayers(parent: Node, source: Node, layout: Node, isDraft: boolean): void {
  if (!isDraft) addProperties(parent, source);
  if (source.objects) parent.objects = parent.objects?.concat(source.objects) ?? source.objects;
  const unused = new Set(parent.layers);
  let next = 0;
  for (const layer of source.layers ?? []) {
    const layers = (parent.layers ??= []);
    const alike = [...unused].filter(({ type, name }) => type === layer.type && name === layer.name);
    let same = alike.find((one) => isDraft || holdsSlot(one) === holdsSlot(layer));
    // Tiles of a learned layer that is not found here went to another one, which must stay below what follows.
    if (!same && holdsSlot(layer)) next = Math.max(next, layers.findLastIndex(holdsSlot) + 1);
    if (!same && !holdsMore(layer)) continue;
    if (!same) {
      const keepsId = layer.id && !isDraft && !allLayers(layout).some(({ id }) => id === layer.id);
      same = { ...layer, id: keepsId ? layer.id : freeLayerId(layout), layers: layer.layers && [], objects: undefined };
      layers.splice(isDraft ? layers.length : next, 0, same);
    }
    unused.delete(same);
    next = Math.max(next, layers.indexOf(same) + 1);
    addLayers(same, layer, layout, isDraft);
  }
}

/** Changes `layout`, which is that of `tiledGrid(map)`. A draft gains nothing but objects, and layers to hold them. */
export function furnish(layout: Node, map: MapData): void {
  const samples = samplesOf(map.tiles);
  const drawn = tiledDataOf(map.tiles.find(tiledDataOf)!)!.layout.extras?.drawn;
  const isDraft = drawn !== undefined;
  const copies = copyObjects(samples, map, layout, isDraft ? (drawn?.data ?? []) : undefined);
  const afterOwn = objectsOf(layout).reduce((free, { object }) => Math.max(free, (object.id ?? 0) + 1), 1);
  layout.nextobjectid = Math.max(layout.nextobjectid ?? 1, afterOwn);
  for (const { map: sample } of samples) {
    useCopies(sample, copies, layout);
    moveImages(sample);
    if (isDraft) sample.layers = mapLayers(sample, (layer) => (layer.objects?.length ? layer : undefined));
    addLayers(layout, sample, layout, isDraft);
  }
  layout.nextlayerid = freeLayerId(layout);
}
