import { badInput, checkChoice } from "../arguments.js";
import { showPoint, volume } from "../topology/geometry.js";
import { pointOfIndex } from "../topology/space.js";
import { Worklist } from "./board.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import type { Of } from "./kinds.js";
import { mirrorImages } from "./mirror-images.js";

/** With both axes mirrored, a repair takes two rounds to reach all four copies. */
const REOPENING_ROUNDS = 2;

export function bindMirror({ axis, pairs = [] }: Of<"mirror">, { model, space, names }: Scope): BoundConstraint {
  const { width, height, topology } = space;
  checkChoice(axis, "the axis of mirror", ["x", "y"]);
  if (space.graph) badInput("a graph has no mirror image; use custom");
  const hex = topology.name === "hex";
  if (hex && axis === "y" && height % 2 === 0) badInput(`a hex map mirrored in y needs an odd height, not ${height}`);
  if (!Array.isArray(pairs) || !pairs.every((pair) => Array.isArray(pair) && pair.length === 2)) {
    badInput("the pairs of mirror must be a list of [name, name]");
  }
  names.flags(pairs.flat(), "mirror");
  const images = mirrorImages(
    model,
    names,
    axis,
    new Map(pairs.flatMap(([a, b]) => [[a, b] as const, [b, a] as const])),
  );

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
    follow(board) {
      const pending = new Worklist(volume(space));
      board.listen((place) => pending.add(place));
      const selfSame = Uint8Array.from([...images, names.blank], (image, tile) => +(image === tile));
      const copy = (tile: number, to: number): boolean => board.allow(to, names.single(images[tile]));
      function holds(place: number): boolean {
        const other = opposite(place);
        if (other < 0) return true;
        if (other === place) return board.allow(place, selfSame);
        const [tile, otherTile] = [board.tileAt(place), board.tileAt(other)];
        if (tile === names.blank || otherTile === names.blank) return true;
        return (tile < 0 || copy(tile, other)) && (otherTile < 0 || copy(otherTile, place));
      }
      let repairs = 0;
      let rounds = 0;
      return {
        start: () => pending.addAll(),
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
