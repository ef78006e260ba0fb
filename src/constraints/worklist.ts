/** A stack of places that holds each once. */
export class Worklist {
  size = 0;
  private readonly places: Int32Array;
  private readonly listed: Uint8Array;

  constructor(placeCount: number) {
    this.places = new Int32Array(placeCount);
    this.listed = new Uint8Array(placeCount);
  }

  add(place: number): void {
    if (this.listed[place]) return;
    this.listed[place] = 1;
    this.places[this.size++] = place;
  }

  pop(): number {
    const place = this.places[--this.size];
    this.listed[place] = 0;
    return place;
  }

  /** Returns the first place that fails, which stays on the list, or -1. */
  drain(holds: (place: number) => boolean): number {
    while (this.size > 0) {
      const place = this.pop();
      if (holds(place)) continue;
      this.add(place);
      return place;
    }
    return -1;
  }
}
