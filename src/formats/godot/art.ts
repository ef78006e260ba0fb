/** The picture of a tile, cut from its atlas and placed as Godot places it. */
import { tileStamps } from "../../model/render/stamps.js";
import type { Art, Cutout } from "../layered/art.js";
import type { Point } from "../layered/lattice.js";
import { compose, orientationOfFlips, type Orientation } from "../layered/orientation.js";
import { extensionOf } from "../source.js";
import type { Sprite } from "../sprites.js";
import { outlineOf, type Grid } from "./grid.js";
import type { SetTile } from "./palette.js";
import { typeOf, type Project } from "./project.js";
import type { Entry } from "./syntax.js";
import { flagIn, numbersIn, sizeIn, WHITE } from "./values.js";

/** The textures that wrap another one, with its key. */
const WRAPPERS = new Map<unknown, string>([
  ["CanvasTexture", "diffuse_texture"],
  ["AtlasTexture", "atlas"],
]);
const MOST_WRAPPERS = 8;

type Texture = Pick<Cutout, "sheet" | "left" | "top">;

/** Nothing for a texture that Godot computes, such as a gradient. */
async function textureOf(project: Project, art: Art, entry?: Entry, depth = 0): Promise<Texture | undefined> {
  const section = project.sectionOf(entry);
  if (!section || depth > MOST_WRAPPERS) return undefined;
  if (section.kind === "ext_resource" && extensionOf(project.pathOf(section)) !== "tres")
    return { sheet: await art.sheet(project.pathOf(section), () => project.placeOf(section)), left: 0, top: 0 };
  const wrapper = await project.load(section);
  const inner = await textureOf(project, art, wrapper.properties.get(WRAPPERS.get(typeOf(wrapper)) ?? ""), depth + 1);
  const [x, y] = numbersIn(wrapper.properties, "region", [0, 0, 0, 0]).map((at) => Math.max(0, Math.round(at)));
  return inner && { ...inner, left: inner.left + x, top: inner.top + y };
}

function turned([x, y]: Point, { rotation, flipped }: Orientation): Point {
  if (flipped) x = -x;
  for (let turn = 0; turn < rotation; turn += 90) [x, y] = [-y, x];
  return [x, y];
}

/** An animated tile shows its first frame. `orientation` is that of the cell. */
export async function drawTile(
  project: Project,
  art: Art,
  { content: [, x, y], source, properties }: SetTile,
  cell: Point,
  orientation: Orientation,
  tint: readonly number[],
): Promise<Sprite | undefined> {
  const texture = await textureOf(project, art, source.get("texture"));
  if (!texture) return undefined;
  const [margins, gap] = ["margins", "separation"].map((key) => sizeIn(source, key, [0, 0], 0));
  const region = sizeIn(source, "texture_region_size", [16, 16], 1);
  const covered = sizeIn(source, `${x}:${y}/size_in_atlas`, [1, 1], 1);
  const [left, top] = [texture.left, texture.top].map(
    (start, axis) => start + margins[axis] + [x, y][axis] * (region[axis] + gap[axis]),
  );
  const [width, height] = covered.map((count, axis) => count * (region[axis] + gap[axis]) - gap[axis]);
  const [flipH, flipV, transpose] = ["flip_h", "flip_v", "transpose"].map((key) => flagIn(properties, key));
  // The flags of a cell turn the picture about its origin, and those of an alternative about its middle.
  const origin = turned(numbersIn<Point>(properties, "texture_origin", [0, 0]), orientation);
  return art.sprite(
    { sheet: texture.sheet, left, top, width, height },
    {
      ...compose(orientationOfFlips(flipH, flipV, transpose), orientation),
      centre: [cell[0] / 2 - origin[0], cell[1] / 2 - origin[1]],
      tint: numbersIn(properties, "modulate", WHITE).map((factor, channel) => factor * tint[channel]),
    },
  );
}

/** In place of art: the shape of a cell, in a colour that is made up from a label. */
export function plainSprite(art: Art, grid: Grid, label: string): Sprite {
  const [[width, height], corners] = [grid.size, outlineOf(grid)];
  const image = art.canvas(
    width,
    height,
    tileStamps([{ name: label, rotation: 0, flipped: false }], "square").of(0)[0],
  );
  const sideOf = (x: number, y: number, nth: number): number => {
    const [[fromX, fromY], [toX, toY]] = [corners.at(nth - 1)!, corners[nth]];
    return (toX - fromX) * (y - fromY) - (toY - fromY) * (x - fromX);
  };
  for (let at = 0; at < image.pixels.length; at++) {
    const [x, y] = [(at % width) + 0.5 - width / 2, Math.floor(at / width) + 0.5 - height / 2];
    if (corners.some((_, nth) => sideOf(x, y, nth) * sideOf(0, 0, nth) < 0)) image.pixels[at] = 0;
  }
  return { image, x: 0, y: 0 };
}
