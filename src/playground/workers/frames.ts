// A solve as a film that can be wound to any decision.
import type { Files } from "../../formats/index.js";
import { painter, Solver, type CellState, type MapData, type Model, type RgbaImage } from "../../index.js";
import { isFlat, lookOf } from "../look.js";
import { bitmapOf, paint, painterOf } from "./pictures.js";
import { sceneOf } from "./scene.js";
import { mapOfStep, type Step } from "./steps.js";

/** A `CellState` with indexes into the model's tiles. A cell outside a mask has none. */
export interface Choices extends Omit<CellState, "tiles"> {
  readonly tiles: readonly number[];
}

export interface Frame {
  readonly bitmap: ImageBitmap;
  /** For each cell. Cells in the same state share one object. */
  readonly cells: readonly Choices[];
}

export class Film {
  private solver?: Solver;
  private position = 0;

  constructor(
    readonly model: Model,
    readonly step: Step,
    private readonly files: Files,
  ) {}

  async frame(position: number): Promise<Frame> {
    const { model, step } = this;
    const look = lookOf(model);
    if (position >= step.result.stats.decisions) {
      const map = mapOfStep(step);
      const decided = map.tiles.map((_, tile) => ({ tiles: model.tiles[tile] ? [tile] : [], shares: [1], entropy: 0 }));
      return {
        cells: Array.from(map.cells, (tile) => decided[tile]),
        bitmap: await sceneOf(map, await this.lastPicture(map), this.files),
      };
    }
    const solver = this.windTo(position);
    const states = solver.cells();
    const numbers = new Map(model.tiles.map((tile, index) => [tile, index]));
    const choices = new Map<CellState, Choices>();
    for (const state of new Set(states))
      choices.set(state, { ...state, tiles: state.tiles.flatMap((tile) => numbers.get(tile) ?? []) });
    return { cells: states.map((state) => choices.get(state)!), bitmap: await bitmapOf(solver.preview(look)) };
  }

  /** The tools find cells by their place in the picture, so an editor's look serves only if it keeps them there. */
  private async lastPicture(map: MapData): Promise<RgbaImage> {
    const look = lookOf(this.model);
    const [plain, own] = [painter(map, look), await painterOf(map, look, this.files)];
    return paint(!isFlat(this.model) || own.width * plain.height === own.height * plain.width ? own : plain);
  }

  private windTo(position: number): Solver {
    if (!this.solver || position < this.position)
      [this.solver, this.position] = [new Solver(this.model, this.step.options), 0];
    if (position > this.position) this.solver.step(position - this.position);
    this.position = position;
    return this.solver;
  }
}
