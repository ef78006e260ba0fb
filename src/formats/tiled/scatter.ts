/** Chooses the cells of a new map that get the objects of each site. It depends on nothing but the tiles. */
import { remember } from "../../remember.js";
import { groundsOf, SIDES, type Ground, type Plot, type Site } from "./grounds.js";
import { findSquares, hashAt, indexOf, scramble, type Grid, type Place } from "../layered/squares.js";

/** How many times as dense as in the samples objects may get. More follows repeated ground further, and crowds it. */
const CROWDING = 3;
/** Where a ground has more matches than copies, those that agree in a square of up to this side come first. */
const WIDEST = 9;
/** How many matches of a ground are looked at: so many for each copy, and some more. More find better ones, slowly. */
const CHOICES = { perCopy: 2, more: 1024 };
/** How many plots a match is offered to. More fit more large objects, slowly. */
const TRIES = 4;

export interface Target<Some extends Site> {
  readonly grid: Grid;
  /** The number of cells that may get objects, over that of the samples' cells. */
  readonly growth: number;
  isOpen(q: number, y: number): boolean;
  /** Copies the site's objects to a cell, and says whether any of them fitted. */
  place(site: Some, cell: Place): boolean;
}

const RANKS = 2 ** 30;

/** An order of places that looks random, below `RANKS`. */
const rankOf = (q: number, y: number): number => scramble(scramble(y + 1) + q) >>> 2;

interface Match extends Place {
  readonly rank: number;
}

/** The squares of a map that match a ground: all of them, or an even choice of about `limit` or more. */
class Matches {
  count = 0;
  /** In the order of the grid. */
  squares: Match[] = [];
  private highest = RANKS;

  constructor(private readonly limit: number) {}

  add(q: number, y: number): void {
    this.count++;
    const rank = rankOf(q, y);
    if (rank >= this.highest || this.squares.push({ q, y, rank }) < 2 * this.limit) return;
    this.highest /= 2;
    this.squares = this.squares.filter((square) => square.rank < this.highest);
  }
}

/** The most copies of one plot. A tile that always bears objects, such as a door, never goes without. */
function mostCopies({ telling, side }: Ground<Site>, growth: number): number {
  if (!telling) return growth;
  return side === 1 ? Infinity : Math.ceil(CROWDING * growth);
}

/** A plot, and how many copies it may still get. */
interface Claim<Some extends Site> {
  readonly plot: Plot<Some>;
  left: number;
}

/** Claims that take turns. */
class Turns<Some extends Site> {
  readonly claims: Claim<Some>[] = [];
  private next = 0;

  /** Offers a square to the next few claims, until one takes it. */
  offer(take: (claim: Claim<Some>) => boolean): void {
    const { claims } = this;
    for (let tries = Math.min(claims.length, TRIES); tries > 0 && claims.length > 0;) {
      const at = this.next % claims.length;
      if (claims[at].left < 1) {
        claims[at] = claims.at(-1)!;
        claims.pop();
        continue;
      }
      this.next = at + 1;
      if (take(claims[at])) return;
      tries--;
    }
  }
}

function claimsOn<Some extends Site>(ground: Ground<Some>, matches: Matches, growth: number): Claim<Some>[] {
  const room = ground.telling ? Infinity : (CROWDING * matches.count) / ground.occurrences;
  const copies = Math.min(mostCopies(ground, growth), room);
  return ground.plots.map((plot) => ({
    plot,
    // A fraction of a copy is a whole one for that share of the plots.
    left: Math.floor(copies + rankOf(plot.q, plot.y) / RANKS),
  }));
}

interface Offer<Some extends Site> {
  readonly square: Match;
  readonly turns: Turns<Some>;
}

/** For each margin around the ground, the matches that agree that far with some claims, and those claims. */
function byAgreement<Some extends Site>(
  claims: readonly Claim<Some>[],
  squares: readonly Match[],
  side: number,
  grid: Grid,
): Offer<Some>[][] {
  const levels: Offer<Some>[][] = [];
  for (let margin = 0; side + 2 * margin <= WIDEST; margin++) {
    const hashOf = (within: Grid, { q, y }: Place): number | undefined =>
      hashAt(within, q - margin, y - margin, side + 2 * margin);
    const byHash = new Map<number | undefined, Turns<Some>>();
    for (const claim of claims)
      remember(byHash, hashOf(claim.plot.grid, claim.plot), () => new Turns()).claims.push(claim);
    byHash.delete(undefined);
    const level: Offer<Some>[] = [];
    for (const square of squares) {
      const turns = byHash.get(hashOf(grid, square));
      if (turns) level.push({ square, turns });
    }
    levels.push(level);
    squares = level.map(({ square }) => square);
  }
  return levels;
}

function scatterOver<Some extends Site>(ground: Ground<Some>, matches: Matches, target: Target<Some>): void {
  const { grid } = target;
  const claims = claimsOn(ground, matches, target.growth);
  const taken = new Set<number>();
  function take(claim: Claim<Some>, square: Place): boolean {
    const { plot } = claim;
    const index = indexOf(grid, square.q, square.y);
    if (taken.has(index)) return false;
    let fitted = false;
    for (const site of plot.sites) {
      const [q, y] = [square.q + site.q - plot.q, square.y + site.y - plot.y];
      if (target.isOpen(q, y) && target.place(site, { q, y })) fitted = true;
    }
    if (!fitted) return false;
    taken.add(index);
    claim.left--;
    return true;
  }

  // Ground that is still where it was in the sample keeps its own objects.
  for (const claim of claims) {
    const { plot } = claim;
    if (claim.left > 0 && hashAt(grid, plot.q, plot.y, ground.side) === ground.hash) take(claim, plot);
  }
  for (const level of byAgreement(claims, matches.squares, ground.side, grid).reverse()) {
    if (claims.every(({ left }) => left < 1)) return;
    level.sort((a, b) => a.square.rank - b.square.rank);
    for (const { square, turns } of level) turns.offer((claim) => take(claim, square));
  }
}

/** Takes time in proportion to the cells of the grids plus the copies that are made. */
export function scatter<Some extends Site>(
  sites: readonly Some[],
  samples: readonly Grid[],
  target: Target<Some>,
): void {
  const grounds = groundsOf(sites, samples);
  for (const side of SIDES) {
    const sought = new Map<number, { ground: Ground<Some>; matches: Matches }>();
    for (const ground of grounds.filter((one) => one.side === side)) {
      const copies = ground.plots.length * mostCopies(ground, target.growth);
      sought.set(ground.hash, { ground, matches: new Matches(CHOICES.perCopy * copies + CHOICES.more) });
    }
    findSquares(target.grid, side, sought, ({ matches }, q, y) => {
      if (target.isOpen(q + (side >> 1), y + (side >> 1))) matches.add(q, y);
    });
    for (const { ground, matches } of sought.values()) scatterOver(ground, matches, target);
  }
}
