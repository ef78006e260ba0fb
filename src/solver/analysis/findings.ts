import { showTile } from "../../constraints/names.js";
import type { Model, Tile } from "../../model/model.js";
import { formKeyOf } from "../../model/modules.js";
import { allowedBeside } from "../../model/rules.js";
import { remember } from "../../remember.js";
import { boxOfSize, eachLine, volume } from "../../topology/geometry.js";
import { RULED_OUT } from "./elimination.js";
import { groupsOf } from "./groups.js";
import { CORNERS, EDGES, INLAND, type Habitats, type Zone } from "./habitats.js";

/** The gravest first. */
const VERDICTS = ["never", "apart", "near-edge", "on-some-nodes", "where-forced"] as const;

/** A tile, or one form of it, that cannot appear freely in a large map. */
export interface Finding<Name extends string = string> {
  readonly name: Name;
  readonly rotation: number;
  readonly flipped: boolean;
  /** "on-some-nodes" is a graph's counterpart of "near-edge". "where-forced" is for a weight of 0. */
  readonly appears: (typeof VERDICTS)[number];
  /** The sides on which nothing may lie. */
  readonly emptySides: readonly string[];
  /** For "near-edge", where it may lie: `[["north"], ["south", "east"]]` is the north edge or the southeast corner. */
  readonly edges: readonly (readonly string[])[];
  /** For "apart", the tiles that meet each other but never the rest. They have one finding, under the first of them. */
  readonly group?: readonly Name[];
  readonly message: string;
}

const rankOf = ({ appears }: Finding): number => VERDICTS.indexOf(appears);

const MOST_LISTED = 4;

function list(words: readonly string[], last: "and" | "or", most = Infinity): string {
  const shown = words.length > most ? [...words.slice(0, most - 1), `${words.length - most + 1} others`] : words;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} ${last} ${shown.at(-1)}` : shown[0];
}

/** A flag for each tile that some pattern holds at a place of its window for which `counts` is true. */
function tilesWhere(
  { tiles, patterns, weights, window }: Model,
  counts: (pattern: number, x: number, y: number, z: number) => boolean,
): Uint8Array {
  const flags = new Uint8Array(tiles.length);
  const size = volume(window);
  eachLine(boxOfSize(window), (y, z) => {
    for (let x = 0, offset = window.width * (y + window.height * z); x < window.width; x++, offset++) {
      for (let pattern = 0; pattern < weights.length; pattern++) {
        const tile = patterns[pattern * size + offset];
        if (!flags[tile] && counts(pattern, x, y, z)) flags[tile] = 1;
      }
    }
  });
  return flags;
}

/** The tiles beside which something may lie on a side: in their own window, or in the next. */
function tilesWithNeighbour(model: Model, side: number): Uint8Array {
  const { kind, window, topology } = model;
  const [dx, dy, dz] = kind === "overlapping" ? topology.steps[0][side] : [1, 1, 1];
  const within = (at: number, length: number): boolean => at >= 0 && at < length;
  return tilesWhere(
    model,
    (pattern, x, y, z) =>
      (within(x + dx, window.width) && within(y + dy, window.height) && within(z + dz, window.depth)) ||
      allowedBeside(model.rules[side], pattern).length > 0,
  );
}

/** Gives for a tile the edges that it needs: none if it never appears, and undefined if it can lie anywhere. */
function edgeFinder(habitats: Habitats): (tile: number) => (readonly string[])[] | undefined {
  const { model, layers, depth } = habitats;
  const allLayers = [...Array(layers).keys()];
  const tilesIn = (zone: Zone, atHeight: (z: number) => boolean): Uint8Array => {
    const standing = habitats.of(zone);
    return tilesWhere(model, (pattern, _x, _y, z) =>
      allLayers.some((layer) => atHeight(layer + z) && standing.stands(pattern, layer)),
    );
  };
  const known = new Map<Zone, Uint8Array>();
  const onMap = (z: number): boolean => z < depth;
  const liesIn = (zone: Zone, tile: number): boolean => remember(known, zone, () => tilesIn(zone, onMap))[tile] === 1;
  const lowest = tilesIn(INLAND, (z) => z === 0);
  const highest = tilesIn(INLAND, (z) => z === depth - 1);
  const between = tilesIn(INLAND, (z) => (depth > 2 ? z > 0 && z < depth - 1 : z < depth));
  return (tile) => {
    if (between[tile]) return undefined;
    const levels = [...(lowest[tile] ? [["down"]] : []), ...(highest[tile] ? [["up"]] : [])];
    if (levels.length) return levels;
    const edges = EDGES.filter((edge) => liesIn(edge, tile));
    const isNew = (corner: Zone): boolean => !edges.some((edge) => corner.edges.includes(edge.edges[0]));
    return [...edges, ...CORNERS.filter((corner) => isNew(corner) && liesIn(corner, tile))].map((zone) => zone.edges);
  };
}

/** Gives why a tile that has a neighbour on every side still cannot lie inland. */
function reasonFinder(habitats: Habitats): (tile: number) => string {
  const { model } = habitats;
  if (model.kind === "overlapping") return () => "every window that holds it leads to an edge of the sample";
  const { causes, fallen } = habitats.of(INLAND);
  // Of a tile's layers, the one where it fell last tells the most.
  const causeOf = new Map(fallen.map((slot) => [slot % model.tiles.length, causes[slot]]));
  return (tile) => {
    const side = causeOf.get(tile) ?? RULED_OUT;
    if (side === RULED_OUT) return "the tiles that may lie around it do not fit each other";
    const name = model.topology.sides[side];
    const neighbours = [...allowedBeside(model.rules[side], tile)];
    if (neighbours.length === 0) return `it has no neighbour on its ${name} side`;
    const shown = neighbours.map((other) => showTile(model.tiles[other]));
    return `its ${name} side allows only ${list(shown, "or", MOST_LISTED)}, which cannot lie ${isVertical(name) ? "in that layer" : "far from the edges"}`;
  };
}

const isVertical = (side: string): boolean => side === "down" || side === "up";

function showPlaces(places: readonly (readonly string[])[]): string {
  const names = (length: number): string[] =>
    places.flatMap((place) => (place.length === length ? place.join("") : []));
  const [edges, corners] = [names(1), names(2)];
  if (isVertical(edges[0]))
    return `in the ${list(
      edges.map((side) => (side === "up" ? "highest" : "lowest")),
      "or",
    )} layer`;
  if (edges.length === EDGES.length) return "near an edge";
  const near = (sides: string[], noun: string): string[] => (sides.length ? [`the ${list(sides, "or")} ${noun}`] : []);
  return `near ${[...near(edges, "edge"), ...near(corners, "corner")].join(" or ")}`;
}

/** The largest group stands for the map. A tile that has a form in it is not missed, whatever its other forms do. */
function findingsOfGroups(habitats: Habitats): Finding[] {
  const [main, ...others] = groupsOf(habitats).map((group) => group.map((tile) => habitats.model.tiles[tile]));
  const namesIn = (tiles: Tile[] = []): Set<string> => new Set(tiles.map(({ name }) => name));
  const quoted = (names: Set<string>): string =>
    list(
      [...names].map((name) => `"${name}"`),
      "and",
      MOST_LISTED,
    );
  const usual = namesIn(main);
  return others.flatMap((tiles) => {
    const missed = tiles.filter(({ name }) => !usual.has(name));
    if (missed.length === 0) return [];
    const [{ name, rotation, flipped }] = missed;
    const group = namesIn(missed);
    const message = `${quoted(group)} cannot meet ${quoted(usual)}: no tile joins the two groups, so a large map is made of only one`;
    return { name, rotation, flipped, appears: "apart", emptySides: [], edges: [], group: [...group], message };
  });
}

export function findingsOf(habitats: Habitats): Finding[] {
  const { model, depth } = habitats;
  const { sides, name: topology } = model.topology;
  const met = sides.map((_, side) => tilesWithNeighbour(model, side));
  const drawn = tilesWhere(model, (pattern) => model.weights[pattern] > 0);
  const onGrid = topology === "graph" ? undefined : { edgesOf: edgeFinder(habitats), reasonOf: reasonFinder(habitats) };
  const large = topology === "cube" ? `a large map of depth ${depth}` : "a large map";

  const findings = new Map<string, Finding>();
  model.tiles.forEach((tile, index) => {
    const { name, rotation, flipped } = tile;
    const emptySides = sides.filter((_, side) => !met[side][index]);
    const edges = onGrid?.edgesOf(index);
    function find(appears: Finding["appears"], text: string): void {
      const message = `${showTile(tile)} ${text}`;
      const finding = { name, rotation, flipped, appears, emptySides, edges: edges ?? [], message };
      // The cells of a module fall together, and the one that lacks a neighbour tells why.
      const known = findings.get(formKeyOf(tile));
      if (!known || emptySides.length > known.emptySides.length) findings.set(formKeyOf(tile), finding);
    }
    const lack = `it has no neighbour on ${
      emptySides.length === sides.length ? "any side" : `its ${list(emptySides, "or")} side`
    }`;
    if (edges) {
      // A tile that only lacks something above or below has a layer to lie in, so that explains nothing else.
      const inLayer = isVertical(edges[0]?.[0]);
      const why = emptySides.some((side) => isVertical(side) === inLayer) ? lack : onGrid!.reasonOf(index);
      if (edges.length === 0) find("never", `can never appear in ${large}: ${why}`);
      else find("near-edge", `can appear only ${showPlaces(edges)}: ${why}`);
    } else if (!onGrid && emptySides.length === sides.length)
      find("never", `can never appear on a node with edges: ${lack}`);
    else if (!onGrid && emptySides.length) find("on-some-nodes", `can appear only on some nodes: ${lack}`);
    else if (!drawn[index]) find("where-forced", "appears only where it is pinned or forced: its weight is 0");
  });
  return [...findings.values(), ...findingsOfGroups(habitats)].sort((a, b) => rankOf(a) - rankOf(b));
}
