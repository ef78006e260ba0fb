// The goals that the lessons of a learned model bring.

import { AnyOf } from "../../goals/any-of.js";
import type { Goal, Site } from "../../goals/goal.js";
import { Newness } from "../../goals/newness.js";
import { Once } from "../../goals/once.js";
import { OnePiece } from "../../goals/one-piece.js";
import { Proportions } from "../../goals/proportions.js";
import { ties } from "../../goals/ties.js";
import { copies, seams } from "../../goals/windows.js";
import type { OneOff } from "../../model/lessons/data.js";
import { boxOfSide } from "../../model/lessons/frame.js";
import { isLevelSized } from "../../model/lessons/lessons.js";
import { MOST_UNBANDED } from "../../search/wave.js";
import { boxOfSize, volume } from "../../topology/geometry.js";
import type { Spec } from "../options.js";

/** A larger map is no copy of its example, and has its proportions without help. */
const MOST_JUDGED = 1 << 14;
/** It would take longer to list the windows of larger examples than to make the map. */
const MOST_LISTED = 1 << 17;

export class LessonGoals {
  /** No wish or piece of the user's decides what the map looks like. */
  private readonly isFree: boolean;
  private readonly isJudged: boolean;
  /** Those of the latest attempt that are either met or not. */
  private firm: Goal[] = [];

  constructor(
    private readonly spec: Spec,
    private readonly oneOffs: readonly OneOff[],
  ) {
    const { model, space, constraints } = spec;
    const sizes = model.examples!.grids.map(volume);
    this.isFree = !constraints.some(({ bias, share, sketch, piece }) => bias ?? share ?? sketch ?? piece);
    this.isJudged =
      this.isFree &&
      volume(space) <= MOST_JUDGED &&
      space.depth === 1 &&
      isLevelSized(model, space) &&
      sizes.reduce((sum, size) => sum + size) <= MOST_LISTED;
  }

  /** Another attempt may meet what the latest did not. */
  get wantsAnother(): boolean {
    const { space, constraints } = this.spec;
    const isCheap = this.isFree && volume(space) <= MOST_JUDGED && !constraints.some(({ promise }) => promise);
    return isCheap && this.firm.some(({ lack }) => lack >= 1);
  }

  private likenessIn(site: Site): Goal[] {
    const { model, space } = this.spec;
    const { upright, lessons } = model.examples!;
    // A pit is made of sky, so nothing else tells the search that there are too many.
    const hasGround = upright && lessons!.frame.south && !space.wrap.y && space.depth === 1;
    const ground =
      this.isFree && hasGround && volume(space) <= MOST_UNBANDED
        ? [new Proportions(site, model, (size) => boxOfSide(size, "south"))]
        : [];
    if (!this.isJudged) return ground;
    // Without its proportions, the others could be met by a blank map.
    const whole = new Proportions(site, model, boxOfSize);
    return [...ground, whole, seams(site, model), copies(site, model), new Newness(site, model)];
  }

  /** Gives what makes the goals of each band of one attempt, in order of priority. */
  readonly forAttempt = (): ((site: Site) => Goal[]) => {
    const { model } = this.spec;
    const lessons = model.examples!.lessons!;
    const placed = new Set<OneOff>();
    return (site) => {
      this.firm = [
        ...(lessons.ties.length > 0 ? [ties(site, model)] : []),
        ...lessons.floors.map((floor) => new OnePiece(site, floor)),
        ...(this.oneOffs.length > 0 ? [new Once(site, model, this.oneOffs, placed)] : []),
      ];
      const likeness = this.likenessIn(site);
      return likeness.length > 0 ? [...this.firm, new AnyOf(site, likeness)] : this.firm;
    };
  };
}
