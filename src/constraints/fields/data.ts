import type { RgbaImage } from "../../model/model.js";
import type { Seed } from "../../seed.js";

interface Range {
  /** The values at its lowest and at its highest: 0 and 1 by default. */
  readonly min?: number;
  readonly max?: number;
}

export interface NoiseField extends Range {
  /** How many cells across its patches are. */
  readonly noise: number;
  /** Layers of ever finer detail. By default there are as many as the cells can show, up to 8. */
  readonly octaves?: number;
  /** That of the map by default. */
  readonly seed?: Seed;
}

/** Black is lowest and white is highest. */
export interface PictureField extends Range {
  readonly picture: RgbaImage;
}

/** A number for every place, as plain data. Rows of numbers and pictures are stretched smoothly over an area. */
export type Field = NoiseField | PictureField | readonly (readonly number[])[];
