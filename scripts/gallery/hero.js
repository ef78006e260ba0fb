// The project's name, spelt as islands.
import { pin, toImage } from "tilewave";
import { examples } from "tilewave/gallery";
import { generate, marksOf, rowsOf } from "./page.js";

/** Where the hero picture has land: a mark for each corner of a cell. */
const TITLE = rowsOf(`
  ............#.....#..............................................................................
  ..#...............#..............................................................................
  ..#...............#..............................................................................
  ..#...............#..............................................................................
  ..#...............#..............................................................................
  ..#...............#..............................................................................
  #######.....#.....#.........#####.......#.............#......######.......#.......#.......#####..
  ..#.........#.....#........#.....#......#.............#............#......#.......#......#.....#.
  ..#.........#.....#.......#.......#.....#.............#.............#.....#.......#.....#.......#
  ..#.........#.....#.......#.......#.....#......#......#.............#.....#.......#.....#.......#
  ..#.........#.....#.......#.......#.....#......#......#.............#.....#.......#.....#.......#
  ..#.........#.....#.......#.......#.....#......#......#.............#.....#.......#.....#.......#
  ..#.........#.....#.......#########.....#......#......#......########.....#.......#.....#########
  ..#.........#.....#.......#.............#......#......#.....#.......#......#.....#......#........
  ..#.........#.....#.......#.............#......#......#.....#.......#.......#...#.......#........
  ..#.........#.....#.......#.............#......#......#.....#.......#.......#...#.......#........
  ..#.........#.....#.......#.............#......#......#.....#.......#........#.#........#........
  ...#........#......#.......#.............#....#.#....#......#.......#.........#..........#.......
  ....###.....#.......#.......######........####...####........########.........#...........######.
`);

/** The lowest and highest level of terrain, from ocean (0) to mountain (5), at a distance from the title. */
function levelsAt(distance) {
  if (distance < 1.5) return [3, 4];
  if (distance < 3) return [2, 3];
  if (distance < 5) return [0, 1];
  return distance < 6.1 ? [0, 0] : [0, 5];
}

/** A terrain map whose constraints ask for islands in the shape of the title, and leave the rest to the solver. */
export function hero() {
  const [width, height] = [116, 38];
  const marks = marksOf(TITLE).map(({ x, y }) => ({ x: x + 10, y: y + 9 }));
  const levelsOf = (x, y) => levelsAt(Math.min(...marks.map((mark) => Math.hypot(mark.x - x, mark.y - y))));
  const tiles = Object.entries(examples.terrain.tileSet.tiles);
  const constraints = [
    pin("mountain", { x: 56, y: 0 }),
    pin("mountain", { x: 84, y: 0 }),
    pin("mountain", { x: 114, y: 1 }),
    pin("mountain", { x: 1, y: 37 }),
    pin("forest", { x: 114, y: 37 }),
  ];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [low, high] = levelsOf(x, y);
      // A north socket starts with the level of the tile's north-west corner.
      const fitting = tiles.filter(([, { sockets }]) => low <= +sockets.north[0] && +sockets.north[0] <= high);
      constraints.push(
        pin(
          fitting.map(([name]) => name),
          { x, y },
        ),
      );
    }
  }
  return toImage(generate("terrain", { width, height, constraints }));
}
