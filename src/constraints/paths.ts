// The path tiles of `connected` and `network`.

import { badInput, checkChoice, show } from "../arguments.js";
import { MOST_TRAITS } from "../kernel/board.js";
import { joinsOf, OUTER } from "../model/modules.js";
import type { Side } from "../model/tiled/options.js";
import { Orientations } from "../topology/orientation.js";
import type { Scope } from "./constraint.js";
import type { Names, TileFlags } from "./names.js";

/** Tiles that join on every side or, for each tile, the sides on which it joins. Those turn with the tile. */
export type Paths<Name extends string = string> = Names<Name> | { readonly [name in Name]?: readonly Side[] };

/** For each side, the tiles that join on it. A cell of a prefab lies as the tile that is drawn there. */
function readEdges(edges: Exclude<Paths, Names>, { model, names }: Scope, user: string): TileFlags[] {
  const { sides } = model.topology;
  if (sides.length >= MOST_TRAITS) badInput(`${user} takes sides only where there are fewer than ${MOST_TRAITS}`);
  const orientations = new Orientations(model.topology);
  const traits = sides.map(() => new Uint8Array(names.blank + 1));
  for (const [name, given] of Object.entries(edges)) {
    if (!Array.isArray(given)) badInput(`${user} needs a list of sides for "${name}", not ${show(given)}`);
    for (const index of names.indexesOf(name, user)) {
      const tile = model.tiles[index];
      const after = orientations.sideAfter[orientations.ofTile((tile.name !== name && tile.part?.tile) || tile)];
      for (const side of given) {
        traits[after[sides.indexOf(checkChoice(side, `a side of "${name}" in ${user}`, sides))]][index] = 1;
      }
    }
  }
  return traits;
}

/** Joins the cells of each module to each other. Without loops, that is by a tree: its rows, its first column and its first pillar. */
function joinModules(traits: TileFlags[], modules: TileFlags, loops: boolean, { model }: Scope): TileFlags[] {
  joinsOf(model).forEach((joins, side) => {
    const [dx, dy, dz] = model.topology.steps[0][side];
    model.tiles.forEach(({ part }, tile) => {
      if (modules[tile] && joins[tile] !== OUTER)
        traits[side][tile] = +(loops || !(dx ? dy : part!.x || (dz && part!.y)));
    });
  });
  return traits;
}

/** `bySide` is left out if every path tile joins on every side. */
export function readPaths(
  given: Paths,
  scope: Scope,
  user: string,
  loops = true,
): { named: Names; paths: TileFlags; bySide?: TileFlags[] } {
  const { names, space } = scope;
  const byEdge = typeof given === "object" && given !== null && !Array.isArray(given);
  const named = (byEdge ? Object.keys(given) : given) as Names;
  const paths = names.flags(named, user);
  const modules = names.modules(named, user);
  if (!byEdge && (loops || !modules.includes(1))) return { named, paths };
  const sides = byEdge
    ? readEdges(given as Exclude<Paths, Names>, scope, user)
    : space.topology.sides.map(() => paths.slice());
  return { named, paths, bySide: joinModules(sides, modules, loops, scope) };
}
