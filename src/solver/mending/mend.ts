// Makes a finished map playable. Where there is no way, it finds the one that needs the fewest other tiles, and asks
// for those. Where the way is too short or has too few gates, it asks for a wall on it. The model fills in the rest of
// each box, so that the result looks like any other part of the map.

import { FREE } from "../../constraints/constraint.js";
import { writePiece } from "../../constraints/pieces.js";
import { explore, type Journey, type Need } from "../../route/search.js";
import { survey, type Survey } from "../../route/survey.js";
import type { Session } from "../../search/attempt.js";
import type { Band } from "../../search/problem.js";
import { avalanche } from "../../seed.js";
import type { Task } from "../../search/task.js";
import { volume } from "../../topology/geometry.js";
import type { Spec } from "../options.js";
import type { Unsolved } from "../result.js";
import type { Layout } from "../translation/layout.js";
import { nearest, workpiece } from "./workpiece.js";

const enum Tuning {
  /** In moves: the least that another tile costs a way. Tolls vary by as much again, which bends a way through rock. */
  Toll = 16,
  /** Small boxes disturb little. They grow while nothing helps, since rigid rules need room. */
  LeastSide = 2,
  Sides = 8,
  /** Detours are planned only after it. One costs a search, and looks less like the example than one that chance gives. */
  MostGrowth = 12,
  /** In cells. A larger wall makes a longer detour, which fewer boxes have room for. */
  LargestWall = 24,
  /** The cells that tell a passage from a room: on squares, those within two steps. */
  Surroundings = 13,
  /** After so many tries without a gain, or one for each cell of a small map, a new map is the better bet. */
  Patience = 600,
  WorkOfRefilledCell = 50,
}

/** What all maps of a solve share. */
export interface Mending {
  /** In cells that a walking search visits. */
  workLeft: number;
  /** Set once no further map is worth trying. */
  failure?: Pick<Unsolved, "status" | "reason" | "at">;
}

interface Setting {
  readonly spec: Spec;
  readonly layout: Layout;
  readonly session: Session;
  readonly mending: Mending;
}

/** A few seconds' work, but less on a tiny map and more on a huge one. */
export const budgetFor = (cells: number): number => Math.min(1e8, 1e5 * cells) + 200 * cells;

const lackOf = (surveys: readonly Survey[]): number => surveys.reduce((sum, { lack }) => sum + lack, 0);

/** False if this map is not worth more work. */
export function* mend(band: Band, { spec, layout, session, mending }: Setting): Task<boolean> {
  let [random] = session.nextSeedBits();
  const { space, model, names } = spec;
  const journeys = spec.constraints.flatMap(({ journey }) => journey ?? []);
  const cells = new Uint16Array(volume(space));
  const remake = workpiece(band, spec, layout, cells);
  const given = new Int32Array(volume(space)).fill(FREE);
  for (const { piece } of spec.constraints) if (piece) writePiece(piece, space, given);
  const tolls = given.map((tile) => (tile === FREE ? Tuning.Toll + below(Tuning.Toll) : 0));
  let surveys = surveyAll();
  let stalled = 0;

  function below(limit: number): number {
    return (avalanche(random++) >>> 0) % limit;
  }

  function paid(journey: Journey): Journey {
    mending.workLeft -= cells.length * (1 + (journey.moves?.length ?? 0) / 8);
    return journey;
  }

  function surveyAll(): Survey[] {
    return journeys.map((journey) => survey(paid(journey), cells));
  }

  /** What the cheapest way around a wall needs. */
  function plan(journey: Journey, wall: readonly number[] = []): Need[] {
    const closed = cells.slice();
    const raised = tolls.slice();
    for (const place of wall) {
      closed[place] = names.blank;
      raised[place] = 0;
    }
    return explore(paid(journey), closed, raised).needs;
  }

  function* tryAt(place: number, least: number, needs: readonly Need[], accept: () => boolean): Task<void> {
    const side = least + below(Math.min(Tuning.MostGrowth, stalled + 1));
    const cleared = yield* remake(place, () => side + below(Tuning.Sides), needs, accept);
    mending.workLeft -= Tuning.WorkOfRefilledCell * cleared + needs.length;
  }

  /** Each gap gets a small box, and then a large one. Judging by the needs alone lets one search serve all gaps. */
  function* dig(needs: readonly Need[]): Task<void> {
    const wanted = [...surveys.flatMap((each) => each.needs), ...needs];
    const isMet = ([place, tiles]: Need): number => tiles[cells[place]];
    for (const need of needs) {
      for (const least of [Tuning.LeastSide, Tuning.LeastSide + Tuning.MostGrowth]) {
        if (isMet(need) || mending.workLeft < 0) break;
        const before = wanted.filter(isMet).length;
        const isGain = (): boolean => wanted.filter(isMet).length > before && band.kernel.acceptRefill(false);
        yield* tryAt(need[0], least, wanted, isGain);
        tolls[need[0]] += Tuning.Toll;
      }
    }
    surveys = surveyAll();
  }

  /** A wall in a passage spoils less than one in a room, so until that stalls, it is the narrowest of three places. */
  function narrowPlace({ free }: Journey, { way }: Survey): number {
    const room = (place: number): number =>
      nearest(space, place, Tuning.Surroundings).filter((each) => free[cells[each]]).length;
    const length = stalled > Tuning.MostGrowth ? 1 : 3;
    return Array.from({ length }, () => way[below(way.length)]).sort((a, b) => room(a) - room(b))[0];
  }

  function obstruct(journey: Journey, own: Survey): Task<void> {
    const place = narrowPlace(journey, own);
    // In solid rock no other way opens by chance, so once chance has had its turn, every other try plans one.
    const plans = stalled > Tuning.MostGrowth && stalled % 2;
    const wall = nearest(space, place, plans ? below(Tuning.LargestWall) : 1);
    const needs = [
      ...wall.map((each): Need => [each, journey.solid]),
      ...surveys.flatMap((each) => (each !== own ? each.needs : plans ? plan(journey, wall) : [])),
    ];
    return tryAt(place, Tuning.LeastSide, needs, () => {
      const after = surveyAll();
      const gain = lackOf(surveys) - lackOf(after);
      // A wall without a gain still closes one of several ways. It stays, unless it costs a learned map likeness.
      if (gain < 0 || !band.kernel.acceptRefill(gain === 0 && model.kind === "learned")) return false;
      surveys = after;
      return true;
    });
  }

  function fail(status: Unsolved["status"], { name, from }: Journey, fault: string): false {
    mending.failure = { status, at: from, reason: `${name} does not hold: ${fault}` };
    return false;
  }

  for (let best = Infinity, lack; (lack = lackOf(surveys)) > 0; stalled++) {
    if (lack < best) [best, stalled] = [lack, 0];
    const worst = surveys.reduce((most, each) => (each.lack > most.lack ? each : most));
    const journey = journeys[surveys.indexOf(worst)];
    if (mending.workLeft < 0) return fail("gave-up", journey, worst.fault);
    if (stalled > Math.min(Tuning.Patience, cells.length)) return false;
    if (lack < Infinity) yield* obstruct(journey, worst);
    else {
      const needs = plan(journey);
      if (needs.length === 0) return fail("impossible", journey, "no tiles give a way");
      yield* dig(needs);
    }
  }
  return true;
}
