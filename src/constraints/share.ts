import { badInput, checkNumber } from "../arguments.js";
import { seedBits } from "../seed.js";
import type { Box, Area } from "../topology/geometry.js";
import { inArea, readArea, readExtent } from "./areas.js";
import type { BoundConstraint, Scope, Share } from "./constraint.js";
import { withKind, type Kind } from "./bind.js";
import { MAX_FEATURE_SIZE, readField } from "./fields/field.js";
import { noiseOf } from "./fields/noise.js";
import { showNames, type Names } from "./names.js";
import type { Field } from "./fields/data.js";
import { joinWishes } from "./wishes/wishes.js";

export interface ShareOptions {
  /** About how many cells across its patches are: 16 by default. */
  readonly featureSize?: number;
  /** The tiles go where this is highest. By default it is noise of their own. */
  readonly field?: Field;
  /** The whole map by default. */
  readonly area?: Area;
}

export interface ShareConstraint<Name extends string = string> extends ShareOptions {
  readonly kind: "share";
  readonly names: Names<Name>;
  readonly fraction: number;
}

export const SHARE: Kind<ShareConstraint> = {
  name: "share",
  bind: bindShare,
  keys: "names fraction featureSize field area",
};

/** So much of the map is these tiles, in patches. It never makes a map impossible. A number for the options is the `featureSize`. */
export const share = /* @__PURE__ */ withKind(
  SHARE,
  <const Name extends string>(
    names: Names<Name>,
    fraction: number,
    options?: ShareOptions | number,
  ): ShareConstraint<Name> => ({
    kind: "share",
    names,
    fraction,
    ...(typeof options === "object" ? options : { featureSize: options }),
  }),
);

const USUAL_FEATURE_SIZE = 16;
/** So much noise splits a level stretch of a picture into patches, and changes nothing else. */
const TIE_BREAK = 1e-7;

function readLevels(
  { names, field, featureSize }: ShareConstraint,
  size: number,
  extent: Box | undefined,
  scope: Scope,
): Share["levels"] {
  const ownNoise = noiseOf(size, seedBits(`share ${String(names)} ${scope.seed}`, 0)[0], scope.space);
  if (field === undefined) return ownNoise;
  const given = readField(field, extent, scope, "share");
  if ("noise" in field && featureSize !== undefined) badInput("share takes featureSize or a field of noise, not both");
  if ("noise" in field && (field.min ?? 0) !== (field.max ?? 1)) return given.over;
  return (places) => {
    const noise = ownNoise(places);
    return given.over(places).map((level, at) => level + TIE_BREAK * noise[at]);
  };
}

function bindShare(share: ShareConstraint, scope: Scope): BoundConstraint {
  const { names, area, field } = share;
  const tiles = scope.names.flags(names, "share");
  const ground = scope.names.grounds(names, "share");
  const fraction = checkNumber(share.fraction, "the fraction of share (0.4 is 40%)", 0, 1);
  const featureSize = checkNumber(share.featureSize ?? USUAL_FEATURE_SIZE, "featureSize", 1, MAX_FEATURE_SIZE);
  const inside = readArea(area, scope, "share");
  const extent = readExtent(area, scope, "share");
  const levels = readLevels(share, featureSize, extent, scope);
  const size = field && "noise" in field ? field.noise : featureSize;
  const everywhere = (other: Scope): BoundConstraint => bindShare({ ...share, area: undefined }, other);
  return {
    describe: () => `share(${showNames(names)}, ${fraction}${inArea(area)})`,
    share: { tiles, ground, fraction, size, levels, box: scope.origin ? extent : inside, given: share, everywhere },
    joinWishes,
    check(): void {},
  };
}
