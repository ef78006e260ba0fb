// Public files to measure and test against. They are not part of the project; TILEWAVE_CORPUS names their folder.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { only, tiledModel } from "tilewave";
import { load } from "tilewave/node";

/** Undefined without a corpus. */
export const CORPUS = process.env.TILEWAVE_CORPUS ? resolve(process.env.TILEWAVE_CORPUS) : undefined;

/** A sample or a tile set of the original program, such as "samples/Lake.png" or "tilesets/Knots.xml". */
export const classicPath = (file) => join(CORPUS, "classic", file);

/** Pictures of real levels, in tiles of 8 pixels. */
export const LEVELS = ["mccaves", "jawbreaker", "1985"];

export const levelModel = (name) =>
  load(join(CORPUS, "levels", `${name}.png`), {
    tileSize: 8,
    model: "overlapping",
    n: 2,
    symmetry: 1,
    periodicInput: true,
  });

/** The flat rule sets of Punch Out Model Synthesis. */
export const HARD_SETS = ["pillMortal", "forestmicro", "neondirt", "mccaves", "amarelo", "2bmmv", "kyst"];

/** One of them, for a square map. Its tile 0 stands for the outside, and becomes a limit on each edge. */
export function hardSet(name, side) {
  const { rule, weight } = JSON.parse(readFileSync(join(CORPUS, "hard", `${name}_poms.json`), "utf8"));
  const edges = [
    { side: "east", area: { x: side - 1, y: 0, width: 1, height: side }, names: [] },
    { side: "west", area: { x: 0, y: 0, width: 1, height: side }, names: [] },
    { side: "south", area: { x: 0, y: side - 1, width: side, height: 1 }, names: [] },
    { side: "north", area: { x: 0, y: 0, width: side, height: 1 }, names: [] },
  ];
  const rules = [];
  for (const [a, b, direction, allowed] of rule) {
    const edge = edges[direction];
    if (!edge || !allowed || a === 0) continue;
    if (b === 0) edge.names.push(`${a}`);
    else rules.push([`${a}`, `${b}`, edge.side]);
  }
  const tiles = Object.fromEntries(weight.map((value, tile) => [tile, { weight: value }]).slice(1));
  return { model: tiledModel({ tiles, rules }), constraints: edges.map(({ names, area }) => only(names, area)) };
}
