/** The nodes of a scene, with the properties that they have from the scenes of which they are instances. */
import { TilewaveError } from "../../errors.js";
import { remember } from "../../remember.js";
import { countOf, fail, LIMITS } from "../source.js";
import { orRefusal, type Project } from "./project.js";
import { placeOf, type Entries, type Resource, type Section } from "./syntax.js";
import { textIn } from "./values.js";

const ROOT = ".";

export interface SceneNode {
  readonly name: string;
  readonly type?: string;
  readonly properties: Entries;
  /** Why the scene that it has the rest from cannot be read. */
  readonly refusal?: TilewaveError;
}

const sectionsByPath = /* @__PURE__ */ new WeakMap<Resource, Map<string, Section>>();

function pathOf(node: Section): string {
  const [parent, name = ""] = [textIn(node.attributes, "parent"), textIn(node.attributes, "name")];
  const path = parent === undefined ? ROOT : parent === ROOT ? name : `${parent}/${name}`;
  if (countOf(path, "/") >= LIMITS.nesting)
    fail(placeOf(node), `more than ${LIMITS.nesting} nodes are inside each other`, "too-large");
  return path;
}

/** The nodes that the file itself mentions, by their path from its root, in the order of the tree. */
export const nodeSectionsOf = (scene: Resource): ReadonlyMap<string, Section> =>
  remember(
    sectionsByPath,
    scene,
    () => new Map(scene.sections.filter(({ kind }) => kind === "node").map((node) => [pathOf(node), node])),
  );

/** From the root down to this one. */
export function pathsTo(path: string): string[] {
  const names = path === ROOT ? [] : path.split("/");
  return [ROOT, ...names.map((_, last) => names.slice(0, last + 1).join("/"))];
}

export async function nodeAt(project: Project, scene: Resource, path: string, depth = 0): Promise<SceneNode> {
  const sections = nodeSectionsOf(scene);
  const { attributes = new Map(), properties = new Map() } = sections.get(path) ?? {};
  const own = { name: textIn(attributes, "name") ?? path.replace(/.*\//, ""), properties };
  const type = textIn(attributes, "type");
  const owner = type ? undefined : pathsTo(path).findLast((each) => sections.get(each)?.attributes.has("instance"));
  const instance = owner && project.sectionOf(sections.get(owner)!.attributes.get("instance"));
  if (!instance) return { ...own, type };
  if (depth > LIMITS.nesting) fail(placeOf(instance), "the scene is an instance of itself");
  const base = await orRefusal(project.open(instance));
  if (base instanceof TilewaveError) return { ...own, refusal: base };
  const inner = owner === path ? ROOT : owner === ROOT ? path : path.slice(owner.length + 1);
  const inherited = await nodeAt(project, base, inner, depth + 1);
  return { ...inherited, name: own.name, properties: new Map([...inherited.properties, ...properties]) };
}
