import { allowedBeside } from "../../model/rules.js";
import { remember } from "../../remember.js";
import { volume } from "../../topology/geometry.js";
import { INLAND, type Habitats } from "./habitats.js";

/** The tiles that may lie inland, in groups that no chain of neighbours joins. The largest comes first. */
export function groupsOf(habitats: Habitats): number[][] {
  const { model, layers } = habitats;
  const { tiles, patterns, weights, rules, topology } = model;
  const size = volume(model.window);
  const inland = topology.name === "graph" ? undefined : habitats.of(INLAND);
  const allLayers = [...Array(layers).keys()];
  const stands = weights.map((_, pattern) => +allLayers.some((layer) => inland?.stands(pattern, layer) ?? true));

  // A tile has a parent once it is known to lie beside another, or itself.
  const parents: number[] = [];
  function rootOf(tile: number): number {
    for (parents[tile] ??= tile; parents[tile] !== tile;) tile = parents[tile] = parents[parents[tile]];
    return tile;
  }
  const join = (a: number, b: number): number => (parents[rootOf(a)] = rootOf(b));

  rules.forEach((rule, side) => {
    if (layers === 1 && topology.steps[0][side]?.[2]) return;
    // The patterns of a class have the same neighbours, so only the first needs to meet them all.
    const met = new Map<number, Uint16Array>();
    stands.forEach((flag, pattern) => {
      if (!flag) return;
      const others = met.get(rule.classOf[pattern]) ?? allowedBeside(rule, pattern).filter((other) => stands[other]);
      met.set(rule.classOf[pattern], others.subarray(0, 1));
      for (const other of others) join(patterns[pattern * size], patterns[other * size]);
    });
  });
  patterns.forEach((tile, at) => at % size && stands[Math.floor(at / size)] && join(tile, patterns[at - 1]));

  const groups = new Map<number, number[]>();
  tiles.forEach((_, tile) => tile in parents && remember(groups, rootOf(tile), () => []).push(tile));
  return [...groups.values()].sort((a, b) => b.length - a.length);
}
