import { checkInteger, checkKeys } from "../arguments.js";
import { solve, Solver, type ImageOptions, type Model, type RgbaImage, type SolveOptions } from "../index.js";

export interface CollapseOptions extends Omit<ImageOptions, "colors"> {
  /** The most pictures to take: 60 by default. */
  readonly frames?: number;
}

const MAX_FRAMES = 10_000;

/** Pictures of a solve at even steps. The last is the map that `solve` gives, or where the search ended. */
export function collapseFrames(model: Model, options: SolveOptions, look: CollapseOptions = {}): Iterable<RgbaImage> {
  checkKeys(look, "the options of collapseFrames", ["frames", "scale", "layer", "view"]);
  const { frames = 60, ...view } = look;
  checkInteger(frames, "frames", 2, MAX_FRAMES);
  // A solve costs less than one picture, and tells how many steps there are to share out.
  const { seed, stats } = solve(model, options);
  const stride = Math.max(1, Math.ceil(stats.steps / (frames - 1)));
  function* pictures(): Generator<RgbaImage> {
    const solver = new Solver(model, { ...options, seed });
    for (let frame = 1; frame < frames && !solver.result; frame++) {
      yield solver.preview(view);
      solver.step(stride);
    }
    solver.finish();
    yield solver.preview(view);
  }
  return pictures();
}
