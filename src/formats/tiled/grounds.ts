/** How much of a sample it takes to tell the cells that objects stand on from all others. */
import { remember } from "../../remember.js";
import { findSquares, hashAt, squareAround, type Grid, type Place } from "../layered/squares.js";

/** The sizes of a ground. A larger one would tell more places apart, but new maps would seldom hold it whole. */
export const SIDES = [1, 3, 5];

/** A cell of a sample on which objects stand. */
export interface Site extends Place {
  readonly grid: Grid;
}

/** A square in a sample, and the sites that it lies around. At an edge there may be several. */
export interface Plot<Some extends Site> extends Place {
  readonly grid: Grid;
  readonly sites: Some[];
}

/** A square of tiles, and the plots that hold it. */
export interface Ground<Some extends Site> {
  readonly side: number;
  readonly hash: number;
  readonly plots: Plot<Some>[];
  /** How often the samples hold the square. */
  occurrences: number;
  /** Whether it has objects on it wherever the samples hold it. Plain grass does not. */
  telling: boolean;
}

function hasRoom(site: Site, side: number | undefined): boolean {
  if (side === undefined) return false;
  const { q, y } = squareAround(site.grid, site, side);
  return hashAt(site.grid, q, y, side) !== undefined;
}

function plotsOf<Some extends Site>(sites: readonly Some[], side: number, samples: readonly Grid[]): Plot<Some>[] {
  const plots = new Map<string, Plot<Some>>();
  for (const site of sites) {
    const { grid } = site;
    const { q, y } = squareAround(grid, site, side);
    remember(plots, `${samples.indexOf(grid)},${q},${y}`, () => ({ grid, q, y, sites: [] })).sites.push(site);
  }
  return [...plots.values()];
}

/** Gives each site the smallest ground that is telling, or else the largest there is. No site may be a hole. */
export function groundsOf<Some extends Site>(sites: readonly Some[], samples: readonly Grid[]): Ground<Some>[] {
  const grounds: Ground<Some>[] = [];
  let unsettled = sites;
  for (const [index, side] of SIDES.entries()) {
    const byHash = new Map<number, Ground<Some>>();
    for (const plot of plotsOf(unsettled, side, samples)) {
      const hash = hashAt(plot.grid, plot.q, plot.y, side)!;
      remember(byHash, hash, () => ({ side, hash, plots: [], occurrences: 0, telling: false })).plots.push(plot);
    }
    for (const grid of samples) findSquares(grid, side, byHash, (ground) => ground.occurrences++);
    const growing: Some[] = [];
    for (const ground of byHash.values()) {
      const telling = ground.plots.length >= ground.occurrences;
      const plots: Plot<Some>[] = [];
      for (const plot of ground.plots) {
        if (!telling && plot.sites.every((site) => hasRoom(site, SIDES[index + 1]))) growing.push(...plot.sites);
        else plots.push(plot);
      }
      if (plots.length > 0) grounds.push({ ...ground, plots, telling });
    }
    unsettled = growing;
  }
  return grounds;
}
