// The two solvers take turns on one thread, so that each gets the same core for the same time.
import { expose } from "comlink";
import { ReferenceSolver } from "../../../bench/reference/solver.js";
import { solve, toImage, type MapData, type Model, type RgbaImage } from "../../index.js";
import { meanColorsOf } from "../../model/render/stamps.js";
import { extentOf, gridOf, isFlat, lookOf, type Extent } from "../look.js";

export interface Score {
  readonly maps: number;
  /** Time spent solving. */
  readonly spent: number;
  /** The same, when the last map was finished. */
  readonly spentOnMaps: number;
  readonly latest?: RgbaImage;
}

const TURN_MS = 40;
const MAX_PICTURE_SIDE = 512;
const VOLUME_DEPTH = 4;
/** The reference holds 13 bytes for each pattern of each cell. */
const MAX_CELL_PATTERNS = 30_000_000;

class Lane {
  score: Score = { maps: 0, spent: 0, spentOnMaps: 0 };

  /** `model` has the tiles to draw. `advance` does some work, and returns a map when it has finished one. */
  constructor(
    private readonly model: Model,
    private readonly advance: () => MapData | undefined,
  ) {}

  takeTurn(): void {
    let { maps, spent, spentOnMaps, latest } = this.score;
    let last: MapData | undefined;
    const [start, end] = [performance.now() - spent, spent + TURN_MS];
    while (spent < end) {
      const map = this.advance();
      spent = performance.now() - start;
      if (map) [last, maps, spentOnMaps] = [map, maps + 1, spent];
    }
    if (last) latest = toImage({ ...last, tiles: this.model.tiles }, lookOf(this.model));
    this.score = { maps, spent, spentOnMaps, latest };
  }
}

/** A picture is drawn after every turn, so large art gives way to its colours. */
function withLightArt(model: Model, size: Extent): Model {
  const { width, height } = extentOf(gridOf(model), size);
  if (Math.max(width, height) <= MAX_PICTURE_SIDE) return model;
  const colors = meanColorsOf(model.tiles);
  return {
    ...model,
    tiles: model.tiles.map((tile, at) => (tile.image ? { ...tile, image: undefined, color: colors[at] } : tile)),
  };
}

let lanes: Lane[];

const api = {
  /** The reference builds its tables here, outside the clock. */
  start(model: Model, side: number): void {
    const size = { width: side, height: side, depth: isFlat(model) ? 1 : VOLUME_DEPTH };
    if (side * side * size.depth * model.weights.length > MAX_CELL_PATTERNS)
      throw new Error("The reference solver would need too much memory for this model; choose a smaller size.");
    let seed = 0;
    function tilewave(): MapData | undefined {
      const result = solve(model, { ...size, seed: ++seed });
      return result.status === "solved" ? result.map : undefined;
    }
    const classic = new ReferenceSolver(model, size);
    let isOver = false;
    function reference(): MapData | undefined {
      if (isOver) classic.restart();
      const state = classic.step();
      isOver = state !== "running";
      return state === "solved" ? classic.map() : undefined;
    }
    const drawn = withLightArt(model, size);
    lanes = [new Lane(drawn, tilewave), new Lane(drawn, reference)];
  },
  /** Gives a turn to the solver that has had less time. */
  turn(): Score[] {
    lanes[lanes[0].score.spent <= lanes[1].score.spent ? 0 : 1].takeTurn();
    return lanes.map(({ score }) => score);
  },
};

export type RaceApi = typeof api;
expose(api);
