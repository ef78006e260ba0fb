// Which of many areas lie over each cell or place. Each has a stack of layers, which neighbours share, so adding an
// area costs its size and a look-up costs only what lies there.

import { allocateAligned, allocateZeroed } from "./memory";


@unmanaged
export class Layer {
  owner: usize;
  /** Added to the number of a cell or place, it gives that one's number within the area. */
  shift: i32;
  below: Layer | null;
}

/** It is an array of u32 top layers. */
@unmanaged
export class Cover {
  static create(count: i32): Cover {
    return changetype<Cover>(allocateZeroed(count << 2));
  }


  @inline
  at(index: i32): Layer | null {
    return load<Layer | null>(changetype<usize>(this) + (index << 2));
  }

  /** Covers a run, of which the first is number `within` of its area. */
  add(owner: usize, within: i32, first: i32, length: i32): void {
    let layer: Layer | null = null;
    for (let index = first; index < first + length; index++) {
      if (!layer || layer.below != this.at(index)) {
        layer = changetype<Layer>(allocateAligned(offsetof<Layer>(), 4));
        layer.owner = owner;
        layer.shift = within - first;
        layer.below = this.at(index);
      }
      store<Layer>(changetype<usize>(this) + (index << 2), layer);
    }
  }
}
