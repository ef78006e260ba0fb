/** The base colours of materials. */
import type { GLTF } from "@gltf-transform/core";
import { TilewaveError } from "../../errors.js";
import type { RgbaImage } from "../../model/model.js";
import { remember } from "../../remember.js";
import { decodePicture } from "../pictures/decode.js";
import type { Files } from "../source.js";
import type { GltfFile } from "./file.js";

/** Red, green and blue from 0 to 1, about as a screen shows them. */
export type Color = readonly number[];

/** Near enough to the curve of sRGB, and the same in every engine, as a power would not be. */
export const onScreen = (linear: number): number => Math.sqrt(Math.max(0, linear));

export interface Paint {
  /** The attribute that holds the places in its texture. */
  readonly coordinates: string;
  colorAt(u: number, v: number): Color;
}

const [CLAMP, MIRROR] = [33071, 33648];

function wrapped(place: number, size: number, mode: number | undefined): number {
  const turns = Math.floor(place);
  const within = mode === CLAMP ? place : mode === MIRROR && turns % 2 ? 1 - (place - turns) : place - turns;
  return Math.max(0, Math.min(size - 1, Math.floor(within * size))) || 0;
}

/** The same text for equal bytes. */
export function contentKey(bytes: Uint8Array): string {
  let [first, second] = [0, 0];
  for (let at = 0; at < bytes.length; at++) {
    first = Math.imul(first ^ bytes[at], 0x01000193);
    second = Math.imul((second << 5) ^ (second >>> 27) ^ bytes[at], 0x9e3779b1);
  }
  return `${bytes.length} ${first} ${second}`;
}

/** The files of a kit mostly share one texture, which is decoded once. */
export class Paints {
  private readonly pictures = new Map<string, Promise<RgbaImage | undefined>>();

  constructor(private readonly files: Files) {}

  async of(file: GltfFile, material: number | undefined): Promise<Paint> {
    const { materials, textures, samplers } = file.json;
    const { baseColorFactor = [1, 1, 1], baseColorTexture } = materials?.[material!]?.pbrMetallicRoughness ?? {};
    const factor = baseColorFactor.slice(0, 3).map(onScreen);
    const texture = baseColorTexture && textures![baseColorTexture.index];
    const picture = texture && (await this.picture(file, texture));
    if (!picture) return { coordinates: "", colorAt: () => factor };

    const transform = Object(baseColorTexture.extensions?.KHR_texture_transform);
    const { offset = [0, 0], scale = [1, 1], texCoord = baseColorTexture.texCoord ?? 0 } = transform;
    const { wrapS, wrapT } = samplers?.[texture.sampler!] ?? {};
    const { width, height, data } = picture;
    function colorAt(u: number, v: number): Color {
      const x = wrapped(u * scale[0] + offset[0], width, wrapS);
      const y = wrapped(v * scale[1] + offset[1], height, wrapT);
      return factor.map((share, channel) => (share * data[4 * (x + y * width) + channel]) / 255);
    }
    return { coordinates: `TEXCOORD_${texCoord}`, colorAt };
  }

  private picture(file: GltfFile, { source, extensions = {} }: GLTF.ITexture): Promise<RgbaImage | undefined> {
    const bytes = file.image(source ?? Object(Object.values(extensions)[0]).source);
    return remember(this.pictures, contentKey(bytes), () =>
      decodePicture({ name: `${file.name}, a texture`, bytes }).catch((error: unknown) => {
        if (!(error instanceof TilewaveError)) throw error;
        this.files.warn?.(`pieces are joined without the colours of ${error.message}`);
        return undefined;
      }),
    );
  }
}
