/** A tile set in which the terrains of autotiles lie in patches on one ground. */
import { badInput } from "../../arguments.js";
import { tiledModel, type Model, type RgbaImage, type TileOptions } from "../../index.js";
import { imageOf, pixelsOf } from "../../model/pixels.js";
import { over } from "../../model/render/stamps.js";
import { classify } from "../../model/rules.js";
import { isOpaque } from "./cut-sheet.js";
import { outermost, STEPS } from "./edges.js";
import { aloneOf, hasRim, insideOf, meet, shapesOf, type Block, type Shape } from "./quarters.js";

/** A tile weighs the product of these. Even weights would give a lace of thin lines. */
const WEIGHTS: Record<Shape, number> = { full: 1, level: 0.5, upright: 0.5, outer: 0.3, inner: 0.2 };
/** The frames of one animation, which lie side by side, differ by less. */
const SAME_ANIMATION = 0.14;

const repainted = (image: RgbaImage, paint: (pixel: number, at: number) => number): RgbaImage =>
  imageOf(image.width, image.height, pixelsOf(image).map(paint));

/** Where a sheet has no tile of the ground, one is made from the colours along a patch's rim. */
function groundAround(block: Block): RgbaImage {
  const image = aloneOf(block);
  const [pixels, rim] = [pixelsOf(image), STEPS.flatMap((step) => outermost(image, step))];
  const scattered = (at: number): number => Math.imul(at * at + 1, 0x9e3779b1) >>> 16;
  return repainted(image, (_, at) => pixels[rim[scattered(at) % rim.length] / 4]);
}

function laidOver(ground: RgbaImage, image: RgbaImage): RgbaImage {
  const below = pixelsOf(ground);
  return repainted(image, (pixel, at) => over(pixel, below[at]));
}

interface Layering {
  readonly ground: RgbaImage;
  /** Blocks whose rims show that ground, and blocks with clear rims, which are laid over it. */
  readonly drawnOn: readonly Block[];
  readonly overlays: readonly Block[];
}

/** The first block that can decides: the ground is what it is drawn on or, if it has no opaque rim, the block itself. */
function layeringOf(blocks: readonly Block[]): Layering | undefined {
  const rimmed = blocks.filter(hasRim);
  const [opaque, clear] = [true, false].map((is) => rimmed.filter((block) => isOpaque(aloneOf(block)) === is));
  const fills = blocks.flatMap((block) => block.ground ?? (opaque.includes(block) ? [] : insideOf(block)));
  const grounds = blocks.map((block) =>
    opaque.includes(block)
      ? (fills.find((fill) => meet(aloneOf(block), fill)) ?? groundAround(block))
      : insideOf(block),
  );
  const nothing = clear.slice(0, 1).map((block) => repainted(insideOf(block), () => 0));
  for (const ground of [...grounds.filter(isOpaque), ...nothing]) {
    const drawnOn = opaque.filter((block) => grounds[blocks.indexOf(block)] === ground || meet(aloneOf(block), ground));
    const overlays = clear.filter((block) => !meet(insideOf(block), ground, SAME_ANIMATION));
    if (drawnOn.length + overlays.length > 0) return { ground, drawnOn, overlays };
  }
  return undefined;
}

/** The terrains that a tile needs in the 3×3 cells around it, in reading order. Nothing stands for any. */
type Needs = readonly (Block | "ground" | undefined)[];

const PLACES = [128, 1, 2, 64, 0, 4, 32, 16, 8];

function needsOf(block: Block, mask: number): Needs {
  const shapes = shapesOf(mask);
  return PLACES.map((bit, place) => {
    if (place === 4 || mask & bit) return block;
    const quarter = [0, 2, 6, 8].indexOf(place);
    return quarter < 0 || shapes[quarter] === "inner" ? "ground" : undefined;
  });
}

const agree = (own: Needs, other: Needs, dx: number, dy: number): boolean =>
  own.every((need, place) => {
    const [x, y] = [(place % 3) - dx, Math.floor(place / 3) - dy];
    return !need || x < 0 || x > 2 || y < 0 || y > 2 || (other[x + 3 * y] ?? need) === need;
  });

/** Also gives the blocks that belong on another ground. */
export function modelOfPatches(blocks: readonly Block[]): { model: Model; unused: Block[] } {
  const { ground, drawnOn, overlays } =
    (blocks.length > 0 && layeringOf(blocks)) || badInput("no block of the sheet has a terrain with a rim");
  const tiles: Record<string, TileOptions> = { ground: { image: ground } };
  const needs: Needs[] = [PLACES.map((_, place) => (place === 4 ? "ground" : undefined))];
  for (const block of [...drawnOn, ...overlays]) {
    // Overlays are often fences and cracks, so together they count as one terrain.
    const share = 1 / (drawnOn.length + Math.sign(overlays.length)) / (overlays.includes(block) ? overlays.length : 1);
    for (const [mask, image] of block.tiles) {
      const weight = Number(
        shapesOf(mask)
          .reduce((product, shape) => product * WEIGHTS[shape], share)
          .toPrecision(2),
      );
      tiles[`${block.name}:${mask}`] = { image: laidOver(ground, image), weight, tags: [`block${block.name}`] };
      needs.push(needsOf(block, mask));
    }
  }
  const model = tiledModel({ tiles });
  const all = Uint16Array.from(needs.keys());
  const rules = model.topology.steps[0].map(([dx, dy]) =>
    classify(all.length, (a) => all.filter((b) => agree(needs[a], needs[b], dx, dy))),
  );
  const isUsed = (block: Block): boolean => [drawnOn, overlays].flat().includes(block) || insideOf(block) === ground;
  return { model: { ...model, rules }, unused: blocks.filter((block) => !isUsed(block)) };
}
