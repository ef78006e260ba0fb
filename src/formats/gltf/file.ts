/** Opens a .glb or .gltf file, and finds the meshes of its pieces. */
import { GLB_BUFFER, Logger, PlatformIO, type GLTF, type mat4, type Node, type Root } from "@gltf-transform/core";
import { TilewaveError } from "../../errors.js";
import { referredFrom } from "../place.js";
import { checkLimit, fail, LIMITS, resolvePath, type Files, type SourceFile } from "../source.js";

const COMPRESSIONS = ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];

/** Fetches what one file refers to. */
class Reader extends PlatformIO {
  constructor(
    private readonly file: SourceFile,
    private readonly files: Files,
  ) {
    super();
    this.setLogger(new Logger(Logger.Verbosity.SILENT));
  }

  protected readURI(uri: string, type: "view"): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(uri: string, type: "text"): Promise<string>;
  protected async readURI(uri: string): Promise<Uint8Array | string> {
    const { name, bytes } = this.file;
    // A copy starts on a boundary of four bytes, which the library relies on.
    return new Uint8Array(uri === name ? bytes : await referredFrom(() => name, this.files.read(uri)));
  }

  protected resolve = (name: string, uri: string): string => resolvePath(name, decodeURIComponent(uri));

  protected dirname = (name: string): string => name;
}

/** A mesh, and where it lies in its piece. */
export interface Part {
  readonly mesh: number;
  readonly matrix: mat4;
}

/** The library checks little, so whatever goes wrong with a file's contents is put down to the file. */
export async function blamingFile<Value>(name: string, action: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await action();
  } catch (error) {
    if (error instanceof TilewaveError) throw error;
    return fail(name, `this is not a valid glTF 2.0 file (${(error as Error).message})`);
  }
}

export class GltfFile {
  private constructor(
    readonly name: string,
    /** As it is stored, with the extensions that `root` lacks. Both list things in the same order. */
    readonly json: GLTF.IGLTF,
    readonly root: Root,
    private readonly resources: Record<string, Uint8Array>,
  ) {}

  static open(file: SourceFile, files: Files): Promise<GltfFile> {
    const { name } = file;
    return blamingFile(name, async () => {
      const reader = new Reader(file, files);
      const { json, resources } = await reader.readAsJSON(name);
      const compression = json.extensionsUsed?.find((extension) => COMPRESSIONS.includes(extension));
      if (compression) fail(name, `its meshes are compressed with ${compression}; export it without compression`);
      const count = (json.accessors ?? []).reduce((sum, accessor) => sum + Math.abs(accessor.count), 0);
      checkLimit(name, count, "vertex values", LIMITS.fileBytes / 16);
      const document = await reader.readJSON({ json: { ...json, extensionsRequired: [] }, resources });
      return new GltfFile(name, json, document.getRoot(), resources);
    });
  }

  view(index: number): Uint8Array {
    const { buffer, byteOffset = 0, byteLength } = this.json.bufferViews![index];
    return this.resources[this.json.buffers![buffer].uri ?? GLB_BUFFER].subarray(byteOffset, byteOffset + byteLength);
  }

  image(index: number): Uint8Array {
    const { uri, bufferView } = this.json.images![index];
    return bufferView === undefined ? this.resources[uri!] : this.view(bufferView);
  }

  private get topNodes(): Node[] {
    return (this.root.getDefaultScene() ?? this.root.listScenes()[0])?.listChildren() ?? [];
  }

  /** The nodes that are pieces if the file is a whole kit: the topmost ones, below any group that holds them all. */
  pieceNodes(): number[] {
    const drawn = (nodes: Node[]): Node[] => nodes.filter((node) => node.getMesh() ?? drawn(node.listChildren())[0]);
    let nodes = drawn(this.topNodes);
    while (nodes.length === 1 && !nodes[0].getMesh()) nodes = drawn(nodes[0].listChildren());
    const all = this.root.listNodes();
    return nodes.map((node) => all.indexOf(node));
  }

  /** Of the whole scene, or of one node, which is then taken from where it was laid out back to the origin. */
  parts(index?: number): Part[] {
    const own = index === undefined ? undefined : this.root.listNodes()[index];
    if (index !== undefined && !own) fail(this.name, `it has no node ${index}; read the kit again`);
    const [x, , z] = own?.getWorldTranslation() ?? [0, 0, 0];
    const meshes = this.root.listMeshes();
    const parts: Part[] = [];
    for (const top of own ? [own] : this.topNodes) {
      top.traverse((node) => {
        if (!node.getMesh()) return;
        const matrix = node.getWorldMatrix();
        matrix[12] -= x;
        matrix[14] -= z;
        parts.push({ mesh: meshes.indexOf(node.getMesh()!), matrix });
      });
    }
    return parts;
  }
}
