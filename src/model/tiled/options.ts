import type { Point, Size } from "../../topology/geometry.js";
import type { GraphSides, GridName, GridSide } from "../../topology/topology.js";
import type { Sample } from "../learned/sample.js";
import type { RgbaImage } from "../model.js";

/** A side of a grid, or a label of a graph. */
export type Side = GridSide | (string & {});

export type BySide<Value> = { readonly [side in GridSide]?: Value } & { readonly [side: string]: Value | undefined };

/** A tile mirrored left to right or not, then turned clockwise by so many degrees. */
export interface Orientation {
  readonly rotation?: number;
  readonly flipped?: boolean;
}

/** A tile as it was given, each tile with a tag, or one turned and flipped form of one tile. */
export type TileRef<Name extends string = string> = Name | ({ readonly name: Name } & Orientation);

/** `[a, b, side]`: b may lie on that side of a. It also holds turned and flipped, as far as both tiles allow. */
export type Rule<Name extends string = string> = readonly [TileRef<Name>, TileRef<Name>, Side];

/** `[a, b]`: never neighbours, on any side and however they are turned. With a side, it is the reverse of a rule. */
export type Exclusion<Name extends string = string> = readonly [TileRef<Name>, TileRef<Name>, Side?];

/** A plain socket fits itself. `"coast>"` fits only `"coast<"`, and a flip swaps the two. */
export type Socket = string | number;

/** The letter whose shape has the same symmetry as the tile. */
export type SymmetryLetter = "X" | "I" | "L" | "T" | "\\" | "F";

export interface TileLook {
  /** How often it is drawn, against other tiles: 1 by default. Each turned or flipped form has this weight. */
  readonly weight?: number;
  readonly image?: RgbaImage;
  /** `"#rgb"`, `"#rrggbb"` or `"#rrggbbaa"`. */
  readonly color?: string;
  readonly data?: unknown;
}

/** What one form of a tile has of its own. Its image is used as it is, without turning. */
export interface VariantOptions extends Orientation, TileLook {}

/** What one cell of a module has of its own. Its place is that in the module as it is drawn. */
export interface PartOptions<Tag extends string = string> extends Partial<Point> {
  /** In place of the module's, on the sides that it names. */
  readonly sockets?: TileOptions["sockets"];
  /** Besides the module's. */
  readonly tags?: readonly Tag[];
  readonly color?: string;
}

export interface TileOptions<Name extends string = string, Tag extends string = string> extends TileLook {
  /** Further words for it, which rules and constraints take in place of a list of names. */
  readonly tags?: readonly Tag[];
  /** Makes it a module of so many cells. Its image covers all of them, and its rules and sockets hold on its outer faces. */
  readonly size?: Partial<Size>;
  /** In place of `size`, makes it a prefab: a module whose cells look and fit as these tiles of the set do. */
  readonly map?: Sample;
  readonly parts?: readonly PartOptions<Tag>[];
  /** True adds its turned forms. False keeps its rules as written, even beside a tile that turns. */
  readonly rotate?: boolean;
  /** True adds its left-right mirror image, and with `rotate` the turned forms of that. */
  readonly flip?: boolean;
  /** In place of `rotate` and `flip`: adds every turned and flipped form that looks different. */
  readonly symmetry?: SymmetryLetter;
  readonly variants?: readonly VariantOptions[];
  /** What may lie on each side. A side without a list is derived from the lists of the other tiles. */
  readonly neighbors?: BySide<readonly TileRef<Name>[]>;
  /** One socket for every side, or a socket or several for each. */
  readonly sockets?: Socket | BySide<Socket | readonly Socket[]>;
}

/** Two tiles may touch where a rule, a neighbour list, their sockets or their edges allow it, unless it is excluded. */
export interface TiledOptions<Name extends string = string, Tag extends string = string> {
  readonly tiles: Readonly<Record<Name, TileOptions<NoInfer<Name | Tag>, Tag>>> | readonly Name[];
  readonly rules?: readonly Rule<NoInfer<Name | Tag>>[];
  readonly exclude?: readonly Exclusion<NoInfer<Name | Tag>>[];
  /** Lets tiles touch where the outermost pixels of their images are equal. */
  readonly matchEdges?: boolean;
  /** "square" by default. */
  readonly topology?: GridName | GraphSides;
  /** Named lists of tiles, for `subset` to choose from. */
  readonly subsets?: Readonly<Record<string, readonly NoInfer<Name | Tag>[]>>;
  /** The only tiles to use: a list, or the name of one in `subsets`. Rules about the others are dropped. */
  readonly subset?: string | readonly NoInfer<Name | Tag>[];
}
