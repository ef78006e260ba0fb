import { tiledModel, type Model, type Rule, type SymmetryLetter, type TileOptions, type TileRef } from "../../index.js";
import type { RgbaImage } from "../../model/model.js";
import { orientImage } from "../../model/pixels.js";
import { Orientations } from "../../topology/orientation.js";
import { GRIDS } from "../../topology/topology.js";
import { classicOrientation } from "../labels.js";
import { within } from "../place.js";
import type { Files, SourceFile } from "../source.js";
import { readXml, type XmlNode } from "../xml.js";
import { picturePath, readPictures, type DrawnTile } from "./pictures.js";

const FORM_COUNTS: Record<SymmetryLetter, number> = { X: 1, I: 2, "\\": 2, L: 4, T: 4, F: 8 };
const LETTERS = Object.keys(FORM_COUNTS) as SymmetryLetter[];

export interface ClassicOptions {
  /** The name of one of the file's subsets, or a list of tiles. */
  readonly subset?: string | readonly string[];
  /** False leaves the pictures unread. */
  readonly images?: boolean;
}

interface ClassicTile extends DrawnTile {
  readonly symmetry: SymmetryLetter;
  readonly weight: number;
}

/** The children of the groups with this name. A misspelt one is refused, since it would silently change the rules. */
function itemsOf(root: XmlNode, group: string, item: string): XmlNode[] {
  const items = root.children(group).flatMap((node) => node.children());
  for (const node of items) if (node.name !== item) node.fail(`expected <${item}> in <${group}>, not <${node.name}>`);
  return items;
}

function readTiles(root: XmlNode): Map<string, XmlNode> {
  const tiles = new Map<string, XmlNode>();
  for (const node of itemsOf(root, "tiles", "tile")) {
    node.refuseMisspelt(["name", "symmetry", "weight"]);
    const name = node.string("name");
    if (name === "") node.fail("the name of a tile cannot be empty");
    if (tiles.has(name)) node.fail(`the tile "${name}" is defined twice`);
    tiles.set(name, node);
  }
  if (tiles.size === 0) root.fail("<set> has no <tiles>");
  return tiles;
}

/** `corner` or `corner 2`. */
function readReference(node: XmlNode, attribute: string, tiles: ReadonlyMap<string, XmlNode>): TileRef {
  const text = node.string(attribute);
  const space = text.lastIndexOf(" ");
  const [name, index] = [text.slice(0, Math.max(0, space)).trim(), text.slice(space + 1)];
  if (!tiles.has(name) || !/^\d+$/.test(index)) {
    return tiles.has(text) ? text : node.fail(`"${attribute}" names the tile "${text}", which is not in <tiles>`);
  }
  if (Number(index) > 7) node.fail(`the orientation in "${text}" must be from 0 to 7`);
  return { name, ...classicOrientation(Number(index)) };
}

function chooseSubset(root: XmlNode, { subset }: ClassicOptions): readonly string[] | undefined {
  if (typeof subset !== "string") return subset;
  const subsets = itemsOf(root, "subsets", "subset");
  const names = subsets.map((node) => node.string("name"));
  const exact = names.indexOf(subset);
  const chosen = subsets[exact >= 0 ? exact : names.findIndex((name) => name.toLowerCase() === subset.toLowerCase())];
  const known = names.length > 0 ? `the subsets are "${names.join('", "')}"` : "the file has no subsets";
  if (!chosen) root.fail(`there is no subset "${subset}"; ${known}`);
  return chosen.children("tile").map((node) => node.string("name"));
}

function checkDialect(root: XmlNode): void {
  if (root.name === "samples") root.fail("this is a list of jobs, not a tile set; run it with `tilewave batch`");
  const advice = "which cannot be read; give the .vox files of its tiles instead";
  if (root.name === "tileset") root.fail(`this is a voxel tile set of MarkovJunior, ${advice}`);
  if (root.name !== "set") root.fail(`expected a classic tile set, which starts with <set>, not <${root.name}>`);
  const [byAxis] = root.children("neighbors").flatMap((node) => node.children("horizontal", "vertical"));
  byAxis?.fail(`<${byAxis.name}> belongs to the 3D dialect of the classic format, ${advice}`);
}

/** Unity writes the decimal comma of its user's language. Before three digits, a comma may as well mark thousands. */
function readWeight(node: XmlNode): number {
  const text = node.string("weight", "");
  return /^\d+,\d+$/.test(text) && !/^[1-9]\d{0,2},\d{3}$/.test(text)
    ? Number(text.replace(",", "."))
    : node.number("weight", 1);
}

function readTile(file: string, name: string, node: XmlNode, unique: boolean): ClassicTile {
  // Unity takes the letter from the end of a file's name, where a backslash cannot stand.
  const letter = node.keyword("symmetry", [...LETTERS, "D"], "X");
  const symmetry = letter === "D" ? "\\" : letter;
  const weight = readWeight(node);
  if (weight < 0) node.fail(`the weight of tile "${name}" must be at least 0, not ${weight}`);
  const formCount = FORM_COUNTS[symmetry];
  const pictures = unique ? Array.from({ length: formCount }, (_, index) => `${name} ${index}`) : [name];
  return { name, node, symmetry, weight, formCount, paths: pictures.map((picture) => picturePath(file, picture)) };
}

/** Each form has its own picture, or the first one turned as the form's number says. */
function optionsOf({ symmetry, weight, formCount }: ClassicTile, images: readonly RgbaImage[] = []): TileOptions {
  const orientations = new Orientations(GRIDS.square);
  const variants = Array.from({ length: images.length && formCount }, (_, index) => {
    const form = classicOrientation(index);
    return { ...form, image: images[index] ?? orientImage(images[0], orientations, orientations.ofTile(form)) };
  });
  return { symmetry, weight, variants };
}

/** `tiledModel` calls the second form of a tile with two a turn clockwise, but here that one is turned anticlockwise. */
function withClassicTurns(model: Model, tiles: readonly ClassicTile[]): Model {
  const haveTwoForms = new Set(tiles.filter(({ formCount }) => formCount === 2).map(({ name }) => name));
  const turned = model.tiles.map((tile) =>
    tile.rotation && haveTwoForms.has(tile.name) ? { ...tile, ...classicOrientation(1) } : tile,
  );
  return { ...model, tiles: turned };
}

/** Reads a tile set in the XML format of the original WaveFunctionCollapse program, or of its port to Unity. */
export async function readClassicTileset(file: SourceFile, files: Files, options: ClassicOptions = {}): Promise<Model> {
  const root = readXml(file);
  checkDialect(root);
  root.refuseMisspelt(["unique"]);
  const unique = root.boolean("unique", false);
  const nodes = readTiles(root);
  const rules = itemsOf(root, "neighbors", "neighbor").map((node): Rule => [
    readReference(node, "left", nodes),
    readReference(node, "right", nodes),
    "east",
  ]);
  if (rules.length === 0) root.fail("<set> has no <neighbors>");
  const subset = chooseSubset(root, options);
  const all = Array.from(nodes, ([name, node]) => readTile(file.name, name, node, unique));
  for (const { paths } of all) for (const path of paths) files.protect?.(path);

  const used = new Set(options.images === false ? [] : (subset ?? nodes.keys()));
  const drawn = all.filter(({ name }) => used.has(name));
  const byName = await readPictures(file.name, drawn, files);
  const tiles = Object.fromEntries(all.map((tile) => [tile.name, optionsOf(tile, byName.get(tile.name))]));
  const plain = within(file.name, () => tiledModel({ tiles, rules, subset }));
  return withClassicTurns(plain, all);
}
