// A module is a tile of several cells. In a model, each cell of each of its forms is a tile with a `part`, and the rules
// allow only the next part on its inner sides. So the search knows nothing of modules.

import { badInput, checkBoolean, checkKeys } from "../arguments.js";
import { remember } from "../remember.js";
import { boxOfCell, boxOfSize, eachLine, overlap, type Box } from "../topology/geometry.js";
import type { Orientations } from "../topology/orientation.js";
import { checkMap, type MapData } from "./map.js";
import type { Form, Model, Part, Tile } from "./model.js";

/** What tells a tile from the others of its model. */
export const keyOf = ({ name, rotation, flipped, part }: Tile): string =>
  [rotation, flipped, part?.x, part?.y, part?.z, name].join();

/** The same for all parts of one form. */
export const formKeyOf = (form: Tile): string => keyOf({ ...form, part: undefined });

/** A module's origin is its lowest northwest cell. Any other tile is its own. */
export const isOrigin = ({ part }: Tile): boolean => !part || part.x + part.y + part.z === 0;

export function orientPart(part: Part, orientations: Orientations, orientation: number): Part {
  if (orientations.flipped(orientation)) part = { ...part, x: part.width - 1 - part.x };
  for (let turn = orientations.turn(orientation); turn > 0; turn--)
    part = { ...part, x: part.height - 1 - part.y, y: part.x, width: part.height, height: part.width };
  return part;
}

/** For each side and tile, the blank one included: the next part of its module, or OUTER. */
export type Joins = readonly Int32Array[];

export const OUTER = -1;

const joinsOfTiles = new WeakMap<readonly Tile[], Joins>();

/** Empty for a model without modules. A part that the model lacks is past the blank tile, so that no cell holds it. */
export const joinsOf = ({ tiles, topology }: Pick<Model, "tiles" | "topology">): Joins =>
  remember(joinsOfTiles, tiles, () => {
    if (!tiles.some(({ part }) => part)) return [];
    if (topology.name === "hex" || topology.name === "graph")
      badInput(`modules need square cells, not the topology "${topology.name}"`);
    const indexes = new Map(tiles.map((tile, index) => [keyOf(tile), index]));
    return topology.steps[0].map(([dx, dy, dz]) => {
      const joins = new Int32Array(tiles.length + 1).fill(OUTER);
      tiles.forEach(({ part, ...form }, index) => {
        const next = part && { ...part, x: part.x + dx, y: part.y + dy, z: part.z + dz };
        if (next && overlap(boxOfSize(next), boxOfCell(next)))
          joins[index] = indexes.get(keyOf({ ...form, part: next })) ?? joins.length;
      });
      return joins;
    });
  });

/** Flags the tiles whose module, if they have one, ends on a side. */
export const endsOn = (joins: Int32Array): Uint8Array => Uint8Array.from(joins, (next) => +(next === OUTER));

/** A tile or a whole module on a map. Its box is the cells that it covers, so its size is already turned. */
export interface Placement<Name extends string = string> extends Box, Form<Name> {
  readonly data?: unknown;
}

export interface PlacementOptions {
  /** Adds the modules that reach into the map from the north, the west or below, and so start at a negative place. */
  readonly partial?: boolean;
}

/** Each tile and module that has its origin on the map. Regions that lie side by side therefore list each once. */
export function placements<Name extends string>(map: MapData<Name>, options: PlacementOptions = {}): Placement<Name>[] {
  checkMap(map, "the map");
  checkKeys(options, "options", ["partial"]);
  const partial = checkBoolean(options.partial ?? false, "partial");
  const found: Placement<Name>[] = [];
  const single = boxOfCell({ x: 0, y: 0 });
  eachLine(boxOfSize(map), (y, z) => {
    for (let x = 0; x < map.width; x++) {
      const tile = map.tiles[map.cells[x + map.width * (y + map.height * z)]];
      const { name, rotation, flipped, data, part = single } = tile;
      const { width, height, depth } = part;
      if (name && (partial ? x * part.x + y * part.y + z * part.z === 0 : isOrigin(tile)))
        found.push({
          name,
          x: x - part.x,
          y: y - part.y,
          z: z - part.z,
          width,
          height,
          depth,
          rotation,
          flipped,
          data,
        });
    }
  });
  return found;
}
