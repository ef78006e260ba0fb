// A solve as a film that can be wound to any step.
import { BLANK } from "../../constraints/names.js";
import type { Files } from "../../formats/index.js";
import { keep, painter, Solver, type CellState, type MapData, type Model, type Painter } from "../../index.js";
import type { CellMatrix } from "../../model/render/image.js";
import { gridOf, isFlat, lookOf, mapOf } from "../look.js";
import { bitmapOf, paint, painterOf } from "./pictures.js";
import { sceneOf } from "./scene.js";
import { mapOfStep, type Step } from "./steps.js";

/** A `CellState` with indexes into the model's tiles. A cell outside a mask has none. */
export interface Choices extends Omit<CellState, "tiles"> {
  readonly tiles: readonly number[];
}

export interface Frame {
  readonly bitmap: ImageBitmap;
  /** Where the cells lie in it. A volume is drawn from a corner, and has none to point at. */
  readonly matrix?: CellMatrix;
  /** For each cell. Cells in the same state share one object. */
  readonly cells: readonly Choices[];
}

export class Film {
  private solver?: Solver;
  private position = 0;
  private editorsMatrix?: Promise<CellMatrix | undefined>;

  constructor(
    readonly model: Model,
    readonly step: Step,
    private readonly files: Files,
  ) {}

  async frame(position: number): Promise<Frame> {
    const { model, step } = this;
    const map = mapOfStep(step);
    if (position >= step.result.stats.steps) {
      const decided = map.tiles.map((_, tile) => ({ tiles: model.tiles[tile] ? [tile] : [], shares: [1], entropy: 0 }));
      const own = await this.painterOf(map);
      return {
        bitmap: await sceneOf(map, paint(own), this.files),
        matrix: own.matrix ?? this.sideBySide(own.width),
        cells: Array.from(map.cells, (tile) => decided[tile]),
      };
    }
    const solver = this.solverAt(position);
    const states = solver.cells();
    const numbers = new Map(model.tiles.map((tile, index) => [tile, index]));
    const choices = new Map<CellState, Choices>();
    for (const state of new Set(states))
      choices.set(state, { ...state, tiles: state.tiles.flatMap((tile) => numbers.get(tile) ?? []) });
    const cells = states.map((state) => choices.get(state)!);
    const matrix = await (this.editorsMatrix ??= this.painterOf(map).then((own) => own.matrix));
    const onlyTileAt = (at: number): number | undefined =>
      cells[at].tiles.length === 1 ? cells[at].tiles[0] : undefined;
    // An editor draws only whole tiles, and no blends of them.
    const picture = matrix ? paint(await this.painterOf(this.partial(onlyTileAt))) : solver.preview(lookOf(model));
    return { bitmap: await bitmapOf(picture), matrix: matrix ?? this.sideBySide(picture.width), cells };
  }

  private painterOf(map: MapData): Promise<Painter> {
    return painterOf(map, lookOf(this.model), this.files);
  }

  /** For a picture of this width. An editor's may have another scale than the tiles' own art. */
  private sideBySide(width: number): CellMatrix | undefined {
    const { model, step } = this;
    if (!isFlat(model)) return undefined;
    const { cellWidth, cellHeight, pitch } = gridOf(model);
    const scale = width / painter(mapOfStep(step), lookOf(model)).width;
    return [scale * cellWidth, 0, 0, scale * pitch, 0, (scale * (cellHeight - pitch)) / 2];
  }

  /** A map with a hole in each cell for which there is no tile. */
  private partial(tileAt: (at: number) => number | undefined): MapData {
    const { width, height, cells } = mapOfStep(this.step);
    const { tiles } = this.model;
    const filled = Uint16Array.from(cells, (_, at) => tileAt(at) ?? tiles.length);
    return mapOf({ ...this.model, tiles: [...tiles, BLANK] }, filled, width, height);
  }

  /**
   * A map that was improved after its last step is no longer what those steps made. Its film has their order, with the
   * tiles that it ended with.
   */
  private solverAt(position: number): Solver {
    const { model, step } = this;
    if (!this.solver || position < this.position) [this.solver, this.position] = [new Solver(model, step.options), 0];
    if (position > this.position) this.solver.step(position - this.position);
    this.position = position;
    const { decisions, steps } = step.result.stats;
    if (decisions === steps) return this.solver;
    const [draft, { cells }] = [this.solver.cells(), mapOfStep(step)];
    const decided = this.partial((at) => (draft[at].tiles.length === 1 ? cells[at] : undefined));
    const limits = step.options.constraints!.filter(({ kind }) => kind === "mask");
    return new Solver(model, { ...step.options, constraints: [...limits, keep(decided, { x: 0, y: 0 })] });
  }
}
