// The list of constraints, all of which the main entry exports. A file holds each one: its data, the function that
// makes it and its meaning.

import { useKind } from "./bind.js";
import {
  ONLY,
  BAN,
  PIN,
  BORDER,
  type OnlyConstraint,
  type BanConstraint,
  type PinConstraint,
  type BorderConstraint,
} from "./placement.js";
import { MASK, type MaskConstraint } from "./mask.js";
import { KEEP, INPAINT, type KeepConstraint, type InpaintConstraint } from "./keep.js";
import { COUNT, type CountConstraint } from "./count.js";
import { CONNECTED, type ConnectedConstraint } from "./connected.js";
import { NETWORK, type NetworkConstraint } from "./network.js";
import { REACHABLE, type ReachableConstraint } from "./reachable.js";
import { MIN_DISTANCE, type MinDistanceConstraint } from "./min-distance.js";
import { MAX_RUN, type MaxRunConstraint } from "./max-run.js";
import { NEVER, type NeverConstraint } from "./never.js";
import { MIRROR, type MirrorConstraint } from "./mirror.js";
import { WEIGH, type WeighConstraint } from "./weigh.js";
import { SHARE, type ShareConstraint } from "./share.js";
import { PREFER, type PreferConstraint } from "./prefer.js";
import { VARY, type VaryConstraint } from "./vary.js";
import { CUSTOM, type CustomConstraint } from "./custom.js";

export { only, ban, pin, border } from "./placement.js";
export { mask, type MaskShape } from "./mask.js";
export { keep, inpaint } from "./keep.js";
export { count, type CountOptions } from "./count.js";
export { connected, type ConnectedOptions } from "./connected.js";
export { network, type NetworkOptions } from "./network.js";
export type { Paths } from "./paths.js";
export { reachable, type ReachableOptions } from "./reachable.js";
export { minDistance } from "./min-distance.js";
export { maxRun } from "./max-run.js";
export { never } from "./never.js";
export { mirror } from "./mirror.js";
export { weigh, type Factor } from "./weigh.js";
export { share, type ShareOptions } from "./share.js";
export { prefer } from "./prefer.js";
export { vary } from "./vary.js";
export { custom, type Draft, type CustomRule } from "./custom.js";

/** Plain data, made by `only`, `count`, `connected` and their kin. */
export type Constraint<Name extends string = string> =
  | OnlyConstraint<Name>
  | BanConstraint<Name>
  | PinConstraint<Name>
  | BorderConstraint<Name>
  | MaskConstraint
  | KeepConstraint
  | InpaintConstraint
  | CountConstraint<Name>
  | ConnectedConstraint<Name>
  | NetworkConstraint<Name>
  | ReachableConstraint<Name>
  | MinDistanceConstraint<Name>
  | MaxRunConstraint<Name>
  | NeverConstraint
  | MirrorConstraint<Name>
  | WeighConstraint<Name>
  | ShareConstraint<Name>
  | PreferConstraint
  | VaryConstraint
  | CustomConstraint<Name>;

/** A bundle holds only the constraints that it imports. Call this first where they come as data, as from JSON. */
export function useEveryConstraint(): void {
  const places = [ONLY, BAN, PIN, BORDER, MASK, KEEP, INPAINT];
  const rules = [COUNT, CONNECTED, NETWORK, REACHABLE, MIN_DISTANCE, MAX_RUN, NEVER, MIRROR, CUSTOM];
  for (const kind of [...places, ...rules, WEIGH, SHARE, PREFER, VARY]) useKind(kind);
}
