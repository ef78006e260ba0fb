// A recipe is all that decides the map on the page. Links, copied code and undo are made from it alone.
import type { ReadOptions } from "../../formats/index.js";
import { examples, type Example, type ExampleName } from "../../gallery/index.js";
import type { Area, LearnOptions, RgbaImage, Seed } from "../../index.js";

export interface FileSource {
  readonly kind: "files";
  /** The files to read. The others are what these refer to. */
  readonly paths: readonly string[];
  readonly files: readonly { readonly name: string; readonly bytes: Uint8Array }[];
}

export type Source =
  | { readonly kind: "example"; readonly name: ExampleName }
  | { readonly kind: "drawing"; readonly sample: RgbaImage }
  | FileSource;

export type Reading = Pick<ReadOptions, "n" | "symmetry" | "periodicInput" | "ground" | "tileSize" | "subset"> &
  Pick<LearnOptions, "novelty">;

/** What is left out comes from the source. */
export interface Settings {
  readonly width?: number;
  readonly height?: number;
  readonly seed?: Seed;
  readonly periodic?: boolean;
}

export interface Pin {
  readonly name: string;
  readonly x: number;
  readonly y: number;
}

/** The area is solved again, and these pins replace those that were in it. */
export interface Edit {
  readonly area: Area;
  readonly pins: readonly Pin[];
}

/** The part of a recipe that makes a map from a model. */
export interface Plan {
  readonly settings: Settings;
  /** Those of the first solve. */
  readonly pins: readonly Pin[];
  readonly edits: readonly Edit[];
}

export interface Recipe extends Plan {
  readonly source: Source;
  readonly reading: Reading;
}

export const MAX_DRAWING_SIDE = 64;

export const exampleOf = (source: Source): Example | undefined =>
  source.kind === "example" ? examples[source.name] : undefined;

export function recipeFor(source: Source): Recipe {
  const example = exampleOf(source);
  const reading = example?.kind === "overlapping" ? example.modelOptions : {};
  return { source, reading, settings: {}, pins: [], edits: [] };
}

export const isWithin = (area: Area, { x, y }: Omit<Pin, "name">): boolean =>
  x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;

/** The pins that hold after the last edit. */
export const pinsOf = ({ pins, edits }: Plan): readonly Pin[] =>
  edits.reduce((held, edit) => [...held.filter((pin) => !isWithin(edit.area, pin)), ...edit.pins], pins);

/** Each edit has a seed of its own, so that erasing the same area twice gives two results. */
export const seedOfEdit = (seed: Seed, index: number): string => `${seed}/${index + 1}`;

export function titleOf(source: Source): string {
  if (source.kind !== "files") return source.kind === "example" ? source.name : "drawing";
  const [first, ...others] = source.paths;
  return `${first.split("/").at(-1)}${others.length > 0 ? ` and ${others.length} more` : ""}`;
}
