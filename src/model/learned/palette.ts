import { badInput, tooLarge } from "../../arguments.js";
import { remember } from "../../remember.js";
import type { Orientations } from "../../topology/orientation.js";
import { MAX_PATTERNS, type Tile } from "../model.js";
import { keyOf, orientPart } from "../modules.js";
import { orientImage, sameImage } from "../pixels.js";

/** What a grid of tile numbers holds where the sample has the tile named "". */
export const UNPAINTED = -1;

export const tooManyTiles = (what: string): never =>
  tooLarge(
    `the sample has more than ${MAX_PATTERNS} ${what}, and so at least ${MAX_PATTERNS + 1} patterns, which is past the limit; use fewer ${what}`,
  );

/** Numbers the tiles of all the samples of a model. A name, a rotation and a flip make a tile. */
export class Palette {
  readonly tiles: Tile[] = [];
  private readonly byName = new Map<string, number[]>();

  numberOf(tile: Tile): number {
    if (tile.name === "") return UNPAINTED;
    const known = this.find(tile);
    if (known === undefined) return this.append(tile);
    const { image } = this.tiles[known];
    if (image && tile.image && !sameImage(image, tile.image)) {
      badInput(`the samples have two different pictures for the tile "${tile.name}"; give each picture its own name`);
    }
    return known;
  }

  /** Whether a tile changes when its sample is turned. Colours, characters and bare names do not. */
  hasDirection({ name, image, part }: Tile): boolean {
    const isTurned = (tile: number): boolean => this.tiles[tile].rotation !== 0 || this.tiles[tile].flipped;
    return (image ?? part) !== undefined || this.byName.get(name)!.some(isTurned);
  }

  /** For each orientation, what each tile of the samples becomes. Adds the turned tiles that the samples lack. */
  orient(orientations: Orientations, chosen: readonly number[]): Int32Array[] {
    const directed = this.tiles.map((tile) => this.hasDirection(tile));
    return chosen.map((orientation) => {
      const becomes = new Int32Array(directed.length);
      for (let tile = 0; tile < directed.length; tile++) {
        becomes[tile] = orientation && directed[tile] ? this.orientTile(tile, orientations, orientation) : tile;
      }
      return becomes;
    });
  }

  private orientTile(number: number, orientations: Orientations, orientation: number): number {
    const tile = this.tiles[number];
    const turn = (tile.rotation * orientations.turns) / 360;
    if (!Number.isInteger(turn))
      badInput(`tile "${tile.name}" is turned by ${tile.rotation}°, which does not fit this topology`);
    const result = orientations.compose(orientations.of(turn, tile.flipped), orientation);
    const part = tile.part && { part: orientPart(tile.part, orientations, orientation) };
    const turned = { ...tile, ...part, rotation: orientations.degrees(result), flipped: orientations.flipped(result) };
    const known = this.find(turned);
    if (known !== undefined) return known;
    if (!tile.image) return this.append(turned);
    const image = orientImage(tile.image, orientations, orientation);
    const looksAlike = (other: number): boolean => !part && sameImage(this.tiles[other].image ?? tile.image!, image);
    return this.byName.get(tile.name)!.find(looksAlike) ?? this.append({ ...turned, image });
  }

  private find(tile: Tile): number | undefined {
    return this.byName.get(tile.name)?.find((other) => keyOf(this.tiles[other]) === keyOf(tile));
  }

  private append(tile: Tile): number {
    const number = this.tiles.length;
    if (number === MAX_PATTERNS) tooManyTiles("tiles");
    this.tiles.push(tile);
    remember(this.byName, tile.name, () => []).push(number);
    return number;
  }
}
