import { badInput } from "../../arguments.js";
import type { MapData } from "../../model/map.js";
import { painter, type ImageOptions, type Painter } from "../../model/render/image.js";
import { remember } from "../../remember.js";
import { cameFrom } from "../editor-data.js";
import { levelPainter } from "../layered/painter.js";
import { unstack } from "../layered/stacks.js";
import type { Legend } from "../layered/tiles.js";
import type { Files } from "../source.js";
import { readScale, type PainterOptions, type Sprite } from "../sprites.js";
import { plainSprite } from "./art.js";
import { godotDataOf } from "./layout.js";
import { Stage } from "./stage.js";
import { placed } from "./write.js";

/** Whether the map looks different in Godot than in `toImage`, which sets images side by side. */
export const needsGodotPainter = (map: MapData): boolean =>
  cameFrom("godot", map) &&
  map.tiles.some((tile) => {
    const data = godotDataOf(tile);
    return data && (data.overhangs || data.layout?.grid?.shape !== "square");
  });

function withoutArt({ place, lattice, layers, pieceOf, grid }: Stage): Legend {
  const sprites = new Map<string, Sprite>();
  const spriteOf: Legend["spriteOf"] = async (number, slot, art) => {
    const { label } = pieceOf(number, slot);
    return remember(sprites, label, () => plainSprite(art, grid, label));
  };
  return { place, lattice, layers, pieceOf, spriteOf };
}

/** Like `painter`, but draws a scene's tile layers as Godot does. It fetches their art again through `files`. */
export async function godotPainter(map: MapData, files: Files, options: PainterOptions = {}): Promise<Painter> {
  const scale = readScale(map, options);
  if (!cameFrom("godot", map))
    badInput("the tiles of this map did not come from Godot's tile layers; draw it with toImage");
  const { layout, contents } = await placed(map, files);
  const stage = await Stage.reopen(layout, files);
  const stacks = contents.map((cells) => stage.pieces.stackOf(cells));
  const grid = unstack(map, stacks, stage.lattice, layout.origin[0], layout.origin[1]);
  return levelPainter(grid, map.tiles.some(({ image }) => image) ? stage : withoutArt(stage), files, scale);
}

/** A GridMap's picture has at most this scale, and less if its width and height add up to more cells than these. */
const [MOST_SCALE, MOST_CELLS] = [8, 64];

/** From above, with a pixel for each cell, a GridMap would show nothing of its shape. */
export function gridMapPainter(map: MapData, options: ImageOptions): Painter {
  const fitting = Math.min(MOST_SCALE, Math.ceil((MOST_SCALE * MOST_CELLS) / (map.width + map.height)));
  return painter(map, { ...options, view: "isometric", scale: options.scale ?? fitting });
}
