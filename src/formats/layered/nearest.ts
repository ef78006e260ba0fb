interface Position {
  readonly x?: number;
  readonly y?: number;
}

/** Finds the nearest of some objects. It is a k-d tree: the middle of each range splits it, by x and y in turn. */
export class Nearest<Item extends Position> {
  private readonly objects: Item[];

  constructor(objects: readonly Item[]) {
    this.objects = Nearest.arranged([...objects], "x");
  }

  private static arranged<Item extends Position>(objects: Item[], axis: "x" | "y"): Item[] {
    if (objects.length < 2) return objects;
    objects.sort((a, b) => (a[axis] ?? 0) - (b[axis] ?? 0));
    const [middle, next] = [objects.length >> 1, axis === "x" ? "y" : "x"] as const;
    const before = Nearest.arranged(objects.slice(0, middle), next);
    return before.concat(objects[middle], Nearest.arranged(objects.slice(middle + 1), next));
  }

  to({ x = 0, y = 0 }: Position, except?: Item): Item | undefined {
    let best: Item | undefined;
    let least = Infinity;
    const search = (start: number, end: number, byX: boolean): void => {
      if (start >= end) return;
      const middle = (start + end) >> 1;
      const object = this.objects[middle];
      const [across, down] = [x - (object.x ?? 0), y - (object.y ?? 0)];
      if (object !== except && across ** 2 + down ** 2 < least) [best, least] = [object, across ** 2 + down ** 2];
      const beyond = byX ? across : down;
      for (const before of [beyond < 0, beyond >= 0]) {
        search(before ? start : middle + 1, before ? middle : end, !byX);
        if (beyond ** 2 >= least) break;
      }
    };
    search(0, this.objects.length, true);
    return best;
  }
}
