/** What a kit's tiles keep in `data.gltf`: plain JSON, from which a scene can be written. */
import type { Model, SolveOptions, Tile } from "../../index.js";

export interface PieceLayout {
  readonly source: string;
  /** The piece's node, in a file that holds several pieces. */
  readonly node?: number;
  /** The x and z of the file that go to the middle of the piece's cells. */
  readonly center: readonly [number, number];
  /** From the middle of a cell to that of its neighbour. */
  readonly cellSize: number;
  /** Degrees clockwise, which stand a flat-topped hexagon on its point. */
  readonly turn?: number;
}

/** The tile that leaves its cell empty has no layout. */
export const layoutOf = ({ data }: Tile): PieceLayout | undefined => Object(Object(data).gltf).layout;

/** A kit without ground gets an empty tile. With that around the map, no course is cut open by the edge. */
export function kitOptions({ tiles }: Model): Partial<SolveOptions> {
  const empty = tiles.find((tile) => Object(tile.data).gltf && !layoutOf(tile));
  return empty ? { outside: empty.name } : {};
}
