import { badInput, checkChoice, checkInteger, checkKeys, show } from "../arguments.js";

export type GridName = "square" | "cube" | "eight" | "hex";

export type GridSide =
  "north" | "east" | "south" | "west" | "up" | "down" | "northeast" | "southeast" | "southwest" | "northwest";

/** The labels of a graph's edges, each with the label that faces it: `{ beside: "beside", after: "before" }`. */
export interface GraphSides {
  readonly sides: Readonly<Record<string, string>>;
}

/** The move to a neighbour: `[dx, dy, dz]`. */
export type Step = readonly [number, number, number];

/** How cells touch. */
export interface Topology {
  readonly name: GridName | "graph";
  readonly sides: readonly string[];
  /** For each side, the index of the side that faces it. */
  readonly opposite: readonly number[];
  /** For each side, the move from a cell in an even row, then from one in an odd row. Empty on a graph. */
  readonly steps: readonly [readonly Step[], readonly Step[]];
}

function grid(name: GridName, even: Record<string, Step>, odd = even): Topology {
  const sides = Object.keys(even);
  const [evenSteps, oddSteps] = [Object.values(even), Object.values(odd)];
  const opposite = evenSteps.map((step) =>
    (step[1] % 2 ? oddSteps : evenSteps).findIndex((back) => back.every((move, axis) => move === -step[axis])),
  );
  return { name, sides, opposite, steps: [evenSteps, oddSteps] };
}

const compass = { north: [0, -1, 0], east: [1, 0, 0], south: [0, 1, 0], west: [-1, 0, 0] } as const;

/** Pointy-topped hexagons, clockwise. Odd rows sit half a cell to the east. */
const hexSteps = (shift: number): Record<string, Step> => ({
  northeast: [shift, -1, 0],
  east: [1, 0, 0],
  southeast: [shift, 1, 0],
  southwest: [shift - 1, 1, 0],
  west: [-1, 0, 0],
  northwest: [shift - 1, -1, 0],
});

export const GRIDS: Readonly<Record<GridName, Topology>> = {
  square: grid("square", compass),
  cube: grid("cube", { ...compass, up: [0, 0, 1], down: [0, 0, -1] }),
  eight: grid("eight", {
    ...compass,
    northeast: [1, -1, 0],
    southeast: [1, 1, 0],
    southwest: [-1, 1, 0],
    northwest: [-1, -1, 0],
  }),
  hex: grid("hex", hexSteps(0), hexSteps(1)),
};

/** The cells of a model whose topology is a graph. `[a, b, side]` says that node b lies on that side of node a. */
export interface Graph {
  readonly nodes: number;
  readonly edges: readonly (readonly [number, number, string])[];
}

export const GRID_NAMES = Object.keys(GRIDS) as readonly GridName[];

function graph(option: GraphSides): Topology {
  checkKeys(option, "topology", ["sides"]);
  const pairs =
    typeof option.sides === "object" && !Array.isArray(option.sides) ? Object.entries(option.sides ?? {}) : [];
  if (pairs.length === 0) badInput('topology.sides must pair each side with its opposite, as in { after: "before" }');
  const facing = new Map<string, string>();
  function face(side: string, other: string): void {
    const known = facing.get(side) ?? other;
    if (known !== other) badInput(`topology.sides gives "${side}" two opposites, "${known}" and "${other}"`);
    facing.set(side, other);
  }
  for (const [side, other] of pairs) {
    if (typeof other !== "string") badInput(`the opposite of the side "${side}" must be a name, not ${show(other)}`);
    face(side, other);
    face(other, side);
  }
  const sides = [...facing.keys()];
  return { name: "graph", sides, opposite: [...facing.values()].map((side) => sides.indexOf(side)), steps: [[], []] };
}

/** Reads the option `topology`. */
export const readTopology = (option: GridName | GraphSides): Topology =>
  typeof option === "object" ? graph(option) : GRIDS[checkChoice(option, "topology", GRID_NAMES)];

export function checkDepth(depth: number, { name }: Topology, max?: number): number {
  if (checkInteger(depth, "depth", 1, max) > 1 && name !== "cube") {
    badInput(`depth is ${depth}, but the model is flat; only a cube model has layers`);
  }
  return depth;
}
