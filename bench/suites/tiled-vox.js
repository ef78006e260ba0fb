// Reading and writing Tiled, LDtk and MagicaVoxel files in memory, at a usual size and with ten times as many cells.
import { deflateSync } from "node:zlib";
import { solve } from "tilewave";
import {
  readLdtkLevels,
  readTiledMap,
  readVox,
  readWangSet,
  writeLdtk,
  writeTmj,
  writeTmx,
  writeVox,
} from "tilewave/formats";
import { examples } from "tilewave/gallery";
import { printTable, showRatio, showTime, solved, time } from "../harness.js";

const fileOf = (name, { chunks }) => ({
  name,
  bytes: Buffer.concat(Array.from(chunks, (chunk) => Buffer.from(chunk))),
});
const drain = ({ chunks }) => Array.from(chunks, (chunk) => chunk.length);
const showing = (image) => ({ image: async () => image });

const terrain = examples.terrain.model();

function mapTasks(side) {
  const map = solved(solve(terrain, { width: side, height: side, seed: 1 }));
  const output = writeTmx(map);
  const files = showing(output.sideFiles[0].image);
  const [tmx, tmj] = [fileOf("map.tmx", output), fileOf("map.tmj", writeTmj(map))];
  const packed = deflateSync(Uint32Array.from(map.cells, (cell) => cell + 1)).toString("base64");
  const text = tmx.bytes.toString().replace(/"csv">[^<]*/, `"base64" compression="zlib">${packed}`);
  const zlib = { name: "map.tmx", bytes: Buffer.from(text) };
  const ldtk = fileOf("map.ldtk", writeLdtk(map));
  return {
    "read TMX, CSV": () => readTiledMap(tmx, files),
    "read TMX, zlib": () => readTiledMap(zlib, files),
    "read TMJ": () => readTiledMap(tmj, files),
    "write TMX": () => drain(writeTmx(map)),
    "write TMJ": () => drain(writeTmj(map)),
    "read LDtk": () => readLdtkLevels(ldtk, files),
    "write LDtk": () => drain(writeLdtk(map)),
  };
}

/** A complete corner set, of 16×16 tiles. */
function wangTasks(colors) {
  const count = colors ** 4;
  const wangtiles = Array.from({ length: count }, (_, id) => {
    const corners = [...id.toString(colors).padStart(4, "0")].map((digit) => `0,${Number(digit) + 1}`);
    return `<wangtile tileid="${id}" wangid="${corners}"/>`;
  });
  const text = `<tileset name="land" tilewidth="16" tileheight="16"><image source="land.png"/><wangsets>
    <wangset type="corner">${"<wangcolor/>".repeat(colors)}${wangtiles.join("\n")}</wangset></wangsets></tileset>`;
  const files = showing({ width: 16, height: 16 * count, data: new Uint8Array(4 * 256 * count).fill(255) });
  return { "read a Wang set": () => readWangSet({ name: "land.tsx", bytes: Buffer.from(text) }, files) };
}

/** Rolling hills in three colours. */
function voxTasks(side, depth) {
  const tiles = ["#0000", "#875", "#5a4", "#eee"].map((color) => ({ name: color, color, rotation: 0, flipped: false }));
  const cells = new Uint8Array(side * side * depth).map((_, at) => {
    const [x, y, z] = [at % side, Math.floor(at / side) % side, Math.floor(at / side / side) / depth];
    return z < 0.5 + Math.sin(x / 9) * Math.cos(y / 7) * 0.4 ? 1 + Math.floor(3 * z) : 0;
  });
  const map = { width: side, height: side, depth, cells, tiles, topology: "cube" };
  const file = fileOf("map.vox", writeVox(map));
  return { "read .vox": () => readVox(file), "write .vox": () => drain(writeVox(map)) };
}

const rows = [];
for (const [sizes, usual, large] of [
  ["128², 405²", mapTasks(128), mapTasks(405)],
  ["81, 625 tiles", wangTasks(3), wangTasks(5)],
  ["96²×48, 304²×48", voxTasks(96, 48), voxTasks(304, 48)],
]) {
  for (const task in usual) {
    const [small, big] = [await time(usual[task]), await time(large[task])];
    rows.push({ task, sizes, usual: showTime(small), large: showTime(big), growth: showRatio(big / small) });
  }
}
printTable("Tiled, LDtk and MagicaVoxel files", rows);

const start = performance.now();
const huge = solved(solve(terrain, { width: 4096, height: 4096, seed: 1 }));
const solving = performance.now() - start;
const writing = await time(() => drain(writeTmx(huge)), { warmup: false });
printTable("A 4096² map", [
  { example: "terrain", solve: showTime(solving), "write TMX": showTime(writing), share: showRatio(writing / solving) },
]);
