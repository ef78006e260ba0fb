/** Which tiles of a sheet make maps together, and how often each should be drawn. */
import type { Model, SideRules } from "../../model/model.js";
import { coreOf } from "../../model/nearness.js";
import { allowedBeside, classify, fillsAlone, singleTilePatterns } from "../../model/rules.js";
import { groupsOf } from "./groups.js";
import { rolesOf, type Role } from "./props.js";

/** The tiles that can have a neighbour on every side, which can in turn. */
export const surroundable = (model: Model): readonly number[] => coreOf(model, [...model.tiles.keys()]);

/** The groups of tiles that can lie in one map, with the most terrain first. Each would fill a map alone. */
export function familiesOf(model: Model, roles: readonly Role[]): number[][] {
  const neighbors = (tile: number): number[] => model.rules.flatMap((side) => [...allowedBeside(side, tile)]);
  const terrainIn = (family: number[]): number => family.filter((tile) => roles[tile] !== "prop").length;
  return groupsOf(surroundable(model), neighbors).sort((a, b) => terrainIn(b) - terrainIn(a) || b.length - a.length);
}

/** `kept` is in rising order. */
export function withOnly(model: Model, kept: readonly number[]): Model {
  const numbers = new Int32Array(model.tiles.length).fill(-1);
  kept.forEach((tile, number) => (numbers[tile] = number));
  const renumbered = (list: Uint16Array): Uint16Array =>
    list.filter((tile) => numbers[tile] >= 0).map((tile) => numbers[tile]);
  return {
    ...model,
    ...singleTilePatterns(kept.length),
    tiles: kept.map((tile) => model.tiles[tile]),
    weights: Float64Array.from(kept, (tile) => model.weights[tile]),
    rules: model.rules.map((side) => classify(kept.length, (tile) => renumbered(allowedBeside(side, kept[tile])))),
  };
}

/** What all props together weigh beside all ground. */
const PROP_SHARE = 0.1;

/** A sheet has many borders for each ground, and a map few. So the grounds together weigh as much as all borders. */
export function weighed(model: Model, roles: readonly Role[] = rolesOf(model)): Model {
  const { rules } = model;
  const hasGround = (tile: number, side: SideRules): boolean =>
    allowedBeside(side, tile).some((other) => roles[other] === "ground");
  const canEnd = (tile: number): boolean =>
    rules.every((side) => allowedBeside(side, tile).some((other) => roles[other] === "border"));
  const hasPatches = roles.some((role, tile) => role === "ground" && canEnd(tile));
  const parts = roles.map((role, tile): Role => {
    // A ground without a border on some side runs on to the map's edge, and would leave no room for the others.
    if (role === "ground") return hasPatches && !canEnd(tile) ? "prop" : role;
    // Where a ground is never bare, its props must fill its areas.
    const fills = role === "prop" && fillsAlone(rules, tile) && !rules.some((side) => hasGround(tile, side));
    return fills ? "ground" : role;
  });
  const [grounds, borders] = ["ground", "border"].map((role) => parts.filter((part) => part === role).length);
  // A prop of several tiles has one in its northeast corner.
  const props = parts.filter(
    (part, tile) => part === "prop" && rules.slice(0, 2).every((side) => hasGround(tile, side)),
  );
  const ground = Math.max(1, Math.round(borders / grounds));
  const prop = props.length > 0 ? Math.min(1, (PROP_SHARE * ground * grounds) / props.length) : 1;
  const weights = { ground, border: 1, prop: Number(prop.toPrecision(2)) };
  return { ...model, weights: Float64Array.from(parts, (part) => weights[part]) };
}
