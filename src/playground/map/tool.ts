import type { Model, Point, Tile } from "../../index.js";
import type { Marks } from "./paint.js";
import { shown } from "./playback.js";

/** What a stroke on the map does. Its controls are in the element `#NAME-options`, if there is one. */
export interface Tool {
  /** What to do next. */
  hint(): string;
  /** Called once. */
  setUp?(): void;
  /** Fills its controls for a model, and may give what stops them from following the recipe. */
  takeUp?(model: Model): (() => void) | void;
  /** The stroke so far. */
  follow?(stroke: readonly Point[]): void;
  cancel?(): void;
  apply?(stroke: readonly Point[]): void;
  /** What it shows over the map while it is in use. */
  marks?(stroke: readonly Point[], model: Model): Partial<Marks>;
}

/** Of the map as it is shown. A cell that is undecided has none. */
export function tileAt({ x, y }: Point): Tile | undefined {
  const { cells, made } = shown.value!;
  const { tiles } = cells[x + y * made.size.width];
  return tiles.length === 1 ? made.opened.model.tiles[tiles[0]] : undefined;
}

export const namesUnder = (stroke: readonly Point[]): string[] => stroke.flatMap((cell) => tileAt(cell)?.name ?? []);
