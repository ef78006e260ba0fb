/** Each tile's colour in the palette. Air has none, and nor has the space indoors. */
export const COLORS = {
  air: "",
  room: "",
  grass: "g",
  path: "s",
  water: "w",
  sand: "t",
  wheat: "y",
  fence: "b",
  flowers: "p",
  bush: "f",
  well: "+",
  trunk: "B",
  leaves: "G",
  crown: "l",
  needles: "f",
  footing: "+",
  wall: ".",
  beam: "b",
  window: "W",
  door: "B",
  lintel: "B",
  roof: "r",
  ridge: "R",
  slate: "w",
  "slate-ridge": "W",
  thatch: "y",
  "thatch-ridge": "o",
  chimney: "+",
  stone: ":",
  battlement: ":",
  deck: "t",
} as const;
export type Name = keyof typeof COLORS;

const TOWER_HEIGHT = 10;

/** What a feature holds at so many cells east and south of its place in the plan, and at a height. */
export type Shape = (x: number, y: number, z: number) => Name | undefined;

/** The box that a building covers in the plan. `hasDoor` takes a cell of its walls. */
export interface Plot {
  readonly width: number;
  readonly height: number;
  hasDoor(x: number, y: number): boolean;
}

export interface HouseStyle {
  readonly roof: Name;
  readonly ridge: Name;
  /** Of the walls. */
  readonly height: number;
}

/** No tree or roof reaches further than this past its cells in the plan. */
export const REACH = 2;

/** `reaches` says, layer by layer from the ground up, how far the leaves lie from the trunk. */
const tree =
  (reaches: readonly number[], leaves: Name, top: Name): Shape =>
  (x, y, z) => {
    if (x === 0 && y === 0 && z <= 2) return "trunk";
    if (Math.sqrt(x * x + y * y) <= reaches[z - 1]) return z >= reaches.length - 1 ? top : leaves;
  };

export const oak = tree([0, 0, 1.5, 2.3, 2.3, 2, 1], "leaves", "crown");
export const fir = tree([0, 2.3, 1.5, 2, 1, 1, 0.5, 0.5], "needles", "needles");

/** How many cells lie between a place and the nearer end of a length. It is negative outside. */
const inset = (place: number, length: number): number => Math.min(place, length - 1 - place);

const doorAt = (z: number): Name | undefined => (z === 1 ? "door" : z === 2 ? "lintel" : undefined);

/** The ridge runs along the longer side. */
export const house =
  (plot: Plot, { roof, ridge, height }: HouseStyle): Shape =>
  (x, y, z) => {
    const [insetX, insetY] = [inset(x, plot.width), inset(y, plot.height)];
    const [along, across] = plot.width >= plot.height ? [insetX, insetY] : [insetY, insetX];
    const peak = height + ((Math.min(plot.width, plot.height) + 1) >> 1);
    const roofTop = height + 1 + across;
    if (x === plot.width - 2 && y === plot.height - 2 && z >= roofTop && z <= peak + 1) return "chimney";
    if (z === roofTop && along >= 0 && across >= -1) return z === peak ? ridge : roof;
    if (z > roofTop || Math.min(along, across) < 0) return undefined;
    if (Math.min(along, across) > 0) return "room";
    if (z <= 2 && plot.hasDoor(x, y)) return doorAt(z);
    if (along === across) return "beam";
    if (z % 3 === 2 && z < height && Math.max(along, across) % 2 === 0) return "window";
    return z === 1 ? "footing" : "wall";
  };

export const tower =
  (plot: Plot): Shape =>
  (x, y, z) => {
    const insets = [inset(x, plot.width), inset(y, plot.height)];
    const [depth, fromCorner] = [Math.min(...insets), Math.max(...insets)];
    if (depth < -1) return undefined;
    if (z === TOWER_HEIGHT) return depth < 0 ? "footing" : "deck";
    if (z === TOWER_HEIGHT + 1) return depth < 0 ? "stone" : undefined;
    if (z === TOWER_HEIGHT + 2) return depth < 0 && fromCorner % 2 ? "battlement" : undefined;
    if (depth < 0 || z > TOWER_HEIGHT) return undefined;
    if (depth > 0) return "room";
    if (z <= 2 && plot.hasDoor(x, y)) return doorAt(z);
    if (fromCorner === 2 && (z === 4 || z === 7)) return "window";
    return z === 1 ? "footing" : "stone";
  };
