import { badInput, checkChoice } from "../arguments.js";
import type { Model } from "../model/model.js";
import { boxOfSize, showPoint, volume } from "../topology/geometry.js";
import { pointOfIndex, type Space } from "../topology/space.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import type { Of } from "./kinds.js";
import { mirrorImages, partnersOf } from "./mirror-images.js";
import { Worklist } from "./worklist.js";

/** With both axes mirrored, a repair takes two rounds to reach all four copies. */
const REOPENING_ROUNDS = 2;

/** Limits the windows that lie across the axis to those that agree with themselves, so the rest can grow to meet them. */
function seamLimits(
  { window, patterns, weights }: Model,
  space: Space,
  axis: "x" | "y",
  images: number[],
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

export function bindMirror({ axis, pairs = [] }: Of<"mirror">, { model, space, names }: Scope): BoundConstraint {
  const { width, height, topology } = space;
  checkChoice(axis, "the axis of mirror", ["x", "y"]);
  if (space.graph) badInput("a graph has no mirror image; use custom");
  const hex = topology.name === "hex";
  if (hex && axis === "y" && height % 2 === 0) badInput(`a hex map mirrored in y needs an odd height, not ${height}`);
  if (!Array.isArray(pairs) || !pairs.every((pair) => Array.isArray(pair) && pair.length === 2)) {
    badInput("the pairs of mirror must be a list of [name, name]");
  }
  const images = mirrorImages(model, names, axis, partnersOf(pairs, names));

  /** -1 for the last cell of a hex map's odd rows, which juts out. */
  function opposite(place: number): number {
    const x = place % width;
    const y = ((place - x) / width) % height;
    if (axis === "y") return place + width * (height - 1 - 2 * y);
    const across = width - 1 - x - (hex ? y & 1 : 0);
    return across < 0 ? -1 : place - x + across;
  }
  const isTile = (tile: number): boolean => tile >= 0 && tile < names.blank;

  return {
    describe: () => `mirror("${axis}")`,
    windows: seamLimits(model, space, axis, images),
    follow(board) {
      const pending = new Worklist(volume(space));
      const changesSides = Uint8Array.from([...images, names.blank], (image, tile) => +(image !== tile));
      const copy = (tile: number, to: number): boolean => board.settle(to, names.single(images[tile]), true);
      function holds(place: number): boolean {
        const other = opposite(place);
        if (other < 0) return true;
        if (other === place) return board.settle(place, changesSides, false);
        const [tile, otherTile] = [board.tileAt(place), board.tileAt(other)];
        if (tile === names.blank || otherTile === names.blank) return true;
        if (tile >= 0 && otherTile >= 0) return images[tile] === otherTile && images[otherTile] === tile;
        return (tile < 0 || copy(tile, other)) && (otherTile < 0 || copy(otherTile, place));
      }
      let repairs = 0;
      let rounds = 0;
      return {
        changed: (place) => pending.add(place),
        review(): number {
          // What a repair has cleared would at once be copied back from the other side, so that is cleared too.
          if (board.repairs > repairs) [repairs, rounds] = [board.repairs, REOPENING_ROUNDS];
          if (rounds-- > 0) {
            const cleared = pending.places.subarray(0, pending.size).filter((place) => board.tileAt(place) < 0);
            const stale = cleared.map(opposite).filter((other) => other >= 0 && isTile(board.tileAt(other)));
            if (stale.filter((place) => board.reopen(place)).length > 0) return -1;
          }
          rounds = 0;
          return pending.drain(holds);
        },
      };
    },
    check({ cells }, report): void {
      cells.forEach((tile, place) => {
        const other = opposite(place);
        if (other < place || !isTile(tile) || !isTile(cells[other])) return;
        if (images[tile] === cells[other] && images[cells[other]] === tile) return;
        report(pointOfIndex(space, place), `${showPoint(pointOfIndex(space, other))} is not its mirror image`);
      });
    },
  };
}
