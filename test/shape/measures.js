const isAmong = ({ name, tags = [] }, words) => [name, ...tags].some((word) => words.includes(word));

/** For each cell, whether its tile has one of these names or tags. */
export function flagsOf({ cells, tiles }, words) {
  const flags = tiles.map((tile) => isAmong(tile, words));
  return Array.from(cells, (tile) => flags[tile]);
}

export function shareOf(map, words, area) {
  const inside = (at) => {
    const [x, y] = [(at % map.width) - area.x, Math.floor(at / map.width) - area.y];
    return x >= 0 && y >= 0 && x < area.width && y < area.height;
  };
  const flags = flagsOf(map, words).filter((_, at) => !area || inside(at));
  return flags.filter(Boolean).length / flags.length;
}

/** Along the rows. */
export function meanRun(map, words) {
  const flags = flagsOf(map, words);
  return flags.filter(Boolean).length / flags.filter((is, at) => is && !(at % map.width && flags[at - 1])).length;
}

export const agreement = (one, other) => one.filter((value, at) => value === other[at]).length / one.length;

export const changesBetween = (one, other) => one.cells.filter((tile, at) => tile !== other.cells[at]).length;
