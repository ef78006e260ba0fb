// What crosses the boundary of the WebAssembly module.

/** The exports of assembly/constraints. Each is described where it is defined. */
interface BoardExports {
  createBoard(places: number, lineLength: number, given: number, cutsHoles: boolean): void;
  layLine(line: number, cell: number, offset: number): void;
  tellHost(traits: number, count: number): void;
  stateOf(place: number, trait: number): number;
  settle(place: number, trait: number, holds: boolean): number;
  tileAt(place: number): number;
  addCounter(
    trait: number,
    bringers: number,
    min: number,
    max: number,
    first: number,
    width: number,
    height: number,
    depth: number,
    line: number,
    layer: number,
  ): number;
  addNetwork(
    traits: number,
    count: number,
    rules: number,
    first: number,
    links: number,
    width: number,
    height: number,
  ): void;
  useLattice(first: number, links: number, joins: number, tileCount: number): void;
  addSpacing(trait: number, otherTrait: number, radius: number, hasModules: boolean): void;
  addRunLimit(trait: number, length: number, lines: number, lineCount: number, modules: number): void;
  addMirror(opposites: number, images: number, tileCount: number, sided: number): void;
  addPoint(place: number): void;
}

interface Global {
  readonly value: number;
}

/** The exports of assembly/index.ts. Each is described where it is defined. */
export interface Exports extends BoardExports {
  readonly memory: WebAssembly.Memory;
  allocate(bytes: number): number;

  beginRules(patterns: number, sides: number, classes: number, allowed: number): void;
  loadWeights(weights: number): void;
  loadSide(side: number, opposite: number, classes: number, classOf: number, starts: number, allowed: number): void;
  loadExamples(places: number, corner: number, levels: number, phases: number, ...arrays: number[]): void;
  loadDisc(
    spots: number,
    count: number,
    stamped: number,
    copyCost: number,
    twoRows: number,
    layer: number,
    sky: number,
  ): void;
  endRules(ranking: number): void;
  readonly STEPS: Global;
  readonly spareSet: Global;

  createWave(width: number, rows: number, depth: number): void;
  linkGrid(wraps: number, square: boolean, northward: boolean): void;
  linkGraph(starts: number, edges: number): void;
  readonly firstCell: Global;
  readonly pitch: Global;

  beginRows(from: number, to: number): void;
  openRows(from: number, to: number): void;
  reopenRows(): void;
  readonly startsPrimed: Global;
  restrict(cell: number, length: number, allowed: number): void;
  pinRows(from: number, to: number, source: number): void;
  loadPlane(ofWishes: boolean, from: number, to: number, source: number): void;
  cut(cell: number, length: number): void;
  sweepRows(from: number, to: number): void;
  sweptRows(): number;
  readRows(from: number, to: number, target: number): void;
  scroll(rows: number, rim: number): void;

  seedRandom(low: number, high: number): void;
  beginSearch(exhaustive: boolean, holeLevel: number): void;
  tune(sector: number, eager: boolean, patience: number, cautious: boolean, overlap: boolean): void;
  setCaution(on: boolean): void;
  run(maxDecisions: number, maxWork: number): number;
  forgetChoices(): void;
  workDone(): number;

  countUses(rows: number): number;
  sampleDues(rows: number): void;
  unevenness(): number;
  exchangeUses(direction: number): void;
  releaseBox(first: number, width: number, height: number, depth: number): void;
  beginRefill(): void;
  listMisses(first: number, width: number, height: number, depth: number, target: number, most: number): number;
  wishesGained(): number;
  suggest(cell: number, allowed: number): number;
  noteRefilled(): void;
  readonly released: Global;
  readonly releasedEnd: Global;
  restore(): void;
  endRefill(): void;

  dropConstraints(): void;
  useGroups(groups: number, firstRow: number): void;
  useWindows(tiles: number, size: number): void;
  createTrait(flags: number): number;
  createLeaning(trait: number, factor: number, number: number, insists: boolean): number;
  leanOn(leaning: number, first: number, width: number, height: number, depth: number): void;
  setEdges(firstRow: number, lastRow: number, sides: boolean): void;
  setTop(row: number): void;
  weighSamples(sampleOfPlace: number, count: number, firstFactor: number): void;
  setColumnLevel(column: number, level: number): void;
  setLevel(line: number, level: number): void;

  readonly decisions: Global;
  readonly contradictions: Global;
  readonly repairs: Global;
  readonly tallyUpdates: Global;
  readonly trouble: Global;
}

/** The imports of the kernel. */
export type Host = {
  review(places: number, count: number): number;
  factorAt(leaning: number, cell: number): number;
};
