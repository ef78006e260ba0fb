// On which sides the tiles of a network lead on. Tiles that are only named count as joined wherever they touch, but two
// straight roads side by side are no way for the eye. So their sides are found from the rules.

import { allowedBeside, fillsAlone } from "../../model/rules.js";
import { remember } from "../../remember.js";
import type { Flags, Scheme } from "./scheme.js";

export class Joins {
  /** The path tiles that are no ends or outlets. */
  readonly plain: Flags;
  readonly members: Flags;
  /** For each side, the tiles that lead on there. */
  private readonly open: Flags[];
  /** Ends that no path can lead into. It stops beside them. */
  private readonly loose: Flags;
  private readonly common = new WeakMap<Flags, Map<Flags, Flags>>();
  private readonly simplestOf = new WeakMap<Flags, Flags>();

  /** `stops` are the kinds of tile at which paths end. */
  constructor(
    private readonly scheme: Scheme,
    stops: readonly Flags[],
    readonly areGuessed: boolean,
  ) {
    const { paths, bySide, model, ends, outlets } = scheme;
    this.plain = paths.map((flag, tile) => +(flag && !ends.tiles[tile] && !outlets?.tiles[tile]));
    this.members = paths.map((flag, tile) => +(flag || stops.some((tiles) => tiles[tile])));
    this.loose = new Uint8Array(paths.length);
    this.open = model.rules.map((_, side) =>
      this.members.map((flag, tile) => (bySide && paths[tile] ? bySide[side][tile] : flag)),
    );
    if (areGuessed) this.guess(stops);
  }

  /** A side is closed if bare ground may lie there, or most of what may is no part of the network. */
  private guess(stops: readonly Flags[]): void {
    const { model } = this.scheme;
    const { open, plain, members } = this;
    const bare = Uint8Array.from(model.tiles, (_, tile) => +(!members[tile] && fillsAlone(model.rules, tile)));
    const leadsOn = (beside: Uint16Array): boolean =>
      !beside.some((next) => bare[next]) && 2 * beside.filter((next) => members[next]).length >= beside.length;
    const openAll = (tile: number): void => open.forEach((tiles) => (tiles[tile] = 1));
    members.forEach((flag, tile) => {
      if (!flag) return;
      model.rules.forEach((rule, side) => (open[side][tile] = +leadsOn(allowedBeside(rule, tile))));
      if (plain[tile] && this.sidesOf(tile) === 0) openAll(tile);
    });
    const isEntered = (tile: number): boolean =>
      model.rules.some((rule, side) =>
        allowedBeside(rule, tile).some((next) => plain[next] && this.link(tile, side, next)),
      );
    for (const tiles of stops) {
      if (tiles.some((flag, tile) => flag && isEntered(tile))) continue;
      tiles.forEach((flag, tile) => (this.loose[tile] |= flag) && openAll(tile));
    }
  }

  /** How many it has that lead on. */
  sidesOf(tile: number): number {
    return this.open.reduce((sum, tiles) => sum + tiles[tile], 0);
  }

  /** Whether a tile is joined to another that lies on this side of it. */
  link(tile: number, side: number, next: number): boolean {
    const { open, loose, members } = this;
    const facing = this.scheme.model.topology.opposite[side];
    return (members[tile] & members[next] & (open[side][tile] | loose[next]) & (open[facing][next] | loose[tile])) > 0;
  }

  /** The same arguments give the same array, since sets of tiles are looked up by their identity. */
  both(tiles: Flags, others: Flags): Flags {
    const known = remember(this.common, tiles, () => new Map());
    return remember(known, others, () => {
      const shared = tiles.map((flag, tile) => flag & others[tile]);
      return shared.every((flag, tile) => flag === tiles[tile]) ? tiles : shared;
    });
  }

  /** Those of some tiles that are joined to any of the next ones on a side. */
  toward(tiles: Flags, side: number, next: Flags): Flags {
    return this.loose[next.indexOf(1)] ? tiles : this.both(tiles, this.open[side]);
  }

  /** Those with the fewest branches and crossings. */
  simplest(tiles: Flags): Flags {
    return remember(this.simplestOf, tiles, () => {
      const ranks = Array.from(tiles, (flag, at) => (flag ? 2 * this.sidesOf(at) + this.scheme.foreign[at] : Infinity));
      const least = ranks.reduce((a, b) => Math.min(a, b));
      return tiles.map((flag, tile) => +(flag && ranks[tile] === least));
    });
  }
}
