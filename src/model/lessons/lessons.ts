// Finds all the lessons of a model, where its options do not give them.

import { badInput, checkBoolean, checkChoice, checkInteger, checkKeys } from "../../arguments.js";
import { volume, type Size } from "../../topology/geometry.js";
import { isSideView } from "../learned/side-view.js";
import type { Model } from "../model.js";
import { findCutOffs } from "./cut-off.js";
import { FRAME_SIDES, type FrameSide, type LessonOptions, type Lessons, type OneOff } from "./data.js";
import { findFloors } from "./floors.js";
import { findFrame } from "./frame.js";
import { findHorizon } from "./horizon.js";
import { findOneOffs } from "./one-offs.js";
import { findRooms, LONGEST_ROOM, tilesByPhase } from "./rooms.js";
import { factsOf } from "./sample-facts.js";
import { canHaveWindows, chooseWindow, LARGEST_WINDOW } from "./strictness.js";
import { findTies } from "./ties.js";

export const LESSON_KEYS = ["frame", "window", "rooms", "once", "onePiece", "ties"] as const;

const listOf = (option: false | readonly string[] | undefined): readonly string[] | undefined =>
  option === undefined ? undefined : option === false ? [] : [option].flat();

function readFrame(frame: LessonOptions["frame"]): readonly FrameSide[] | undefined {
  if (frame === true) return FRAME_SIDES;
  return listOf(frame)?.map((side) => checkChoice(side, "a side of frame", FRAME_SIDES));
}

function readRooms(rooms: LessonOptions["rooms"]): { width?: number; height?: number } | undefined {
  if (rooms === undefined || rooms === false) return rooms === false ? {} : undefined;
  checkKeys(rooms, "rooms", ["width", "height"]);
  for (const [key, length] of Object.entries(rooms))
    if (length !== undefined) checkInteger(length, `the ${key} of rooms`, 2, LONGEST_ROOM);
  return rooms;
}

function readWindow(window: number, model: Model): number {
  if (checkInteger(window, "window", 1, LARGEST_WINDOW) > 1 && !canHaveWindows(model))
    badInput("a window of more than 1 needs a flat sample of square cells, without modules");
  return window;
}

/** Adds the lessons of a learned model's examples. `wrapping` are the sides that meet another in the sample. */
export function withLessons(model: Model, given: LessonOptions, wrapping: readonly FrameSide[] = []): Model {
  const facts = factsOf(model);
  let options: LessonOptions = Object.fromEntries(
    LESSON_KEYS.flatMap((key) => (given[key] === undefined ? [] : [[key, given[key]]])),
  );
  let frame = findFrame(facts, readFrame(given.frame));
  if (given.frame === undefined && wrapping.length > 0) {
    const closed = FRAME_SIDES.filter((side) => frame[side]?.closed && !wrapping.includes(side));
    [options, frame] = [{ ...options, frame: closed }, findFrame(facts, closed)];
  }
  const rooms = findRooms(facts, readRooms(given.rooms));
  // The walls of a grid of rooms make its rows differ too.
  const seemsUpright = (): boolean =>
    model.topology.name === "cube" || (!rooms.y && facts.grids.every((grid) => isSideView(grid, model.tiles.length)));
  const upright = checkBoolean(given.upright ?? seemsUpright(), "upright");
  const lessons: Lessons = {
    ...{ options, frame, rooms },
    horizon: upright ? findHorizon(facts, frame) : undefined,
    cutOffs: findCutOffs(facts),
    window: given.window === undefined ? chooseWindow(facts, upright) : readWindow(given.window, model),
    roomTiles: rooms.x || rooms.y ? tilesByPhase(facts, rooms) : [],
    oneOffs: findOneOffs(facts, listOf(given.once)),
    floors: findFloors(facts, frame, rooms, listOf(given.onePiece)),
    ties: checkBoolean(given.ties ?? true, "ties") ? findTies(facts) : [],
  };
  return { ...model, examples: { ...model.examples!, upright, lessons } };
}

/** A map of up to so many times the cells of an example is a level like it. */
export const LIKE_IN_SIZE = 2;

export const isLevelSized = ({ examples }: Model, size: Size): boolean =>
  examples!.grids.some((grid) => volume(size) <= LIKE_IN_SIZE * volume(grid));

export const oneOffsFor = (model: Model, size: Size): OneOff[] =>
  model.examples!.lessons!.oneOffs.filter(({ mayRecur }) => !mayRecur || isLevelSized(model, size));
