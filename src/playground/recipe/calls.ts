// A brief as calls of the library. The workers make these calls, and code.ts prints them.
import type { Job } from "../../formats/index.js";
import { namesOf } from "../../constraints/names.js";
import { inpaint, network, never, pin, platformer, prefer, reachable, share, vary } from "../../index.js";
import type { Area, Constraint, MapData, Model, Point, Seed, SolveOptions } from "../../index.js";
import { isFlat, type Extent } from "../look.js";
import { sampleOfPiece } from "./piece.js";
import { demandsAfter, isWithin } from "./recipe.js";
import type { Brief, Demands, Edit, Journey, Pin, Roads, Share } from "./recipe.js";
import { areasNear, fitted } from "./sketch.js";

const FUNCTIONS = { inpaint, network, never, pin, platformer, prefer, reachable, share, vary };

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
    if (Object(value).constructor !== Object || !value) return value;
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

const known = (words: readonly string[] = [], model: Model): string[] =>
  words.filter((word) => namesOf(model).has(word));

const ifAny = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

/** The options of `reachable` that say how the player gets about. */
export function playerOf({ solid, deadly, ladders, jump }: Journey, model: Model): object {
  const platformer = { height: jump, length: jump + 1, ladders: ifAny(known(ladders, model)) };
  return {
    solid: known(solid, model),
    deadly: ifAny(known(deadly, model)),
    moves: jump > 0 ? new Call("platformer", platformer) : undefined,
  };
}

export const neverCalls = (nevers: Demands["nevers"], model: Model): Call[] =>
  nevers.flatMap((piece) => {
    const sample = sampleOfPiece(piece, model);
    return sample ? [new Call("never", sample)] : [];
  });

/** It waits for a model that has the tiles of its ends. */
function journeyCalls(journey: Journey, model: Model, { width, height }: Extent): Call[] {
  const { minSteps, traps, locks: wanted = [] } = journey;
  const has = (end: Point | string): boolean => typeof end !== "string" || namesOf(model).has(end);
  if (!has(journey.from) || !has(journey.to)) return [];
  const onMap = (end: Point | string): Point | string =>
    typeof end === "string" ? end : { x: Math.min(end.x, width - 1), y: Math.min(end.y, height - 1) };
  const options = {
    from: onMap(journey.from),
    to: onMap(journey.to),
    ...playerOf(journey, model),
    visits: ifAny(known(journey.visits, model)),
    locks: ifAny(wanted.filter(({ key, door }) => has(key) && has(door))),
    traps,
    minSteps: minSteps || undefined,
  };
  return [new Call("reachable", options)];
}

/** The roads that the map has of itself stay. */
function roadCalls({ paths: words, stop, places: all }: Roads, model: Model, map: Extent): Call[] {
  const [paths, places] = [known(words, model), all.filter((at) => isWithin(map, at))];
  if (paths.length === 0) return [];
  const join = (between: unknown): Call => new Call("network", paths, { between, strays: true });
  // The user's places come first, since a way between points may cross water, where one between tiles gives up.
  const ofPlaces = places.length > 1 ? [join(places)] : [];
  if (!stop || !namesOf(model).has(stop)) return ofPlaces;
  return [...pinCalls(places.map((at) => ({ ...at, name: stop }))), ...ofPlaces, join(stop)];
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
  /** Where it is given, the rest of the map stays as it is. */
  readonly areas?: readonly Area[];
  /** Its constraints, after those of the job. They are made on request, since a sketch is as large as the map. */
  calls(): Call[];
}

const areasOf = (edit: Edit, model: Model): Area[] | undefined =>
  "area" in edit ? [edit.area] : "stroke" in edit ? areasNear(edit.stroke, model) : undefined;

/** One solve of the whole map, and then one for each edit. */
export function solvesOf(brief: Brief, job: Job): Solve[] {
  const { model } = job;
  const options = optionsOf(brief, job);
  function wishes(demands: Demands): Call[] {
    const sketch = demands.sketch && isFlat(model) && fitted(demands.sketch, model, options);
    return [...(sketch ? [new Call("prefer", sketch)] : []), ...shareCalls(brief.shares, model)];
  }
  const musts = ({ pins, nevers, roads, journey }: Demands): Call[] => [
    ...pinCalls(withReflections(pinsInForce(pins, model, options), model, options)),
    ...neverCalls(nevers, model),
    ...(roads ? roadCalls(roads, model, options) : []),
    ...(journey ? journeyCalls(journey, model, options) : []),
  ];
  let latest: Demands = brief;
  const edits = brief.edits.map((edit, index): Solve => {
    const demands = (latest = demandsAfter(latest, edit));
    const areas = areasOf(edit, model);
    function nearness(): Call[] {
      if (areas) return [new Call("inpaint", LAST_MAP, areas), ...wishes(demands)];
      return "vary" in edit
        ? [...wishes(demands), new Call("vary", LAST_MAP, edit.vary)]
        : [new Call("prefer", LAST_MAP)];
    }
    // Each has a seed of its own, so that erasing the same area twice gives two results.
    return { seed: `${options.seed}/${index + 1}`, areas, calls: () => [...nearness(), ...musts(demands)] };
  });
  return [{ seed: options.seed, calls: () => [...wishes(brief), ...musts(brief)] }, ...edits];
}
