// Which of many areas lie over each cell or place. Each has a stack of layers, which neighbours share, so adding an
// area costs its size and a look-up costs only what lies there.

import { allocate, allocateAligned, allocateZeroed } from "./memory";


@unmanaged
export class Layer {
  owner: usize;
  /** Added to the number of a cell or place, it gives that one's number within the area. */
  shift: i32;
  below: Layer | null;
}


@unmanaged
export class Cover {
  count: i32;
  /** For each cell or place: u32 its top layer. 0 while all have the same, which saves a cache miss for each look-up. */
  tops: usize;
  common: Layer | null;

  static create(count: i32): Cover {
    const cover = changetype<Cover>(allocateZeroed(offsetof<Cover>()));
    cover.count = count;
    return cover;
  }


  @inline
  at(index: i32): Layer | null {
    return this.tops ? load<Layer | null>(this.tops + (index << 2)) : this.common;
  }

  /** False, with nothing done, if some area covers only a part already. */
  addEverywhere(owner: usize): bool {
    if (!this.tops) this.common = createLayer(owner, 0, this.common);
    return !this.tops;
  }

  /** Covers a run, of which the first is number `within` of its area. */
  add(owner: usize, within: i32, first: i32, length: i32): void {
    if (!this.tops) {
      this.tops = allocate(this.count << 2);
      for (let index = 0; index < this.count; index++) store<Layer | null>(this.tops + (index << 2), this.common);
    }
    let layer: Layer | null = null;
    for (let index = first; index < first + length; index++) {
      if (!layer || layer.below != this.at(index)) layer = createLayer(owner, within - first, this.at(index));
      store<Layer>(this.tops + (index << 2), layer);
    }
  }
}

function createLayer(owner: usize, shift: i32, below: Layer | null): Layer {
  const layer = changetype<Layer>(allocateAligned(offsetof<Layer>(), 4));
  layer.owner = owner;
  layer.shift = shift;
  layer.below = below;
  return layer;
}
