// A PNG file stores each byte as its difference from a guess. The byte before each row names the way of guessing.

const NONE = 0;
const SUB = 1;
const UP = 2;
const AVERAGE = 3;
const PAETH = 4;

/** Of three neighbours, the one that is nearest to `left + above - corner`. */
function paeth(left: number, above: number, corner: number): number {
  const fromLeft = Math.abs(above - corner);
  const fromAbove = Math.abs(left - corner);
  const fromCorner = Math.abs(left + above - 2 * corner);
  if (fromLeft <= fromAbove && fromLeft <= fromCorner) return left;
  return fromAbove <= fromCorner ? above : corner;
}

/**
 * Restores the bytes of a row in place. `above` is the restored row before it, or zeros.
 * A byte's neighbour to the left is `step` bytes before it, and counts as zero in the first pixel.
 */
export function unfilter(filter: number, row: Uint8Array, above: Uint8Array, step: number): void {
  const { length } = row;
  switch (filter) {
    case NONE:
      return;
    case SUB:
      for (let at = step; at < length; at++) row[at] += row[at - step];
      return;
    case UP:
      for (let at = 0; at < length; at++) row[at] += above[at];
      return;
    case AVERAGE:
      for (let at = 0; at < step; at++) row[at] += above[at] >> 1;
      for (let at = step; at < length; at++) row[at] += (row[at - step] + above[at]) >> 1;
      return;
    case PAETH:
      for (let at = 0; at < step; at++) row[at] += above[at];
      for (let at = step; at < length; at++) row[at] += paeth(row[at - step], above[at], above[at - step]);
      return;
    default:
      throw new Error(`a row has the unknown filter ${filter}`);
  }
}
