// A recipe is all that decides the map on the page. Links, copied code and undo are made from it alone.
import type { ReadOptions } from "../../formats/index.js";
import { examples, type Example, type ExampleName } from "../../gallery/index.js";
import type { Area, Point, RgbaImage, Seed } from "../../index.js";
import type { Extent } from "../look.js";

export interface GivenFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface FileSource {
  readonly kind: "files";
  /** The files to read. The others are what these refer to. */
  readonly paths: readonly string[];
  readonly files: readonly GivenFile[];
}

export type Source =
  | { readonly kind: "example"; readonly name: ExampleName }
  | { readonly kind: "drawing"; readonly sample: RgbaImage }
  | FileSource;

export type Reading = Pick<
  ReadOptions,
  | "model"
  | "novelty"
  | "n"
  | "symmetry"
  | "periodicInput"
  | "ground"
  | "tileSize"
  | "margin"
  | "spacing"
  | "rotate"
  | "tolerance"
  | "subset"
  | "wangSet"
  | "images"
>;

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

export interface Share {
  /** A tile's name or a tag. */
  readonly word: string;
  readonly fraction: number;
  readonly featureSize: number;
}

/** Rows of words, stretched over the map. "" wishes for nothing. */
export type Sketch = readonly (readonly string[])[];

export interface Journey {
  readonly from: Point;
  readonly to: Point;
  readonly solid: readonly string[];
  /** How many cells high the player jumps. 0 is a player seen from above. */
  readonly jump: number;
  readonly minSteps: number;
}

/** What a map must meet. */
export interface Demands {
  readonly pins: readonly Pin[];
  readonly journey?: Journey;
}

/** An area is solved again without its pins. For any other edit, the map changes as little as it can. */
export type Edit = { readonly area: Area } | { readonly pins: readonly Pin[] } | { readonly journey: Journey | null };

/** The part of a recipe that makes a map from a model. Its own demands are those of the first solve. */
export interface Brief extends Demands {
  readonly settings: Settings;
  readonly shares: readonly Share[];
  readonly sketch?: Sketch;
  readonly edits: readonly Edit[];
}

export interface Recipe extends Brief {
  /** The same for all states of one piece of work, such as a drawing before and after a stroke. It is never stored. */
  readonly work: symbol;
  readonly source: Source;
  readonly reading: Reading;
  /** The pins of each edit of the endless world. */
  readonly worldEdits: readonly (readonly Pin[])[];
}

export const MAX_DRAWING_SIDE = 64;

export const exampleOf = (source: Source): Example | undefined =>
  source.kind === "example" ? examples[source.name] : undefined;

export function recipeFor(source: Source): Recipe {
  const example = exampleOf(source);
  const reading = example?.kind === "overlapping" ? example.modelOptions : {};
  return { work: Symbol(), source, reading, settings: {}, shares: [], pins: [], edits: [], worldEdits: [] };
}

/** An area without a corner is a whole map. */
export const isWithin = ({ x = 0, y = 0, width, height }: Extent & Partial<Point>, at: Point): boolean =>
  at.x >= x && at.y >= y && at.x < x + width && at.y < y + height;

export const isSamePlace = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y;

export function demandsAfter({ pins, journey }: Demands, edit: Edit): Demands {
  if ("journey" in edit) return { pins, journey: edit.journey ?? undefined };
  if ("area" in edit) return { pins: pins.filter((pin) => !isWithin(edit.area, pin)), journey };
  return { pins: [...pins.filter((old) => !edit.pins.some((pin) => isSamePlace(pin, old))), ...edit.pins], journey };
}

/** Those that hold after the last edit. */
export const demandsOf = ({ pins, journey, edits }: Brief): Demands => edits.reduce(demandsAfter, { pins, journey });

/** Without the source, whose files need not be sent to a worker again. */
export function briefOf({ settings, shares, sketch, pins, journey, edits }: Brief): Brief {
  return { settings, shares, sketch, pins, journey, edits };
}

/** A brief for a new map, which meets what the edits asked for. */
export const afresh = (brief: Brief): Brief => ({ ...briefOf(brief), ...demandsOf(brief), edits: [] });

export function titleOf(source: Source): string {
  if (source.kind !== "files") return source.kind === "example" ? source.name : "drawing";
  const [first, ...others] = source.paths;
  return `${first.split("/").at(-1)}${others.length > 0 ? ` and ${others.length} more` : ""}`;
}
