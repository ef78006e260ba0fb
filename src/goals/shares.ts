// Each share has its fraction of its area. First the wishes are corrected by what came of them, and all the rows are
// solved again. Then a patch is grown or shrunk, in the place where its field would change it next.

import { eachLine, overlap, volume, type Box, type Point } from "../topology/geometry.js";
import { corrected, type Trial } from "./correction.js";
import { somePlaceIn, type Goal, type Proposal, type Site } from "./goal.js";
import { Ledger, type Account } from "./ledger.js";

/** A new map has smoother patches than a mended one, but misses by chance. */
const WHOLE_TRIES = 3;
/** Of so many random places, the one nearest to the border of a patch is tried. */
const CANDIDATES = 12;
/** A larger disc gains more at once, but is a visible bite. */
const LARGEST_DISC = 24;
/** Room around a disc for shores and walls. */
const MARGIN = 3;
/** It tries so many discs, and one more for so many cells. That bounds the cost of a share that the rules do not allow. */
const FREE_TRIES = 300;
const CELLS_PER_TRY = 50;
const PATIENCE = 81;

/** The fractions that the wishes are for. */
export interface Asking {
  readonly asked: readonly number[];
  ask(fractions: readonly number[]): void;
}

type Place = Required<Point>;

function discAround({ x, y, z }: Place, radius: number, within: Box): Place[] {
  const side = 2 * radius + 1;
  const box = overlap({ x: x - radius, y: y - radius, z: z - radius, width: side, height: side, depth: side }, within)!;
  const places: Place[] = [];
  eachLine(box, (row, layer) => {
    for (let column = box.x; column < box.x + box.width; column++)
      if ((column - x) ** 2 + (row - y) ** 2 + (layer - z) ** 2 <= radius ** 2)
        places.push({ x: column, y: row, z: layer });
  });
  return places;
}

export class Shares implements Goal {
  private readonly ledger: Ledger;
  private readonly trials: Trial[] = [];
  /** What was asked of the rows as they are. */
  private asked: readonly number[];
  private tries = 0;

  constructor(
    private readonly site: Site,
    private readonly accounts: readonly Account[],
    private readonly wishes: Asking,
  ) {
    this.ledger = new Ledger(site.map, accounts);
    this.asked = wishes.asked;
    this.noteTrial(this.ledger.surpluses);
  }

  get lack(): number {
    return this.lackOf(this.ledger.surpluses);
  }

  private lackOf(surpluses: readonly number[]): number {
    return this.ledger.excesses(surpluses).reduce((sum, excess) => sum + excess, 0);
  }

  private noteTrial(surpluses: readonly number[]): void {
    const { changeable } = this.ledger;
    const reached = this.accounts.map(({ fraction }, at) => fraction + surpluses[at] / (changeable[at] || Infinity));
    this.trials.push({ asked: this.wishes.asked, reached });
  }

  private ask(fractions: readonly number[]): void {
    if (fractions === this.wishes.asked) return;
    this.wishes.ask(fractions);
    this.site.wishAgain();
  }

  propose(stalls: number): Proposal | undefined {
    const { site, accounts, ledger } = this;
    const missed = ledger.excesses().flatMap((excess, at) => (excess > 0 && ledger.changeable[at] ? at : []));
    if (missed.length === 0 || stalls > PATIENCE || this.tries > FREE_TRIES + volume(site.rows) / CELLS_PER_TRY) return;
    if (this.tries++ < WHOLE_TRIES) {
      const wanted = accounts.map(({ fraction }) => fraction);
      this.ask(corrected(wanted, this.trials));
      return { box: site.rows };
    }
    this.ask(this.asked);
    const index = missed[site.below(missed.length)];
    return this.reshape(accounts[index], ledger.surpluses[index]);
  }

  private reshape(account: Account, surplus: number): Proposal {
    const { site, ledger } = this;
    const wanted = surplus > 0 ? account.others : account.tiles;
    /** With too many of the tiles, the places that have them, the lowest first. With too few, the highest of the rest. */
    const nextToChange = (places: readonly Place[]): Place[] =>
      places
        .filter((at) => !wanted[ledger.tileAt(at)])
        .map((at) => ({ at, level: Math.sign(surplus) * account.levelAt(at) }))
        .filter(({ level }) => !Number.isNaN(level))
        .sort((a, b) => a.level - b.level)
        .map(({ at }) => at);
    const area = overlap(account.box, site.map.box)!;
    const candidates = Array.from({ length: CANDIDATES }, () => somePlaceIn(area, site));
    const [at = candidates[0]] = nextToChange(candidates);
    const missing = Math.ceil(Math.abs(surplus));
    const radius = 1 + site.below(Math.min(LARGEST_DISC, Math.ceil(Math.sqrt(missing / 2))));
    const disc = discAround(at, radius, area);
    site.spend(disc.length);
    const limits = nextToChange(disc)
      .slice(0, missing)
      .map((place) => site.map.limitOf([ledger.placeAt(place), wanted]));
    return { at, radius: radius + MARGIN, limits };
  }

  lackWith(): number {
    const surpluses = this.ledger.judgedSurpluses;
    if (this.trials.at(-1)!.asked !== this.wishes.asked && this.tries <= WHOLE_TRIES) this.noteTrial(surpluses);
    return this.lackOf(surpluses);
  }

  keep(): void {
    this.ledger.keep();
    this.asked = this.wishes.asked;
  }
}
