// Rule sets that are hard in the way that those of real games are. Their tiles are the 2×2 windows of a level, all of
// one weight, so a search opens large structures far more often than the level does, and must close them all.
import { border, tiledModel } from "tilewave";
import { seededRandom } from "../../bench/reference/solver.js";

const BACKGROUND = "sea";

/** A shape is rows of labels, in which undefined leaves a cell as it is. */
const shapeOf = (width, height, labelAt) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => labelAt(x, y)));

/** No two of its cells are alike, so any one of them forces all the others. */
const building = (kind, width, height) => shapeOf(width, height, (x, y) => `building ${kind} ${x} ${y}`);

/** Each wall repeats with a `period`, so a yard closes only at some sizes. */
function yard(kind, across, down, { period = 3, thick = 1 }) {
  const [width, height] = [across, down].map((repeats) => period * repeats + 2 * thick);
  const isWall = (at, length) => at < thick || at >= length - thick;
  const part = (at, length) => (at < thick ? `first ${at}` : isWall(at, length) ? `last ${length - at}` : at % period);
  return shapeOf(width, height, (x, y) =>
    isWall(x, width) || isWall(y, height) ? `wall ${kind} ${part(x, width)} ${part(y, height)}` : `floor ${kind}`,
  );
}

/**
 * Overlapping discs of land, which rise in `terraces`. With more `looks` for each cell of a terrace, fewer pieces go
 * together. Along a terrace, a `texture` repeats every so many cells.
 */
function island(kind, side, { terraces = 1, looks = 1, texture = 1 }, { below }) {
  const discs = Array.from({ length: 3 }, () => {
    const radius = (side >> 2) + below(side >> 2);
    return { radius, x: radius + below(side - 2 * radius), y: radius + below(side - 2 * radius) };
  });
  return shapeOf(side, side, (x, y) => {
    const inland = discs.map((disc) => disc.radius - Math.sqrt((x - disc.x) ** 2 + (y - disc.y) ** 2));
    const height = Math.ceil(Math.max(...inland));
    if (height <= 0) return undefined;
    return height > terraces ? `land ${kind}` : `terrace ${kind} ${height} ${(x + y) % texture} ${below(looks)}`;
  });
}

/** Lays a shape at a random place where it covers one label only, and that is among `grounds`. It may find none. */
function scatter(level, shape, grounds, { below }) {
  const cells = shape.flatMap((row, y) => row.flatMap((label, x) => (label ? [{ x, y, label }] : [])));
  for (let tries = 0; tries < 200; tries++) {
    // Two cells of background stay along each edge, so the level meets its own border.
    const left = 2 + below(level.length - shape[0].length - 3);
    const top = 2 + below(level.length - shape.length - 3);
    const under = ({ x, y }) => level[top + y][left + x];
    const ground = under(cells[0]);
    if (!grounds.test(ground) || cells.some((cell) => under(cell) !== ground)) continue;
    for (const { x, y, label } of cells) level[top + y][left + x] = label;
    return;
  }
}

/** Islands and yards come in `kinds` that share no label, and buildings in `designs`. */
function drawLevel({ seed, side, kinds = 1, islands = 0, yards = 0, designs = 0, buildings = 0, ...style }) {
  const random = seededRandom(seed);
  const roll = { below: (limit) => Math.floor(random() * limit) };
  const { below } = roll;
  const level = shapeOf(side, side, () => BACKGROUND);
  for (let i = 0; i < islands; i++)
    scatter(level, island(i % kinds, (side >> 2) + below(side >> 2), style, roll), /^sea/, roll);
  for (let i = 0; i < yards; i++)
    scatter(level, yard(i % kinds, 2 + below(3), 2 + below(3), style), /^(sea|land)/, roll);
  const catalogue = Array.from({ length: designs }, (_, kind) => building(kind, 2 + below(4), 2 + below(4)));
  for (let i = 0; i < buildings; i++) scatter(level, catalogue[below(designs)], /^(sea|land|floor)/, roll);
  return level;
}

/** Gives the `model`, the `constraints` that keep background along the edges, and the `level` as a map of its tiles. */
export function hardSet(recipe) {
  const labels = drawLevel(recipe);
  const numbered = (numbers, key) => numbers.get(key) ?? numbers.set(key, numbers.size).get(key);
  const [windows, sockets] = [new Map(), new Map()];
  const socket = (...pair) => numbered(sockets, pair.join());
  const tiles = {};
  const side = labels.length - 1;
  const cells = shapeOf(side, side, (x, y) => {
    const [a, b, c, d] = [labels[y][x], labels[y][x + 1], labels[y + 1][x], labels[y + 1][x + 1]];
    const tile = numbered(windows, [a, b, c, d].join());
    tiles[`t${tile}`] = {
      sockets: { north: socket(a, b), east: socket(b, d), south: socket(c, d), west: socket(a, c) },
    };
    return tile;
  }).flat();
  // The first window lies in a corner, and so is all background.
  return { model: tiledModel({ tiles }), constraints: [border("t0")], level: { width: side, height: side, cells } };
}
