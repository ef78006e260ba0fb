/** Parts the tiles into the groups that `linked` holds together, each in rising order. */
export function groupsOf(tiles: Iterable<number>, linked: (tile: number) => Iterable<number>): number[][] {
  const unseen = new Set(tiles);
  return Array.from(unseen, (first) => {
    const group = unseen.delete(first) ? [first] : [];
    for (const tile of group) for (const other of linked(tile)) if (unseen.delete(other)) group.push(other);
    return group.sort((a, b) => a - b);
  }).filter((group) => group.length > 0);
}
