// Reading and writing PNG, CSV, text, JSON, classic XML and GIF, through files on disk.
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { adjacentModel, solve } from "tilewave";
import { collapseFrames, writeGif } from "tilewave/formats";
import { examples } from "tilewave/gallery";
import { encodePng, load, loadImage, loadMap, save } from "tilewave/node";
import { inFreshProcess, printTable, showNumber, showRatio, showTime, solved, time } from "../harness.js";

const folder = mkdtempSync(join(tmpdir(), "tilewave-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const at = (name) => join(folder, name);
const quick = { ms: 100 };

const [pixels, tiles] = [examples.caves.model(), examples.kingdom.model()];
const letters = adjacentModel(["LLLLC", "LLCCS", "LCSSS", "CSSSS"], { symmetry: 8 });
const mapOf = (model, size) => solved(solve(model, { width: size, height: size, seed: 1 }));
const kilobytes = (path) => `${showNumber(statSync(path).size / 1e3)} kB`;

const MAPS = [
  ["PNG, pixels", pixels, 128, "png", loadImage],
  ["PNG, tiles", tiles, 32, "png", (path) => loadMap(path, { tileSize: tiles.tiles[0].image.width })],
  ["CSV", tiles, 128, "csv", loadMap],
  ["text", letters, 128, "txt", loadMap],
  ["classic text", tiles, 128, "txt", loadMap],
  ["saved map", tiles, 128, "json", loadMap],
];
const mapRows = [];
for (const [format, model, usual, extension, read] of MAPS) {
  for (const size of [usual, 10 * usual]) {
    const [map, path] = [mapOf(model, size), at(`map.${extension}`)];
    const write = showTime(await time(() => save(path, map), quick));
    mapRows.push({
      format,
      cells: `${size}²`,
      file: kilobytes(path),
      write,
      read: showTime(await time(() => read(path), quick)),
    });
  }
}
printTable("Maps, at a usual size and ten times as wide", mapRows);

/** A classic tile set in which each tile has ten neighbours. */
async function writeClassic(count) {
  const names = Array.from({ length: count }, (_, index) => `tile${index}`);
  const image = await encodePng(tiles.tiles[0].image);
  mkdirSync(at("set"), { recursive: true });
  for (const name of names) writeFileSync(at(`set/${name}.png`), image);
  const pairs = names.flatMap((left, index) =>
    Array.from(
      { length: 10 },
      (_, step) => `<neighbor left="${left}" right="${names[(index + step) % count]} ${step % 4}"/>`,
    ),
  );
  const listed = names.map((name) => `<tile name="${name}" symmetry="T"/>`);
  writeFileSync(
    at("set.xml"),
    `<set><tiles>${listed.join("\n")}</tiles><neighbors>${pairs.join("\n")}</neighbors></set>`,
  );
}
const ruleRows = [];
for (const count of [20, 200]) {
  await writeClassic(count);
  const model = await load(at("set.xml"));
  ruleRows.push({
    tiles: count,
    "read classic XML": showTime(await time(() => load(at("set.xml")), quick)),
    "write JSON": showTime(await time(() => save(at("rules.json"), model), quick)),
    "read JSON": showTime(await time(() => load(at("rules.json")), quick)),
  });
}
printTable("Tile sets, with four forms of each tile", ruleRows);

const gifRows = [];
for (const size of [48, 480]) {
  const frames = [...collapseFrames(pixels, { width: size, height: size, seed: 1 }, { frames: 10 })];
  gifRows.push({ pixels: `${size}²`, write: showTime(await time(() => [...writeGif(frames).chunks], quick)) });
}
printTable("GIF, ten frames", gifRows);

const start = performance.now();
const large = mapOf(examples.pipes.model(), 4096);
const solving = performance.now() - start;
const onePixel = { ...large, tiles: large.tiles.map((tile) => ({ ...tile, image: undefined })) };
const largeRows = [];
for (const [extension, map] of Object.entries({ png: onePixel, csv: large, json: large })) {
  const ms = await time(() => save(at(`large.${extension}`), map), { ms: 0, warmup: false });
  largeRows.push({
    file: extension,
    solve: showTime(solving),
    write: showTime(ms),
    "write ÷ solve": showRatio(ms / solving),
  });
}
printTable("4096² cells, PNG at one pixel a cell (its goal is at most 2×)", largeRows);

const huge = inFreshProcess(async (path) => {
  const { solve } = await import("tilewave");
  const { save } = await import("tilewave/node");
  const model = (await import("tilewave/gallery")).examples.kingdom.model();
  const size = Math.ceil(16384 / model.tiles[0].image.width);
  const { map } = solve(model, { width: size, height: size, seed: 1 });
  const start = performance.now();
  await save(path, map);
  return performance.now() - start;
}, at("huge.png"));
printTable("A PNG of about 16384² pixels", [
  {
    tiles: "kingdom",
    write: showTime(huge.value),
    file: kilobytes(at("huge.png")),
    "peak memory": `${showNumber(huge.megabytes)} MB`,
  },
]);
