import type { Model } from "../model.js";
import { showNames } from "../tags.js";
import { FRAME_SIDES, type Floor, type LessonOptions } from "./data.js";

/** One thing that `learn` found. */
export interface Lesson {
  /** The option of `learn` that overrides it. */
  readonly option: keyof LessonOptions;
  readonly message: string;
}

function namesOf({ tiles }: Model, some: readonly number[]): string {
  const names = [...new Set(some.map((tile) => tiles[tile].name))];
  return showNames(names.length > 1 ? names : names[0]);
}

export function showFloor(model: Model, { tiles }: Floor): string {
  const all = [...model.tiles.keys()];
  const [inside, outside] = [1, 0].map((flag) => all.filter((tile) => tiles[tile] === flag));
  return outside.length > 0 && outside.length < inside.length
    ? `all but ${namesOf(model, outside)}`
    : namesOf(model, inside);
}

/** What `learn` found to be true of its sample as a whole, and holds maps to. Empty for other models. */
export function lessonsOf(model: Model): Lesson[] {
  if (!model.examples?.lessons) return [];
  const { frame, window, rooms, oneOffs, floors, ties } = model.examples.lessons;
  const found: Lesson[] = [];
  const add = (option: Lesson["option"], message: string): unknown => found.push({ option, message });
  if (model.examples.upright) add("upright", "things keep their height");
  const sidesByTiles = new Map<string, string[]>();
  for (const side of FRAME_SIDES.filter((each) => frame[each]?.closed)) {
    const names = namesOf(model, frame[side]!.tiles);
    sidesByTiles.set(names, [...(sidesByTiles.get(names) ?? []), side]);
  }
  for (const [names, sides] of sidesByTiles)
    add("frame", `${sides.length === 4 ? "every side" : `the ${sides.join(" side and the ")} side`}: only ${names}`);
  if (rooms.x && rooms.y) add("rooms", `a grid of rooms of ${rooms.x.length}×${rooms.y.length}`);
  else if (rooms.x ?? rooms.y)
    add("rooms", `rooms that are ${rooms.x ? `${rooms.x.length} wide` : `${rooms.y!.length} high`}`);
  add("window", `every ${window > 1 ? `${window}×${window} window` : "pair of neighbours"} is one of the sample's`);
  if (oneOffs.length > 0) add("once", `one each of ${showNames(oneOffs.map(({ name }) => name))}`);
  for (const floor of floors)
    add("onePiece", floor.grounded ? "nothing floats" : `one piece: ${showFloor(model, floor)}`);
  for (const { one, other, offset } of ties) {
    const steps = model.topology.name === "cube" ? offset : offset.slice(0, 2);
    add("ties", `${showNames(other.name)} lies at ${steps.join()} from ${showNames(one.name)}`);
  }
  return found;
}
