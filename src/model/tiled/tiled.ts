import { badInput, checkBoolean, checkKeys, checkList } from "../../arguments.js";
import { remember } from "../../remember.js";
import { readTopology } from "../../topology/topology.js";
import type { Model, SideRules, Tile } from "../model.js";
import { OUTER } from "../modules.js";
import { allowedBeside, classify, Pairs, singleTilePatterns } from "../rules.js";
import { rowOf } from "../sequences.js";
import { ABSENT } from "./forms.js";
import { addNeighborLists } from "./neighbors.js";
import type { Exclusion, Rule, TiledOptions, TileRef } from "./options.js";
import { socketKeys, socketMatcher } from "./sockets.js";
import { Tileset } from "./tileset.js";

const KEYS = ["tiles", "rules", "exclude", "matchEdges", "topology", "subsets", "subset"];

/** Builds a model from tiles and from rules that say which may touch. */
export function tiledModel<Name extends string, Tag extends string = never>(
  options: TiledOptions<Name, Tag>,
): Model<Name | Tag> {
  checkKeys(options, "the options of tiledModel", KEYS);
  const topology = readTopology(options.topology ?? "square");
  const tileset = new Tileset(topology, options);
  const tiles = tileset.tiles as Tile<Name>[];

  const allowed = pairsOfRules(tileset, options.rules ?? []);
  addNeighborLists(tileset, allowed);
  const excluded = pairsOfExclusions(tileset, options.exclude ?? []);
  const keys = socketKeys(tileset, checkBoolean(options.matchEdges ?? false, "matchEdges"));

  const { joins } = tileset;

  // Sockets are never spelt out as pairs: tiles that share one share its list of neighbours.
  const rules = topology.opposite.map((facing, side) => {
    const [extra, barred] = [allowed.rows(side), excluded.rows(side)];
    const match = socketMatcher(keys[facing]);
    const unlessBarred = (neighboursOf: (tile: number) => Uint16Array): SideRules =>
      classify(tiles.length, (tile) => {
        if (joins[side]?.[tile] > OUTER) return Uint16Array.of(joins[side][tile]);
        const neighbours = neighboursOf(tile);
        return barred.starts[tile] === barred.starts[tile + 1]
          ? neighbours
          : difference(neighbours, rowOf(barred, tile));
      });
    const written = unlessBarred((tile) => {
      const own = keys[side][tile];
      return own ? union(match(own), rowOf(extra, tile)) : rowOf(extra, tile);
    });
    return joins.length ? unlessBarred(outerNeighbours(written, tileset.originals, joins[facing])) : written;
  });
  return {
    kind: "tiled",
    topology,
    tiles,
    ...singleTilePatterns(tiles.length),
    weights: new Float64Array(tileset.weights),
    rules,
  };
}

/** Leaves out the parts that face a tile with an inner side, and lets the cells of prefabs stand in for their originals. */
function outerNeighbours(
  written: SideRules,
  originals: readonly number[],
  facing: Int32Array,
): (tile: number) => Uint16Array {
  const all = Uint16Array.from(originals.keys());
  const known = new Map<string, Uint16Array>();
  return (tile) => {
    const both = [tile, originals[tile]];
    return remember(known, both.map((each) => written.classOf[each]).join(), () => {
      const [own, shared] = both.map((each) => new Set(allowedBeside(written, each)));
      return all.filter((other) => facing[other] === OUTER && (own.has(other) || shared.has(originals[other])));
    });
  };
}

function pairsOfRules(tileset: Tileset, rules: readonly Rule[]): Pairs {
  const pairs = new Pairs(tileset.topology, tileset.tiles.length);
  const add = pairs.add.bind(pairs);
  checkList(rules, "rules");
  for (let i = 0; i < rules.length; i++) {
    const rule = rules[i];
    if (!Array.isArray(rule) || rule.length !== 3) badInput(`rules[${i}] must be [tile, tile, side]`);
    tileset.eachTurn(rule[0], rule[1], tileset.sideOf(rule[2], "rules"), "a rule", add);
  }
  return pairs;
}

function pairsOfExclusions(tileset: Tileset, exclusions: readonly Exclusion[]): Pairs {
  const pairs = new Pairs(tileset.topology, tileset.tiles.length);
  const add = pairs.add.bind(pairs);
  const tilesOf = (ref: TileRef): number[] =>
    tileset.entriesOf(ref, "exclude").flatMap((entry) => {
      const { forms, first } = entry;
      if (first === ABSENT) return [];
      if (typeof ref === "string") return forms.orientations.map((_, form) => first + form);
      return [first + forms.formOf[tileset.orientationOf(entry, ref, "exclude")]];
    });
  for (const [i, exclusion] of checkList(exclusions, "exclude").entries()) {
    if (!Array.isArray(exclusion) || exclusion.length < 2 || exclusion.length > 3) {
      badInput(`exclude[${i}] must be [tile, tile] or [tile, tile, side]`);
    }
    const [refA, refB, side] = exclusion;
    if (side !== undefined) tileset.eachTurn(refA, refB, tileset.sideOf(side, "exclude"), "exclude", add);
    else {
      const others = tilesOf(refB);
      for (const a of tilesOf(refA))
        for (const b of others) tileset.topology.sides.forEach((_, any) => tileset.ifOuter(a, b, any, add));
    }
  }
  return pairs;
}

/** Of two rising lists. */
function union(a: Uint16Array, b: Uint16Array): Uint16Array {
  if (b.length === 0) return a;
  const merged = new Uint16Array(a.length + b.length);
  let size = 0;
  for (let i = 0, j = 0; i < a.length || j < b.length; size++) {
    merged[size] = j === b.length || (i < a.length && a[i] < b[j]) ? a[i] : b[j];
    if (i < a.length && a[i] === merged[size]) i++;
    if (j < b.length && b[j] === merged[size]) j++;
  }
  return merged.subarray(0, size);
}

/** Of two rising lists. */
function difference(a: Uint16Array, b: Uint16Array): Uint16Array {
  const kept = new Uint16Array(a.length);
  let size = 0;
  for (let i = 0, j = 0; i < a.length; i++) {
    while (j < b.length && b[j] < a[i]) j++;
    if (j === b.length || b[j] !== a[i]) kept[size++] = a[i];
  }
  return kept.subarray(0, size);
}
