// The bitmaps of a world near the view. Workers make them, so a frame only copies what is there.
import { signal } from "@preact/signals-core";
import type { Area, MapData, Model } from "../../index.js";
import { gridOf, type Grid } from "../look.js";
import type { Pin, Recipe } from "../recipe/recipe.js";
import type { WorldBrief } from "../recipe/world.js";
import { startWorker } from "../workers/start.js";
import type { WorldApi } from "../workers/world-worker.js";

/** A rectangle in pixels of the art, by its middle. */
interface Viewport {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

interface Tried {
  readonly made: Recipe["worldEdits"];
  readonly refused: Recipe["worldEdits"];
  readonly holding: readonly Pin[];
}

interface Block {
  readonly column: number;
  readonly row: number;
  bitmap?: ImageBitmap;
  /** Its bitmap is from before an edit, and is shown until the new one comes. */
  isStale?: boolean;
  isAskedFor?: boolean;
}

/** In blocks beyond the view. */
const FETCHED_AHEAD = 0.5;
const KEPT_BEHIND = 1;

export class Blocks {
  readonly grid: Grid;
  /** Of a block, in pixels of the art. 0 until the world has started. */
  width = 0;
  height = 0;
  /** Of the world. A strip is one row of blocks. */
  rows = Infinity;
  /** The edits that have been tried on this world, and the pins of theirs that hold. */
  readonly tried = signal<Tried>({ made: [], refused: [], holding: [] });
  private editsUnderWay = 0;
  private readonly started: Promise<void>;
  private readonly worker = startWorker<WorldApi>("world");
  private readonly known = new Map<string, Block>();
  /** How many more may be asked for now. Few are, so that the nearest ones always come next. */
  private free = 0;

  constructor(
    model: Model,
    brief: WorldBrief,
    private readonly onChange: () => void,
    private readonly onError: (error: Error) => void,
  ) {
    this.grid = gridOf(model);
    this.started = this.worker.api.start(model, brief).then(({ blockSize, rows, workers }) => {
      [this.width, this.height] = [
        blockSize * this.grid.cellWidth,
        (rows < Infinity ? rows : blockSize) * this.grid.pitch,
      ];
      this.rows = rows;
      this.free = workers + 1;
      onChange();
    });
  }

  /** Makes these all the edits of the world. It rejects if there is no world. */
  async edit(edits: Recipe["worldEdits"]): Promise<void> {
    this.editsUnderWay++;
    await this.started;
    const { blocks, fits, holding } = await this.worker.api.edit(edits);
    this.editsUnderWay--;
    // The bitmap of a block of hexagons shows a little of those to its west and north.
    const reach = this.grid.shift > 0 ? [0, 1] : [0];
    for (const block of this.known.values()) {
      block.isStale ||= blocks.some(
        ({ column, row }) => reach.includes(block.column - column) && reach.includes(block.row - row),
      );
    }
    const [made, refused] = [true, false].map((does) => edits.filter((_, index) => fits[index] === does));
    this.tried.value = { made, refused, holding };
    this.onChange();
  }

  get isEditing(): boolean {
    return this.editsUnderWay > 0;
  }

  cellsOf = (area: Area): Promise<MapData["cells"]> => this.worker.api.cells(area);

  /** The blocks in sight, finished or not. It asks for those that are missing and forgets those far away. */
  look(viewport: Viewport): Block[] {
    if (this.width === 0) return [];
    const kept = this.around(viewport, KEPT_BEHIND);
    for (const [key, { bitmap, isAskedFor }] of this.known) {
      if (isAskedFor || kept.has(key)) continue;
      bitmap?.close();
      this.known.delete(key);
    }
    const visible = this.around(viewport, 0);
    for (const [key, block] of [...visible, ...this.around(viewport, FETCHED_AHEAD)])
      if (this.free > 0 && !block.isAskedFor && (!block.bitmap || block.isStale)) this.fetch(key, block);
    return [...visible.values()];
  }

  close(): void {
    this.worker.stop();
    for (const { bitmap } of this.known.values()) bitmap?.close();
  }

  /** The nearest first. */
  private around(viewport: Viewport, margin: number): Map<string, Block> {
    const [x, y] = [viewport.x / this.width, viewport.y / this.height];
    const [across, down] = [viewport.width / this.width / 2 + margin, viewport.height / this.height / 2 + margin];
    const found: [string, Block][] = [];
    for (let row = Math.floor(y - down); row < y + down; row++) {
      if (row !== 0 && this.rows < Infinity) continue;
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
    Object.assign(block, { isAskedFor: true, isStale: false });
    this.worker.api.block(block.column, block.row).then((bitmap) => {
      block.bitmap?.close();
      Object.assign(block, { bitmap, isAskedFor: false });
      this.free++;
      this.onChange();
    }, this.onError);
  }
}
