/** x grows to the east, y to the south and z upward. On a graph, x is the number of the node. */
export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z?: number;
}

/** A box of cells. Without `z` and `depth` it runs through every layer; with `z` alone it is one layer. */
export interface Area extends Point {
  readonly width: number;
  readonly height: number;
  readonly depth?: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
  readonly depth: number;
}
