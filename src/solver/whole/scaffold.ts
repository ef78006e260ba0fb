// Where the frame, the horizon and the rooms of a learned model limit the cells of a wave.

import type { Scope } from "../../constraints/constraint.js";
import { allBut } from "../../constraints/names.js";
import { axisOf, boxOfSide } from "../../model/lessons/frame.js";
import { addedRows } from "../../model/lessons/horizon.js";
import { phasesOf, type Phases } from "../../model/lessons/rooms.js";
import { flagsOf } from "../../model/lessons/sample-facts.js";
import type { WaveCanvas } from "../../search/problem.js";
import { boxOfSize, eachLine, overlap, type Box, type Point } from "../../topology/geometry.js";
import type { Translation } from "../translation/translation.js";
import type { Given } from "./given.js";
import type { Rung } from "./rungs.js";

/** It gives way within this many cells of a clash, and then within twice as many, and so on. */
const FIRST_RADIUS = 3;
/** After so many clashes inside a freed box, it is not their cause. */
const MOST_VAIN = 2;

const distance = (at: Point, x: number, y: number): number => Math.max(Math.abs(at.x - x), Math.abs(at.y - y));

interface Layer {
  readonly box: Box;
  readonly tiles: Uint8Array;
}

/** In a tall side view: the sky, which has no ground, and the added ground, which has no sky. */
function layersOf({ model, space }: Scope): Layer[] {
  const { horizon } = model.examples!.lessons!;
  const added = !space.wrap.y && addedRows(horizon, space.height);
  if (!added) return [];
  const all = boxOfSize(space);
  return [
    { box: { ...all, height: horizon!.skyRows + added.above }, tiles: flagsOf(horizon!.skyTiles, model) },
    {
      box: { ...all, y: all.height - added.below, height: added.below },
      tiles: allBut(flagsOf([horizon!.sky], model)),
    },
  ];
}

export class Scaffold {
  private readonly freed: { at: Point; radius: number }[] = [];
  private readonly rims: Rung["rims"];
  private readonly phases: Phases | undefined;
  private readonly layers: Layer[];
  private vain = 0;

  constructor(
    private readonly translation: Translation,
    { rims }: Rung,
    private readonly given: Given,
  ) {
    const { model, space } = translation.spec;
    const { rooms, roomTiles } = model.examples!.lessons!;
    // A frame needs something between its sides.
    this.rims = rims.filter(
      ([side]) => !space.wrap[axisOf(side)] && (axisOf(side) === "x" ? space.width : space.height) > 2,
    );
    this.layers = layersOf(translation.spec);
    this.phases = roomTiles.length > 0 ? phasesOf(rooms, space) : undefined;
  }

  get isEmpty(): boolean {
    return this.rims.length === 0 && this.layers.length === 0 && !this.phases;
  }

  /** Visits the cells of a box at which it has not given way. */
  private eachHeld(box: Box | undefined, visit: (cell: Box) => void): void {
    if (!box) return;
    eachLine(box, (y, z) => {
      for (let x = box.x; x < box.x + box.width; x++) {
        if (this.given.has(x, y, z) || this.freed.some(({ at, radius }) => distance(at, x, y) <= radius)) continue;
        visit({ x, y, z, width: 1, height: 1, depth: 1 });
      }
    });
  }

  paint(wave: WaveCanvas): void {
    const { layout, spec } = this.translation;
    for (const [side, patterns] of this.rims)
      this.eachHeld(overlap(boxOfSide(layout.size, side), wave.box), (cell) => wave.allow(cell, patterns));
    const canvas = layout.canvasOver(wave);
    for (const { box, tiles } of this.layers)
      this.eachHeld(overlap(box, canvas.box), (cell) => canvas.allow(cell, tiles));
    if (!this.phases) return;
    const { across, down } = this.phases;
    const { rooms, roomTiles } = spec.model.examples!.lessons!;
    this.eachHeld(canvas.box, (cell) =>
      canvas.allow(cell, roomTiles[across[cell.x] + (rooms.x?.length ?? 1) * down[cell.y]]),
    );
  }

  /** Frees the surroundings of a clash. False if that cannot help. */
  giveWay(at: Point): boolean {
    const near = this.freed.find((each) => distance(each.at, at.x, at.y) <= 2 * each.radius);
    if (this.isEmpty || (near && distance(near.at, at.x, at.y) < near.radius - 1 && ++this.vain > MOST_VAIN))
      return false;
    if (near) near.radius *= 2;
    else this.freed.push({ at, radius: FIRST_RADIUS });
    return true;
  }
}
