import { cameFrom } from "../../formats/editor-data.js";
import type { Files } from "../../formats/index.js";
import type { MapData, RgbaImage } from "../../index.js";
import { bitmapOf, unlessRefused } from "./pictures.js";

/** A finished map as the page shows it. `picture` is what its painter draws. */
export async function sceneOf(map: MapData, picture: RgbaImage, files: Files): Promise<ImageBitmap> {
  const scenery = cameFrom("tiled", map) ? await import("./tiled-scenery.js") : undefined;
  return (scenery && (await unlessRefused(scenery.withScenery(map, picture, files)))) ?? bitmapOf(picture);
}
