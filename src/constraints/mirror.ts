import { badInput, checkChoice } from "../arguments.js";
import type { Model } from "../model/model.js";
import { boxOfSize, showPoint, volume } from "../topology/geometry.js";
import { pointOfIndex, type Space } from "../topology/space.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import { withKind, type Kind } from "./bind.js";
import { mirrorImages, partnersOf } from "./mirror-images.js";

export interface MirrorConstraint<Name extends string = string> {
  readonly kind: "mirror";
  readonly axis: "x" | "y";
  readonly pairs?: readonly (readonly [Name, Name])[];
}

export const MIRROR: Kind<MirrorConstraint> = {
  name: "mirror",
  bind: bindMirror,
  keys: "axis pairs",
  whyGlobal: "needs a map with a middle",
};

/** The map is its own mirror image: left to right for "x". `pairs` names tiles that are each other's mirror image. */
export const mirror = /* @__PURE__ */ withKind(
  MIRROR,
  <const Name extends string = never>(
    axis: "x" | "y",
    options?: { readonly pairs?: readonly (readonly [Name, Name])[] },
  ): MirrorConstraint<Name> => ({ kind: "mirror", axis, ...options }),
);

/** Limits the windows that lie across the axis to those that agree with themselves, so the rest can grow to meet them. */
function seamLimits(
  { window, patterns, weights }: Model,
  space: Space,
  axis: "x" | "y",
  images: readonly number[],
): BoundConstraint["windows"] {
  const extent = axis === "x" ? "width" : "height";
  const [length, n, size] = [space[extent], window[extent], volume(window)];
  const stride = axis === "x" ? 1 : window.width;
  const limits = [];
  for (let corner = Math.max(0, (length >> 1) - n); 2 * corner < length && corner + n <= length && n > 1; corner++) {
    const allowed = new Uint8Array(weights.length).fill(1);
    patterns.forEach((tile, at) => {
      const along = Math.floor((at % size) / stride) % n;
      const across = length - 1 - 2 * corner - along;
      if (across >= 0 && across < n && images[tile] !== patterns[at + (across - along) * stride])
        allowed[Math.floor(at / size)] = 0;
    });
    limits.push({ box: { ...boxOfSize(space), [axis]: corner, [extent]: 1 }, allowed });
  }
  return limits;
}

function bindMirror({ axis, pairs = [] }: MirrorConstraint, { model, space, names }: Scope): BoundConstraint {
  const { width, height, topology } = space;
  checkChoice(axis, "the axis of mirror", ["x", "y"]);
  if (space.graph) badInput("a graph has no mirror image; use custom");
  const hex = topology.name === "hex";
  if (hex && axis === "y" && height % 2 === 0) badInput(`a hex map mirrored in y needs an odd height, not ${height}`);
  if (!Array.isArray(pairs) || !pairs.every((pair) => Array.isArray(pair) && pair.length === 2)) {
    badInput("the pairs of mirror must be a list of [name, name]");
  }
  const images = mirrorImages(model, names, axis, partnersOf(pairs, names));

  /** For each place, the one across the axis. It is -1 for the last cell of a hex map's odd rows, which juts out. */
  function opposites(): Int32Array {
    const places = new Int32Array(volume(space));
    for (let line = 0; line < places.length; line += width) {
      const y = (line / width) % height;
      const juts = hex && axis === "x" ? y & 1 : 0;
      const [first, step] = axis === "x" ? [line + width - 1 - juts, -1] : [line + width * (height - 1 - 2 * y), 1];
      for (let x = 0; x < width; x++) places[line + x] = x < width - juts ? first + step * x : -1;
    }
    return places;
  }
  const isTile = (tile: number): boolean => tile >= 0 && tile < names.blank;

  return {
    describe: () => `mirror("${axis}")`,
    windows: seamLimits(model, space, axis, images),
    follow: (board) => board.mirror(opposites(), images),
    check({ cells }, report): void {
      opposites().forEach((other, place) => {
        const tile = cells[place];
        if (other < place || !isTile(tile) || !isTile(cells[other])) return;
        if (images[tile] === cells[other] && images[cells[other]] === tile) return;
        report(pointOfIndex(space, place), `${showPoint(pointOfIndex(space, other))} is not its mirror image`);
      });
    },
  };
}
