import type { Point } from "../../topology/geometry.js";
import { pointOfIndex, type Space } from "../../topology/space.js";

/** Every so many places of a way stand for it. */
const STRIDE = 16;

interface Gap {
  readonly at: Point;
  /** The nearest place that is joined, and the square of its distance. */
  near?: number;
  squared: number;
}

/** The ends that are yet to be joined. Taking the nearest first keeps the network short. */
export class Waiting extends Map<number, Gap> {
  private joined: number[] = [];

  constructor(private readonly space: Space) {
    super();
  }

  private narrow(gaps: readonly Gap[], places: readonly number[]): void {
    for (const place of places) {
      const { x, y, z = 0 } = pointOfIndex(this.space, place);
      for (const gap of gaps) {
        const squared = (gap.at.x - x) ** 2 + (gap.at.y - y) ** 2 + ((gap.at.z ?? 0) - z) ** 2;
        if (squared >= gap.squared) continue;
        gap.squared = squared;
        gap.near = place;
      }
    }
  }

  add(end: number): void {
    this.set(end, { at: pointOfIndex(this.space, end), squared: Infinity });
    this.narrow([this.get(end)!], this.joined);
  }

  /** These places of a way have been joined. */
  approach(way: readonly number[]): void {
    const some = way.filter((_, at) => at % STRIDE === 0);
    for (const place of some) this.joined.push(place);
    this.narrow([...this.values()], some);
  }

  forgetWays(): void {
    this.joined = [];
    for (const end of this.keys()) this.add(end);
  }

  nearest(): number | undefined {
    let [found, least] = [undefined as number | undefined, Infinity];
    for (const [end, { squared }] of this) if (found === undefined || squared < least) [found, least] = [end, squared];
    return found;
  }
}
