/** Writing maps, within the limits of what can be read back. */
import type { MapData } from "../model/map.js";
import type { Format, WriteOptions } from "./format.js";
import { checkOutputLimit, LIMITS, type Files, type Output, type Shape, type Tally } from "./source.js";
import { findFormat, formatOfTiles } from "./table.js";

const isReadBack = (format: Format | undefined): format is Format => Boolean(format?.readMaps && !format.isRendering);

/** Refuses a size that a format cannot have, whatever the cells hold. */
export async function checkMapSize(extension: string, map: Shape): Promise<void> {
  const format = await (extension === "png" ? formatOfTiles(map.tiles) : findFormat("writes", extension));
  format?.checkSize?.(extension, map);
}

/** How much of something a file holds so far. */
interface Use extends Tally {
  used: number;
}

const BYTES: Tally = {
  unit: "bytes",
  limit: LIMITS.fileBytes,
  count: (text) => (/[^\0-\x7f]/.test(text) ? new TextEncoder().encode(text) : text).length,
};

const usesOf = (format: Format, extension: string): Use[] =>
  [BYTES, format.tallyOf?.(extension) ?? []].flat().map((tally) => ({ ...tally, used: 0 }));

/** Chunks of bytes hold only cells, so they count towards the first use alone, which is that of bytes. */
function* limited(chunks: Output["chunks"], uses: readonly Use[]): Output["chunks"] {
  for (const chunk of chunks) {
    if (typeof chunk !== "string") uses[0].used += chunk.length;
    else for (const use of uses) use.used += use.count(chunk);
    for (const { used, unit, limit } of uses) checkOutputLimit(used, unit, limit);
    yield chunk;
  }
}

/** Gives nothing for a picture, which the host makes from `mapRaster`. Chunks throw once they are too many to read. */
export async function writeMap(
  extension: string,
  map: MapData,
  files: Files,
  options: WriteOptions,
): Promise<Output | undefined> {
  const format = await findFormat("writes", extension);
  if (!format?.write) return undefined;
  await checkMapSize(extension, map);
  const output = await format.write(extension, map, files, options);
  if (!isReadBack(format)) return output;
  const within = <File extends Pick<Output, "chunks">>(file: File): File => ({
    ...file,
    chunks: limited(file.chunks, usesOf(format, extension)),
  });
  return { ...within(output), parts: output.parts?.map(within) };
}

/** A forecast may be this far too high, so only a file that is further past a limit is refused by it. */
const DOUBT = 1.25;

/**
 * Refuses a map of so many cells if its file is clearly going to be too large. `small` and `larger` are maps of its
 * model, and the difference between their files tells what a cell takes. `larger` is made only if it is needed.
 */
export async function forecastSize(
  extension: string,
  cellCount: number,
  [small, solveLarger]: readonly [MapData, () => MapData | undefined],
  files: Files,
  options: WriteOptions,
): Promise<void> {
  const format = await findFormat("writes", extension);
  const larger = isReadBack(format) && format.write && solveLarger();
  if (!larger) return;
  const [few, many] = [usesOf(format, extension), usesOf(format, extension)];
  for (const [map, uses] of [
    [small, few],
    [larger, many],
  ] as const) {
    const { chunks, parts = [] } = await format.write!(extension, map, files, options);
    for (const file of [{ chunks }, ...parts]) Array.from(limited(file.chunks, uses));
  }
  for (const [nth, { used, unit, limit }] of many.entries())
    checkOutputLimit((((used - few[nth].used) / larger.cells.length) * cellCount) / DOUBT, unit, limit);
}
