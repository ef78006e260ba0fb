import { wordFor } from "../settings.js";
import type { Field } from "./schema.js";

/** A value as games read it, and as the editor stores it. */
export type Spelled = readonly [value: unknown, stored: string];

/** Changes each value of the fields of one type. With `undefined` an array loses the value, and a field becomes null. */
export function changeFields(fields: Field[], type: string, change: (value: unknown) => Spelled | undefined): Field[] {
  return fields.map((field) => {
    const { __type, __value } = field;
    const isArray = __type === `Array<${type}>`;
    if (__type !== type && !isArray) return field;
    const changed = [__value].flat().flatMap((value) => {
      if (value === null || value === undefined) return { value: null, stored: null };
      const spelled = change(value);
      return spelled ? { value: spelled[0], stored: { id: "V_String", params: [spelled[1]] } } : [];
    });
    const values = changed.map(({ value }) => value);
    const realEditorValues = changed.map(({ stored }) => stored);
    return { ...field, __value: isArray ? values : (values[0] ?? null), realEditorValues };
  });
}

/** The values of a field that are set, if it is of this type or an array of it. */
export const valuesIn = ({ __type, __value }: Field, type: string): unknown[] =>
  __type === type || __type === `Array<${type}>` ? [__value].flat().filter((value) => (value ?? null) !== null) : [];

/** The iids of the entities that a field refers to. */
export const referencesIn = (field: Field): unknown[] =>
  valuesIn(field, "EntityRef").map((value) => (value as { entityIid?: unknown }).entityIid);

const SETTING_TYPE = /^(?:Array<)?(?:Int|Float|Bool|String|LocalEnum\.|ExternEnum\.)/;

/** The values of a field as words for tags. Places, references, art and prose give none. */
export const settingsOf = ({ __type, __value }: Field): string[] =>
  SETTING_TYPE.test(__type) ? [...new Set([__value ?? null].flat().flatMap(wordFor))] : [];
