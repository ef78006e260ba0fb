/** Decides which copies of the samples' objects a new map gets, as docs/reference/tiled.md describes. */
import type { MapData } from "../../model/map.js";
import { remember } from "../../remember.js";
import { EMPTY } from "../margin.js";
import { SOLID } from "../solid.js";
import { CellSpace } from "./cell-space.js";
import { coversOf, shapesOver } from "./covers.js";
import type { Node } from "./document.js";
import { keyOf } from "../layered/tiles.js";
import type { SampleExtras } from "./extras.js";
import { furnitureOf } from "./furniture.js";
import { allLayers, isStaggered, slotsOf, tiledDataOf } from "./layout.js";
import { cellsOf, labelOf } from "./object-tiles.js";
import { objectsIn, traitsOf } from "./outlines.js";
import { Placer, type Copies, type NewMap } from "./placer.js";
import { idsIn } from "./references.js";
import { scatter } from "./scatter.js";
import { groupOf, standsOnGround, type Group } from "./sites.js";
import { indexOf, NO_TILE, scramble, slant, type Grid } from "../layered/squares.js";
import { groupBy, numberer, roleOf, sampleOf, type Sample, type Thing } from "./things.js";
import { refitted } from "./whole-map.js";

export interface Furnishing {
  readonly copies: Copies;
  /** For an object without copies, those of others that take its place, or a draft's own. */
  readonly standIns: Map<Node, () => Node[]>;
}

function areaOf({ cells, numbers }: Grid, drawn?: readonly number[]): number {
  let area = 0;
  for (let at = 0; at < cells.length; at++) if (numbers[cells[at]] !== NO_TILE && !drawn?.[at]) area++;
  return area;
}

const thingsIn = ({ members }: Group): Thing[] => members.map(({ thing }) => thing);

const siteOf = (samples: readonly Sample[], { grid, q, y }: Group): string =>
  `${samples.findIndex((sample) => sample.grid === grid)} ${q} ${y}`;

class Furnisher implements Furnishing {
  readonly copies: Copies;
  readonly standIns = new Map<Node, () => Node[]>();
  private readonly placer: Placer;

  constructor(
    private readonly samples: readonly Sample[],
    private readonly map: NewMap,
    /** For each tile of the map, those of the objects that the solver has put on it. */
    private readonly labels: readonly (readonly string[])[],
  ) {
    const things = samples.flatMap((sample) => sample.things);
    this.placer = new Placer(map, things);
    this.copies = this.placer.copies;
    const labelled = new Set(labels.flat());
    const solved = new Set(things.filter((thing) => standsOnGround(thing) && labelled.has(labelOf(thing))));
    const covering = this.cover(things.filter((thing) => !solved.has(thing)));
    const standing = things.filter((thing) => !covering.has(thing) && standsOnGround(thing));
    this.refit(new Set([...covering, ...standing].map(({ object }) => object)));
    const groups = furnitureOf(standing).map((things) => groupOf(things));
    this.scatter(this.placeOneOffs(this.placeSolved(groups, solved)));
    this.placeTargets(groups);
  }

  /** These objects stand in for each other. */
  private unite(objects: readonly Node[], own: readonly Node[] = []): void {
    const all = (): Node[] => [...own, ...objects.flatMap((object) => this.copies.get(object) ?? [])];
    for (const object of objects) this.standIns.set(object, all);
  }

  /** Gives the shapes that it has dealt with. */
  private cover(things: readonly Thing[]): Set<Thing> {
    const covers = coversOf(things);
    for (const cover of covers) {
      for (const [{ object }, shape] of shapesOver(cover, this.map, this.map.drawn)) this.placer.add(object, shape);
      this.unite(cover.things.map(({ object }) => object));
    }
    return new Set(covers.flatMap((cover) => cover.things));
  }

  /** The other objects belong to the map as a whole. Several samples may each have their bounds, and it needs one. */
  private refit(others: ReadonlySet<Node>): void {
    const newBounds = this.map.space.boundsOf(this.map.grid);
    const rest = this.samples.flatMap((sample) => {
      const things = new Map(sample.things.map((thing) => [thing.object, thing]));
      const objects = objectsIn(sample.map).filter((object) => !others.has(object));
      return objects.map((object) => ({ object, sample, thing: things.get(object) }));
    });
    for (const alike of groupBy(rest, ({ object }) => roleOf(traitsOf(object)))) {
      const objects = alike.map(({ object }) => object);
      this.unite(objects, this.ownWith(roleOf(traitsOf(objects[0]))));
      for (const { object, sample, thing } of this.map.drawn ? [] : alike) {
        if (sample !== alike[0].sample) break;
        const bounds = sample.space.boundsOf(sample.grid);
        this.placer.add(
          object,
          thing ? refitted(object, thing.bounds, bounds, newBounds, sample.space.cellSize) : { ...object },
        );
      }
    }
  }

  /** A draft's objects with a role. An instance of a template may not say which it has. */
  private ownWith(role: string, template?: string): Node[] {
    return this.map.objects.filter((object) => {
      const own = roleOf(traitsOf(object));
      return own ? own === role : template !== undefined && object.template === template;
    });
  }

  /** Puts objects on the tiles that they are part of, with their furniture. Gives the groups that have none of them. */
  private placeSolved(groups: readonly Group[], solved: ReadonlySet<Thing>): readonly Group[] {
    if (solved.size === 0) return groups;
    const byLabel = new Map<string, Group[]>();
    const others = groups.filter((group) => {
      const things = thingsIn(group);
      const own = things.filter((thing) => solved.has(thing));
      for (const thing of own) {
        const { x, y } = cellsOf(thing);
        const members = things.filter((other) => other === thing || (thing === own[0] && !solved.has(other)));
        remember(byLabel, labelOf(thing), () => []).push(groupOf(members, { q: x - slant(group.grid, y), y }));
      }
      return own.length === 0;
    });
    for (const alike of groupBy(solved, labelOf)) this.unite(alike.map(({ object }) => object));
    const { grid, drawn } = this.map;
    for (let cell = 0; cell < grid.cells.length; cell++) {
      for (const label of drawn?.[cell] ? [] : this.labels[grid.cells[cell]]) {
        const [y, alike] = [Math.floor(cell / grid.width), byLabel.get(label) ?? []];
        const q = (cell % grid.width) - slant(grid, y);
        const group = alike.find((one) => one.q === q && one.y === y) ?? alike[(scramble(cell) >>> 1) % alike.length];
        if (group) this.placer.put(group, { q, y });
      }
    }
    return others;
  }

  /** Places each object that every sample has once, and gives the groups that have none. */
  private placeOneOffs(groups: readonly Group[]): Group[] {
    const [oneOffs, settled] = [new Set<string>(), new Set<string>()];
    for (const alike of groupBy(groups.flatMap(thingsIn), roleOf)) {
      const role = roleOf(alike[0]);
      const isOnceInEach = [alike, groupBy(alike, ({ landscape }) => landscape)].every(
        ({ length }) => length === this.samples.length,
      );
      if (!role || !isOnceInEach) continue;
      const own = this.ownWith(role, alike[0].object.template);
      oneOffs.add(role);
      if (own.length > 0) settled.add(role);
      this.unite(
        alike.map(({ object }) => object),
        own,
      );
    }
    const hasOneOff = (group: Group): boolean => thingsIn(group).some((thing) => oneOffs.has(roleOf(thing)));
    // Those on one cell stay together.
    for (const together of groupBy(groups.filter(hasOneOff), (group) => siteOf(this.samples, group))) {
      const things = together.flatMap(thingsIn).filter((thing) => !settled.has(roleOf(thing)));
      const roles = things.map(roleOf).filter((role) => oneOffs.has(role));
      if (roles.length > 0) this.placer.insist(groupOf(things));
      for (const role of roles) settled.add(role);
    }
    return groups.filter((group) => !hasOneOff(group));
  }

  private scatter(groups: readonly Group[]): void {
    const { grid, drawn } = this.map;
    const grids = this.samples.map((sample) => sample.grid);
    const sites = groupBy(groups, (group) => siteOf(this.samples, group)).map((all) => ({ ...all[0], all }));
    scatter(sites, grids, {
      grid,
      growth: areaOf(grid, drawn) / grids.reduce((sum, sample) => sum + areaOf(sample), 0),
      isOpen: (q, y) => !drawn?.[indexOf(grid, q, y)],
      place: ({ all }, cell) => all.filter((group) => this.placer.offer(group, cell)).length > 0,
    });
  }

  /** Whatever is referred to must be there, also if no ground suits it well. */
  private placeTargets(groups: readonly Group[]): void {
    const groupWith = new Map(groups.flatMap((group) => group.members.map(({ thing }) => [thing.object, group])));
    for (const { map } of this.samples) {
      const objects = objectsIn(map);
      const byId = new Map(objects.map((object) => [object.id, object]));
      const holders = [
        ...(this.map.drawn ? [] : [map, ...allLayers(map)]),
        ...objects.filter((one) => this.copies.has(one)),
      ];
      for (const holder of holders) {
        for (const target of idsIn(holder.properties).flatMap((id) => byId.get(id) ?? [])) {
          const group = groupWith.get(target);
          if (!group || this.copies.has(target) || this.standIns.get(target)?.().length) continue;
          this.placer.insist(group);
          for (const { thing } of group.members) if (groupWith.delete(thing.object)) holders.push(thing.object);
        }
      }
    }
  }
}

/** `drawn` marks the cells of a draft that were not generated. A draft gets only objects that stand on the others. */
export function copyObjects(
  samples: readonly SampleExtras[],
  map: MapData,
  layout: Node,
  drawn?: readonly number[],
): Furnishing {
  if (samples.every(({ outlines }) => outlines.length === 0)) return { copies: new Map(), standIns: new Map() };
  const numbersOf = numberer();
  const { width, height, cells, tiles } = map;
  const numbers = numbersOf(tiles.map((tile) => keyOf({ ...tile, name: tiledDataOf(tile)?.ground ?? tile.name })));
  // A margin that was not learned is no part of its sample.
  const margin = tiles.some(({ name }) => name === EMPTY) ? "" : keyOf({ name: EMPTY, rotation: 0, flipped: false });
  const numbersInSample = (keys: readonly string[]): Int32Array =>
    numbersOf(keys.map((key) => (key === margin ? "" : key)));
  return new Furnisher(
    samples.flatMap((sample) => (sample.cells ? sampleOf(sample, numbersInSample) : [])),
    {
      grid: { width, height, hex: isStaggered(layout), cells, numbers },
      space: new CellSpace(layout, slotsOf(layout)[0]?.layer ?? {}),
      solid: new Set(numbers.filter((_, at) => tiles[at].tags?.includes(SOLID))),
      objects: objectsIn(layout),
      drawn,
    },
    tiles.map((tile) => [tiledDataOf(tile)?.labels ?? []].flat()),
  );
}
