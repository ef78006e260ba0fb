import type { MapData } from "../model/map.js";
import type { WriteOptions } from "./format.js";
import type { Files, Output } from "./source.js";
import { findFormat } from "./table.js";

/** Gives nothing for a picture, which the host makes from `mapRaster`. */
export const writeMap = async (
  extension: string,
  map: MapData,
  files: Files,
  options: WriteOptions,
): Promise<Output | undefined> => (await findFormat("writes", extension))?.write?.(extension, map, files, options);
