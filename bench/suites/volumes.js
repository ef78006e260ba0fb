// Large 3D maps with default settings.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ban, only, solve, tiledModel } from "tilewave";
import { townOf } from "../../examples/town-tiles.js";
import { CORPUS } from "../corpus.js";
import { printTable, showTime, solved, time } from "../harness.js";

/**
 * The 3D rule set of Punch Out Model Synthesis, whose y is our z. Tile 0 is air, and also lies all around the map.
 * Tile 1 fills the lowest layer and appears nowhere else.
 */
function brutalPlum(side) {
  const { rule, weight } = JSON.parse(readFileSync(join(CORPUS, "hard", "brutal-plum_poms.json"), "utf8"));
  const sides = ["east", "west", "up", "down", "south", "north"];
  const rules = rule.filter(([, , , allowed]) => allowed).map(([a, b, to]) => [`${a}`, `${b}`, sides[to]]);
  const tiles = Object.fromEntries(weight.map((value, tile) => [tile, { weight: value }]));
  const size = { width: side, height: side, depth: side };
  const all = { x: 0, y: 0, z: 0, ...size };
  const faces = {
    west: { width: 1 },
    east: { x: side - 1, width: 1 },
    north: { height: 1 },
    south: { y: side - 1, height: 1 },
    up: { z: side - 1, depth: 1 },
  };
  const besideAir = (face) => rules.filter(([, b, to]) => b === "0" && to === face).map(([a]) => a);
  const constraints = [
    only("1", { ...all, depth: 1 }),
    ban("1", { ...all, z: 1, depth: side - 1 }),
    ...Object.entries(faces).map(([face, part]) => only(besideAir(face), { ...all, ...part })),
  ];
  return { model: tiledModel({ topology: "cube", tiles, rules }), options: { ...size, constraints } };
}

const cases = [
  ["town", townOf(64, 16)],
  ["town", townOf(256, 16)],
  ...(CORPUS ? [16, 32].map((side) => ["brutal-plum", brutalPlum(side)]) : []),
];
const rows = [];
for (const [input, { model, options }] of cases) {
  const ms = await time((seed) => solved(solve(model, { ...options, seed })), { warmup: false });
  const { width, height, depth } = options;
  const [size, perCell] = [`${width}×${height}×${depth}`, showTime(ms / (width * height * depth))];
  rows.push({ input, tiles: model.tiles.length, size, time: showTime(ms), "per cell": perCell });
}
printTable("Volumes", rows);
