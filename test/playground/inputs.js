// Files that the tests open in the playground.
import { ART, layer, TILESET, tmx } from "../formats/tiled-fixtures.js";
import { picture, png } from "../support/files.js";

export const job = (model, more) => JSON.stringify({ tilewave: 1, model: { type: "tiled", ...model }, ...more });
export const tileSet = (tiles, more) => job({ tiles }, more);

export const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

const YARD = ["lawn", "path", "pond"];

/** A tile set in the classic XML, whose pictures lie in a folder of its name. */
export const CLASSIC_SET = {
  "Yard.xml": `<set>
    <tiles>${YARD.map((name) => `<tile name="${name}" symmetry="X"/>`).join("")}</tiles>
    <neighbors>${YARD.flatMap((left) => YARD.map((right) => `<neighbor left="${left}" right="${right}"/>`)).join("")}</neighbors>
    <subsets><subset name="Dry"><tile name="lawn"/><tile name="path"/></subset></subsets>
  </set>`,
  "Yard/lawn.png": png(picture("gg", "gg")),
  "Yard/path.png": png(picture("ww", "ww")),
  "Yard/pond.png": png(picture("bb", "bb")),
};

export const ROOMS = ["........", ".####...", ".#oo#...", ".####...", "........"];

const gids = ROOMS.map((row) => Array.from(row.repeat(2), (letter) => 1 + ".#o".indexOf(letter)));

export const TILED_LEVEL = {
  "level.tmx": tmx(16, 10, TILESET + layer([...gids, ...gids])),
  "t.png": png(ART["t.png"]),
};

export const SLOPE = ["deep", "sea", "sand", "grass", "peak"];

/** Each tile lies only beside itself and the next, so a peak needs much room in the deep that most of a map is. */
export function slopeJob(more) {
  const tiles = SLOPE.map((name, index) => [name, { color: `#${2 * index}8a`, weight: index ? 1 : 30 }]);
  const pairs = SLOPE.flatMap((a, index) => SLOPE.slice(Math.max(0, index - 1), index + 2).map((b) => [a, b]));
  const rules = pairs.flatMap((pair) => ["east", "south"].map((side) => [...pair, side]));
  return job({ tiles: Object.fromEntries(tiles), rules }, { width: 24, height: 16, ...more });
}

/** With a start, an exit, a key, its door and some gold. */
export const DUNGEON = `#################################
#.......#.......#.......#.......#
#..@............#...$...........#
#.......#.......#.......#.......#
#.......#.......#.......#.......#
####.#######.#######.############
#.......#.......#.......#.......#
#..$....#.......D...............#
#.......#.......#.......#....$..#
#.......#.......#.......#.......#
####.#######################.####
#.......#.......#.......#.......#
#...........k...#...>...........#
#.......#.......#.......#.......#
#.......#.......#.......#.......#
#################################`;
