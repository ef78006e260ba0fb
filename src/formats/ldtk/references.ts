/** Points the references of a new level at the entities in it. */
import { remember } from "../../remember.js";
import { Nearest } from "../layered/nearest.js";
import { changeFields, referencesIn } from "./fields.js";
import { entitiesIn, isRequired } from "./kinds.js";
import type { Layout, Original } from "./layout.js";
import { entityDefinition, levelsOf } from "./project.js";
import type { Entity, Field, Layer, Level } from "./schema.js";

/** An entity of the new level, at a cell. One that a draft has drawn has no original. */
export interface Placed {
  readonly entity: Entity;
  readonly layer: Layer;
  readonly x: number;
  readonly y: number;
  readonly original?: Original;
}

/** What may stand for an entity, from the best down: a copy of it, one with its fields, or one of its kind. */
const likenessesOf = (entity: Entity, original: Original | undefined): string[] => [
  `iid ${(original?.entity ?? entity).iid}`,
  `label ${original?.label}`,
  `kind ${entity.defUid}`,
];

export class References {
  private readonly originals: Map<unknown, Original>;
  private readonly byLikeness = new Map<string, Placed[]>();
  private readonly finders = new Map<string, Nearest<Placed>>();
  /** By an entity's kind and the name of a field, the kinds that it refers to in the samples. */
  private readonly usual = new Map<string, Set<string>>();
  /** The entities in the other levels of a draft's project. */
  private readonly elsewhere: Set<unknown>;

  constructor(
    placed: readonly Placed[],
    private readonly layout: Layout,
    private readonly level: Level,
    private readonly worldIid: string | undefined,
  ) {
    this.originals = new Map(layout.originals.map((original) => [original.entity.iid, original]));
    this.elsewhere = new Set(levelsOf(layout.project).flatMap((each) => entitiesIn(each).map(({ iid }) => iid)));
    for (const each of placed)
      for (const key of likenessesOf(each.entity, each.original)) remember(this.byLikeness, key, () => []).push(each);
    for (const { entity } of layout.originals) {
      for (const field of entity.fieldInstances) {
        const kinds = remember(this.usual, `${entity.defUid} ${field.__identifier}`, () => new Set<string>());
        for (const iid of referencesIn(field)) kinds.add(`kind ${this.originals.get(iid)?.entity.defUid}`);
      }
    }
  }

  private nearest(keys: readonly string[], owner: Placed | undefined): Placed | undefined {
    for (const key of keys) {
      const finder = remember(this.finders, key, () => new Nearest(this.byLikeness.get(key) ?? []));
      const found = finder.to(owner ?? {}, owner);
      if (found) return found;
    }
    return undefined;
  }

  /** `spare` are the likenesses that serve where the target has none. */
  private redirect(field: Field, spare: readonly string[], owner?: Placed): Field[] {
    const taken = new Set<Placed>();
    return changeFields([field], "EntityRef", (value) => {
      const old = value as { entityIid?: unknown; worldIid?: unknown };
      const original = this.originals.get(old.entityIid);
      const keys = [...(original ? likenessesOf(original.entity, original) : []), ...spare];
      const target = original && original === owner?.original ? owner : this.nearest(keys, owner);
      if (!target) return spare.length > 0 && this.elsewhere.has(old.entityIid) ? [old, `${old.entityIid}`] : undefined;
      if (taken.has(target)) return undefined;
      taken.add(target);
      const iids = { entityIid: target.entity.iid, layerIid: target.layer.iid, levelIid: this.level.iid };
      return [{ ...iids, worldIid: this.worldIid ?? old.worldIid }, target.entity.iid];
    });
  }

  ofLevel(): Field[] {
    return this.level.fieldInstances.flatMap((field) => this.redirect(field, []));
  }

  ofEntity(owner: Placed): Field[] {
    const { defUid, fieldInstances } = owner.entity;
    const definition = entityDefinition(this.layout, defUid);
    return fieldInstances.flatMap((field) => {
      const usual = isRequired(definition, field) ? this.usual.get(`${defUid} ${field.__identifier}`) : undefined;
      return this.redirect(field, [...(usual ?? [])], owner);
    });
  }
}
