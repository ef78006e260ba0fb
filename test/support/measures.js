// Figures for how maps look, which a check of validity cannot see.

/** The share of each distinct value in a list. */
export function sharesOf(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return new Map(Array.from(counts, ([value, count]) => [value, count / values.length]));
}

export const tileShares = (maps) => sharesOf(maps.flatMap(({ cells }) => Array.from(cells)));

/** The contents of every window of this size that lies wholly in a flat map. */
export function windowsIn({ width, height, cells }, size) {
  const windows = [];
  for (let y = 0; y + size.height <= height; y++) {
    for (let x = 0; x + size.width <= width; x++) {
      let contents = "";
      for (let row = y; row < y + size.height; row++) {
        for (let column = x; column < x + size.width; column++) contents += `${cells[column + width * row]},`;
      }
      windows.push(contents);
    }
  }
  return windows;
}

/** Total variation distance: 0 for equal shares, and 1 for shares with nothing in common. */
export function distance(a, b) {
  let common = 0;
  for (const [value, share] of a) common += Math.min(share, b.get(value) ?? 0);
  return 1 - common;
}

/** How many equally common tiles would have the entropy of this map's tiles. A blank map has 1. */
export function variety({ cells }) {
  let entropy = 0;
  for (const share of sharesOf(cells).values()) entropy -= share * Math.log(share);
  return Math.exp(entropy);
}
