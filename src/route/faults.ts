import type { Point } from "../topology/geometry.js";
import { pointOfIndex } from "../topology/space.js";
import type { Survey } from "./survey.js";

export interface Fault {
  readonly at: Point;
  readonly text: string;
}

/** The first promise of a journey that a map does not keep. Each later one would make little sense without it. */
export function faultOf(survey: Survey): Fault | undefined {
  const { journey, cells } = survey;
  const { space, singles, locks, visits, minSteps, gates } = journey;
  const fault = (text: string, [state]: readonly number[] = survey.starts): Fault => ({
    at: state === undefined ? journey.at : pointOfIndex(space, state % cells.length),
    text,
  });
  for (const thing of singles) {
    const origins = survey.originsOf(thing);
    if (origins.length !== 1) return fault(`the map has ${origins.length} of ${thing.name}, not 1`, origins.slice(1));
  }
  const steps = survey.direct.way.length - 1;
  if (steps < 0) return fault("there is no way");
  if (steps < minSteps) return fault(`the way has ${steps} of ${minSteps} steps`);
  const found = gates && survey.gates(gates).length;
  if (found < gates) return fault(`the way has ${found} of ${gates} gates`);
  for (const [lock, { door }] of locks.entries())
    if (survey.before(lock).way.length > 0)
      return fault(`the door ${door.name} does not bar the goal`, survey.originsOf(door));
  for (const [lock, { key, door }] of locks.entries()) {
    if (survey.isKeyEarly(lock))
      return fault(`the key ${key.name} is not behind the door ${locks[lock - 1].door.name}`, survey.originsOf(key));
    if (!survey.getsKeys(lock + 1))
      return fault(`the key ${key.name} is out of reach before the door ${door.name}`, survey.originsOf(key));
  }
  if (locks.length > 0 && survey.play.way.length === 0) return fault("there is no way on from the last key");
  const { missed, traps } = survey;
  if (missed.length > 0)
    return fault(`${missed.length} of ${visits!.name} ${missed.length > 1 ? "are" : "is"} out of reach`, missed);
  if (traps.length > 0)
    return fault(`there is no way on from ${traps.length > 1 ? `${traps.length} cells` : "a cell"} in reach`, traps);
  return undefined;
}
