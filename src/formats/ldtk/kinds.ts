/** What the levels of a project show about each kind of entity. */
import type { TileObject } from "../../model/model.js";
import { remember } from "../../remember.js";
import { referencesIn, settingsOf } from "./fields.js";
import { entityDefinition, levelsOf, type Source } from "./project.js";
import type { Entity, EntityDefinition, Field, LayerDefinition, Level } from "./schema.js";

export const entitiesIn = ({ layerInstances }: Level): Entity[] =>
  (layerInstances ?? []).flatMap(({ entityInstances }) => entityInstances);

export const isRequired = ({ fieldDefs }: EntityDefinition, { defUid }: Field): boolean =>
  fieldDefs.some(({ uid, canBeNull }) => uid === defUid && canBeNull === false);

interface Uses {
  readonly layers: Set<number>;
  /** By the name of a field, the settings that it has had. */
  readonly settings: Map<string, Set<string>>;
  /** By the name of a required field, the entities that it has referred to within a level. */
  readonly targets: Map<string, Set<string>>;
}

/** It looks at all levels, so that an entity has the same name whichever of them are read. */
export class EntityKinds {
  private readonly uses = new Map<number, Uses>();

  constructor(private readonly source: Source) {
    for (const level of levelsOf(source.project)) {
      const byIid = new Map<unknown, Entity>(entitiesIn(level).map((entity) => [entity.iid, entity]));
      for (const { layerDefUid, entityInstances } of level.layerInstances ?? [])
        for (const entity of entityInstances) this.note(entity, layerDefUid, byIid);
    }
  }

  private note(entity: Entity, layer: number, byIid: ReadonlyMap<unknown, Entity>): void {
    const { layers, settings, targets } = remember(this.uses, entity.defUid, (): Uses => {
      return { layers: new Set(), settings: new Map(), targets: new Map() };
    });
    layers.add(layer);
    for (const field of entity.fieldInstances) {
      remember(settings, field.__identifier, () => new Set()).add(`${settingsOf(field)}`);
      for (const target of referencesIn(field).flatMap((iid) => byIid.get(iid) ?? [])) {
        if (!isRequired(entityDefinition(this.source, entity.defUid), field)) continue;
        const { identifier } = entityDefinition(this.source, target.defUid);
        remember(targets, field.__identifier, () => new Set()).add(identifier);
      }
    }
  }

  /** Such as `{type=KeyA}`: the fields in which entities of this kind differ. */
  variantOf({ defUid, fieldInstances }: Entity): string {
    const { settings } = this.uses.get(defUid)!;
    const differing = fieldInstances
      .filter((field) => settings.get(field.__identifier)!.size > 1 && settingsOf(field).length > 0)
      .map((field) => `${field.__identifier}=${settingsOf(field).join("|")}`);
    return differing.length > 0 ? `{${differing.join(";")}}` : "";
  }

  /** An entity whose "Max count" holds for each of its layers has a tag for each. */
  objectOn(layer: LayerDefinition, { uid, identifier, maxCount, limitScope }: EntityDefinition): TileObject {
    const { layers, targets } = this.uses.get(uid)!;
    const isApart = maxCount > 0 && limitScope === "PerLayer" && layers.size > 1;
    const needs = Array.from(targets.values(), (tags) => [...tags]);
    return {
      tag: isApart ? `${layer.identifier}/${identifier}` : identifier,
      ...(maxCount > 0 && { most: maxCount }),
      ...(needs.length > 0 && { needs }),
    };
  }
}
