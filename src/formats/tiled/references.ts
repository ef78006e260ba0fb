/** Properties that refer to objects by their ids. */
import { copyOf, type Node } from "./document.js";

/** Whether a property, or a member of it, is a reference whose id passes the test. */
export const refers = ({ type, value }: Node, test: (id: unknown) => boolean = () => true): boolean =>
  Array.isArray(value) ? value.some((member) => refers(member, test)) : type === "object" && test(value);

/** The properties with each reference changed. They are the same array if they hold none. */
export function redirected(properties: Node[] | undefined, change: (id: number) => number): Node[] | undefined {
  if (!properties?.some((property) => refers(property))) return properties;
  return properties.map((property) => {
    const { type, value } = property;
    if (Array.isArray(value)) return { ...property, value: redirected(value, change) };
    return type === "object" ? { ...property, value: change(Number(value)) } : property;
  });
}

/**
 * The whole numbers in classes, with their members. A JSON file does not give the types of members, so any of them may
 * be a reference.
 */
export const numbersInClasses = (properties: readonly Node[] = []): Node[] =>
  properties.flatMap(({ value }) =>
    Array.isArray(value) ? [...value.filter(({ type }) => type === "int"), ...numbersInClasses(value)] : [],
  );

const referencesIn = (properties: readonly Node[] = []): Node[] =>
  properties.flatMap((property) =>
    Array.isArray(property.value) ? referencesIn(property.value) : property.type === "object" ? property : [],
  );

/** The ids of the objects that these properties refer to, or may. */
export const idsIn = (properties: readonly Node[] | undefined): number[] =>
  [...referencesIn(properties), ...numbersInClasses(properties)].map(({ value }) => Number(value)).filter(Boolean);

/** A copy of a map or layer in which it and its layers refer to no object. */
export const withoutReferences = (node: Node): Node =>
  copyOf(node, {
    properties: redirected(node.properties, () => 0),
    layers: node.layers?.map(withoutReferences),
  });
