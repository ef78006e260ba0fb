/** Follows the references of Godot's files to each other. `res://` is the folder that holds `project.godot`. */
import { TilewaveError } from "../../errors.js";
import { remember } from "../../remember.js";
import { referredFrom } from "../place.js";
import { extensionOf, fail, relativePath, resolvePath, textOf, type Files, type SourceFile } from "../source.js";
import { Call, parseResource, placeOf, type Entry, type Resource, type Section } from "./syntax.js";
import { refuse, textIn } from "./values.js";

const RES = "res://";
const BINARY_EXTENSIONS = ["scn", "res", "meshlib"];

export function openResource(file: SourceFile): Resource {
  // Plain and compressed binary files begin so.
  if (
    /^RS[RC]C/.test(String.fromCharCode(...file.bytes.subarray(0, 4))) ||
    BINARY_EXTENSIONS.includes(extensionOf(file.name))
  )
    fail(file.name, "Godot's binary files cannot be read; in the editor, use Save As to make it a .tscn or a .tres");
  return parseResource(file.name, textOf(file));
}

/** Gives what is refused in place of throwing it. */
export const orRefusal = <Value>(fetching: Promise<Value>): Promise<Value | TilewaveError> =>
  fetching.catch((error: unknown) => (error instanceof TilewaveError ? error : Promise.reject(error)));

async function findProjectFile(path: string, files: Files): Promise<string | undefined> {
  const here = resolvePath(path, "project.godot");
  if (!((await orRefusal(files.read(here))) instanceof TilewaveError)) return here;
  const above = resolvePath(here, "../project.godot");
  return above.length < here.length ? findProjectFile(above, files) : undefined;
}

export class Project {
  private readonly resources = new Map<string, Promise<Resource>>();
  private readonly indexes = new Map<Resource, Map<string, Section>>();

  private constructor(
    readonly files: Files,
    /** A file in the folder that `res://` stands for. */
    private readonly root: string,
    /** Without a `project.godot`, that is the folder of the first file. */
    private readonly isFound: boolean,
  ) {}

  static async around(path: string, files: Files): Promise<Project> {
    const found = await findProjectFile(path, files);
    return new Project(files, found ?? path, found !== undefined);
  }

  /** The `ext_resource` or `sub_resource` that an entry names. */
  sectionOf(entry: Entry | undefined): Section | undefined {
    if (!entry || entry.value === null) return undefined;
    const { resource, value } = entry;
    const kind = value instanceof Call && { ExtResource: "ext_resource", SubResource: "sub_resource" }[value.name];
    if (!kind) return refuse(entry, "an ExtResource or a SubResource");
    const index = remember(
      this.indexes,
      resource,
      () => new Map(resource.sections.map((one) => [`${one.kind} ${one.attributes.get("id")?.value}`, one])),
    );
    return index.get(`${kind} ${value.values[0]}`) ?? refuse(entry, `an ${kind} that the file has`);
  }

  /** The file of an `ext_resource`. */
  pathOf(external: Section): string {
    const path = textIn(external.attributes, "path") ?? fail(placeOf(external), "the resource has no path");
    return path.startsWith(RES)
      ? resolvePath(this.root, `./${path.slice(RES.length)}`)
      : resolvePath(external.resource.name, path);
  }

  /** For messages about the file of an `ext_resource`. */
  placeOf(external: Section): string {
    const isGuess = !this.isFound && textIn(external.attributes, "path")?.startsWith(RES);
    return placeOf(external) + (isGuess ? " (no project.godot was found to say what res:// is)" : "");
  }

  /** Keeps outputs from replacing what a file refers to, though it may never be read. */
  protect(resource: Resource): Resource {
    for (const external of externalsOf(resource)) this.files.protect?.(this.pathOf(external));
    return resource;
  }

  open(external: Section): Promise<Resource> {
    const name = this.pathOf(external);
    const read = async (): Promise<Resource> =>
      this.protect(openResource({ name, bytes: await this.files.read(name) }));
    return referredFrom(() => this.placeOf(external), remember(this.resources, name, read));
  }

  /** What a scene of this project calls a file. */
  referenceTo(path: string): string {
    return (this.isFound ? RES : "") + relativePath(this.root, path);
  }

  /** The section that holds a resource's properties, in this file or in its own. */
  async load(section: Section): Promise<Section> {
    return section.kind === "ext_resource" ? mainSectionOf(await this.open(section)) : section;
  }
}

export const mainSectionOf = ({ name, sections }: Resource): Section =>
  sections.find(({ kind }) => kind === "resource") ?? fail(name, "the file has no [resource] section");

/** The class of a resource, such as "TileSet". */
export const typeOf = ({ kind, attributes, resource }: Section): string | undefined =>
  textIn(kind === "resource" ? resource.sections[0].attributes : attributes, "type");

export const externalsOf = ({ sections }: Resource): Section[] =>
  sections.filter(({ kind }) => kind === "ext_resource");
