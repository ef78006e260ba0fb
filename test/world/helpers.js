import { tiledModel, tileMap } from "tilewave";

const SIDES = {
  square: ["east", "south"],
  eight: ["east", "south", "southeast", "southwest"],
  hex: ["east", "southeast", "southwest"],
  cube: ["east", "south", "up"],
};

/** Heights "0" to `count - 1`, which differ by at most one between neighbours. */
export function slopes(count, topology = "square") {
  const heights = Array.from({ length: count }, (_, height) => height);
  const rules = heights.flatMap((a) =>
    heights.filter((b) => Math.abs(a - b) <= 1).flatMap((b) => SIDES[topology].map((side) => [`${a}`, `${b}`, side])),
  );
  return tiledModel({ topology, tiles: Object.fromEntries(heights.map((height) => [height, {}])), rules });
}

/** Checks a map of `slopes` without the library's help. */
export function steepestStep(map) {
  const { width, height, depth, topology } = map;
  let steepest = 0;
  for (let z = 0; z < depth; z++) {
    for (let y = 0; y < height; y++) {
      const below = { square: [0], cube: [0], eight: [-1, 0, 1], hex: y % 2 ? [0, 1] : [-1, 0] }[topology];
      for (let x = 0; x < width; x++) {
        for (const [i, j, k] of [[x + 1, y, z], [x, y, z + 1], ...below.map((dx) => [x + dx, y + 1, z])]) {
          if (i < 0 || i >= width || j >= height || k >= depth) continue;
          steepest = Math.max(steepest, Math.abs(map.get(x, y, z).name - map.get(i, j, k).name));
        }
      }
    }
  }
  return steepest;
}

/** Tiles "0" to `period - 1`, which follow one another to the east and to the south. */
export function cycle(period) {
  const steps = Array.from({ length: period }, (_, step) => step);
  return tiledModel({
    tiles: Object.fromEntries(steps.map((step) => [step, {}])),
    rules: steps.flatMap((step) => SIDES.square.map((side) => [`${step}`, `${(step + 1) % period}`, side])),
  });
}

const half = (joint) => ({ sockets: { north: "edge", east: "edge", south: "edge", west: "edge", [joint]: "joint" } });

/** Two loose halves may be joined only by moving a long chain of others. */
export const dominoes = tiledModel({ tiles: { a: half("east"), b: half("west"), c: half("south"), d: half("north") } });

/** A jigsaw with random edges, and the periodic map that it was cut from. Any other way to close a rim is hard to find. */
export function jigsaw(side, colours) {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) % colours;
  const edges = Array.from({ length: side * side }, () => ({ north: random(), west: random() }));
  const at = (x, y) => edges[(x % side) + side * (y % side)];
  const tiles = edges.map((own, index) => {
    const [x, y] = [index % side, Math.floor(index / side)];
    return [`t${index}`, { sockets: { ...own, east: at(x + 1, y).west, south: at(x, y + 1).north } }];
  });
  const model = tiledModel({ tiles: Object.fromEntries(tiles) });
  const cells = Uint16Array.from(edges.keys());
  return {
    model,
    background: tileMap({ width: side, height: side, depth: 1, cells, tiles: model.tiles, topology: "square" }),
  };
}

export const square = (x, y, side) => ({ x, y, width: side, height: side });

/** Much quicker than a deep comparison. */
export const sameCells = (a, b) => Buffer.from(a.cells.buffer).equals(Buffer.from(b.cells.buffer));
