// Wave Function Collapse as it is classically written, in plain JavaScript: decide the cell of least entropy, keep
// full arc consistency with support counts, and start again after a contradiction.
//
// It is the yardstick of the benchmarks and the oracle of the tests. It imports nothing, so it runs in a browser too.
// It reads a tilewave model, and of the options of `solve` the size, `periodic`, `graph` and a numeric `seed`.

/** Numbers from 0 up to 1. */
export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** For each side and pattern, the patterns that may lie there. */
export const neighbourLists = ({ rules }) =>
  rules.map(({ classOf, starts, allowed }) => Array.from(classOf, (k) => allowed.subarray(starts[k], starts[k + 1])));

/** The sizes along x, y and z of the map and of its wave, which has a cell wherever a whole window fits. */
function shapeOf({ window, topology }, { graph, width = graph.nodes, height = 1, depth = 1, periodic = false }) {
  const map = [width, height, depth];
  const wraps = ["x", "y", "z"].map((axis) => Boolean(periodic === true || periodic[axis]));
  wraps[2] &&= topology.name === "cube";
  const span = [window.width, window.height, window.depth];
  const wave = map.map((length, axis) => (wraps[axis] ? length : Math.max(1, length - span[axis] + 1)));
  return { map, wave, span, wraps };
}

const volumeOf = ([width, height, depth]) => width * height * depth;
const indexOf = ([x, y, z], [width, height]) => x + width * (y + height * z);
const placeOf = (index, [width, height]) => [
  index % width,
  Math.floor(index / width) % height,
  Math.floor(index / (width * height)),
];

/** For each cell, its neighbours as `[cell, side]`. */
function neighboursIn({ wave, wraps }, { sides, opposite, steps }, graph) {
  const neighbours = Array.from({ length: volumeOf(wave) }, () => []);
  for (const [a, b, name] of graph?.edges ?? []) {
    neighbours[a].push([b, sides.indexOf(name)]);
    neighbours[b].push([a, opposite[sides.indexOf(name)]]);
  }
  neighbours.forEach((list, cell) => {
    const place = placeOf(cell, wave);
    steps[place[1] % 2].forEach((step, side) => {
      const to = place.map((at, axis) => (wraps[axis] ? (at + step[axis] + wave[axis]) % wave[axis] : at + step[axis]));
      if (to.every((at, axis) => at >= 0 && at < wave[axis])) list.push([indexOf(to, wave), side]);
    });
  });
  return neighbours;
}

export class ReferenceSolver {
  constructor(model, options) {
    this.model = model;
    this.shape = shapeOf(model, options);
    this.random = seededRandom(options.seed ?? 0);
    this.cellCount = volumeOf(this.shape.wave);
    this.patternCount = model.weights.length;
    this.allowed = neighbourLists(model);
    this.weightLogs = model.weights.map((weight) => (weight > 0 ? weight * Math.log(weight) : 0));

    // The links from cell c are those from firstLink[c] up to firstLink[c + 1].
    const neighbours = neighboursIn(this.shape, model.topology, options.graph);
    const links = neighbours.flat();
    this.linkTarget = Int32Array.from(links, ([cell]) => cell);
    this.linkSide = Int32Array.from(links, ([, side]) => side);
    this.firstLink = new Int32Array(this.cellCount + 1);
    neighbours.forEach((list, cell) => (this.firstLink[cell + 1] = this.firstLink[cell] + list.length));

    /** For each cell and pattern, 1 while the pattern is possible there. */
    this.wave = new Uint8Array(this.cellCount * this.patternCount);
    /** For each link and pattern at its far end, how many patterns at its near end allow that one. */
    this.supports = new Uint16Array(links.length * this.patternCount);
    /** Removals that have yet to be spread, as indexes into `wave`. */
    this.stack = new Int32Array(this.wave.length);
    this.remaining = new Int32Array(this.cellCount);
    this.weightSums = new Float64Array(this.cellCount);
    this.weightLogSums = new Float64Array(this.cellCount);
    this.entropies = new Float64Array(this.cellCount);
    /** Breaks ties between cells. */
    this.noise = new Float64Array(this.cellCount);
    this.restart();
  }

  /** Makes every pattern possible again, except where it lacks a neighbour or breaks the ground. */
  restart() {
    const { model, patternCount } = this;
    const sum = (values) => values.reduce((total, value) => total + value);
    this.stackSize = 0;
    this.contradiction = false;
    this.wave.fill(1);
    this.remaining.fill(patternCount);
    this.weightSums.fill(sum(model.weights));
    this.weightLogSums.fill(sum(this.weightLogs));
    for (let cell = 0; cell < this.cellCount; cell++) {
      this.noise[cell] = this.random() * 1e-6;
      this.updateEntropy(cell);
    }
    const counts = model.topology.opposite.map((back) => Uint16Array.from(this.allowed[back], (list) => list.length));
    const unsupported = counts.map((row) => [...row.keys()].filter((pattern) => row[pattern] === 0));
    this.linkSide.forEach((side, link) => {
      this.supports.set(counts[side], link * patternCount);
      for (const pattern of unsupported[side]) this.remove(this.linkTarget[link], pattern);
    });
    if (model.ground) this.layGround();
    this.propagate();
  }

  layGround() {
    const { ground, topology } = this.model;
    const { map, wave, span } = this.shape;
    for (let cell = 0; cell < this.cellCount; cell++) {
      const [, y, z] = placeOf(cell, wave);
      const rise = topology.name === "cube" ? z : map[1] - span[1] - y;
      const wraps = rise < 0 || z + span[2] > map[2];
      const flags = rise === 0 ? ground.bottom : wraps ? ground.seam : ground.above;
      flags?.forEach((fits, pattern) => fits || this.remove(cell, pattern));
    }
  }

  updateEntropy(cell) {
    const sum = this.weightSums[cell];
    const entropy = sum > 0 ? Math.log(sum) - this.weightLogSums[cell] / sum : 0;
    this.entropies[cell] = this.remaining[cell] > 1 ? entropy + this.noise[cell] : Infinity;
  }

  remove(cell, pattern) {
    const index = cell * this.patternCount + pattern;
    if (this.wave[index] === 0) return;
    this.wave[index] = 0;
    this.stack[this.stackSize++] = index;
    this.weightSums[cell] -= this.model.weights[pattern];
    this.weightLogSums[cell] -= this.weightLogs[pattern];
    if (--this.remaining[cell] === 0) this.contradiction = true;
    this.updateEntropy(cell);
  }

  /** Spreads removals until every pattern has support on every side, or a cell is empty. */
  propagate() {
    const { patternCount, supports, firstLink, linkSide, linkTarget } = this;
    while (this.stackSize > 0 && !this.contradiction) {
      const index = this.stack[--this.stackSize];
      const cell = Math.floor(index / patternCount);
      const pattern = index - cell * patternCount;
      for (let link = firstLink[cell]; link < firstLink[cell + 1]; link++) {
        const neighbours = this.allowed[linkSide[link]][pattern];
        const row = link * patternCount;
        for (let i = 0; i < neighbours.length; i++) {
          if (--supports[row + neighbours[i]] === 0) this.remove(linkTarget[link], neighbours[i]);
        }
      }
    }
  }

  patternsAt(cell) {
    const patterns = [];
    for (let pattern = 0; pattern < this.patternCount; pattern++) {
      if (this.wave[cell * this.patternCount + pattern]) patterns.push(pattern);
    }
    return patterns;
  }

  /** Decides one cell. Gives "running", "solved", or "contradiction", after which only `restart` helps. */
  step() {
    if (this.contradiction) return "contradiction";
    const { entropies } = this;
    let cell = -1;
    for (let candidate = 0, least = Infinity; candidate < entropies.length; candidate++) {
      if (entropies[candidate] < least) least = entropies[(cell = candidate)];
    }
    if (cell < 0) return "solved";

    const patterns = this.patternsAt(cell);
    let draw = this.random() * this.weightSums[cell];
    const chosen = patterns.find((pattern) => (draw -= this.model.weights[pattern]) < 0) ?? patterns.at(-1);
    for (const pattern of patterns) if (pattern !== chosen) this.remove(cell, pattern);
    this.propagate();
    return this.contradiction ? "contradiction" : "running";
  }

  /** Steps to the end of this attempt. True if it is solved. */
  finish() {
    while (this.step() === "running");
    return !this.contradiction;
  }

  /** The wave's cell that decides a cell of the map, and a function from its patterns to the tile that they put there. */
  sourceOf(mapCell) {
    const { map, wave, span } = this.shape;
    const place = placeOf(mapCell, map);
    const corner = place.map((at, axis) => Math.min(at, wave[axis] - 1));
    const inWindow = place.map((at, axis) => at - corner[axis]);
    const tileOf = (pattern) => this.model.patterns[pattern * volumeOf(span) + indexOf(inWindow, span)];
    return { cell: indexOf(corner, wave), tileOf };
  }

  /** The tiles that a cell of the map may still hold, as indexes into the model's tiles. */
  tilesAt(mapCell) {
    const { cell, tileOf } = this.sourceOf(mapCell);
    return [...new Set(this.patternsAt(cell).map(tileOf))].sort((a, b) => a - b);
  }

  /** Keeps only the tiles that pass a test in a cell of the map. Call `propagate` afterwards. */
  restrict(mapCell, keeps) {
    const { cell, tileOf } = this.sourceOf(mapCell);
    for (const pattern of this.patternsAt(cell)) if (!keeps(tileOf(pattern))) this.remove(cell, pattern);
  }

  /** The solved map, which `toImage` and `verify` accept. */
  map() {
    const { model, patternCount, shape } = this;
    const cells = new Uint16Array(volumeOf(shape.map));
    for (let index = 0; index < cells.length; index++) {
      const { cell, tileOf } = this.sourceOf(index);
      cells[index] = tileOf(this.wave.indexOf(1, cell * patternCount) - cell * patternCount);
    }
    const [width, height, depth] = shape.map;
    return { width, height, depth, cells, tiles: model.tiles, topology: model.topology.name };
  }
}

/** Gives `{ status: "solved", map }`, or the status "gave-up" after so many attempts. */
export function solveReference(model, options, attempts = 100) {
  const solver = new ReferenceSolver(model, options);
  for (let attempt = 0; attempt < attempts; attempt++) {
    if (solver.finish()) return { status: "solved", map: solver.map() };
    solver.restart();
  }
  return { status: "gave-up" };
}
