import { levelExample } from "../example.js";
import { area, box, overlay, part, plain, upon } from "./auto-tile.js";
import { hillsArt as art } from "./hills-art.js";
import { readPlan, type Around, type Look } from "./plan.js";

/**
 * `.` sky, `#` ground, `:` pebbles in it, `%` bedrock, `=` platform, `~` water, `_` cave and `h` a ladder in a cave.
 * The tables below name the other characters.
 */
const PLAN = `
  ................................................................................................
  .CCCC.....cc..........cc.......v..CCCC...........cc...........cc.......CCCC......cc....CCCC.....
  .CCCC..........CCCC..........v....CCCC....cc.........CCCC..............CCCC..v.........CCCC.....
  ...............CCCC..................................CCCC.......................................
  ........................oooo.................TTT.................X.............oo............cc.
  ......ooo...............====...o.............TTT................====..........o..o..............
  .....=====H...................===..AA...*?..sTTTm,.AA.....ooo........ooo............TTT...oo....
  ..........H..AA...ooo..............AA...##h#######.AA....=====.......===............TTT...==....
  ..........H..AA...===..............AA.*.##h###:###.AA.........................,...bbTTT.........
  ...TTT....Hm*AA.........oo.......H########h####:######H.....o.............AA.H##h#######........
  ...TTT...H######.......====...bbnH##:#####h###########HX...o.o......oooo..AA.H##h###:###,s....P.
  ,?.TTT.*.H######.bbs,........########_V___h__V___###:#HXX*.....bb,.......mAA.H##h__V___####.*.P.
  ############:#########.......######____i__h___B____########...#####------#######h_B__i__########
  ##:###########:#######~~~~~~~##:###__g____h_i___g__########...#####~~~~~~#######h___g___#:######
  #######:##########:###w~f~~w~######_y_____h________#####:##...##:##~~f~~~##:####h_y__$__######:#
  ##%%%#######%%%%%########################_h__y_$_###%%%%###^^^#####~w~~w~##################%%%##
  %%%%%%%###%%%%%%%%%%####:#####%%%%%%%###:#########%%%%%%%##################%%%%%###:####%%%%%%%%
  %%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%#####%%%########%%%%%%%%%%%%%%%%%%%%%%
`;

const IN_SKY: Readonly<Record<string, string>> = {
  o: "coin",
  H: "ladder",
  X: "crate",
  "*": "flowers",
  ",": "tuft",
  m: "mushroom",
  "^": "spikes",
  "?": "sign",
  s: "slime",
  "-": "bridge",
  n: "boulder",
  v: "bird",
  b: "bush",
  c: "puff",
  C: "cloud",
  P: "flag",
  T: "tree",
  A: "fir",
};
const IN_WATER: Readonly<Record<string, string>> = { f: "fish", w: "weed" };
const IN_CAVES: Readonly<Record<string, string>> = {
  g: "gem",
  y: "crystal",
  $: "chest",
  i: "torch",
  V: "spire",
  B: "bat",
};

const SOLID = /^(ground|bed|pebbles|platform|crate|bridge|boulder)/;
const WET = "~fw";
const HOLLOW = "_hgy$iVB";
const SKY = plain("~");

/** Under water, sand takes the place of the turf. */
function ground(around: Around): Look {
  const sunken = [-1, 0, 1].some((east) => WET.includes(around(east, -1)));
  const rows = sunken ? art.ground.map((row) => row.replace(/[lg]/g, "s").replace(/[Gf]/g, "t")) : art.ground;
  return area(sunken ? "bed" : "ground", rows, around, `#:%${HOLLOW}`);
}

function water(around: Around): Look {
  if (!WET.includes(around(0, -1))) return { name: "surface", rows: art.surface };
  const name = IN_WATER[around(0, 0)];
  return name ? upon(plain("w"), { name, rows: art[name] }) : { name: "water", rows: plain("w") };
}

function cave(around: Around): Look {
  const mark = around(0, 0);
  // A shaft is open to the sky.
  const { name, rows } = area("cave", art.cave, around, `${HOLLOW}.`);
  if (mark === "h") return { name: name.replace("cave", "shaft"), rows: overlay(rows, art.ladder) };
  return mark in IN_CAVES ? upon(rows, { name: IN_CAVES[mark], rows: art[IN_CAVES[mark]] }) : { name, rows };
}

function feature(around: Around): Look {
  const mark = around(0, 0);
  if (mark in IN_SKY) return part(IN_SKY[mark], art[IN_SKY[mark]], around);
  if (WET.includes(mark)) return water(around);
  if (HOLLOW.includes(mark)) return cave(around);
  switch (mark) {
    case "#":
      return ground(around);
    case ":":
      return upon(plain("b"), { name: "pebbles", rows: art.pebbles });
    case "%":
      return area("bedrock", art.bedrock, around, "%");
    case "=":
      return box("platform", art.platform, around, "=");
    default:
      return { name: "sky", rows: SKY };
  }
}

export const hills = levelExample("A level of a platform game, seen from the side", () =>
  readPlan(PLAN, SOLID, (around) => upon(SKY, feature(around))),
);
