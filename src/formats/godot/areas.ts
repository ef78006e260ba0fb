/**
 * Godot leaves the shapes of terrains to the painter, and its probabilities only choose among tiles with one pattern.
 * Equal weights for all patterns would give noise, so this weighs them to give areas.
 */
import type { Model } from "../../model/model.js";
import { allowedBeside } from "../../model/rules.js";
import type { Pattern, TerrainSet } from "./peering.js";

/**
 * How common a tile that one border crosses is, against one of a single terrain. Higher gives smaller and more ragged
 * areas, and lower gives maps of one terrain.
 */
const BORDER_WEIGHT = 1 / 12;
/** So rare that it is hardly drawn while another tile fits, and yet its variants keep their probabilities. */
const FLOOD_WEIGHT = 1e-4;

/** Where a tile's own terrain is a tip or an island, the border runs around the middle, and is twice as long. */
function bordersIn({ centre, bits }: Pattern, { matches }: TerrainSet): number {
  const ring = bits.filter((color) => color !== undefined);
  const changes = ring.filter((color, at) => color !== ring.at(at - 1)).length;
  const isTip = centre > 0 && ring.filter((color) => color === centre).length < (matches === "corner" ? 1 : 2);
  return Math.max(Math.ceil(changes / 2), isTip ? 2 : 0);
}

/** The model has a tile for each pattern, with its probability as its weight. */
export function withAreas(model: Model, patterns: readonly Pattern[], set: TerrainSet): Model {
  const keys = patterns.map(({ centre, bits }) => `${centre} ${bits}`);
  const totals = new Map<string, number>();
  keys.forEach((key, tile) => totals.set(key, (totals.get(key) ?? 0) + model.weights[tile]));
  const borders = patterns.map((pattern) => bordersIn(pattern, set));
  // A terrain that lacks the tiles to end on some side, as ground without a bottom, would cover a map that starts in it.
  const floods = patterns.map(
    ({ bits }, tile) =>
      borders[tile] === 0 &&
      bits.some(Boolean) &&
      model.rules.some((side) => allowedBeside(side, tile).every((other) => keys[other] === keys[tile])),
  );
  // The others, such as fences and platforms, are all border, and would hardly occur.
  const haveAreas = new Set(patterns.filter((_, tile) => !borders[tile] && !floods[tile]).map(({ centre }) => centre));
  const weights = model.weights.map((probability, tile) => {
    let weight = (floods[tile] ? FLOOD_WEIGHT : 1) * (probability / Math.max(1, totals.get(keys[tile])!));
    const count = Math.min(borders[tile], haveAreas.has(patterns[tile].centre) ? Infinity : 1);
    for (let border = 0; border < count; border++) weight *= BORDER_WEIGHT;
    return weight;
  });
  return { ...model, weights };
}
