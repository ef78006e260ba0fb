/** A partly drawn level, and the way back from the map that completes it. */
import { badInput, checkKeys } from "../../arguments.js";
import type { Constraint } from "../../index.js";
import { checkMap, createCells, tileMap, type MapData, type TileMap } from "../../model/map.js";
import { MAX_PATTERNS, type Model, type Tile } from "../../model/model.js";
import { checkLimit, fail } from "../source.js";
import type { Stack, StackGrid } from "./stacks.js";

export interface Draft {
  /** What is drawn, as the model's own tiles. The cells to fill hold the tile named "". */
  readonly map: TileMap;
  /** For `solve`: what else the file demands. */
  readonly constraints?: readonly Constraint[];
  /** For `solve`: the tile with which a cell that nothing fits stays as it is. */
  readonly fallback?: string;
  /** What is drawn, but could not be heeded. */
  readonly warnings?: readonly string[];
  /** Ties a solved map to the draft: written for its editor, it keeps the draft's other layers and objects. */
  complete(solved: MapData): TileMap;
}

export function checkDraftArguments(model: Model, options: object, keys: readonly string[]): void {
  checkKeys(options, "the options", keys);
  if (!Array.isArray(model?.tiles)) badInput("a draft needs the model that is to complete it");
}

/** Says where a stack first stands for which the model has no tile. `owner` names its layers or its level. */
export function strayStack(grid: StackGrid, stack: Stack, owner: string, what: string): string {
  const cell = grid.nameCell(grid.cells.indexOf(grid.stacks.indexOf(stack)));
  return `cell ${cell} of "${owner}" holds ${what}, which the model does not have`;
}

export const refuseStack = (grid: StackGrid, stack: Stack, owner: string, what: string, advice: string): never =>
  fail(grid.place, `${strayStack(grid, stack, owner, what)}; ${advice}`);

/**
 * The `complete` of a draft. `adopt` puts a tile of the solved map into the draft's terms. Where a tile of the model
 * only stood in for what is drawn, the one in `originals` comes back.
 */
export function completer(
  grid: StackGrid,
  model: Model,
  adopt: (tile: Tile, index: number) => Tile,
  originals: ReadonlyMap<Stack | undefined, Tile> = new Map(),
): Draft["complete"] {
  return (solved) => {
    checkMap(solved, "the solved map");
    // A mask adds a hole after the model's tiles.
    const sameTiles = solved.tiles.every(({ name }, index) => name === (model.tiles[index]?.name ?? ""));
    if (solved.width !== grid.width || solved.height !== grid.height || solved.depth !== grid.depth || !sameTiles) {
      badInput(`complete needs a map of ${grid.width}×${grid.height} cells from the draft's model`);
    }
    const tiles = solved.tiles.map(adopt);
    const restored = grid.stacks.map((stack) =>
      originals.has(stack) ? tiles.push(originals.get(stack)!) - 1 : undefined,
    );
    checkLimit(grid.place, tiles.length, "different tiles", MAX_PATTERNS);
    const cells = createCells(tiles.length, grid.cells.length);
    for (let at = 0; at < cells.length; at++) cells[at] = restored[grid.cells[at]] ?? solved.cells[at];
    return tileMap({ ...solved, cells, tiles });
  };
}
