import { onlyPattern } from "../../kernel/pattern-set.js";
import type { Model } from "../../model/model.js";
import { remember } from "../../remember.js";
import { boxOfCell, boxOfSize, eachLine, NO_WRAPPING } from "../../topology/geometry.js";
import type { Problem, WaveCanvas } from "../../search/problem.js";
import { refutes } from "../../search/proof.js";
import { Layout } from "../translation/layout.js";
import { Budget } from "./budget.js";
import { Elimination } from "./elimination.js";

/** A part of a large map. It ends at the named edges, which lie towards `x` and `y`, and goes on in every other way. */
export interface Zone {
  readonly edges: readonly string[];
  readonly x: number;
  readonly y: number;
}

const zone = (x: number, y: number): Zone => ({
  edges: [["north", "", "south"][y + 1], ["west", "", "east"][x + 1]].filter(Boolean),
  x,
  y,
});

export const INLAND = zone(0, 0);
export const EDGES = [zone(0, -1), zone(1, 0), zone(0, 1), zone(-1, 0)];
/** Every cell of a large map has room towards one of the corners, so what stands in none of these never appears. */
export const CORNERS = [zone(-1, -1), zone(1, -1), zone(1, 1), zone(-1, 1)];

/** A probe fills the cells this near to a tile. It is even, so that on hexagons the tile lies in an even row. */
const REACH = 2;
const AROUND = { width: 2 * REACH + 1, height: 2 * REACH + 1, depth: 1 };
/** For each zone. A probe costs in step with the number of patterns, so larger models get fewer. */
const PROBE_WORK = 1 << 20;
const PAUSES_PER_PROBE = 4;

/** Which patterns may lie in each zone of a large map. What it rules out is proved; what stands may still not fit. */
export class Habitats {
  /** Of patterns. An overlapping model has fewer than the map has. */
  readonly layers: number;
  private readonly layout: Layout;
  private readonly known = new Map<Zone, Elimination>();

  constructor(
    readonly model: Model,
    readonly depth: number,
  ) {
    this.layout = new Layout(model, { width: 1, height: 1, depth, topology: model.topology, wrap: NO_WRAPPING });
    this.layers = this.layout.size.depth;
  }

  of(zone: Zone): Elimination {
    return remember(this.known, zone, () => this.eliminate(zone));
  }

  private eliminate(zone: Zone): Elimination {
    const { model, layers } = this;
    const [even, odd] = model.topology.steps;
    const leadsInland = (side: number): boolean =>
      (even[side][0] + odd[side][0]) * zone.x <= 0 && even[side][1] * zone.y <= 0;
    const elimination = new Elimination(model, layers, [...even.keys()].filter(leadsInland));
    if (model.topology.name === "cube") {
      for (const { box, allowed } of this.layout.groundLimits())
        eachLine(box, (_, layer) => allowed.forEach((flag, pattern) => flag || elimination.ruleOut(pattern, layer)));
    }
    // A window comes with surroundings that fit: those that it has in the sample.
    if (model.kind !== "overlapping") this.probe(zone, elimination);
    return elimination;
  }

  /** Rules out the tiles that have a neighbour on each side, but none that also fit each other. */
  private probe(zone: Zone, elimination: Elimination): void {
    const count = this.model.weights.length;
    const budget = new Budget(Math.ceil(PROBE_WORK / count));
    const layers = [...Array(this.layers).keys()];
    const standsIn = (where: Elimination, tile: number): boolean => layers.some((layer) => where.stands(tile, layer));
    for (let tile = 0; tile < count; tile++) {
      if (!standsIn(elimination, tile) || (zone !== INLAND && standsIn(this.of(INLAND), tile))) continue;
      if (!budget.run(refutes(this.surroundings(tile, zone)), PAUSES_PER_PROBE)) continue;
      for (const layer of layers) elimination.ruleOut(tile, layer);
    }
  }

  private surroundings(tile: number, zone: Zone): Problem {
    const { model } = this;
    const shift = model.topology.name === "hex" ? 0.5 : 0;
    function paint(wave: WaveCanvas): void {
      eachLine(boxOfSize(AROUND), (y) => {
        for (let x = 0; x < AROUND.width; x++) {
          const outside = (x + shift * (y % 2) - REACH) * zone.x > 0 || (y - REACH) * zone.y > 0;
          if (outside) wave.cut(boxOfCell({ x, y }));
        }
      });
      wave.allow(boxOfCell({ x: REACH, y: REACH }), onlyPattern(model.weights.length, tile));
    }
    return { model, ranking: "estimate", size: AROUND, wrap: NO_WRAPPING, paint };
  }
}
