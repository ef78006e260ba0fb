/** Partly drawn maps, to be completed by a model. */
import { BLANK } from "../constraints/names.js";
import {
  inpaint,
  only,
  pin,
  type Constraint,
  type MapData,
  type Model,
  type RgbaImage,
  type Tile,
  type TileMap,
} from "../index.js";
import { createCells, tileMap } from "../model/map.js";
import { formKeyOf, keyOf } from "../model/modules.js";
import { imageOf } from "../model/pixels.js";
import { tileStamps } from "../model/render/stamps.js";
import { remember } from "../remember.js";
import { Cutter } from "./sheet/cutter.js";
import type { DraftOptions } from "./format.js";
import { openInput, readOnlyMap } from "./input.js";
import { tileLabel } from "./labels.js";
import { checkDraftArguments, type Draft } from "./layered/draft.js";
import { fail, type Files } from "./source.js";

export interface MapDraft extends Draft {
  /** For `solve`: they keep what is drawn. */
  readonly constraints: readonly Constraint[];
}

/** In a text file, where a cell cannot be empty. */
export const OPEN_MARKS = ["?", " "];

/** Puts the model's tiles in the place of the drawn ones. `refuse` is told the first cell that has none. */
function inTermsOf(
  drawn: MapData,
  tileOf: (tile: Tile, index: number) => Tile | undefined,
  refuse: (tile: Tile, x: number, y: number) => never,
): TileMap {
  const found = drawn.tiles.map(tileOf);
  const stray = found.includes(undefined) ? drawn.cells.findIndex((tile) => !found[tile]) : -1;
  if (stray >= 0)
    refuse(drawn.tiles[drawn.cells[stray]], stray % drawn.width, Math.floor(stray / drawn.width) % drawn.height);
  const tiles = [...new Set(found.map((tile) => tile ?? BLANK))];
  const indexes = new Map(tiles.map((tile, index) => [tile, index]));
  const renumbered = found.map((tile) => indexes.get(tile ?? BLANK)!);
  const cells = createCells(tiles.length, drawn.cells.length).map((_, cell) => renumbered[drawn.cells[cell]]);
  return tileMap({ ...drawn, cells, tiles });
}

/** The names of tiles that look alike, if a constraint on those names would allow no other look. */
function alikeNames(alike: readonly Tile[], { tiles }: Model): string[] | undefined {
  const names = new Set(alike.map(({ name }) => name));
  const allowsNoOther = tiles.filter(({ name }) => names.has(name)).length === alike.length;
  // The wrong cell of a module would not fit the others, so those are left for the rules to find.
  return alike.length > 1 && (allowsNoOther || alike.some(({ part }) => part)) ? [...names] : undefined;
}

/**
 * Cells of modules often look alike where the modules do not. This keeps for each cell the tiles whose whole module
 * agrees with the picture, and adds those lists to `byLook` as new looks.
 */
function narrowedByModules(drawn: MapData, byLook: Tile[][], looks: Map<Tile, number>, open: number): MapData {
  const forms = new Map<string, Tile[]>();
  for (const tile of looks.keys()) if (tile.part) remember(forms, formKeyOf(tile), () => []).push(tile);
  if (forms.size === 0) return drawn;
  const { width, height } = drawn;
  const shows = (tile: Tile, x: number, y: number): boolean =>
    x < 0 || y < 0 || x >= width || y >= height || [open, looks.get(tile)].includes(drawn.cells[x + width * y]);
  const agrees = (tile: Tile, x: number, y: number): boolean =>
    !tile.part ||
    forms
      .get(formKeyOf(tile))!
      .every((other) => shows(other, x + other.part!.x - tile.part!.x, y + other.part!.y - tile.part!.y));
  const tiles = [...drawn.tiles];
  const added = new Map<string, number>();
  const cells = Uint16Array.from(drawn.cells, (look, cell) => {
    const left = byLook[look]?.filter((tile) => agrees(tile, cell % width, Math.floor(cell / width)));
    if (!left?.length || left.length === byLook[look].length) return look;
    return remember(added, JSON.stringify(left.map(keyOf)), () => {
      byLook[tiles.length] = left;
      return tiles.push(tiles[look]) - 1;
    });
  });
  return { ...drawn, cells, tiles };
}

function fromPicture(name: string, image: RgbaImage, model: Model): { map: TileMap; pins: Constraint[] } {
  if (model.topology.name !== "square" && model.topology.name !== "eight") {
    fail(name, `only maps of square cells can be filled from a picture, and this model's are "${model.topology.name}"`);
  }
  const { width, height, of } = tileStamps(model.tiles, model.topology.name);
  const cutter = new Cutter({ width, height });
  // The cutter numbers pieces by their look: first the empty one, then the model's tiles, then the picture's.
  const numberOf = (pixels: Int32Array): number => cutter.cut(name, imageOf(width, height, pixels)).cells[0];
  const open = numberOf(new Int32Array(width * height));
  const byLook: Tile[][] = [];
  const looks = new Map(model.tiles.map((tile, index) => [tile, numberOf(of(index))]));
  for (const [tile, look] of looks) (byLook[look] ??= []).push(tile);
  byLook[open] = [BLANK];

  // Where a picture cannot tell which of several tiles is meant, the solver chooses among them.
  const drawn = narrowedByModules(cutter.cut(name, image), byLook, looks, open);
  const choices = byLook.map((alike) => alikeNames(alike, model));
  const pins: Constraint[] = [];
  drawn.cells.forEach((look, cell) => {
    const names = choices[look];
    if (!names) return;
    const at = { x: cell % drawn.width, y: Math.floor(cell / drawn.width) };
    // A pin would ask for a module's origin.
    pins.push(byLook[look].some(({ part }) => part) ? only(names, { ...at, width: 1, height: 1 }) : pin(names, at));
  });
  function refuse(tile: Tile, x: number, y: number): never {
    const what = tile.color
      ? `pixel ${x},${y} is ${tile.color}, a colour that the model does not have`
      : `the ${width}×${height} pixels at ${x * width},${y * height} match no tile of the model`;
    return fail(name, `${what}; leave the cells to fill transparent`);
  }
  return { map: inTermsOf(drawn, (_, look) => (choices[look] ? BLANK : byLook[look]?.[0]), refuse), pins };
}

function fromNames(name: string, drawn: MapData, { tiles }: Model): TileMap {
  const byLabel = new Map<string, Tile>([...OPEN_MARKS, ""].map((mark) => [mark, BLANK]));
  // A tile with two forms looks the same turned either way, and files name it by both.
  const hasMoreForms = new Set(tiles.filter((tile) => tile.flipped || tile.rotation === 180).map((tile) => tile.name));
  for (const tile of tiles) {
    if (tile.rotation % 180 === 90 && !hasMoreForms.has(tile.name))
      byLabel.set(tileLabel({ ...tile, rotation: 360 - tile.rotation }), tile);
  }
  for (const tile of tiles) byLabel.set(tileLabel(tile), tile);
  return inTermsOf(
    drawn,
    (tile) => byLabel.get(tileLabel(tile)),
    (tile, x, y) =>
      fail(
        name,
        `cell ${x},${y} holds "${tileLabel(tile)}", which the model does not have; mark the cells to fill with ?`,
      ),
  );
}

/**
 * Reads a partly drawn map as the model's own tiles, with the tile named "" where it is open: the transparent
 * cells of a picture, the empty ones of a Tiled map or CSV file, and `?` in text.
 */
export async function readDraft(
  path: string,
  files: Files,
  model: Model,
  options: DraftOptions = {},
): Promise<MapDraft> {
  checkDraftArguments(model, options, ["layers", "level"]);
  const input = await openInput(path, files);
  const { draft, title } = input.format;
  for (const key of ["layers", "level"] as const)
    if (options[key] !== undefined && !draft?.keys.includes(key))
      fail(path, `the option "${key}" does not apply to ${title}`);
  if (draft) {
    const read = await draft.read(input, files, model, options);
    return { ...read, constraints: [inpaint(read.map), ...(read.constraints ?? [])] };
  }
  const { map, pins } = input.image
    ? fromPicture(path, input.image, model)
    : { map: fromNames(path, await readOnlyMap(input, files, { partial: true }), model), pins: [] };
  return { map, complete: tileMap, constraints: [inpaint(map), ...pins] };
}
