import {
  overlappingModel,
  tiledModel,
  type Model,
  type OverlappingOptions,
  type RgbaImage,
  type TiledOptions,
} from "../index.js";
import { art, picture } from "./picture.js";

interface ExampleBase {
  readonly description: string;
  /** Options for `solve` that show the example well. */
  readonly solveOptions: { readonly width: number; readonly height: number };
  /** Builds the model anew. */
  model(): Model;
}

export interface SampleExample extends ExampleBase {
  readonly kind: "overlapping";
  readonly sample: RgbaImage;
  /** The options of `overlappingModel`. */
  readonly modelOptions: OverlappingOptions;
}

export interface TileSetExample extends ExampleBase {
  readonly kind: "tiled";
  /** The argument of `tiledModel`. */
  readonly tileSet: TiledOptions;
}

export type Example = SampleExample | TileSetExample;

// Pictures are drawn when they are read, so importing the gallery is quick and a caller may paint over its copy.

export function sampleExample(description: string, options: OverlappingOptions, rows: string): SampleExample {
  const modelOptions = { n: 3, ...options };
  return {
    kind: "overlapping",
    description,
    get sample() {
      return picture(art(rows));
    },
    modelOptions,
    solveOptions: { width: 96, height: options.ground ? 48 : 64 },
    model: () => overlappingModel(picture(art(rows)), modelOptions),
  };
}

export function tileSetExample(description: string, draw: () => TiledOptions): TileSetExample {
  return {
    kind: "tiled",
    description,
    get tileSet() {
      return draw();
    },
    solveOptions: { width: 36, height: 24 },
    model: () => tiledModel(draw()),
  };
}
