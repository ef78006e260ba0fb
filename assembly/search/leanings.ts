// A leaning multiplies the weight of a pattern at the cells that it covers, once for each tile of a trait in its window.

import { Cover, Layer } from "../cover";
import { allocateZeroed } from "../memory";
import { examplePlaces } from "../stamps/example";
import { forgetQuotas, Quota, quotaOf } from "../stamps/quotas";
import { forgetSamples } from "../stamps/samples";
import { cellCount, depth, lineOfBox, rows, width as waveWidth } from "../wave";


@external("host", "factorAt")
declare function hostFactor(leaning: i32, cell: i32): f64;


@unmanaged
export class Leaning {
  factor: f64;
  trait: usize;
  /** The host's number for it if the factor varies from cell to cell, or else -1. */
  number: i32;
  /** It is a count's, and so may bring in patterns of weight 0. */
  insists: bool;
  /** Where stamps are drawn, it turns a factor into a share. */
  quota: Quota | null;


  @inline
  factorAt(index: i32): f64 {
    return this.number < 0 ? this.factor : hostFactor(this.number, index);
  }

  /** 1 if it has no quota. */
  @inline
  quotaFactorAt(index: i32): f64 {
    return this.quota ? this.factorAt(index) : 1;
  }
}

/** Null while there is no leaning. */
export let cover: Cover | null = null;
/** Some leaning is not a count's. */
export let weighed = false;

export function forgetLeanings(): void {
  cover = null;
  weighed = false;
  forgetQuotas();
  forgetSamples();
}

export function createLeaning(trait: usize, factor: f64, number: i32, insists: bool): Leaning {
  const leaning = changetype<Leaning>(allocateZeroed(offsetof<Leaning>()));
  leaning.trait = trait;
  leaning.factor = factor;
  leaning.number = number;
  leaning.insists = insists;
  if (examplePlaces && !insists && factor > 0) leaning.quota = quotaOf(trait);
  if (!cover) cover = Cover.create(cellCount);
  if (!insists) weighed = true;
  return leaning;
}

export function leanOn(leaning: usize, first: i32, width: i32, height: i32, layers: i32): void {
  if (width == waveWidth && height == rows && layers == depth && cover!.addEverywhere(leaning)) return;
  for (let line = 0; line < height * layers; line++) cover!.add(leaning, 0, lineOfBox(first, line, layers), width);
}

/** The owner of each layer is a leaning. */
@inline
export function leaningsAt(index: i32): Layer | null {
  return cover ? cover!.at(index) : null;
}
