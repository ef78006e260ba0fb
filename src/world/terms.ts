import type { Canvas } from "../constraints/constraint.js";
import { patternSet } from "../kernel/pattern-set.js";
import { createCells, type Cells } from "../model/map.js";
import type { Model } from "../model/model.js";
import { Layout } from "../solver/layout.js";
import type { Period } from "../solver/periodic.js";
import type { Problem, WaveCanvas } from "../solver/problem.js";
import { NO_WRAPPING, volume, type Size } from "../topology/geometry.js";
import { blankPatch, paste, type Patch } from "./patch.js";

const AROUND = { x: true, y: true, z: false };

/** What holds in a world, as problems for the solver. */
export class Terms {
  /** How far a rule reaches, and so how thick a pinned rim must be. */
  readonly rim = 1;
  /** Layers of patterns. An overlapping model has fewer than the world has. */
  readonly waveDepth: number;

  constructor(
    readonly model: Model,
    readonly depth: number,
  ) {
    this.waveDepth = this.layoutOf({ width: 1, height: 1 }).size.depth;
  }

  /** A world has no last row or column, so every cell gives just the first tile of its window, as on a torus. */
  private layoutOf({ width, height }: Period): Layout {
    const { model, depth } = this;
    return new Layout(model, { width, height, depth, topology: model.topology, wrap: AROUND });
  }

  torus(period: Period, limit?: (canvas: Canvas) => void): Problem {
    const layout = this.layoutOf(period);
    function paint(wave: WaveCanvas): void {
      for (const { box, allowed } of layout.groundLimits()) {
        wave.allow(
          box,
          patternSet(allowed.length, (pattern) => allowed[pattern]),
        );
      }
      limit?.(layout.canvasOver(wave));
    }
    return { model: this.model, ranking: "entropy", size: layout.size, wrap: AROUND, paint };
  }

  open(size: Size): Problem {
    return { ...this.torus(size), wrap: NO_WRAPPING };
  }

  /** The tiles in the northwest corner of a patch. */
  tilesOf(patch: Patch, size: Size): Cells {
    const corner = blankPatch({ ...patch.box, width: size.width, height: size.height });
    paste(patch, corner);
    const cells = createCells(this.model.tiles.length, volume(size));
    this.layoutOf(size).decode(0, corner.patterns, cells, () => 0);
    return cells;
  }
}
