// Each pattern is about as common as its weight and the user's wishes ask. A map that is far from that is blank, or
// unlike its example. Under rigid rules that hangs on the first draws, so all of it is drawn again before boxes are.

import type { Census } from "../kernel/census.js";
import { volume } from "../topology/geometry.js";
import { somePlaceIn, type Goal, type Proposal, type Site } from "./goal.js";

/** In nats. Maps that are found without trouble seldom lie further from their weights. */
export const PLAIN = 2;
/** A map that is only plain has things to build on, and a hard rule set would spend the budget on whole tries that fail. */
const NEARLY_BLANK = 3;
/** Nearly every learned map is nearer to its examples. */
export const UNLIKE = 0.16;
/** Fewer cells than this are uneven by chance. */
const LEAST_JUDGED = 2000;
const WHOLE_TRIES = 14;
/** In the small one a hard map finishes more often, and the large one keeps a sample's things whole. */
const BLANK_SECTOR = 16;
const UNLIKE_SECTOR = 128;
/** So many whole maps in a row that fail, or tie with one that is not blank, show that the rules give nothing better. */
const VAIN_TRIES = 5;
const TIE = 0.1;
/** Larger boxes make room for larger structures, but are kept less often. */
const RADIUS = 12;
const RADIUS_IN_3D = 6;
/** It makes at most so many tries, and one more for so many cells. */
const FREE_TRIES = 60;
const CELLS_PER_TRY = 200;

export class Evenness implements Goal {
  private census: Census;
  private unevenness: number;
  private judged = 0;
  private tries = 0;
  private vainTries = 0;

  constructor(
    private readonly site: Site,
    private most: number,
    /** The user has wishes or leanings. */
    private readonly isGuided: boolean,
  ) {
    this.census = site.kernel.census(site.rows.height);
    this.unevenness = this.census.unevenness;
  }

  get lack(): number {
    return this.unevenness - this.most;
  }

  /** What guides make due is only estimated, so what they explain also gives leeway. */
  private heedGuides(): void {
    const { kernel, rows } = this.site;
    this.census.heedGuides();
    const explained = this.unevenness - this.census.unevenness;
    if (explained > 0) this.most += explained;
    else this.census = kernel.census(rows.height);
    this.unevenness = this.census.unevenness;
  }

  propose(): Proposal | undefined {
    const { rows } = this.site;
    if (this.census.cells < LEAST_JUDGED || this.tries > FREE_TRIES + volume(rows) / CELLS_PER_TRY) return undefined;
    // The goals before it may change the wishes, so this waits for its turn.
    if (this.tries++ === 0 && this.isGuided) this.heedGuides();
    if (this.lack <= 0) return undefined;
    const isBlank = this.unevenness > NEARLY_BLANK;
    if (this.tries <= WHOLE_TRIES && (isBlank || (this.unevenness < PLAIN && this.vainTries++ < VAIN_TRIES)))
      return { box: rows, sector: isBlank ? BLANK_SECTOR : UNLIKE_SECTOR };
    return { at: somePlaceIn(rows, this.site), radius: rows.depth > 1 ? RADIUS_IN_3D : RADIUS };
  }

  lackWith(): number {
    this.census.exchange(1);
    this.judged = this.census.unevenness;
    this.census.exchange(-1);
    if (this.vainTries <= VAIN_TRIES && Math.abs(this.judged / this.unevenness - 1) > TIE) this.vainTries = 0;
    return this.judged - this.most;
  }

  keep(): void {
    this.census.exchange(1);
    this.unevenness = this.judged;
  }
}
