import { tileMap, type Tile, type TileMap } from "../../index.js";
import { levelExample } from "../example.js";
import { palette } from "../palette.js";
import { art } from "../picture.js";
import {
  COLORS,
  fir,
  house,
  oak,
  REACH,
  tower,
  type HouseStyle,
  type Name,
  type Plot,
  type Shape,
} from "./hamlet-shapes.js";

/**
 * The ground from above: `.` grass, `+` path, `~` water, `s` sand, `y` wheat, `#` fence, `*` flowers, `b` bush,
 * and `o` a well around its water `w`.
 * `O` and `A` are the trunks of oaks and firs. A box of `R`, `S` or `T` is a house with a red, slate or thatched roof,
 * and a box of `W` is a tower. A door opens wherever a path meets a wall.
 */
const PLAN = `
  ........................................
  ........................................
  ........................................
  ...WWWWW......SSSSSSSSS...A.............
  ...WWWWW......SSSSSSSSS.......RRRRRRR...
  ...WWWWW...b..SSSSSSSSS.......RRRRRRR...
  ...WWWWW......SSSSSSSSS.......RRRRRRR...
  ...WWWWW......SSSSSSSSS.......RRRRRRR...
  .....+............+...........RRRRRRR...
  .....+............+..............+......
  .....+...*........+.....b........+......
  .....+......*...+++++........b...+.*....
  .....+..........+ooo+............+..*...
  .....++++++++++++owo++++++++++++++......
  ...A............+ooo+...................
  ................+++++....*..............
  ..................+.................O...
  ..................+.....................
  ............O.....+........TTTTT........
  ...RRRRR..........+........TTTTT........
  ...RRRRR..........+........TTTTT........
  ...RRRRR.......*..+...*....TTTTT........
  ...RRRRR..........+..*.....TTTTT........
  ...RRRRR+++++++++++..........+......A...
  ...RRRRR..........+..........+..........
  ...RRRRR..........+++++++++++++++++.....
  ...RRRRR..#######.+...............+.....
  ...RRRRR..#.....#.+....*...*......+.....
  ..........#.yyy.#.+..b...........ssss...
  ..........#.....#.+.............s~~~~s..
  ..........#.yyy.#.+............s~~~~~~s.
  ..........#.....#.+...RRRRR....s~~~~~~s.
  ..........###.###.+...RRRRR....s~~~~~~s.
  ...TTTTT..........+...RRRRR....s~~~~~~s.
  ...TTTTT..........+...RRRRR.....s~~~~s..
  ...TTTTT+++++++++++...RRRRR......ssss...
  ...TTTTT..........+.....+...............
  ...TTTTT..*.......+++++++....b..........
  .............b....................*.....
  ........................................
`;
const DEPTH = 14;

const GROUND: Readonly<Record<string, Name>> = { "+": "path", "~": "water", s: "sand", y: "sand", "*": "flowers" };
const ON_GROUND: Readonly<Record<string, Name>> = { y: "wheat", "#": "fence", b: "bush", o: "well", w: "water" };
const HOUSES: Readonly<Record<string, HouseStyle>> = {
  R: { roof: "roof", ridge: "ridge", height: 4 },
  S: { roof: "slate", ridge: "slate-ridge", height: 7 },
  T: { roof: "thatch", ridge: "thatch-ridge", height: 4 },
};

function plotAt(plan: readonly string[], left: number, top: number): Plot {
  let [width, height] = [1, 1];
  while (plan[top][left + width] === plan[top][left]) width++;
  while (plan[top + height][left] === plan[top][left]) height++;
  const isPath = (x: number, y: number): boolean => plan[top + y][left + x] === "+";
  return {
    width,
    height,
    hasDoor: (x, y) => isPath(x - 1, y) || isPath(x + 1, y) || isPath(x, y - 1) || isPath(x, y + 1),
  };
}

function tileOf(name: Name): Tile {
  const color = COLORS[name] && `#${palette[COLORS[name]].toString(16).padStart(6, "0")}ff`;
  return { name, rotation: 0, flipped: false, ...(color && { color }) };
}

function draw(): TileMap {
  const plan = art(PLAN);
  const [width, height] = [plan[0].length, plan.length];
  const names = Object.keys(COLORS) as Name[];
  const cells = new Uint8Array(width * height * DEPTH);

  function put(x: number, y: number, z: number, name: Name | undefined): void {
    if (name) cells[x + width * (y + height * z)] = names.indexOf(name);
  }

  function build(left: number, top: number, shape: Shape, size = { width: 1, height: 1 }): void {
    for (let z = 1; z < DEPTH; z++) {
      for (let y = -REACH; y < size.height + REACH; y++) {
        for (let x = -REACH; x < size.width + REACH; x++) put(left + x, top + y, z, shape(x, y, z));
      }
    }
  }

  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const mark = plan[y][x];
      put(x, y, 0, GROUND[mark] ?? "grass");
      put(x, y, 1, ON_GROUND[mark]);
      if (mark === "O") build(x, y, oak);
      if (mark === "A") build(x, y, fir);
      if ((mark === "W" || mark in HOUSES) && plan[y][x - 1] !== mark && plan[y - 1][x] !== mark) {
        const plot = plotAt(plan, x, y);
        build(x, y, mark === "W" ? tower(plot) : house(plot, HOUSES[mark]), plot);
      }
    }
  }
  return tileMap({ width, height, depth: DEPTH, cells, tiles: names.map(tileOf), topology: "cube" });
}

export const hamlet = levelExample("A few houses and a tower, in voxels", draw);
