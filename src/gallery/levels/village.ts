import { levelExample } from "../example.js";
import type { Art } from "../picture.js";
import { area, box, CORNERS, innerCorners, line, overlay, part, plain, rounded, SIZE, upon } from "./auto-tile.js";
import { readPlan, type Around, type Look } from "./plan.js";
import { villageArt as art } from "./village-art.js";

/**
 * `.` grass, `+` road, `:` paving, `F` fountain, `K` stall, `#` fence, `~` water, `=` bridge,
 * `-` pier and `A` woods.
 * A house has a roof, `|` for its walls, `w` for windows, `D` for its door, and perhaps an upper storey of `x` and `v`.
 * The tables below name the other characters.
 */
const PLAN = `
  AAAAAAAAAAAAAA....,..%.*...............AAAAAAAAA
  AAAAAAAAAAAAA..i.OO....AAAA.i...~~~~....AAAAAAAA
  AAAAAAAAAAA......OO.i.AAAAAA...~~~d~~.,.AAAAAAAA
  AAAAAAAA.....OO..,....AAAAAA..~~l~~l~~....AAAAAA
  AAAAAA...u.i.OO.......m,AAA...~~~z~~~~i..,.AAAAA
  AAA....m..*.....SSSSS!S....,i.~~~~~~~....i..AAAA
  AA...#####...*..S^S^S^S..,....~~~~~.%.......AAAA
  .,...#.s.#.RR!R,SSSSSSS..TTT.o~~~~..R!RRR.u.,AAA
  ...###...#.RRRR.xvvvvvxk.TTT..~~~...RRRRR..i..AA
  .i.#s..,s#b|Dw|b|wwDww|.b|D|b.~~~..b|wDw|.....i.
  ..,#..h..#*.+...,..+......+..?~~~.....+,........
  *..###.###..++++++++++++++++++===++++++++++.....
  ....%..*........+*............~~~.........+,RRR,
  ,.T!TT.OO.S!SS..+.RR!R,......,~~~....OO...+.RRR.
  ..TTTT.OO.SSSSb.+.RRRR.R!RRR..~~~~...OO.b.+.|D|.
  .h|Dw|b...|wD|k.+.|Dw|.RR^RR..~~~~~o....,.+..+..
  ...+...,....+...+..+...RRRRR...~~~~~.TT!T.++++++
  .+++++++....+..:::.+...xvvvx.OO.~~~~.TTTT.+?.*.*
  .+.....+?...+.:::::::..|wDw|kOO..~~~.|Dw|.+.....
  ++.o...+++++++:FF:KK:.,..+.......~~~..+...+*OO..
  ...........,..:FF:KK:++++++++++++===+++++++.OO..
  .#######......:::::::,...+..OO...~~~............
  .#yyyyy#*MMM...::::......+..OO.o.~~~...,b.......
  .#yyyyy#.MMM..%.+.......,+..*..*~~~~~~o......OO.
  .#yyyyy#.MMM.OO.+,.SS!S.h.k....~~~~~~~~~~.*..OO.
  .#yyyyy#h.+..OO.+..SSSS,.....~~~~l~z~~z~~~~.....
  .#yyyyy#.h+,....+?.|Dw|b..k.~~~d~~~~~~~~~~~~....
  .#######..++++++++++++++++++---~~~~~~~.i~~z~~i..
  *...........%+..............~~~~~BB~~~~*.~~~~.,.
  ..i.########.+..TTT!T,....u.~~~z~BB~~~~~~~~~~m..
  ....#cccccc#.+..TTTTT..AA..,.~~~l~~d~~~~~z~~...A
  A...#cccccc+++.b|wDw|kAAAA....~~~~~~z~~l~~~...AA
  AA.m#cccccc#.+,...+...AAAAA,...~~~~~~~~~~....AAA
  AA*.########.+++++++%..AAAAOO....~~~~~~,....AAAA
  AAA......,...........i..AA.OO.o.....,...i.AAAAAA
  AAAAA.i....o.*...*.%.%....%....,..*......AAAAAAA
`;

const SIGHTS: Readonly<Record<string, string>> = {
  ",": "tuft",
  "*": "daisies",
  "%": "poppies",
  b: "bush",
  o: "stone",
  u: "stump",
  i: "pine",
  m: "mushroom",
  "?": "sign",
  k: "barrel",
  h: "hay",
  s: "sheep",
  y: "wheat",
  c: "cabbage",
  O: "oak",
  M: "windmill",
};
const AFLOAT: Readonly<Record<string, string>> = { z: "waves", l: "lily", d: "duck", B: "boat" };
const ON_ROOFS: Readonly<Record<string, string>> = { "!": "chimney", "^": "dormer" };

/** `colors` take the places of the roof picture's light, middle and dark. */
const ROOFS: Readonly<Record<string, { name: string; colors: string }>> = {
  R: { name: "roof", colors: "orR" },
  S: { name: "slate", colors: "+=%" },
  T: { name: "thatch", colors: "ytb" },
};

const SOLID =
  /^(woods|pine|oak|water|waves|duck|lily|boat|fence|slate|roof|thatch|storey|wall|window|fountain|stall|windmill)/;
const WET = "~=-zldB";
const GRASS = plain("g");

function roof(around: Around): Look {
  const ornament = ON_ROOFS[around(0, 0)];
  const mark = ornament ? around(-1, 0) : around(0, 0);
  const { name, colors } = ROOFS[mark];
  const rows = art.roof.map((row) => row.replace(/[orR]/g, (color) => colors["orR".indexOf(color)]));
  const look = box(name, rows, around, `${mark}!^`);
  return ornament ? { name: `${name}-${ornament}`, rows: overlay(look.rows, art[ornament]) } : look;
}

/** A tree stands in the middle of each cell and on each inner corner, so the rows of trees are staggered. */
function woods(around: Around): Look {
  const floor = rounded("woods", "__GGfFFF", around, "A");
  const spots = [...innerCorners(around, "A").map((corner) => CORNERS[corner]), [0, 0]].sort((a, b) => a[1] - b[1]);
  const plant = (rows: Art, [east, south]: readonly number[]): Art =>
    overlay(rows, art.tree, (east * SIZE) / 2, (south * SIZE) / 2);
  return { name: floor.name, rows: spots.reduce(plant, floor.rows) };
}

function water(around: Around): Look {
  const mark = around(0, 0);
  const { name, rows } = rounded("water", "_lsstc~~wwww", around, WET);
  if (mark === "~") return { name, rows };
  if (mark in AFLOAT) return upon(rows, part(AFLOAT[mark], art[AFLOAT[mark]], around));
  const deck = mark === "=" ? "bridge" : "pier";
  return upon(rows, { name: name.replace("water", deck), rows: art[deck] });
}

function feature(around: Around): Look {
  const mark = around(0, 0);
  if (mark in SIGHTS) return part(SIGHTS[mark], art[SIGHTS[mark]], around);
  if (mark in ROOFS || mark in ON_ROOFS) return roof(around);
  if (WET.includes(mark)) return water(around);
  switch (mark) {
    case "A":
      return woods(around);
    case "+":
      return line("road", art.road, around, "+:=-D");
    case "#":
      return line("fence", art.fence, around, "#");
    case ":":
      return area("paving", art.paving, around, ":FK");
    case "F":
      return upon(plain(":"), part("fountain", art.fountain, around));
    case "K":
      return upon(plain(":"), part("stall", art.stall, around));
    case "|":
      return box("wall", art.wall, around, "|wD");
    case "w":
      return upon(box("wall", art.wall, around, "|wD").rows, { name: "window", rows: art.window });
    case "x":
      return box("storey", art.storey, around, "xv");
    case "v":
      return upon(box("storey", art.storey, around, "xv").rows, { name: "storey-window", rows: art.window });
    case "D":
      return { name: "door", rows: art.door };
    default:
      return { name: "grass", rows: GRASS };
  }
}

export const village = levelExample("A village on a river, seen from above", () =>
  readPlan(PLAN, SOLID, (around) => upon(GRASS, feature(around))),
);
