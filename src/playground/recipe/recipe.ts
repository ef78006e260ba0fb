// A recipe is all that decides the map on the page. Links, copied code and undo are made from it alone.
import type { ReadOptions } from "../../formats/index.js";
import { examples, type Example, type ExampleName } from "../../gallery/index.js";
import type { Area, Lesson, Point, RgbaImage, Seed, Tags } from "../../index.js";
import type { Extent } from "../look.js";
import type { Piece } from "./piece.js";
import { painted, type Sketch, type Stroke } from "./sketch.js";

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
  | Lesson["option"]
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

/** Its lists hold names and tags. */
export interface Journey {
  /** A cell, or a tile of which the map has one. */
  readonly from: Point | string;
  readonly to: Point | string;
  readonly solid: readonly string[];
  readonly deadly?: readonly string[];
  readonly ladders?: readonly string[];
  /** The loot, all of which is in reach. */
  readonly visits?: readonly string[];
  readonly locks?: readonly { readonly key: string; readonly door: string }[];
  /** False forbids them. */
  readonly traps?: boolean;
  /** How many cells high the player jumps. 0 is a player seen from above. */
  readonly jump: number;
  readonly minSteps: number;
}

export interface Roads {
  /** The names and tags of the tiles that roads are made of. */
  readonly paths: readonly string[];
  /** Roads join every such tile, and one is pinned at each place. With "", they join the places themselves. */
  readonly stop: string;
  readonly places: readonly Point[];
}

/** What the tools ask of every map. */
export interface Demands {
  readonly pins: readonly Pin[];
  readonly nevers: readonly Piece[];
  readonly sketch?: Sketch;
  readonly journey?: Journey;
  readonly roads?: Roads;
}

export const NO_DEMANDS: Demands = { pins: [], nevers: [], sketch: undefined, journey: undefined, roads: undefined };

export type Edit =
  /** It is solved again, without its pins. */
  | { readonly area: Area }
  /** What lies near it is solved again. */
  | { readonly stroke: Stroke }
  /** So much of the map is made anew. */
  | { readonly vary: number }
  // For these, the map changes as little as it can. Pins join those that there are, and the others replace theirs.
  | { readonly pins: readonly Pin[] }
  | { readonly nevers: readonly Piece[] }
  | { readonly journey: Journey | null }
  | { readonly roads: Roads | null };

/** The part of a recipe that makes a map from a model. Its own demands are those of the first solve. */
export interface Brief extends Demands {
  readonly settings: Settings;
  readonly shares: readonly Share[];
  readonly edits: readonly Edit[];
}

export interface Recipe extends Brief {
  /** The same for all states of one piece of work, such as a drawing before and after a stroke. It is never stored. */
  readonly work: symbol;
  readonly source: Source;
  readonly reading: Reading;
  /** The pins of each edit of the endless world. */
  readonly worldEdits: readonly (readonly Pin[])[];
  /** Of work from version 0.2.0 or before, whose edits lie on a map of the size that was usual then. */
  readonly hasFormerSize?: boolean;
}

export const MAX_DRAWING_SIDE = 64;
export const MAX_CELLS = 512 ** 2;

export const exampleOf = (source: Source): Example | undefined =>
  source.kind === "example" ? examples[source.name] : undefined;

/** Those of a built-in picture, whose colours cannot carry them. */
export function tagsOfSample(source: Source): Tags | undefined {
  const example = exampleOf(source);
  return example?.kind === "overlapping" ? example.modelOptions.tags : undefined;
}

export function recipeFor(source: Source): Recipe {
  const example = exampleOf(source);
  const options = Object.entries(example?.kind === "overlapping" ? example.modelOptions : {});
  const reading = Object.fromEntries(options.filter(([key]) => key !== "tags"));
  return { work: Symbol(), source, reading, settings: {}, shares: [], ...NO_DEMANDS, edits: [], worldEdits: [] };
}

/** An area without a corner is a whole map. */
export const isWithin = ({ x = 0, y = 0, width, height }: Extent & Partial<Point>, at: Point): boolean =>
  at.x >= x && at.y >= y && at.x < x + width && at.y < y + height;

export const isSamePlace = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y;

function changesOf({ pins, sketch }: Demands, edit: Edit): Partial<Demands> {
  if ("area" in edit) return { pins: pins.filter((pin) => !isWithin(edit.area, pin)) };
  if ("stroke" in edit) return { sketch: painted(sketch, edit.stroke) };
  if ("pins" in edit)
    return { pins: [...pins.filter((old) => !edit.pins.some((pin) => isSamePlace(pin, old))), ...edit.pins] };
  if ("journey" in edit) return { journey: edit.journey ?? undefined };
  if ("roads" in edit) return { roads: edit.roads ?? undefined };
  return "nevers" in edit ? edit : {};
}

export const demandsAfter = (demands: Demands, edit: Edit): Demands => ({ ...demands, ...changesOf(demands, edit) });

/** Those that hold after the last edit. */
export const demandsOf = ({ pins, nevers, sketch, journey, roads, edits }: Brief): Demands =>
  edits.reduce(demandsAfter, { pins, nevers, sketch, journey, roads });

/** Without the source, whose files need not be sent to a worker again. */
export function briefOf({ settings, shares, pins, nevers, sketch, journey, roads, edits }: Brief): Brief {
  return { settings, shares, pins, nevers, sketch, journey, roads, edits };
}

/** A brief for a new map, which meets what the edits asked for. */
export const afresh = (brief: Brief): Brief => ({ ...briefOf(brief), ...demandsOf(brief), edits: [] });

export function titleOf(source: Source): string {
  if (source.kind !== "files") return source.kind === "example" ? source.name : "drawing";
  const [first, ...others] = source.paths;
  return `${first.split("/").at(-1)}${others.length > 0 ? ` and ${others.length} more` : ""}`;
}
