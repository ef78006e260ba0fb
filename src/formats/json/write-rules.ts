import { tooLarge } from "../../arguments.js";
import type { TileOptions } from "../../index.js";
import type { Examples, Model, PatternGrid, RgbaImage, Tile } from "../../model/model.js";
import { imageOf, pixelsOf } from "../../model/pixels.js";
import { allowedBeside } from "../../model/rules.js";
import { tagsOf } from "../../model/tags.js";
import { tileLabel } from "../labels.js";
import type { Output } from "../source.js";
import { tileSetOf } from "./found-sockets.js";
import { isReadInOrder } from "./tile-order.js";
import { DataWriter } from "./write-looks.js";
import { versionFor } from "./version.js";

export interface RulesOptions {
  /** The path that the file will have. The sheet of the tiles' pictures is named after it. */
  readonly name?: string;
}

const MAX_PAIRS = 2 ** 23;

/** JSON on one line, spaced as people type it. */
const line = (value: unknown): string =>
  JSON.stringify(value, null, 1)
    .replace(/(?<=\[)\n *|\n *(?=\])/g, "")
    .replace(/\n */g, " ");

const block = (open: string, items: readonly string[], close: string): string =>
  `${open}\n${("  " + items.join(",\n")).replaceAll("\n", "\n  ")}\n${close}`;

const member = (key: string, value: string): string => `${JSON.stringify(key)}: ${value}`;

const members = (values: object): string[] =>
  Object.entries(values).flatMap(([key, value]) => (value === undefined ? [] : member(key, line(value))));

/** Lays the pictures out in a square. Returns the sheet, and where each tile's picture lies on it. */
function packSheet(tiles: readonly TileOptions[], file: string): { sheet?: RgbaImage; places: Map<object, object> } {
  const drawn = tiles.filter((tile) => tile.image);
  const places = new Map<object, object>();
  if (drawn.length === 0) return { places };
  const largest = (axis: "width" | "height"): number =>
    drawn.reduce((most, { image }) => Math.max(most, image![axis]), 0);
  const [cellWidth, cellHeight] = [largest("width"), largest("height")];
  const columns = Math.ceil(Math.sqrt(drawn.length));
  const [sheetWidth, sheetHeight] = [columns * cellWidth, Math.ceil(drawn.length / columns) * cellHeight];
  const pixels = new Int32Array(sheetWidth * sheetHeight);
  drawn.forEach((tile, index) => {
    const { width, height } = tile.image!;
    const [x, y] = [(index % columns) * cellWidth, Math.floor(index / columns) * cellHeight];
    const source = pixelsOf(tile.image!);
    for (let row = 0; row < height; row++)
      pixels.set(source.subarray(row * width, (row + 1) * width), x + (y + row) * sheetWidth);
    places.set(tile, { file, x, y, width, height });
  });
  return { sheet: imageOf(sheetWidth, sheetHeight, pixels), places };
}

/** A key for each tile. Turned forms are tiles of their own, so that each rule says exactly what it allows. */
function keysOf(tiles: readonly Tile[]): string[] {
  const taken = new Set<string>();
  return tiles.map((tile) => {
    let key = tileLabel(tile);
    while (taken.has(key)) key += "'";
    taken.add(key);
    return key;
  });
}

/** Lists for one of each two opposite sides. The others follow from them, so each rule is edited in one place. */
function neighborsOf({ topology, tiles, rules }: Model, keys: readonly string[]): (tile: number) => string {
  const isListed = (side: number): boolean => {
    const step = topology.steps[0][side];
    return step ? (step[2] || step[1] || step[0]) > 0 : side <= topology.opposite[side];
  };
  const sides = [...topology.sides.keys()].filter(isListed);
  // A key that is also a tag would stand for all the tiles with that tag.
  const tags = new Set(tagsOf(tiles));
  const references = keys.map((name) => line(tags.has(name) ? { name } : name));
  let pairCount = 0;
  function list(tile: number, side: number): string {
    const neighbours = allowedBeside(rules[side], tile);
    if ((pairCount += neighbours.length) > MAX_PAIRS)
      tooLarge(`the model has more rules than the limit of ${MAX_PAIRS} for a file`);
    return member(topology.sides[side], `[${Array.from(neighbours, (other) => references[other]).join(", ")}]`);
  }
  return (tile) =>
    member(
      "neighbors",
      block(
        "{",
        sides.map((side) => list(tile, side)),
        "}",
      ),
    );
}

function patternsOf({ window, patterns, weights, ground }: Model, keys: readonly string[]): string {
  const list = <Item>(length: number, item: () => Item): Item[] => Array.from({ length }, item);
  let at = 0;
  const lines = Array.from(weights, (weight, pattern) => {
    const cells = list(window.depth, () => list(window.height, () => list(window.width, () => keys[patterns[at++]])));
    const level =
      ground &&
      ["neither", "above", "bottom", "both"][(ground.above[pattern] ? 1 : 0) + (ground.bottom[pattern] ? 2 : 0)];
    return line({ weight, ground: level, seam: ground?.seam?.[pattern] ? true : undefined, cells });
  });
  return member("patterns", block("[", lines, "]"));
}

function gridOf({ width, height, depth, periodic, sample, cells }: PatternGrid): string {
  const rows = Array.from(
    { length: height * depth },
    (_, y) => `[${cells.subarray(y * width, (y + 1) * width).join()}]`,
  );
  return block(
    "{",
    [...members({ width, height, depth, periodic, sample }), member("cells", block("[", rows, "]"))],
    "}",
  );
}

function examplesOf({ novelty, upright, lessons, grids }: Examples, tiles: readonly string[] | undefined): string {
  const parts = [
    ...members({ novelty, upright, ...(lessons ? lessons.options : tiles && { lessons: false }), tiles }),
    member("grids", block("[", grids.map(gridOf), "]")),
  ];
  return member("examples", block("{", parts, "}"));
}

/** A model's rules and weights as a tile set, to be edited and loaded again. Pictures go on one sheet beside it. */
export function writeRules(model: Model, { name }: RulesOptions = {}): Output {
  const { tiles, topology, examples } = model;
  const overlapping = model.kind === "overlapping";
  const sheetName = `${(name ?? "rules")
    .split(/[\\/]/)
    .at(-1)!
    .replace(/\.json$/i, "")}.sheet.png`;
  const tileSet = tileSetOf(model);
  const { sheet, places } = packSheet(tileSet ? Object.values(tileSet.tiles) : tiles, sheetName);
  const keys = keysOf(tiles);
  const neighbors = neighborsOf(model, keys);
  const data = new DataWriter(name);
  function withSockets([name, given]: [string, TileOptions]): string {
    const tile = tiles.find((each) => each.name === name)!;
    const entry = { ...given, tags: tile.tags, image: places.get(given), data: data.stored(tile) };
    return member(name, block("{", members(entry), "}"));
  }
  function withNeighbors(tile: Tile, index: number): string {
    const { name, rotation, flipped, part, tags, objects, color } = tile;
    const as = keys[index] === name ? undefined : { name, rotation, flipped, part };
    const look = { as, tags, objects, color, image: places.get(tile), data: data.stored(tile) };
    if (overlapping) return member(keys[index], line(look));
    return member(
      keys[index],
      block("{", [...members({ weight: model.weights[index], ...look }), neighbors(index)], "}"),
    );
  }
  const entries = tileSet ? Object.entries(tileSet.tiles).map(withSockets) : tiles.map(withNeighbors);
  const sides = Object.fromEntries(
    topology.sides.map((side, index) => [side, topology.sides[topology.opposite[index]]]),
  );
  const parts = [
    ...members({
      type: overlapping ? "patterns" : "tiled",
      topology: topology.name === "graph" ? { sides } : topology.name,
    }),
    member("tiles", block("{", entries, "}")),
    ...members({ exclude: tileSet?.exclude }),
    ...members({ tileOrder: overlapping || examples || isReadInOrder(keys) ? undefined : keys }),
    ...(overlapping ? [patternsOf(model, keys)] : []),
    ...(examples ? [examplesOf(examples, overlapping ? undefined : keys)] : []),
  ];
  const text = block(
    "{",
    [
      ...members({ tilewave: versionFor(model) }),
      member("model", block("{", parts, "}")),
      ...members({ tiledLayouts: data.tiledLayouts }),
    ],
    "}\n",
  );
  return { chunks: [text], sideFiles: sheet ? [{ name: sheetName, image: sheet }] : [] };
}
