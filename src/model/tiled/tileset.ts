import { badInput, checkBoolean, checkChoice, checkKeys, checkList, show, tooLarge } from "../../arguments.js";
import { Orientations } from "../../topology/orientation.js";
import type { Topology } from "../../topology/topology.js";
import { tileOfLabel } from "../labels.js";
import { MAX_PATTERNS, type Tile } from "../model.js";
import { joinsOf, orientPart, OUTER, type Joins } from "../modules.js";
import { checkImage, orientImage, readColor } from "../pixels.js";
import { checkWeight } from "../rules.js";
import { indexWords, showWords } from "../tags.js";
import { cellsOf, imageOfPart, type Cell } from "./cells.js";
import { ABSENT, formsOf, type Forms } from "./forms.js";
import type { Orientation, TiledOptions, TileOptions, TileRef, VariantOptions } from "./options.js";

/** A tile as the user gave it, or one cell of a module. Its forms are the tiles of the model from `first` on. */
export interface Entry extends Cell {
  readonly forms: Forms;
  /** ABSENT outside the subset. */
  readonly first: number;
}

export type PairVisitor = (a: number, b: number, side: number) => void;

const LOOK_KEYS = ["weight", "image", "color", "data"];
const TILE_KEYS = [
  ...LOOK_KEYS,
  "tags",
  "size",
  "map",
  "parts",
  "rotate",
  "flip",
  "symmetry",
  "variants",
  "neighbors",
  "sockets",
];
const VARIANT_KEYS = ["rotation", "flipped", ...LOOK_KEYS];

/** The tiles of a tiled model with all their forms, and what the names in its rules refer to. */
export class Tileset {
  readonly orientations: Orientations;
  readonly tiles: Tile[] = [];
  readonly weights: number[] = [];
  /** For each tile, the one whose rules it shares: itself or, in a prefab, the tile that is drawn there. */
  readonly originals: number[];
  readonly joins: Joins;
  /** Those in the subset. */
  readonly entries: Entry[] = [];
  /** Those outside it too. */
  private readonly all: Entry[] = [];
  private readonly byWord: Map<string, number[]>;

  constructor(
    readonly topology: Topology,
    options: TiledOptions,
  ) {
    this.orientations = new Orientations(topology);
    const given = [...readTiles(options.tiles)].flatMap(([name, tile]) => {
      checkKeys(tile, `tile "${name}"`, TILE_KEYS);
      return cellsOf(name, tile, topology);
    });
    this.byWord = indexWords(given);
    const subset = readSubset(options, (word) => this.byWord.get(word)?.map((index) => given[index].name));
    const plain = formsOf("", {}, this.orientations);
    for (const cell of given) {
      const { name, options: tile } = cell;
      const isPlain = tile.symmetry === undefined && tile.rotate === undefined && tile.flip === undefined;
      const forms = isPlain ? plain : formsOf(name, tile, this.orientations);
      const entry = { ...cell, forms, first: !subset || subset.has(name) ? this.tiles.length : ABSENT };
      this.all.push(entry);
      if (entry.first !== ABSENT) this.addForms(entry);
    }
    if (this.tiles.length === 0) badInput(`${subset ? "subset" : "tiles"} must have at least one tile`);
    this.originals = this.tiles.map((tile, index) => (tile.part?.tile ? this.copyDrawn(tile, index) : index));
    this.joins = joinsOf(this);
  }

  /** A word may be a tag, and `{ name }` is one tile. `where` names the place in the options, for messages. */
  entriesOf(ref: TileRef, where: string): Entry[] {
    const name = typeof ref === "object" && ref !== null ? ref.name : ref;
    if (typeof name !== "string") badInput(`${where} must name its tiles by string or { name }, not by ${show(name)}`);
    const entries = this.byWord.get(name)?.map((index) => this.all[index]);
    if (entries && name === ref) return entries;
    if (entries?.[0].name === name) return entries.filter((entry) => entry.name === name);
    return badInput(`${where} names the tile "${name}", which is not in tiles; ${showWords(this.all)}`);
  }

  sideOf(side: unknown, where: string): number {
    const { sides } = this.topology;
    const index = sides.indexOf(side as string);
    if (index < 0) checkChoice(side, `a side in ${where}`, sides);
    return index;
  }

  /** The orientation that a reference asks for, which the tile must have. */
  orientationOf({ name, forms }: Entry, ref: string | Orientation, where: string): number {
    if (typeof ref === "string") return 0;
    checkKeys(ref, `tile "${name}" in ${where}`, ["name", ...VARIANT_KEYS]);
    const { rotation = 0, flipped = false } = ref;
    const step = 360 / this.orientations.turns;
    if (typeof rotation !== "number" || !Number.isInteger(rotation / step)) {
      badInput(
        `the rotation of tile "${name}" in ${where} must be a multiple of ${step} degrees, not ${show(rotation)}`,
      );
    }
    const orientation = this.orientations.of(rotation / step, checkBoolean(flipped, `flipped in ${where}`));
    if ((forms.formOf[orientation] ?? ABSENT) === ABSENT) {
      badInput(
        `${where} needs tile "${name}" ${describe(rotation, flipped)}; give the tile rotate, flip or a symmetry`,
      );
    }
    return orientation;
  }

  /** Visits a pair of neighbours as it is written, and in every turn and flip that the two tiles allow. */
  eachTurn(refA: TileRef, refB: TileRef, side: number, where: string, visit: PairVisitor): void {
    for (const a of this.entriesOf(refA, where)) {
      const fromA = this.orientationOf(a, refA, where);
      for (const b of this.entriesOf(refB, where))
        this.turnPair(a, fromA, b, this.orientationOf(b, refB, where), side, visit);
    }
  }

  private turnPair(a: Entry, fromA: number, b: Entry, fromB: number, side: number, visit: PairVisitor): void {
    if (a.first === ABSENT || b.first === ABSENT) return;
    if (a.forms.plain && b.forms.plain) return this.ifOuter(a.first, b.first, side, visit);
    const { orientations } = this;
    for (let then = 0; then < orientations.count; then++) {
      const formA = a.forms.plain ? 0 : a.forms.formOf[orientations.compose(fromA, then)];
      const formB = b.forms.plain ? 0 : b.forms.formOf[orientations.compose(fromB, then)];
      if (formA !== ABSENT && formB !== ABSENT)
        this.ifOuter(a.first + formA, b.first + formB, orientations.sideAfter[then][side], visit);
    }
  }

  /** Passes over a pair that meets inside a module. In a large one, most do. */
  ifOuter(a: number, b: number, side: number, visit: PairVisitor): void {
    const { joins, topology } = this;
    if (!joins.length || (joins[side][a] === OUTER && joins[topology.opposite[side]][b] === OUTER)) visit(a, b, side);
  }

  /** Visits a tile of the model for each orientation that an entry has. Orientations that look alike share one. */
  eachOrientation({ forms, first }: Entry, visit: (tile: number, orientation: number) => void): void {
    forms.formOf.forEach((form, orientation) => form !== ABSENT && visit(first + form, orientation));
  }

  /** A tile of the model as it reads in a message. */
  label(tile: number): string {
    const { name, rotation, flipped } = this.tiles[tile];
    return rotation || flipped ? `"${name}" (${describe(rotation, flipped)})` : `"${name}"`;
  }

  /** Gives a cell of a prefab the look and the words of the tile that is drawn there, and returns that tile. */
  private copyDrawn(cell: Tile, index: number): number {
    const { orientations } = this;
    const where = `the map of tile "${cell.name}"`;
    const given = cell.part!.tile!;
    const drawn = this.byWord.has(given.name) ? given : tileOfLabel(given.name);
    const [entry] = this.entriesOf({ name: drawn.name }, where);
    if (entry.part || entry.first === ABSENT)
      badInput(`${where} holds "${drawn.name}", which is a module or outside the subset`);
    const lies = entry.forms.plain ? 0 : orientations.compose(orientations.ofTile(drawn), orientations.ofTile(cell));
    const wanted = { rotation: orientations.degrees(lies), flipped: orientations.flipped(lies) };
    const original = entry.first + entry.forms.formOf[this.orientationOf(entry, wanted, where)];
    const { name, rotation, flipped, image, color } = this.tiles[original];
    this.tiles[index] = {
      ...(!cell.color && { image, color }),
      ...cell,
      tags: [...new Set([...(cell.tags ?? []), name, ...entry.tags])],
      part: { ...cell.part!, tile: { name, rotation, flipped } },
    };
    return original;
  }

  private addForms(entry: Entry): void {
    const { name, tags, options, forms, part } = entry;
    const { orientations } = this;
    const variants: VariantOptions[] = [];
    const where = `the variants of tile "${name}"`;
    for (const variant of checkList(options.variants ?? [], where)) {
      checkKeys(variant, `each of ${where}`, VARIANT_KEYS);
      const form = forms.formOf[this.orientationOf(entry, variant, where)];
      if (variants[form]) badInput(`two of ${where} are the same form of it`);
      variants[form] = variant;
    }
    const picture =
      options.image === undefined
        ? undefined
        : imageOfPart(checkImage(options.image, `the image of tile "${name}"`), part, name);
    forms.orientations.forEach((orientation, form) => {
      const { weight = options.weight, color = options.color, data = options.data, image } = variants[form] ?? {};
      const tile: { -readonly [Key in keyof Tile]: Tile[Key] } = {
        name,
        rotation: orientations.degrees(orientation),
        flipped: orientations.flipped(orientation),
      };
      if (part) tile.part = orientPart(part, orientations, orientation);
      if (tags.length) tile.tags = tags;
      if (image !== undefined) tile.image = imageOfPart(checkImage(image, `an image in ${where}`), tile.part, name);
      else if (picture) tile.image = orientImage(picture, orientations, orientation);
      if (color !== undefined) tile.color = readColor(color, name);
      if (data !== undefined) tile.data = data;
      this.tiles.push(tile);
      this.weights.push(weight === undefined ? 1 : checkWeight(weight, name));
    });
    this.entries.push(entry);
    if (this.tiles.length > MAX_PATTERNS)
      tooLarge(`there are more than ${MAX_PATTERNS} tiles, counting their turned and flipped forms`);
  }
}

const describe = (rotation: number, flipped: boolean): string =>
  [flipped && "flipped", rotation && `turned ${rotation}°`].filter(Boolean).join(" and ");

function readTiles(tiles: TiledOptions["tiles"]): Map<string, TileOptions> {
  if (typeof tiles !== "object" || tiles === null) {
    badInput(`tiles must be an object such as { grass: { weight: 8 } } or a list of names, not ${show(tiles)}`);
  }
  if (!Array.isArray(tiles)) return new Map(Object.entries(tiles));
  for (const name of tiles)
    if (typeof name !== "string") badInput(`a list of tiles must hold names, not ${show(name)}`);
  return new Map(tiles.map((name) => [name, {}]));
}

function readSubset(
  { subset, subsets }: TiledOptions,
  namesOf: (word: string) => string[] | undefined,
): Set<string> | undefined {
  if (subset === undefined) return undefined;
  if (typeof subset === "string") {
    const known = Object.keys(subsets ?? {});
    if (known.length === 0) badInput(`there is no subset "${subset}": the tile set has no subsets`);
    subset = subsets![checkChoice(subset, "subset", known)];
  }
  return new Set(
    checkList(subset, "subset").flatMap(
      (word) => namesOf(word) ?? badInput(`subset names the tile ${show(word)}, which is not in tiles`),
    ),
  );
}
