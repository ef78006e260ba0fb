import { tiledModel, type Model, type Rule, type SymmetryLetter, type TileOptions, type TileRef } from "../../index.js";
import { classicOrientation } from "../labels.js";
import { referredFrom, within } from "../place.js";
import { checkLimit, LIMITS, resolvePath, type Files, type SourceFile } from "../source.js";
import { readXml, type XmlNode } from "../xml.js";

const FORM_COUNTS: Record<SymmetryLetter, number> = { X: 1, I: 2, "\\": 2, L: 4, T: 4, F: 8 };
const LETTERS = Object.keys(FORM_COUNTS) as SymmetryLetter[];

export interface ClassicOptions {
  /** The name of one of the file's subsets, or a list of tiles. */
  readonly subset?: string | readonly string[];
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

/** Pictures lie in a folder named like the file or, in early versions of the format, beside `data.xml`. */
const pictureFolder = (file: string): string =>
  /(?:^|[\\/])data\.xml$/i.test(file)
    ? "."
    : `./${file
        .split(/[\\/]/)
        .at(-1)!
        .replace(/\.[^.]*$/, "")}`;

/** Reads a tile set in the XML format of the original WaveFunctionCollapse program, with its pictures. */
export async function readClassicTileset(file: SourceFile, files: Files, options: ClassicOptions = {}): Promise<Model> {
  const root = readXml(file);
  if (root.name === "samples") root.fail("this is a list of jobs, not a tile set; run it with `tilewave batch`");
  if (root.name !== "set") root.fail(`expected a classic tile set, which starts with <set>, not <${root.name}>`);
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
  const used = new Set(subset ?? nodes.keys());

  const folder = pictureFolder(file.name);
  const tiles = new Map<string, TileOptions>();
  let pixelCount = 0;
  let first: { name: string; size: number } | undefined;
  for (const [name, node] of nodes) {
    const symmetry = node.keyword("symmetry", LETTERS, "X");
    const weight = node.number("weight", 1);
    if (weight < 0) node.fail(`the weight of tile "${name}" must be at least 0, not ${weight}`);
    const pictures = unique ? Array.from({ length: FORM_COUNTS[symmetry] }, (_, index) => `${name} ${index}`) : [name];
    const paths = pictures.map((picture) => resolvePath(file.name, `${folder}/${picture}.png`));
    for (const path of paths) files.protect?.(path);
    const fetching = used.has(name) ? paths.map((path) => files.image(path)) : [];
    const images = await referredFrom(() => node.place, Promise.all(fetching));
    pixelCount += (images[0]?.width ?? 0) ** 2 * FORM_COUNTS[symmetry];
    checkLimit(file.name, pixelCount, "pixels of tiles", LIMITS.pixels);
    for (const { width, height } of images) {
      first ??= { name, size: width };
      if (width !== first.size || height !== first.size) {
        node.fail(
          `the picture of tile "${name}" is ${width}×${height}, but must be square and as wide as "${first.name}" (${first.size})`,
        );
      }
    }
    const variants = images.map((image, index) => ({ image, ...classicOrientation(index) }));
    tiles.set(name, unique ? { symmetry, weight, variants } : { symmetry, weight, image: images[0] });
  }
  return within(file.name, () => tiledModel({ tiles: Object.fromEntries(tiles), rules, subset }));
}
