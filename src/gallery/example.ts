import {
  learn,
  overlappingModel,
  tiledModel,
  type Model,
  type OverlappingOptions,
  type RgbaImage,
  type Tags,
  type TiledOptions,
  type TileMap,
} from "../index.js";
import type { Size } from "../topology/geometry.js";
import { palette } from "./palette.js";
import { art, picture } from "./picture.js";

interface ExampleBase {
  readonly description: string;
  /** Options for `solve` that show the example well. */
  readonly solveOptions: { readonly width: number; readonly height: number; readonly depth?: number };
  /** Builds the model anew. */
  model(): Model;
}

export interface LevelExample extends ExampleBase {
  readonly kind: "learned";
  /** The argument of `learn`. */
  readonly sample: TileMap;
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

export type Example = LevelExample | SampleExample | TileSetExample;

// Pictures are drawn when they are read, so importing the gallery is quick and a caller may paint over its copy.

/** Its maps are as large as the level. */
export function levelExample(description: string, draw: () => TileMap): LevelExample {
  let drawn: Size | undefined;
  function sample(): TileMap {
    const level = draw();
    drawn = { width: level.width, height: level.height, depth: level.depth };
    return level;
  }
  return {
    kind: "learned",
    description,
    get sample() {
      return sample();
    },
    get solveOptions() {
      const { width, height, depth } = drawn ?? sample();
      return { width, height, ...(depth > 1 && { depth }) };
    },
    model: () => learn(sample()),
  };
}

/** The option `tags` of a sample in which the colours of these characters block a player. */
export const solidColors = (characters: string): Tags => ({
  solid: Array.from(characters, (character) => `#${palette[character].toString(16).padStart(6, "0")}ff`),
});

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
