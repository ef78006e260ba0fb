// Makes a finished map playable. Where there is no way, it finds the one that needs the fewest other tiles, and asks
// for those. Where the way is too short or has too few gates, it asks for a wall on it. The model fills in the rest of
// each box, so that the result looks like any other part of the map.

import { stamp } from "../../constraints/pieces.js";
import { FREE } from "../../constraints/constraint.js";
import { explore, type Need } from "../../route/search.js";
import { survey, type Survey } from "../../route/survey.js";
import type { Session } from "../../search/attempt.js";
import type { Band } from "../../search/problem.js";
import type { Task } from "../../search/task.js";
import { volume } from "../../topology/geometry.js";
import { pointOfIndex } from "../../topology/space.js";
import type { Spec } from "../options.js";
import type { Unsolved } from "../result.js";
import type { Layout } from "../translation/layout.js";
import { workpiece } from "./workpiece.js";

/** In moves: the least that another tile costs a way. Tolls vary by as much again, which bends a way through rock. */
const TOLL = 16;
/** Small boxes disturb little. They grow while nothing helps, since rigid rules need room. */
const LEAST_SIDE = 2;
const SIDES = 8;
const MOST_GROWTH = 12;
/** After so many tries without a gain, a new map is the better bet. */
const PATIENCE = 600;
const MOST_MAPS = 16;
/** The budget of a solve, in cells that a walking search visits: a few seconds' worth, and more on a large map. */
const WORK = 1e8;
const WORK_PER_CELL = 200;
const WORK_OF_REFILLED_CELL = 30;

export interface Mender {
  mend(band: Band): Task<boolean>;
  /** Set once no further map is worth trying. */
  failure?: Pick<Unsolved, "status" | "reason" | "at">;
}

/** Undefined if no constraint has a journey. */
export function menderOf(spec: Spec, layout: Layout, session: Session): Mender | undefined {
  const { space, model } = spec;
  const constraints = spec.constraints.filter(({ journey }) => journey);
  if (constraints.length === 0) return;
  const journeys = constraints.map(({ journey }) => journey!);
  const size = volume(space);
  const cells = new Uint16Array(size);
  const given = new Int32Array(size).fill(FREE);
  for (const { piece } of spec.constraints) if (piece) stamp(piece, space, given);
  const workOfSearch = journeys.reduce((sum, { moves }) => sum + size * (1 + (moves?.length ?? 0) / 8), 0);
  let workLeft = WORK + WORK_PER_CELL * size;
  let mapsLeft = MOST_MAPS;
  let random = 0;

  function below(limit: number): number {
    random = (Math.imul(random, 1664525) + 1013904223) >>> 0;
    return Math.floor((random / 2 ** 32) * limit);
  }

  function surveyAll(): Survey[] {
    workLeft -= workOfSearch;
    return journeys.map((journey) => survey(journey, cells));
  }

  function fail(status: Unsolved["status"], index: number, fault: string): false {
    const at = pointOfIndex(space, journeys[index].start);
    mender.failure = { status, at, reason: `${constraints[index].describe()} could not be met: ${fault}` };
    return false;
  }

  function* mend(band: Band): Task<boolean> {
    [random] = session.nextSeedBits();
    const remake = workpiece(band, spec, layout, cells);
    const tolls = given.map((tile) => (tile === FREE ? TOLL + below(TOLL) : 0));
    let surveys = surveyAll();
    let stalled = 0;

    function* tryAt(place: number, needs: readonly Need[], judge: () => boolean): Task<void> {
      const growth = below(Math.min(MOST_GROWTH, stalled));
      const cleared = yield* remake(place, () => LEAST_SIDE + growth + below(SIDES), needs, judge);
      workLeft -= WORK_OF_REFILLED_CELL * cleared;
    }

    /** It goes by the needs alone, so that one search serves every gap of a long level. */
    function* dig(needs: readonly Need[]): Task<void> {
      const wanted = [...surveys.flatMap((each) => each.needs), ...needs];
      const isMet = ([place, tiles]: Need): number => tiles[cells[place]];
      for (const need of needs) {
        if (isMet(need) || workLeft < 0) continue;
        const before = wanted.filter(isMet).length;
        yield* tryAt(need[0], wanted, () => wanted.filter(isMet).length > before && band.kernel.acceptRefill(false));
        if (!isMet(need)) tolls[need[0]] += TOLL;
      }
      workLeft -= workOfSearch;
      surveys = surveyAll();
    }

    /** A wall that changes nothing yet still closes one of several ways, so it stays, unless it costs likeness. */
    function obstruct(index: number): Task<void> {
      const { way } = surveys[index];
      const place = way[below(way.length)];
      const needs = surveys.flatMap((each, other): Need[] =>
        other === index ? [[place, journeys[index].solid]] : each.needs,
      );
      return tryAt(place, needs, () => {
        const after = surveyAll();
        const gain = lackOf(surveys) - lackOf(after);
        if (gain < 0 || !band.kernel.acceptRefill(gain === 0 && !!model.examples)) return false;
        surveys = after;
        return true;
      });
    }

    for (let best = Infinity, lack; (lack = lackOf(surveys)) > 0; stalled++) {
      if (lack < best) [best, stalled] = [lack, 0];
      const worst = surveys.reduce((most, each) => (each.lack > most.lack ? each : most));
      const index = surveys.indexOf(worst);
      if (workLeft < 0 || stalled > PATIENCE)
        return (workLeft < 0 || --mapsLeft <= 0) && fail("gave-up", index, worst.fault);
      if (lack < Infinity) yield* obstruct(index);
      else {
        const { needs } = explore(journeys[index], cells, tolls);
        if (needs.length === 0) return fail("impossible", index, "no choice of tiles gives these moves a way");
        yield* dig(needs);
      }
      yield;
    }
    return true;
  }

  const mender: Mender = { mend };
  return mender;
}

const lackOf = (surveys: readonly Survey[]): number => surveys.reduce((sum, { lack }) => sum + lack, 0);
