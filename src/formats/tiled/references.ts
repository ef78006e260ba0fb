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

type Position = Pick<Node, "x" | "y">;

/** Finds the nearest of some objects. It is a k-d tree: the middle of each range splits it, by x and y in turn. */
export class Nearest<Item extends Position = Node> {
  private readonly objects: Item[];

  constructor(objects: readonly Item[]) {
    this.objects = Nearest.arranged([...objects], "x");
  }

  private static arranged<Item extends Position>(objects: Item[], axis: "x" | "y"): Item[] {
    if (objects.length < 2) return objects;
    objects.sort((a, b) => (a[axis] ?? 0) - (b[axis] ?? 0));
    const [middle, next] = [objects.length >> 1, axis === "x" ? "y" : "x"] as const;
    const before = Nearest.arranged(objects.slice(0, middle), next);
    return before.concat(objects[middle], Nearest.arranged(objects.slice(middle + 1), next));
  }

  to({ x = 0, y = 0 }: Position, except?: Item): Item | undefined {
    let best: Item | undefined;
    let least = Infinity;
    const search = (start: number, end: number, byX: boolean): void => {
      if (start >= end) return;
      const middle = (start + end) >> 1;
      const object = this.objects[middle];
      const [across, down] = [x - (object.x ?? 0), y - (object.y ?? 0)];
      if (object !== except && across ** 2 + down ** 2 < least) [best, least] = [object, across ** 2 + down ** 2];
      const beyond = byX ? across : down;
      for (const before of [beyond < 0, beyond >= 0]) {
        search(before ? start : middle + 1, before ? middle : end, !byX);
        if (beyond ** 2 >= least) break;
      }
    };
    search(0, this.objects.length, true);
    return best;
  }
}
