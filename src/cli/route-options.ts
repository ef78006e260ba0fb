/** The short form of `reachable`. */
import type { Command } from "commander";
import { badInput } from "../arguments.js";
import { platformer, reachable, type Constraint, type SolveOptions } from "../index.js";
import { count, each, journey, jump } from "./values.js";

export interface RouteFlags {
  readonly reachable?: ReturnType<typeof journey>[];
  readonly solid?: string[];
  readonly jump?: ReturnType<typeof jump>;
  readonly minSteps?: number;
  readonly gates?: number;
}

export const addRouteOptions = (command: Command): Command =>
  command
    .optionsGroup("Playable levels:")
    .option(
      "--reachable <from..to>",
      "a player can get from a place to another, as in 3,3..60,60, or to any row, 1,4..199,*; may be repeated",
      each(journey),
    )
    .option("--solid <tile>", "the player cannot enter this tile; may be repeated", each(String))
    .option("--jump <height>x<length>", "the player walks, jumps and falls, seen from the side", jump)
    .option("--min-steps <moves>", "the shortest way takes at least so many", count)
    .option("--gates <cells>", "so many cells of the way cannot be avoided", count);

/** `named` gives the tile that a word of the command line means. */
export function routeConstraints(flags: RouteFlags, size: SolveOptions, named: (name: string) => string): Constraint[] {
  const { solid, jump, minSteps, gates } = flags;
  if (!flags.reachable) {
    return (solid ?? jump ?? minSteps ?? gates)
      ? badInput("--solid, --jump, --min-steps and --gates need --reachable")
      : [];
  }
  if (!solid) badInput("--reachable needs --solid, which names a tile that the player cannot enter");
  const { width = 1, height = 1, depth = 1 } = size;
  return flags.reachable.map(({ from, to }) => {
    const [x, y, z] = [...to, 0];
    const extent = {
      width: x === undefined ? width : 1,
      height: y === undefined ? height : 1,
      depth: z === undefined ? depth : 1,
    };
    return reachable({
      from: { x: from[0], y: from[1], z: from[2] },
      to: { x: x ?? 0, y: y ?? 0, ...(depth > 1 && { z: z ?? 0 }), ...(to.includes(undefined) && extent) },
      solid: solid.map(named),
      moves: jump && platformer(jump),
      minSteps,
      gates,
    });
  });
}
