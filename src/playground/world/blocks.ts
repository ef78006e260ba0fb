// The bitmaps of a world near the view. Workers make them, so a frame only copies what is there.
import type { Model, Seed } from "../../index.js";
import { gridOf, type Grid } from "../look.js";
import { Remote } from "../workers/rpc.js";
import type { WorldApi } from "../workers/world-worker.js";

/** A rectangle in pixels of the art, by its middle. */
export interface Sight {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface Block {
  readonly column: number;
  readonly row: number;
  bitmap?: ImageBitmap;
}

/** In blocks beyond the view. */
const FETCHED_AHEAD = 0.5;
const KEPT_BEHIND = 1;

export class Blocks {
  readonly grid: Grid;
  /** Of a block, in pixels of the art. 0 until the world has started. */
  width = 0;
  height = 0;
  private readonly remote = new Remote<WorldApi>("world");
  private readonly known = new Map<string, Block>();
  /** How many more may be asked for now. Few are, so that the nearest ones always come next. */
  private free = 0;

  constructor(
    model: Model,
    seed: Seed,
    private readonly onChange: () => void,
    private readonly onError: (error: Error) => void,
  ) {
    this.grid = gridOf(model);
    this.remote.call("start", model, seed).then(({ blockSize, workers }) => {
      [this.width, this.height] = [blockSize * this.grid.cellWidth, blockSize * this.grid.pitch];
      this.free = workers + 1;
      onChange();
    }, onError);
  }

  /** The blocks in sight, finished or not. It asks for those that are missing and forgets those far away. */
  look(sight: Sight): Block[] {
    if (this.width === 0) return [];
    const kept = this.around(sight, KEPT_BEHIND);
    for (const [key, { bitmap }] of this.known) {
      if (!bitmap || kept.has(key)) continue;
      bitmap.close();
      this.known.delete(key);
    }
    const visible = this.around(sight, 0);
    for (const [key, block] of [...visible, ...this.around(sight, FETCHED_AHEAD)])
      if (this.free > 0 && !this.known.has(key)) this.fetch(key, block);
    return [...visible.values()];
  }

  close(): void {
    this.remote.stop();
    for (const { bitmap } of this.known.values()) bitmap?.close();
  }

  /** The nearest first. */
  private around(sight: Sight, margin: number): Map<string, Block> {
    const [x, y] = [sight.x / this.width, sight.y / this.height];
    const [across, down] = [sight.width / this.width / 2 + margin, sight.height / this.height / 2 + margin];
    const found: [string, Block][] = [];
    for (let row = Math.floor(y - down); row < y + down; row++) {
      for (let column = Math.floor(x - across); column < x + across; column++) {
        const key = `${column},${row}`;
        found.push([key, this.known.get(key) ?? { column, row }]);
      }
    }
    const distance = ({ column, row }: Block): number => Math.hypot(column + 0.5 - x, row + 0.5 - y);
    return new Map(found.sort(([, a], [, b]) => distance(a) - distance(b)));
  }

  private fetch(key: string, block: Block): void {
    this.known.set(key, block);
    this.free--;
    this.remote.call("block", block.column, block.row).then(({ bitmap }) => {
      block.bitmap = bitmap;
      this.free++;
      this.onChange();
    }, this.onError);
  }
}
