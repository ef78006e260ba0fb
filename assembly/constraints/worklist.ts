import { allocate, allocateZeroed } from "../memory";
import { placeCount } from "./places";

/** A stack of i32 places that holds each once. */
@unmanaged
export class Worklist {
  first: usize;
  end: usize;
  /** For each place: a u8 that is set while it is there. */
  listed: usize;

  static create(): Worklist {
    const list = changetype<Worklist>(allocate(offsetof<Worklist>()));
    list.first = list.end = allocate((placeCount + 1) << 2);
    list.listed = allocateZeroed(placeCount);
    return list;
  }


  @inline
  add(place: i32): void {
    store<i32>(this.end, place);
    this.end += usize(1 - load<u8>(this.listed + place)) << 2;
    store<bool>(this.listed + place, true);
  }

  /** -1 if it is empty. */
  @inline
  pop(): i32 {
    if (this.end == this.first) return -1;
    const place = load<i32>((this.end -= 4));
    store<bool>(this.listed + place, false);
    return place;
  }
}
