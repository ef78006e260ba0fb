// The examples that a model imitates, as src/kernel/atlas.ts lays them out. A place is an index into one array in which
// they lie with margins, so that a step in some direction is the same number everywhere.

/**
 * A spot of the disc: i32 step in the array | f32 cost of a misfit | i8 dx in even rows, dx in odd rows, dy, dz |
 * i32 lane in the template.
 */
export const SPOT_BYTES: usize = 16;

/** Margins included. 0 if the model has no examples. */
export let examplePlaces = 0;
/** A level is a height times `phaseCount`, plus a place within a room. A model without heights or rooms has one. */
export let levelCount = 0;
export let phaseCount = 1;
/** The disc, from its centre outward. A stamp covers its first spots, and the others are only compared. */
export let spots: usize = 0;
export let spotCount = 0;
export let stampedCount = 0;
/** What a whole stamp fills. The spots of a column reach as far up as down, so half of them miss the map. */
export let stampCells = 0;
/** What a stamp costs for each earlier one that was taken at the same offset. */
export let copyCost: f32 = 0;

/** Where stamps are whole columns, the pattern above the highest level. Otherwise -1. */
export let sky = -1;

/** For each place: u16 pattern or NO_PATTERN, and u16 level. Beyond an example, the level is what a stamp that is used again pays there. */
let patterns: usize = 0;
let levels: usize = 0;
/** Lists of u32 places: one for each pattern, and then one for each level. `starts` has a u32 for each, and one more. */
let starts: usize = 0;
let lists: usize = 0;
/** For each pattern, along x and then y: u16 the longest line that is wanted, or 0. */
let runLimits: usize = 0;
/** The steps for two rows, since hexagons alternate, and for one layer. */
let twoRows = 0;
let layer = 0;
export let rowStep = 0;
/** The place of the first example's first cell. */
export let corner = 0;

export function forgetExamples(): void {
  examplePlaces = 0;
}

export function loadExamples(
  places: i32,
  first: i32,
  levelTotal: i32,
  phaseTotal: i32,
  patternArray: usize,
  levelArray: usize,
  startArray: usize,
  listArray: usize,
  runArray: usize,
): void {
  examplePlaces = places;
  corner = first;
  levelCount = levelTotal;
  phaseCount = phaseTotal;
  patterns = patternArray;
  levels = levelArray;
  starts = startArray;
  lists = listArray;
  runLimits = runArray;
}

export function loadDisc(
  spotArray: usize,
  count: i32,
  stamped: i32,
  cost: f32,
  twoRowStep: i32,
  layerStep: i32,
  above: i32,
): void {
  spots = spotArray;
  spotCount = count;
  stampedCount = stamped;
  stampCells = above < 0 ? stamped : (stamped + 1) >> 1;
  copyCost = cost;
  twoRows = twoRowStep;
  rowStep = twoRowStep >> 1;
  layer = layerStep;
  sky = above;
}


@inline
export function stepOf(x: i32, y: i32, z: i32): i32 {
  return x + ((y * twoRows + 1) >> 1) + z * layer;
}

/** Of eight places in a row. */
@inline
export function patternsFrom(place: i32): v128 {
  return load<v128>(patterns + (place << 1));
}


@inline
export function patternAt(place: i32): i32 {
  return load<u16>(patterns + (place << 1));
}


@inline
export function levelAt(place: i32): i32 {
  return load<u16>(levels + (place << 1));
}


@inline
export function longestRun(pattern: i32, axis: i32): i32 {
  return load<u16>(runLimits + ((2 * pattern + axis) << 1));
}


@inline
export function lengthOf(list: i32): i32 {
  return load<i32>(starts + (list << 2), 4) - load<i32>(starts + (list << 2));
}


@inline
export function placeIn(list: i32, position: i32): i32 {
  return load<i32>(lists + ((load<i32>(starts + (list << 2)) + position) << 2));
}
