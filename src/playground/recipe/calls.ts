// A brief as calls of the library. The workers make these calls, and code.ts prints them.
import type { Job } from "../../formats/index.js";
import { namesOf } from "../../constraints/names.js";
import { inpaint, pin, platformer, prefer, reachable, share } from "../../index.js";
import type { Constraint, MapData, Model, Point, Seed, SolveOptions } from "../../index.js";
import { isFlat, type Extent } from "../look.js";
import { demandsAfter, isWithin, type Demands, type Journey, type Pin, type Brief, type Share } from "./recipe.js";
import { fitted } from "./sketch.js";

const FUNCTIONS = { inpaint, pin, platformer, prefer, reachable, share };

export class Call {
  readonly args: readonly unknown[];

  constructor(
    readonly name: keyof typeof FUNCTIONS,
    ...args: unknown[]
  ) {
    this.args = args;
  }
}

/** As an argument, the map of the solve before. */
export const LAST_MAP = Symbol("the last map");

export function constraintsOf(calls: readonly Call[], lastMap?: MapData): Constraint[] {
  function valueOf(value: unknown): unknown {
    if (value === LAST_MAP) return lastMap;
    if (value instanceof Call) return Reflect.apply(FUNCTIONS[value.name], undefined, value.args.map(valueOf));
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, valueOf(member)]));
  }
  return calls.map(valueOf) as Constraint[];
}

export type MapOptions = SolveOptions & Extent & { readonly seed: Seed };

export const optionsOf = ({ settings }: Brief, job?: Job): MapOptions =>
  ({ seed: 1, ...job?.options, ...settings }) as MapOptions;

/** The others wait in the recipe for a map that is large enough, or for a model that has their tile. */
export const pinsInForce = (pins: readonly Pin[], model: Model, map: Extent): Pin[] =>
  pins.filter((pin) => namesOf(model).has(pin.name) && isWithin(map, pin));

export const sharesInForce = (shares: readonly Share[], model: Model): Share[] =>
  shares.filter(({ word }) => namesOf(model).has(word));

export const pinCalls = (pins: readonly Pin[]): Call[] => pins.map(({ name, x, y }) => new Call("pin", name, { x, y }));

export const shareCalls = (shares: readonly Share[], model: Model): Call[] =>
  sharesInForce(shares, model).map(
    ({ word, fraction, featureSize }) => new Call("share", word, fraction, { featureSize }),
  );

function journeyCall({ from, to, solid, jump, minSteps }: Journey, model: Model, { width, height }: Extent): Call {
  const onMap = ({ x, y }: Point): Point => ({ x: Math.min(x, width - 1), y: Math.min(y, height - 1) });
  return new Call("reachable", {
    from: onMap(from),
    to: onMap(to),
    solid: solid.filter((name) => namesOf(model).has(name)),
    ...(jump > 0 && { moves: new Call("platformer", { height: jump, length: jump + 1 }) }),
    ...(minSteps > 0 && { minSteps }),
  });
}

/** Windows far from a pin are decided before a mirror copies it to them, and would then have to be solved again. */
function withReflections(pins: readonly Pin[], model: Model, options: MapOptions): readonly Pin[] {
  // The mirror image of a tile with art may be a tile of another name.
  if (model.kind !== "overlapping" || model.tiles.some(({ image }) => image)) return pins;
  for (const mirror of options.constraints?.filter(({ kind }) => kind === "mirror") ?? []) {
    const { axis, pairs = [] } = mirror as Constraint & { kind: "mirror" };
    const last = (axis === "x" ? options.width : options.height) - 1;
    const imageOf = (name: string): string =>
      pairs.find((pair) => pair.includes(name))?.find((each) => each !== name) ?? name;
    pins = pins.flatMap((pin) => [pin, { ...pin, name: imageOf(pin.name), [axis]: last - pin[axis] }]);
  }
  return pins;
}

interface Solve {
  readonly seed: Seed;
  /** Its constraints, after those of the job. */
  readonly calls: readonly Call[];
}

/** One solve of the whole map, and then one for each edit. */
export function solvesOf(brief: Brief, job: Job): Solve[] {
  const { model } = job;
  const options = optionsOf(brief, job);
  const sketch = brief.sketch && isFlat(model) && fitted(brief.sketch, model, options);
  const wishes = [...(sketch ? [new Call("prefer", sketch)] : []), ...shareCalls(brief.shares, model)];
  const callsOf = ({ pins, journey }: Demands): Call[] => [
    ...pinCalls(withReflections(pinsInForce(pins, model, options), model, options)),
    ...(journey ? [journeyCall(journey, model, options)] : []),
  ];
  let demands: Demands = brief;
  const edits = brief.edits.map((edit, index) => {
    demands = demandsAfter(demands, edit);
    const rest =
      "area" in edit ? [new Call("inpaint", LAST_MAP, edit.area), ...wishes] : [new Call("prefer", LAST_MAP)];
    // Each has a seed of its own, so that erasing the same area twice gives two results.
    return { seed: `${options.seed}/${index + 1}`, calls: [...rest, ...callsOf(demands)] };
  });
  return [{ seed: options.seed, calls: [...wishes, ...callsOf(brief)] }, ...edits];
}
