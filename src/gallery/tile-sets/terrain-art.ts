import { sheet, type Art } from "../picture.js";

export const SIZE = 16;

/** The height of the land at a tile's corners: north-west, north-east, south-east, south-west. */
export type Corners = readonly number[];

const TURF = 2.28;

/** The ground's colour up to each height. Whole heights are ocean, sea, sand, grass, forest and mountain. */
const CONTOURS: readonly (readonly [number, string])[] = [
  [0.5, "W"],
  [1.06, "w"],
  [1.38, "~"],
  [1.52, "c"],
  [TURF, "s"],
  [2.42, "l"],
  [3.3, "g"],
  [Infinity, "G"],
];
const TREE_LINE = 3.45;
const ROCK_LINE = 4.45;
const PEAK = 5;

/** Bends the contours. It repeats with the tiles, so they still meet. */
const RIPPLE = [0, 1, 2, 2, 2, 2, 1, 0, 0, -1, -2, -2, -2, -2, -1, 0];

/** Where trees may stand, back to front. One on an edge is drawn by the tiles on both sides of it. */
const TREE_SPOTS = [0, 8, 16].flatMap((y) => (y === 8 ? [4, 12] : [0, 8, 16]).map((x) => [x, y]));

/** `_` lets the ground show. */
const sprites = sheet(`
  pine     palm       boat       cabin        blossom
  ___ff___ __ff__ff__ ____B_____ ________B___ _._______
  ___lf___ _fGGffGGf_ ____B.____ __rrrrrrBr__ .y.______
  __flfF__ fG_fGGf_Gf ___.B..___ _rrrrrrrrrr_ _._______
  __lffF__ f_fGbBGf_f __..B...__ _rrrrrrrrrr_ _________
  _fffFFF_ __f_bb_f__ _...B..:._ rrrrrrrrrrrr _______p_
  __lffF__ _____b____ ____B_____ RRRRRRRRRRRR ______pyp
  _flffFF_ _____b____ rrrrrrrrrr _::::::::::_ _______p_
  ffffFFFF ____bb____ _RRRRRRRR_ _.w..BB..w._ __G_G____
  _FFFFFF_ ____bbtt__ c~~~~~~~~c _....BB...._ ___G_____
  ___BB___ ___ttttt__ __________ _GGGssssGGG_ _________

  peak             waves        oak        town
  _______.:_______ ____________ ___ffff___ ______rr______
  ______..::______ _~~_________ _fflllfff_ _____rrrr_____
  ______...:______ ~__~~_______ _fllllfff_ _____RRRR_____
  _____...:::_____ ____________ fflllffffF _rrr_:..:_____
  ____....::::____ ____________ ffffffffFF rrrrr:ww:rrrr_
  ____.+..:=:=____ ____________ fffffffFFF RRRRR:..rrrrrr
  ___+++.+====%___ ________~~__ _FffffFFF_ .w.w.:..RRRRRR
  ___+++++====%___ _______~__~~ __FFFFFF__ .....:BB.w..w.
  __++:+++=====%__ ____________ ____BB____ ssrrrrsss.BB..
  _++:+++==+===%%_ ____________ __GGBBGGG_ srrrrrrsssssss
  _++++++=++====%_ ____________ ___GGGGG__ sRRRRRRss+++ss
  +++++++=+++===%% ____________ __________ s.w..w.ss+~+ss
  f++++==++++====f ____________ __________ s..BB..ss+++ss
  _ff++==ff++==ff_ ____________ __________ _ssssssssssss_
`);

/** Flat at both ends, which rounds the contours and lets them cross an edge at a right angle. */
function ease(position: number): number {
  const t = Math.min(Math.max(position / SIZE, 0), 1);
  return t * t * (3 - 2 * t);
}

function heightAt(corners: Corners, x: number, y: number): number {
  const east = ease(x);
  const north = corners[0] + (corners[1] - corners[0]) * east;
  const south = corners[3] + (corners[2] - corners[3]) * east;
  return north + (south - north) * ease(y);
}

function groundAt(corners: Corners, column: number, row: number): string {
  const x = column + 0.5 + RIPPLE[row] * 0.3;
  const y = row + 0.5 + RIPPLE[column] * 0.3;
  const height = heightAt(corners, x, y);
  // The land is seen from the south, so a bank shows under the turf.
  if (height < TURF && heightAt(corners, x, y - 2) >= TURF) return heightAt(corners, x, y - 1) >= TURF ? "b" : "t";
  return CONTOURS.find((contour) => height < contour[0])![1];
}

/** Draws the ground between four corners, what grows on it, any lines over that, and a sprite in the middle if one is named. */
export function drawTerrain(corners: Corners, sprite?: string, drawLines?: (rows: Art) => Art): Art {
  const steps = [...Array(SIZE).keys()];
  const pixels = steps.map((y) => steps.map((x) => groundAt(corners, x, y)));

  function stamp(rows: Art, centreX: number, centreY: number): void {
    const [left, top] = [centreX - (rows[0].length >> 1), centreY - (rows.length >> 1)];
    for (let y = Math.max(top, 0); y < Math.min(top + rows.length, SIZE); y++) {
      for (let x = Math.max(left, 0); x < Math.min(left + rows[0].length, SIZE); x++) {
        if (rows[y - top][x - left] !== "_") pixels[y][x] = rows[y - top][x - left];
      }
    }
  }

  for (const [x, y] of TREE_SPOTS) {
    const height = heightAt(corners, x, y);
    if (height > TREE_LINE && height < ROCK_LINE) stamp(sprites.pine, x, y);
    // A peak is as large as a tile: one stands on each high corner, and one between three or four of them.
    else if (height === PEAK && x !== 8 && y !== 8) stamp(sprites.peak, x, y);
    else if (x === 12 && heightAt(corners, 8, 8) > PEAK - 0.3) stamp(sprites.peak, 8, 8);
  }
  drawLines?.(pixels.map((row) => row.join(""))).forEach((row, y) => (pixels[y] = [...row]));
  if (sprite) stamp(sprites[sprite], SIZE / 2, SIZE / 2);
  return pixels.map((row) => row.join(""));
}
