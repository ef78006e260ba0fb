/**
 * Gathers the meshes of several files for one .glb file. It copies their JSON, since the library would drop every
 * extension that it has no class for, and with it the look of unlit materials and of shifted textures.
 */
import type { GLTF } from "@gltf-transform/core";
import { remember } from "../../remember.js";
import { isObject } from "../json/is-object.js";
import type { GltfFile } from "./file.js";
import { contentKey } from "./paints.js";

type List = "meshes" | "accessors" | "bufferViews" | "materials" | "textures" | "samplers" | "images";

/** The list that a member's number points into. */
const LISTS = new Map<string, List>([
  ["indices", "accessors"],
  ["bufferView", "bufferViews"],
  ["material", "materials"],
  ["index", "textures"],
  ["sampler", "samplers"],
  ["source", "images"],
]);

/** By the first byte of a picture. */
const MIME_TYPES: Record<number, string> = { 0xff: "image/jpeg", 0x52: "image/webp", 0xab: "image/ktx2" };
/** They point into lists of the file that are not copied. */
const DROPPED = ["KHR_materials_variants", "KHR_xmp_json_ld"];

export const padding = (length: number): number => -length & 3;

export class Merger {
  readonly lists: Partial<Record<List, unknown[]>> = {};
  readonly extensionsUsed = new Set<string>();
  readonly extensionsRequired = new Set<string>();
  readonly binary: Uint8Array[] = [];
  byteLength = 0;
  /** Equal things are stored once, such as the texture that every file of a kit refers to. */
  private readonly stored = new Map<string, number>();
  private readonly copies = new Map<string, number>();

  /** The number that an item of a file's list has here. */
  copy(file: GltfFile, list: List, index: number): number {
    return remember(this.copies, `${list} ${index} ${file.name}`, () => {
      if (list === "bufferViews") return this.addView(file.view(index), file.json.bufferViews![index]);
      if (list !== "images")
        return this.add(list, this.relinked(file, file.json[list]![index] ?? missing(list, index)));
      const bytes = file.image(index);
      return this.add(list, { bufferView: this.addView(bytes), mimeType: MIME_TYPES[bytes[0]] ?? "image/png" });
    });
  }

  private add(list: List, item: unknown): number {
    return remember(this.stored, list + JSON.stringify(item), () => (this.lists[list] ??= []).push(item) - 1);
  }

  private addView(bytes: Uint8Array, { byteStride, target }: Partial<GLTF.IBufferView> = {}): number {
    return remember(this.stored, `${contentKey(bytes)} ${byteStride} ${target}`, () => {
      const view = { buffer: 0, byteOffset: this.byteLength, byteLength: bytes.length, byteStride, target };
      this.binary.push(bytes, new Uint8Array(padding(bytes.length)));
      this.byteLength += bytes.length + padding(bytes.length);
      return this.add("bufferViews", view);
    });
  }

  private relinked(file: GltfFile, value: unknown, parent = ""): unknown {
    if (Array.isArray(value)) return value.map((item) => this.relinked(file, item, parent));
    if (!isObject(value)) return value;
    const members = Object.entries(value).filter(([key]) => !DROPPED.includes(key));
    const relink = (key: string, member: unknown): unknown => {
      if (parent === "extensions") this.use(file, key);
      const list = parent === "attributes" || parent === "targets" ? "accessors" : LISTS.get(key);
      if (list && typeof member === "number") return this.copy(file, list, member);
      return key === "extras" ? member : this.relinked(file, member, key);
    };
    return Object.fromEntries(members.map(([key, member]) => [key, relink(key, member)]));
  }

  /** Notes an extension. Some, such as that of quantized meshes, are named only in the list of those that are required. */
  use(file: GltfFile, extension: string): void {
    this.extensionsUsed.add(extension);
    if (file.json.extensionsRequired?.includes(extension)) this.extensionsRequired.add(extension);
  }
}

function missing(list: List, index: number): never {
  throw new Error(`its ${list} have no item ${index}`);
}
