import { InvalidArgumentError, type Command } from "commander";
import { WRITTEN_EXTENSIONS } from "../../formats/table.js";
import { checkMapSize } from "../../formats/write.js";
import { isHeldTransposed } from "../../formats/editor-data.js";
import type { Area, MapData, Tile } from "../../index.js";
import { identityOf } from "../../node/disk.js";
import { absolute } from "../../node/load.js";
import { checkFormat, planMap } from "../../node/save.js";
import { openStore, type Store } from "../../node/store/store.js";
import { checkTarget, writeWhole, type PlannedFile } from "../../node/write-whole.js";
import { say, withProgress } from "../terminal.js";
import { count, size } from "../values.js";
import { addOutputOptions, printMap, type OutputFlags } from "./output-options.js";

interface Flags extends OutputFlags {
  readonly at?: ReturnType<typeof corner>;
  readonly size?: ReturnType<typeof size>;
  readonly shrink?: number;
  readonly quiet?: boolean;
}

const EXAMPLES = `
Examples:
  tilewave export world.zarr --at 5000,12000 --size 200x150 -o level.tmx
  tilewave export world.zarr --shrink 64 -o overview.png`;

function corner(text: string): { x: number; y: number; z: number } {
  if (!/^\s*\d+(\s*,\s*\d+){1,2}\s*$/.test(text)) throw new InvalidArgumentError("Expected a place such as 300,40.");
  const [x, y, z = 0] = text.split(",").map(Number);
  return { x, y, z };
}

export function define(command: Command): void {
  command
    .argument("<store>", "a folder that generate -o NAME.zarr made")
    .option("--at <x,y>", "the window's northwest corner (default: 0,0)", corner)
    .option("-s, --size <cells>", "the window's size, such as 200x150 (default: all the rest)", size)
    .option("--shrink <times>", "an overview of one row and one column in so many; a PNG gets a pixel for each", count);
  addOutputOptions(command)
    .option("-q, --quiet", "print no messages but errors")
    .addHelpText("after", EXAMPLES)
    .action(exportWindow);
}

/** Flags mean what Tiled shows, as they do for `generate`. */
function windowOf(store: Store, { at = { x: 0, y: 0, z: 0 }, size }: Flags): Area {
  const inStore = <Value>(across: Value, down: Value): Value[] =>
    isHeldTransposed(store) ? [down, across] : [across, down];
  const [x, y] = inStore(at.x, at.y);
  const rest = (length: number, start: number): number => Math.max(1, length - start);
  const [width = rest(store.width, x), height = rest(store.height, y)] = inStore(size?.width, size?.height);
  return { x, y, z: at.z, width, height, depth: size?.depth ?? rest(store.depth, at.z) };
}

/** The tile as one colour. In an overview, whole pictures would only fail to join. */
function flattened({ name, rotation, flipped, color, image }: Tile): Tile {
  if (!image) return { name, rotation, flipped, color };
  const { data } = image;
  const sums = [0, 0, 0, 0];
  for (let at = 0; at < data.length; at++) sums[at % 4] += data[at] * (at % 4 === 3 ? 1 : data[at | 3]);
  const mean = sums.map((sum, channel) => Math.round(sum / (channel === 3 ? data.length / 4 : sums[3])));
  return { name, rotation, flipped, color: `#${Buffer.from(mean).toString("hex")}` };
}

async function exportWindow(input: string, flags: Flags): Promise<void> {
  const { output = [], shrink = 1, scale, view, tilesets, quiet } = flags;
  const paths = [...new Set(output.map(absolute))];
  const formats = paths.map((path) => checkFormat(path, WRITTEN_EXTENSIONS));
  const store = await openStore(input);
  const { seed } = store;
  const sources = new Set([identityOf(`${input}/zarr.json`)!]);
  for (const path of paths) checkTarget(path, sources);
  const area = windowOf(store, flags);
  const [width, height] = [area.width, area.height].map((side) => Math.ceil(side / shrink));
  const shape = { width, height, depth: area.depth ?? 1, tiles: store.tiles, topology: store.topology };
  for (const format of formats) await checkMapSize(format, shape);
  const map = await withProgress(!quiet && "reading", (onProgress) => store.read(area, { shrink, onProgress }));
  if (paths.length === 0) return printMap(map, seed, flags);

  const picture: MapData = shrink > 1 ? { ...map, tiles: map.tiles.map(flattened) } : map;
  const files: PlannedFile[] = [];
  await withProgress(!quiet && "writing", async (report) => {
    for (const [index, path] of paths.entries())
      files.push(
        ...(await planMap(
          path,
          formats[index] === "png" ? picture : map,
          { scale, view, tilesets, seed },
          sources,
          report,
        )),
      );
    await writeWhole(files, sources);
  });
  if (!quiet) for (const { path } of files) say(`wrote ${path}`);
}
