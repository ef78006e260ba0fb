// Which places are next to which, as src/topology/links.ts lists them, and which tiles are next parts of one module.
//
// A link: 0 i32 move to the other place | 4 i32 side, or -1 after the last

export const LINK_BYTES: usize = 8;
export const OUTER = -1;

let firstLinks: usize = 0;
let links: usize = 0;
/** For each side, for each tile: i32 the next part of its module, or OUTER. */
let joins: usize = 0;
let joinsPerSide = 0;

export function useLattice(firstOfPlaces: usize, allLinks: usize, allJoins: usize, tileCount: i32): void {
  firstLinks = firstOfPlaces;
  links = allLinks;
  joins = allJoins;
  joinsPerSide = tileCount;
}


@inline
export function linksAt(place: i32): usize {
  return links + load<u32>(firstLinks + (place << 2)) * LINK_BYTES;
}


@inline
export function moveOf(link: usize): i32 {
  return load<i32>(link);
}


@inline
export function sideOf(link: usize): i32 {
  return load<i32>(link, 4);
}


@inline
export function joinOf(side: i32, tile: i32): i32 {
  return load<i32>(joins + ((side * joinsPerSide + tile) << 2));
}

/** False for OUTER, and for a part that the model lacks. */
@inline
export function isTile(join: i32): bool {
  return u32(join) < u32(joinsPerSide);
}
