/** Gives the layout of a new map the layers and properties of its samples, and copies of their objects. */
import type { MapData } from "../../model/map.js";
import { remember } from "../../remember.js";
import { Nearest } from "../layered/nearest.js";
import { CellSpace } from "./cell-space.js";
import { copyObjects, type Furnishing } from "./copies.js";
import type { Node } from "./document.js";
import { samplesOf } from "./extras.js";
import { allLayers, isSlot, mapLayers, nestedLayers, tiledDataOf } from "./layout.js";
import { freeLayerId, gidIn } from "./merge.js";
import { holdersIn, objectsIn } from "./outlines.js";
import { numbersInClasses, redirected, refers } from "./references.js";

/** Gives each copy an id in `layout`. A number that may be a reference cannot be changed, so its target keeps that id. */
function numberCopies(samples: readonly Node[], { copies, standIns }: Furnishing, layout: Node): void {
  const own = new Set(objectsIn(layout));
  const taken = new Set([...own].map(({ id }) => id));
  for (const sample of samples) {
    const named = holdersIn(sample).flatMap(({ properties }) => numbersInClasses(properties).map(({ value }) => value));
    const ids = new Set<unknown>(named.filter(Boolean));
    for (const original of objectsIn(sample).filter(({ id }) => ids.has(id))) {
      const heir = (copies.get(original) ?? standIns.get(original)?.())?.find((copy) => !own.has(copy));
      if (!heir || taken.has(original.id)) continue;
      taken.add((heir.id = original.id));
      own.add(heir);
    }
  }
  let free = layout.nextobjectid!;
  for (const sample of samples) {
    for (const original of objectsIn(sample).filter((object) => copies.has(object))) {
      const gid = original.gid && gidIn(layout, sample, original.gid);
      for (const copy of copies.get(original)!) {
        while (taken.has(free)) free++;
        Object.assign(copy, !own.has(copy) && { id: free++ }, gid && { gid });
      }
    }
  }
  layout.nextobjectid = [...own].reduce((next, { id = 0 }) => Math.max(next, id + 1), free);
}

/** Replaces the objects of a sample with their copies, which refer to each other. */
function useCopies(sample: Node, { copies, standIns }: Furnishing): void {
  const byId = new Map(objectsIn(sample).map((object) => [object.id, object]));
  const finders = new Map<Node, Nearest<Node>>();
  // The map and its layers have no place, so theirs is the copy nearest to where the target was.
  function pointToCopies(holder: Node, from?: Node): void {
    if (!holder.properties) return;
    holder.properties = redirected(holder.properties, (id) => {
      const target = id && byId.get(id);
      if (!target) return 0;
      const finder = remember(finders, target, () => new Nearest(copies.get(target) ?? standIns.get(target)?.() ?? []));
      return finder.to(from ?? target)?.id ?? 0;
    });
  }
  for (const { layer } of nestedLayers(sample, "objectgroup")) {
    layer.objects = layer.objects?.flatMap((object) => copies.get(object) ?? []);
    for (const copy of layer.objects ?? []) pointToCopies(copy, copy);
  }
  for (const holder of [sample, ...allLayers(sample)]) pointToCopies(holder);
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
  const furnishing = copyObjects(samples, map, layout, isDraft ? (drawn?.data ?? []) : undefined);
  const afterOwn = objectsIn(layout).reduce((free, object) => Math.max(free, (object.id ?? 0) + 1), 1);
  layout.nextobjectid = Math.max(layout.nextobjectid ?? 1, afterOwn);
  numberCopies(
    samples.map((sample) => sample.map),
    furnishing,
    layout,
  );
  for (const { map: sample } of samples) {
    useCopies(sample, furnishing);
    moveImages(sample);
    (layout.templates ??= []).push(...(sample.templates ?? []));
    if (isDraft) sample.layers = mapLayers(sample, (layer) => (layer.objects?.length ? layer : undefined));
    addLayers(layout, sample, layout, isDraft);
  }
  layout.nextlayerid = freeLayerId(layout);
}
