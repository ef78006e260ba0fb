// The patches of a variation differ from the original. Left alone they often would not: their rim has the beginnings of
// the old things, and a model that has learned from the original knows how those go on.

import { remember } from "../remember.js";
import type { Need } from "../route/search.js";
import { eachLine, overlap, type Box } from "../topology/geometry.js";
import type { Goal, Site } from "./goal.js";

/** A map that is varied. Places are those of the whole map. */
export interface Original {
  /** Flags the tiles that count as unchanged at a place. Undefined where the original says nothing. */
  tilesAt(place: number): Uint8Array | undefined;
  /** Flags the places that are made anew. */
  readonly patches: Uint8Array;
  /** Flags the places by which a change is told. */
  readonly details: Uint8Array;
}

/** Each square of this side must change, so that one patch cannot make up for another. */
const SIDE = 12;
/** Of the details in a square. More would favour blank squares, in which all of them are gone. */
const LEAST_CHANGED = 0.5;
/** A try asks for other tiles at so many details, and leaves the rest to the model. */
const MOST_REFUSED = 3;
const TRIES_PER_SQUARE = 8;

interface Square {
  readonly box: Box;
  readonly details: number[];
  /** How many more of them must change. */
  short: number;
  tries: number;
}

export function variation(site: Site, { tilesAt, patches, details }: Original): Goal {
  const { map } = site;
  const { cells, space, box: rows } = map;
  const layer = rows.width * rows.height;
  const onMap = (place: number): number =>
    (place % layer) + space.width * (rows.y + space.height * Math.floor(place / layer));
  const isOld = (place: number, tile: number): number => tilesAt(onMap(place))![tile];
  function counts(place: number): boolean {
    const at = onMap(place);
    return patches[at] + details[at] === 2 && !!tilesAt(at) && !map.isGiven(place);
  }
  const squares = new Map<number, Square>();
  function squareOf(place: number): Square {
    const [x, y] = [place % rows.width, Math.floor((place % layer) / rows.width)].map((at) => at - (at % SIDE));
    return remember(squares, x + rows.width * y, () => {
      const box = { ...rows, x, y: rows.y + y, width: SIDE, height: SIDE };
      return { box, details: [], short: 0, tries: 0 };
    });
  }
  for (let place = 0; place < cells.length; place++) {
    if (!counts(place)) continue;
    const square = squareOf(place);
    square.details.push(place);
    square.short += LEAST_CHANGED - 1 + isOld(place, cells[place]);
  }

  const opposites = new Map<Uint8Array, Uint8Array>();
  function refusalOf(place: number): Need {
    const tiles = tilesAt(onMap(place))!;
    return [place, remember(opposites, tiles, () => tiles.map((flag) => 1 - flag))];
  }
  /** What lies outside the patches is held first, so that the new things are fitted to it. */
  function holdsIn(box: Box): Need[] {
    const needs: Need[] = [];
    eachLine(box, (y, z) => {
      const first = box.x + rows.width * (y - rows.y) + layer * z;
      for (let place = first; place < first + box.width; place++) {
        const tiles = tilesAt(onMap(place));
        if (!patches[onMap(place)] && tiles?.[cells[place]] && !map.isGiven(place)) needs.push([place, tiles]);
      }
    });
    return needs;
  }

  const open = [...squares.values()];
  const judged = new Map<Square, number>();
  let judgedLack = 0;
  const goal: Goal & { lack: number } = {
    lack: open.reduce((sum, { short }) => sum + Math.max(0, short), 0),
    propose() {
      while (open.length > 0 && (open.at(-1)!.short <= 0 || open.at(-1)!.tries === TRIES_PER_SQUARE)) open.pop();
      const square = open.at(-1);
      if (!square) return undefined;
      const margin = 2 * ++square.tries;
      const { x, y } = square.box;
      const side = SIDE + 2 * margin;
      const box = overlap({ ...rows, x: x - margin, y: y - margin, width: side, height: side }, rows)!;
      const old = square.details.filter((place) => isOld(place, cells[place]));
      const refused = Array.from({ length: MOST_REFUSED }, () => refusalOf(old[site.below(old.length)]));
      return { box, limits: [...holdsIn(box), ...refused].map((need) => map.limitOf(need)) };
    },
    lackWith() {
      judged.clear();
      for (const { place, before, after } of map.changes) {
        if (!counts(place)) continue;
        const square = squareOf(place);
        judged.set(square, (judged.get(square) ?? square.short) + isOld(place, after) - isOld(place, before));
      }
      judgedLack = goal.lack;
      for (const [square, short] of judged) judgedLack += Math.max(0, short) - Math.max(0, square.short);
      return judgedLack;
    },
    keep() {
      for (const [square, short] of judged) square.short = short;
      goal.lack = judgedLack;
    },
  };
  return goal;
}
