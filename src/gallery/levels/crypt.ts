import { levelExample } from "../example.js";
import { area, box, part, rounded, upon } from "./auto-tile.js";
import { cryptArt as art } from "./crypt-art.js";
import { readPlan, type Around, type Look } from "./plan.js";

/** `#` rock, `.` floor, `,` cracks in it, `=` carpet and `~` water. The tables below name the other characters. */
const PLAN = `
  ##########################################
  ##########################################
  ###i###i######i##B#B##i#######i##i########
  ##.......####..........$#####.....$#######
  ##.......##i#.....s.............k..#######
  ##..@.........I.......I.#####..x...#######
  ##o....,.####...=====...#####o.....#######
  ##oo.....####...=====...##################
  #####.#######.I.......I.##################
  #####.#######...,...m.......##############
  #####.#######...........###.#####i#B##i###
  #####.###########.#########.####........##
  ###i#+#i#########,#########.####......,.##
  ##.......########.#########.##i#.TT.TT..##
  ##.......########.#########.............##
  ##.TT.TT.######i#+#i############...x.s..##
  ##.......#####.......###########.TT....o##
  ##....s..##i##..~~~..###i#######.......o##
  ##.TT...........~~~.......,..#########.###
  ##....x..#####.m~~~..#######.#########.###
  ##......$#####......o#######.#########.###
  ####.#############.#######i#+#i#B#####.###
  ####.#############.######.........####.###
  ####,#############.######.I.....I.####+###
  ####.####i##i#####.######.....s...###...##
  ####.##........###.######..===....###.x.##
  ####.##..~~~~,.###.######..===....###...##
  ####.....~~~~......######......>..###..$##
  #######.m~~~~..##########.I.,.....########
  #######.......o##########.........########
  ##########################################
  ##########################################
`;

const ON_WALLS: Readonly<Record<string, string>> = { i: "torch", B: "banner" };
const ON_FLOORS: Readonly<Record<string, string>> = {
  "@": "hero",
  ">": "stairs",
  k: "key",
  "+": "door",
  $: "chest",
  s: "skeleton",
  m: "slime",
  x: "bones",
  I: "pillar",
  o: "barrel",
  T: "tomb",
};

const SOLID = /^(rock|wall|torch|banner|pillar|barrel|tomb|water)/;
const STONE = "#iB";

/** Stone shows its face where the floor begins below it, and its top elsewhere. */
function stone(around: Around): Look {
  const isTop = (east: number, south: number): boolean =>
    STONE.includes(around(east, south)) && STONE.includes(around(east, south + 1));
  if (isTop(0, 0)) return area("rock", art.rock, (east, south) => (isTop(east, south) ? "#" : "."), "#");
  const name = ON_WALLS[around(0, 0)];
  return name ? upon(art.wall, { name, rows: art[name] }) : { name: "wall", rows: art.wall };
}

function feature(around: Around): Look {
  const mark = around(0, 0);
  if (STONE.includes(mark)) return stone(around);
  if (mark in ON_FLOORS) return part(ON_FLOORS[mark], art[ON_FLOORS[mark]], around);
  if (mark === "=") return box("carpet", art.carpet, around, "=");
  if (mark === "~") return rounded("water", "__+=~www", around, "~");
  const name = mark === "," ? "cracks" : "floor";
  return { name, rows: art[name] };
}

export const crypt = levelExample("A dungeon of rooms and corridors, with a start and an exit", () =>
  readPlan(PLAN, SOLID, (around) => upon(art.floor, feature(around))),
);
