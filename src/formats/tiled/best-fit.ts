/** Finds the cell of a new map that is most like the site of some objects, for those that must be there. */
import { remember } from "../../remember.js";
import type { Group, Probe } from "./sites.js";
import { indexOf, NO_TILE, slant, tileAt, type Grid, type Place } from "../layered/squares.js";

/** What it costs if a cell differs that lies under an object, or next to its site. The latter falls with the distance. */
const COST = { under: 1000, beside: 12 };
/** What it costs to be a whole map away from the like place. It keeps a start in the west, but not off its ground. */
const COST_OF_MOVING = 48;
/** In cells: how far the surroundings count. */
const RADIUS = 4;
/** How many times as much as a common tile a landmark counts, at most. */
const RAREST = 16;
/** The search starts from so many of the site's tiles, and so many cells of each. More find better ground, slowly. */
const LEADS = { tiles: 6, cells: 4096 };

interface Clue extends Probe {
  readonly cost: number;
}

/** By the number of a tile. */
function countsIn({ cells, numbers }: Grid): Map<number, number> {
  const byIndex = new Float64Array(numbers.length);
  for (let cell = 0; cell < cells.length; cell++) byIndex[cells[cell]]++;
  const counts = new Map<number, number>();
  numbers.forEach((tile, index) => counts.set(tile, (counts.get(tile) ?? 0) + byIndex[index]));
  return counts;
}

export class BestFit {
  private readonly counts = new Map<Grid, Map<number, number>>();
  /** For each tile, an even choice of its cells. */
  private readonly cellsOf = new Map<number, Place[]>();
  /** The same for the cells that may get objects. */
  private readonly open: Place[] = [];
  private readonly taken = new Set<number>();

  /** `drawn` marks the cells of a draft that get no objects. */
  constructor(
    private readonly grid: Grid,
    private readonly solid: ReadonlySet<number>,
    private readonly drawn?: readonly number[],
  ) {
    const { width, cells, numbers } = grid;
    const counts = countsIn(grid);
    const lists = Array.from(numbers, (tile) => remember(this.cellsOf, tile, () => []));
    const steps = Float64Array.from(numbers, (tile) => LEADS.cells / counts.get(tile)!);
    const due = new Float64Array(numbers.length).fill(1);
    const placeOf = (cell: number): Place => {
      const y = Math.floor(cell / width);
      return { q: (cell % width) - slant(grid, y), y };
    };
    for (let cell = 0; cell < cells.length; cell++) {
      const index = cells[cell];
      if (this.open.length < LEADS.cells && numbers[index] !== NO_TILE && !drawn?.[cell]) this.open.push(placeOf(cell));
      if ((due[index] += steps[index]) < 1) continue;
      due[index]--;
      lists[index].push(placeOf(cell));
    }
  }

  /** The costliest first. The edge of the sample counts as a tile. */
  private cluesOf({ grid, members, ...site }: Group): Clue[] {
    const counts = remember(this.counts, grid, () => countsIn(grid));
    const clues = members.flatMap(({ under }) => under.map((probe) => ({ ...probe, cost: COST.under / under.length })));
    for (let y = -RADIUS; y <= RADIUS; y++) {
      for (let q = -RADIUS; q <= RADIUS; q++) {
        const tile = tileAt(grid, site.q + q, site.y + y);
        const rarity = tile === NO_TILE ? 1 : Math.min(RAREST, Math.sqrt(grid.cells.length / counts.get(tile)!));
        clues.push({ q, y, tile, cost: q || y ? (COST.beside * rarity) / (q * q + y * y) : COST.under });
      }
    }
    return clues.sort((a, b) => b.cost - a.cost);
  }

  /** Takes the cell that it gives, which is then the last choice of others. `isFree` is a wish too. */
  find(group: Group, isFree: (cell: Place) => boolean): Place | undefined {
    const { grid, solid } = this;
    const clues = this.cluesOf(group);
    const shareOf = (within: Grid, { q, y }: Place): number[] => [
      (q + slant(within, y) + 0.5) / within.width,
      (y + 0.5) / within.height,
    ];
    const [across, down] = shareOf(group.grid, group);
    let best: Place | undefined;
    let least = Infinity;
    const consider = (cell: Place): void => {
      const index = indexOf(grid, cell.q, cell.y);
      if (tileAt(grid, cell.q, cell.y) === NO_TILE || this.drawn?.[index]) return;
      const [x, y] = shareOf(grid, cell);
      let cost = COST_OF_MOVING * (Math.abs(x - across) + Math.abs(y - down));
      for (let nth = 0; nth < clues.length && cost < least; nth++) {
        const clue = clues[nth];
        const tile = tileAt(grid, cell.q + clue.q, cell.y + clue.y);
        if (tile !== clue.tile) cost += solid.has(tile) === solid.has(clue.tile) ? clue.cost : 2 * clue.cost;
      }
      if (cost < least && (this.taken.has(index) || !isFree(cell))) cost += COST.under;
      if (cost < least) [best, least] = [cell, cost];
    };

    const row = Math.floor(down * grid.height);
    consider({ q: Math.floor(across * grid.width) - slant(grid, row), y: row });
    const leads = new Map(clues.toReversed().map((clue) => [clue.tile, clue]));
    leads.delete(NO_TILE);
    for (const lead of [...leads.values()].sort((a, b) => b.cost - a.cost).slice(0, LEADS.tiles))
      for (const { q, y } of this.cellsOf.get(lead.tile) ?? []) consider({ q: q - lead.q, y: y - lead.y });
    if (least >= COST.under) this.open.forEach(consider);
    if (best) this.taken.add(indexOf(grid, best.q, best.y));
    return best;
  }
}
